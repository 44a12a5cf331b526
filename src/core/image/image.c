#include "core/image/image.h"

#include "core/base/platform.h"

Box box_overlap(Box a, Box b) {
  int x = MAX(a.x, b.x), y = MAX(a.y, b.y);
  return (Box){x, y, MIN(a.x + a.w, b.x + b.w) - x, MIN(a.y + a.h, b.y + b.h) - y};
}

Box box_union(Box a, Box b) {
  if (box_is_empty(a)) return b;
  if (box_is_empty(b)) return a;
  int x = MIN(a.x, b.x), y = MIN(a.y, b.y);
  return (Box){x, y, MAX(a.x + a.w, b.x + b.w) - x, MAX(a.y + a.h, b.y + b.h) - y};
}

void image_paste(Image target, Box clip, Image source, int x, int y) {
  Box box = box_overlap(box_overlap(clip, image_box(target)), (Box){x, y, source.w, source.h});
  if (box_is_empty(box)) return;
  for (int row = box.y; row < box.y + box.h; row++) {
    memcpy(image_row(target, row) + box.x, image_row(source, row - y) + (box.x - x), (size_t)box.w * sizeof(Rgba));
  }
}

void image_clear(Image image) {
  for (int y = 0; y < image.h; y++) memset(image_row(image, y), 0, (size_t)image.w * sizeof(Rgba));
}

ALWAYS_INLINE bool any_visible(const Rgba *pixels, int count) {
  Rgba merged = 0;
  for (int i = 0; i < count; i++) merged |= pixels[i];
  return merged & RGBA_ALPHA;
}

KERNEL(find_visible, (Image image, Box *box), (image, box)) {
  int top = 0, bottom = image.h, left = image.w, right = 0;
  while (top < bottom && !any_visible(image_row(image, top), image.w)) top++;
  while (top < bottom && !any_visible(image_row(image, bottom - 1), image.w)) bottom--;
  for (int y = top; y < bottom; y++) {
    const Rgba *row = image_row(image, y);
    if (any_visible(row, left)) {
      for (left = 0; !(row[left] & RGBA_ALPHA);) left++;
    }
    if (any_visible(row + right, image.w - right)) {
      for (right = image.w; !(row[right - 1] & RGBA_ALPHA);) right--;
    }
  }
  *box = top < bottom ? (Box){left, top, right - left, bottom - top} : (Box){0};
}

Box image_visible_box(Image image) {
  Box box;
  find_visible(image, &box);
  return box;
}
