// The built-in font: printable ASCII, 5 pixels wide.
#ifndef SSFX_FONT_H
#define SSFX_FONT_H

#include "core/image/image.h"

enum {
  FIRST_GLYPH = ' ',
  GLYPH_COUNT = 95,
  GLYPH_W = 5,
  GLYPH_H = 9,
  GLYPH_ADVANCE = 6,
  LINE_ADVANCE = 11,
  GLYPHS_ACROSS = 16,
  GLYPHS_DOWN = 6,
  FONT_DETAIL = 2, // texels for each pixel of a glyph, which keeps enlarged text sharp under linear filtering
  FONT_IMAGE_W = GLYPHS_ACROSS * GLYPH_ADVANCE * FONT_DETAIL,
  FONT_IMAGE_H = GLYPHS_DOWN * GLYPH_H * FONT_DETAIL,
  CAPITAL_H = 7,
};

// The outlined font, in texels. Its strokes are one texel bolder.
enum {
  OUTLINE = 2,
  OUTLINED_GLYPH_W = GLYPH_W * FONT_DETAIL + 1 + 2 * OUTLINE,
  OUTLINED_GLYPH_H = GLYPH_H * FONT_DETAIL + 1 + 2 * OUTLINE,
  OUTLINED_CAPITAL_H = CAPITAL_H * FONT_DETAIL + 1 + 2 * OUTLINE,
  OUTLINED_GLYPH_ADVANCE = OUTLINED_GLYPH_W - OUTLINE, // neighbours share an outline, which covers no ink
  OUTLINED_IMAGE_W = GLYPHS_ACROSS * OUTLINED_GLYPH_W,
  OUTLINED_IMAGE_H = GLYPHS_DOWN * OUTLINED_GLYPH_H,
};

// White glyphs on a transparent image of FONT_IMAGE_W x FONT_IMAGE_H.
void font_paint(Image image);
Box font_glyph_box(int glyph);
// The same with a dark outline, on an image of OUTLINED_IMAGE_W x OUTLINED_IMAGE_H.
void outlined_font_paint(Image image);
Box outlined_glyph_box(int glyph);

#endif
