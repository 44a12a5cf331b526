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
};

// White glyphs on a transparent image of FONT_IMAGE_W x FONT_IMAGE_H.
void font_paint(Image image);
Box font_glyph_box(int glyph);

#endif
