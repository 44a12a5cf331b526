// The art that every load adds: ssfx_white, ssfx_glow and the fonts.
#ifndef SSFX_BUILTINS_H
#define SSFX_BUILTINS_H

#include "core/art/font.h"
#include "core/load/plan.h"

enum { WHITE_SIDE = 4, GLOW_SIDE = 32 };

typedef struct BuiltinPixels {
  Rgba white[WHITE_SIDE * WHITE_SIDE], glow[GLOW_SIDE * GLOW_SIDE], font[FONT_IMAGE_W * FONT_IMAGE_H];
  Rgba outlined_font[OUTLINED_IMAGE_W * OUTLINED_IMAGE_H];
} BuiltinPixels;

// The plan borrows `pixels` until they are decoded.
bool builtins_add(Plan *plan, BuiltinPixels *pixels, Error *error);

#endif
