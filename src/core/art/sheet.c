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

// One cell of the sheet, in the page's coordinates.
typedef struct Tile {
  Box box, visible;
} Tile;

static Tile tile_at(Sheet sheet, const Cut *cuts, Box region, uint32_t index) {
  Box box = box_moved(sheet_cell(sheet, index).box, region.x, region.y);
  return (Tile){box, cuts[index].blank ? (Box){0} : box_moved(cuts[index].visible, box.x, box.y)};
}

static Box with_own_gutter(Box tile, Box region) {
  int left = tile.x == region.x, right = tile.x + tile.w == region.x + region.w;
  int top = tile.y == region.y, bottom = tile.y + tile.h == region.y + region.h;
  return (Box){tile.x - left, tile.y - top, tile.w + left + right, tile.h + top + bottom};
}

// The part of a tile's border, on one side, that lies outside the tile.
static Box overhang(Tile tile, unsigned side, Image page) {
  Box outer = box_grown(tile.box, 1), strip = outer;
  if (side == SIDE_RIGHT) strip.x += outer.w - 1;
  if (side == SIDE_BOTTOM) strip.y += outer.h - 1;
  if (side & (SIDE_LEFT | SIDE_RIGHT)) {
    strip.w = 1;
  } else {
    strip.h = 1;
  }
  if (box_is_empty(tile.visible)) return (Box){0};
  return box_overlap(box_overlap(strip, box_grown(tile.visible, 1)), image_box(page));
}

// The sides on which filtering would reach a texel that another tile has written.
static unsigned crowded_sides(Tile tile, Image page, Box region) {
  unsigned sides = 0;
  for (unsigned side = SIDE_LEFT; side <= SIDE_BOTTOM; side *= 2) {
    Box strip = box_overlap(overhang(tile, side, page), region);
    for (int y = strip.y; y < strip.y + strip.h; y++) {
      for (int x = strip.x; x < strip.x + strip.w; x++) sides |= image_row(page, y)[x] ? side : 0;
    }
  }
  return sides;
}

// A tile lends its colour, but not its alpha, to the unused texels of its neighbours.
static void paste_overhang(Tile tile, const Cut *cut, Image page) {
  for (unsigned side = SIDE_LEFT; side <= SIDE_BOTTOM; side *= 2) {
    Box strip = overhang(tile, side, page);
    for (int y = strip.y; y < strip.y + strip.h; y++) {
      for (int x = strip.x; x < strip.x + strip.w; x++) {
        Rgba texel = image_row(cut->image, y - tile.visible.y + 1)[x - tile.visible.x + 1];
        if (!image_row(page, y)[x]) image_row(page, y)[x] = texel & ~RGBA_ALPHA;
      }
    }
  }
}

void sheet_paste(Sheet sheet, const Cut *cuts, Image page, Box region, Frame *frames) {
  uint32_t cells = sheet_cell_count(sheet);
  for (uint32_t i = 0; i < cells; i++) {
    Tile tile = tile_at(sheet, cuts, region, i);
    if (!cuts[i].blank)
      image_paste(page, with_own_gutter(tile.box, region), cuts[i].image, tile.visible.x - 1, tile.visible.y - 1);
  }
  for (uint32_t i = 0; frames && i < sheet.frames; i++) {
    Tile tile = tile_at(sheet, cuts, region, i);
    frames[i].stored = tile.box;
    frame_set_texels(&frames[i], page, tile.visible, crowded_sides(tile, page, region));
  }
  for (uint32_t i = 0; i < cells; i++) paste_overhang(tile_at(sheet, cuts, region, i), &cuts[i], page);
}
