// Boxes, and views of pixels that something else owns.
#ifndef SSFX_IMAGE_H
#define SSFX_IMAGE_H

#include "core/base/color.h"

typedef struct Box {
  int x, y, w, h;
} Box;

typedef struct Image {
  Rgba *pixels;
  int w, h, stride;
} Image;

static inline bool box_is_empty(Box box) {
  return box.w <= 0 || box.h <= 0;
}

static inline Box box_grown(Box box, int margin) {
  return (Box){box.x - margin, box.y - margin, box.w + 2 * margin, box.h + 2 * margin};
}

static inline Box box_moved(Box box, int dx, int dy) {
  return (Box){box.x + dx, box.y + dy, box.w, box.h};
}

Box box_overlap(Box a, Box b);
Box box_union(Box a, Box b);

static inline Box image_box(Image image) {
  return (Box){0, 0, image.w, image.h};
}

// The box and the texels around it, as far as the image goes.
static inline Box box_with_border(Box box, Image image) {
  return box_overlap(box_grown(box, 1), image_box(image));
}

static inline Rgba *image_row(Image image, int y) {
  return image.pixels + (ptrdiff_t)y * image.stride;
}

static inline Image image_view(Image image, Box box) {
  return (Image){image_row(image, box.y) + box.x, box.w, box.h, image.stride};
}

// Copies `source` with its top left corner at x, y, clipped to `clip`.
void image_paste(Image target, Box clip, Image source, int x, int y);
void image_clear(Image image);
// The smallest box that holds every pixel whose alpha is not 0. It may be empty.
Box image_visible_box(Image image);

#endif
