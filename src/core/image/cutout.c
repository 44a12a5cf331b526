#include "core/image/cutout.h"

#include <stdlib.h>

#include "core/base/platform.h"

Cut cut_measure(Image image, Cell cell) {
  Box found = box_is_empty(cell.box) ? (Box){0} : image_visible_box(image_view(image, cell.box));
  Cut cut = {.w = cell.box.w, .h = cell.box.h, .visible = found, .blank = box_is_empty(found)};
  if (cell.rotated) {
    cut.w = cell.box.h;
    cut.h = cell.box.w;
    cut.visible = (Box){found.y, cell.box.w - found.x - found.w, found.h, found.w};
  }
  if (cut.blank) cut.visible = (Box){0, 0, 1, 1};
  return cut;
}

size_t cut_bytes(const Cut *cut) {
  return (size_t)(cut->visible.w + 2) * (size_t)(cut->visible.h + 2) * sizeof(Rgba);
}

// Reads `count` texels of the upright cell from x, y rightward. Outside the cell, its edge repeats.
static void read_row(Rgba *row, int count, Image image, Cell cell, int x, int y) {
  Box bounds = cell.bordered ? box_with_border(cell.box, image) : cell.box;
  Image view = image_view(image, bounds);
  x += cell.box.x - bounds.x;
  y += cell.box.y - bounds.y;
  int w = cell.rotated ? view.h : view.w, h = cell.rotated ? view.w : view.h;
  y = MAX(0, MIN(y, h - 1));
  int first = MAX(0, -x), end = MIN(count, w - x);
  if (cell.rotated) {
    for (int i = first; i < end; i++) row[i] = image_row(view, x + i)[h - 1 - y];
  } else {
    memcpy(row + first, image_row(view, y) + x + first, (size_t)(end - first) * sizeof(Rgba));
  }
  for (int i = 0; i < first; i++) row[i] = row[first];
  for (int i = end; i < count; i++) row[i] = row[end - 1];
}

// A transparent texel takes the colour of its most opaque neighbour, which is the largest as alpha is the top byte.
// The three source rows start one texel left of `out`.
KERNEL(repair_fringe, (Rgba *restrict out, const Rgba *above, const Rgba *row, const Rgba *below, int count),
       (out, above, row, below, count)) {
  for (int x = 0; x < count; x++) {
    Rgba strongest = 0;
    for (int dx = 0; dx < 3; dx++) {
      Rgba up = above[x + dx], level = row[x + dx], down = below[x + dx];
      strongest = MAX(strongest, up);
      strongest = MAX(strongest, level);
      strongest = MAX(strongest, down);
    }
    Rgba own = row[x + 1], borrowed = strongest & RGBA_ALPHA ? strongest & ~RGBA_ALPHA : 0;
    out[x] = own & RGBA_ALPHA ? own : borrowed;
  }
}

bool cut_copy(Cut *cut, Image image, Cell cell) {
  Box box = box_grown(cut->visible, 1);
  cut->image = (Image){malloc(cut_bytes(cut)), box.w, box.h, box.w};
  if (!cut->image.pixels) return false;
  if (cut->blank) {
    image_clear(cut->image);
    return true;
  }
  Image rows = {malloc((size_t)(box.w + 2) * 3 * sizeof(Rgba)), box.w + 2, 3, box.w + 2};
  if (!rows.pixels) {
    cut_free(cut);
    return false;
  }
  for (int y = 0; y < box.h + 2; y++) {
    read_row(image_row(rows, y % 3), rows.w, image, cell, box.x - 1, box.y - 1 + y);
    if (y < 2) continue;
    repair_fringe(image_row(cut->image, y - 2), image_row(rows, (y - 2) % 3), image_row(rows, (y - 1) % 3),
                  image_row(rows, y % 3), box.w);
  }
  free(rows.pixels);
  return true;
}

void cut_paste(const Cut *cut, Image target, int x, int y, Box clip) {
  image_paste(target, clip, cut->image, x - 1, y - 1);
}

void cut_free(Cut *cut) {
  free(cut->image.pixels);
  cut->image.pixels = NULL;
}
