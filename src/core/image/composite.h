// Lays one layer over others, with Aseprite's blend modes and its rounding. Alpha is straight.
#ifndef SSFX_COMPOSITE_H
#define SSFX_COMPOSITE_H

#include "core/image/image.h"

// In the order of Aseprite's files.
typedef enum LayerMode {
  LAYER_NORMAL,
  LAYER_MULTIPLY,
  LAYER_SCREEN,
  LAYER_OVERLAY,
  LAYER_DARKEN,
  LAYER_LIGHTEN,
  LAYER_COLOR_DODGE,
  LAYER_COLOR_BURN,
  LAYER_HARD_LIGHT,
  LAYER_SOFT_LIGHT,
  LAYER_DIFFERENCE,
  LAYER_EXCLUSION,
  LAYER_HUE,
  LAYER_SATURATION,
  LAYER_COLOR,
  LAYER_LUMINOSITY,
  LAYER_ADDITION,
  LAYER_SUBTRACT,
  LAYER_DIVIDE,
  LAYER_MODE_COUNT
} LayerMode;

// As its exports name them, ended by NULL.
extern const char *const LAYER_MODE_NAMES[LAYER_MODE_COUNT + 1];

// Only the modes that work channel by channel can be composited.
static inline bool layer_mode_is_supported(unsigned mode) {
  return mode < LAYER_HUE || (mode > LAYER_LUMINOSITY && mode < LAYER_MODE_COUNT);
}

// Puts the layer's top left corner at x, y of the canvas, and clips it. `opacity` is 0 to 255.
void composite(Image canvas, Image layer, int x, int y, LayerMode mode, int opacity);

#endif
