// The grid of a sheet whose tiles touch.
#ifndef SSFX_SHEET_H
#define SSFX_SHEET_H

#include "core/image/cutout.h"

typedef struct Sheet {
  int tile_w, tile_h, cols, rows;
  uint32_t frames; // the first tiles; the rest are spare
} Sheet;

static inline Box sheet_box(Sheet sheet) {
  return (Box){0, 0, sheet.tile_w * sheet.cols, sheet.tile_h * sheet.rows};
}

// A cell for each frame, then at most two for all the spare tiles.
uint32_t sheet_cell_count(Sheet sheet);
Cell sheet_cell(Sheet sheet, uint32_t index);

// A tile, and the texels beside it that lie outside its sheet.
Box tile_with_gutter(Box tile, Box sheet);
// Writes the cuts of the cells from `first` on into the transparent `region` of a page.
void sheet_paste(Sheet sheet, const Cut *cuts, uint32_t first, Image page, Box region);

#endif
