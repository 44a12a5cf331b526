#include "core/art/sheet.h"

static int rows_in_use(Sheet sheet) {
  return ((int)sheet.frames + sheet.cols - 1) / sheet.cols;
}

static bool has_short_row(Sheet sheet) {
  return (int)sheet.frames % sheet.cols != 0;
}

uint32_t sheet_cell_count(Sheet sheet) {
  return sheet.frames + has_short_row(sheet) + (rows_in_use(sheet) < sheet.rows);
}

Cell sheet_cell(Sheet sheet, uint32_t index) {
  Box tiles = {(int)index % sheet.cols, (int)index / sheet.cols, 1, 1};
  if (index == sheet.frames && has_short_row(sheet)) {
    tiles.w = sheet.cols - tiles.x;
  } else if (index >= sheet.frames) {
    tiles = (Box){0, rows_in_use(sheet), sheet.cols, sheet.rows - rows_in_use(sheet)};
  }
  return (Cell){
      .box = {tiles.x * sheet.tile_w, tiles.y * sheet.tile_h, tiles.w * sheet.tile_w, tiles.h * sheet.tile_h}};
}

Box tile_with_gutter(Box tile, Box sheet) {
  int left = tile.x == sheet.x, right = tile.x + tile.w == sheet.x + sheet.w;
  int top = tile.y == sheet.y, bottom = tile.y + tile.h == sheet.y + sheet.h;
  return (Box){tile.x - left, tile.y - top, tile.w + left + right, tile.h + top + bottom};
}

void sheet_paste(Sheet sheet, const Cut *cuts, uint32_t first, Image page, Box region) {
  for (uint32_t i = first; i < sheet_cell_count(sheet); i++) {
    if (cuts[i].blank) continue;
    Box tile = box_moved(sheet_cell(sheet, i).box, region.x, region.y);
    cut_paste(&cuts[i], page, tile.x + cuts[i].visible.x, tile.y + cuts[i].visible.y, tile_with_gutter(tile, region));
  }
}
