// A sheet of tiles that stays whole in the atlas. Its tiles touch, so it takes care that none shows in another.
#ifndef SSFX_SHEET_H
#define SSFX_SHEET_H

#include "core/art/flipbook.h"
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

// Writes the cut of each cell into the transparent `region` of a page. `frames`, unless NULL, get their texels.
void sheet_paste(Sheet sheet, const Cut *cuts, Image page, Box region, Frame *frames);

#endif
