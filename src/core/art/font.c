#include "core/art/font.h"

// clang-format off
static const char PICTURE[GLYPHS_DOWN * GLYPH_H][GLYPHS_ACROSS * GLYPH_ADVANCE] = {
    "        #    # #          #   ##  #  ##     #      #   #                                      #",
    "        #    # #   # #   #### ##  # #  #    #     #     #   # # #   #                        #",
    "        #    # #  ##### # #      #  #  #    #    #       #   ###    #                        #",
    "        #          # #   ###    #    ##          #       #  ##### #####        ####         #",
    "        #          # #    # #  #    # # #        #       #   ###    #                      #",
    "                  ##### ####  #  ## #  #          #     #   # # #   #     #                #",
    "        #          # #    #   #  ##  ## #          #   #                  #           #   #",
    "                                                                         #",
    "",
    " ###    #    ###   ###  #  #  #####  ###  #####  ###   ###                                 ###",
    "#   #  ##   #   # #   # #  #  #     #         # #   # #   #                ##       ##    #   #",
    "#   # # #       #     # #  #  ####  #        #  #   # #   #   #     #    ##   #####   ##      #",
    "# # #   #     ##    ##  #####     # ####     #   ###   ####             #               #   ##",
    "#   #   #    #        #    #      # #   #   #   #   #     #              ##   #####   ##    #",
    "#   #   #   #     #   #    #      # #   #   #   #   #     #         #      ##       ##",
    " ###  ##### #####  ###     #  ####   ###    #    ###   ###    #     #                       #",
    "                                                                   #",
    "",
    " ###   ###  ####   #### ####  ##### #####  #### #   # #####   ### #   # #     #   # #   #  ###",
    "#   # #   # #   # #     #   # #     #     #     #   #   #       # #   # #     ## ## ##  # #   #",
    "# ### #   # #   # #     #   # #     #     #     #   #   #       # #  #  #     # # # ##  # #   #",
    "# # # ##### ####  #     #   # ####  ####  #  ## #####   #       # ###   #     # # # # # # #   #",
    "# ### #   # #   # #     #   # #     #     #   # #   #   #       # #  #  #     #   # #  ## #   #",
    "#     #   # #   # #     #   # #     #     #   # #   #   #   #   # #   # #     #   # #  ## #   #",
    " #### #   # ####   #### ####  ##### #      #### #   # #####  ###  #   # ##### #   # #   #  ###",
    "",
    "",
    "####   ###  ####   #### ##### #   # #   # #   # #   # #   # #####  ###  #      ###    #",
    "#   # #   # #   # #       #   #   # #   # #   # #   # #   #     #  #     #       #   # #",
    "#   # #   # #   # #       #   #   # #   # #   #  # #   # #     #   #     #       #  #   #",
    "####  #   # ####   ###    #   #   #  # #  # # #   #     #     #    #      #      #",
    "#     #   # #  #      #   #   #   #  # #  # # #  # #    #    #     #       #     #",
    "#     #  #  #   #     #   #   #   #  # #  ## ## #   #   #   #      #       #     #",
    "#      ## # #   # ####    #    ###    #   #   # #   #   #   #####  ###      #  ###",
    "          #                                                                               #####",
    "",
    " #          #               #         ###       #       #      #  #     ##",
    "  #         #               #        #          #                 #      #",
    "       ###  ####   ####  ####  ###  ####   #### ####   ##    ###  #   #  #    ####  ####   ###",
    "          # #   # #     #   # #   #  #    #   # #   #   #      #  #  #   #    # # # #   # #   #",
    "       #### #   # #     #   # #####  #    #   # #   #   #      #  ###    #    # # # #   # #   #",
    "      #   # #   # #     #   # #      #    #   # #   #   #      #  #  #   #    # # # #   # #   #",
    "       #### ####   ####  ####  ####  #     #### #   #  ####    #  #   #   ### # # # #   #  ###",
    "                                              #                #",
    "                                           ###              ###",
    "                         #                                           ##   #   ##",
    "                         #                                          #     #     #",
    "####   #### # ###  #### ####  #   # #   # #   # #   # #   # #####   #     #     #    #",
    "#   # #   # ##    #      #    #   # #   # #   #  # #  #   #    #  ##      #      ## # # #",
    "#   # #   # #      ###   #    #   #  # #  # # #   #   #   #   #     #     #     #      #",
    "#   # #   # #         #  #    #   #  # #  # # #  # #  #   #  #      #     #     #",
    "####   #### #     ####    ###  ####   #    # #  #   #  #### #####    ##   #   ##",
    "#         #                                               #               #",
    "#         #                                            ###",
};
// clang-format on

void font_paint(Image image) {
  for (int y = 0; y < FONT_IMAGE_H; y++) {
    for (int x = 0; x < FONT_IMAGE_W; x++)
      image_row(image, y)[x] = PICTURE[y / FONT_DETAIL][x / FONT_DETAIL] == '#' ? RGBA_WHITE : 0;
  }
}

Box font_glyph_box(int glyph) {
  return (Box){glyph % GLYPHS_ACROSS * GLYPH_ADVANCE * FONT_DETAIL, glyph / GLYPHS_ACROSS * GLYPH_H * FONT_DETAIL,
               GLYPH_W * FONT_DETAIL, GLYPH_H * FONT_DETAIL};
}

Box outlined_glyph_box(int glyph) {
  return (Box){glyph % GLYPHS_ACROSS * OUTLINED_GLYPH_W, glyph / GLYPHS_ACROSS * OUTLINED_GLYPH_H, OUTLINED_GLYPH_W,
               OUTLINED_GLYPH_H};
}

static void fill(Image image, Box box, Rgba color) {
  for (int y = box.y; y < box.y + box.h; y++) {
    for (int x = box.x; x < box.x + box.w; x++) image_row(image, y)[x] = color;
  }
}

// Paints each pixel of a glyph as a bold square, `wider` and `taller` by that much on each side.
static void stamp_glyph(Image image, int glyph, int wider, int taller, Rgba color) {
  Box box = outlined_glyph_box(glyph);
  for (int y = 0; y < GLYPH_H; y++) {
    const char *row = &PICTURE[glyph / GLYPHS_ACROSS * GLYPH_H + y][(ptrdiff_t)(glyph % GLYPHS_ACROSS) * GLYPH_ADVANCE];
    for (int x = 0; x < GLYPH_W; x++) {
      Box square = {box.x + OUTLINE + x * FONT_DETAIL - wider, box.y + OUTLINE + y * FONT_DETAIL - taller,
                    FONT_DETAIL + 1 + 2 * wider, FONT_DETAIL + 1 + 2 * taller};
      // In bold, the dot would make a zero look like an eight.
      bool is_zeros_dot = glyph == '0' - FIRST_GLYPH && x == GLYPH_W / 2 && y == CAPITAL_H / 2;
      if (row[x] == '#' && !is_zeros_dot) fill(image, square, color);
    }
  }
}

void outlined_font_paint(Image image) {
  const Rgba DARK = RGBA_ALPHA | 0x181010;
  image_clear(image);
  for (int glyph = 0; glyph < GLYPH_COUNT; glyph++) {
    // Two shapes, so that the outline's corners are round.
    stamp_glyph(image, glyph, OUTLINE, OUTLINE - 1, DARK);
    stamp_glyph(image, glyph, OUTLINE - 1, OUTLINE, DARK);
    stamp_glyph(image, glyph, 0, 0, RGBA_WHITE);
  }
}
