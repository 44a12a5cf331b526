#include "core/image/composite.h"

#include <stdlib.h>

#include "core/base/platform.h"

const char *const LAYER_MODE_NAMES[LAYER_MODE_COUNT + 1] = {
    "normal",     "multiply",       "screen",     "overlay",    "darken",    "lighten", "color_dodge",
    "color_burn", "hard_light",     "soft_light", "difference", "exclusion", "hsl_hue", "hsl_saturation",
    "hsl_color",  "hsl_luminosity", "addition",   "subtract",   "divide",    NULL};

// In these, 255 stands for 1.
ALWAYS_INLINE int times(int a, int b) {
  return (int)byte_multiply((uint32_t)a, (uint32_t)b);
}

ALWAYS_INLINE int quotient(int a, int b) {
  return a == 0 ? 0 : a >= b ? 255 : (a * 255 + b / 2) / b;
}

ALWAYS_INLINE int screen(int a, int b) {
  return a + b - times(a, b);
}

ALWAYS_INLINE int hard_light(int below, int above) {
  return above < 128 ? times(below, 2 * above) : screen(below, 2 * above - 255);
}

static int soft_light(int below, int above) {
  double b = below / 255.0, push = 2 * above / 255.0 - 1;
  double lighter = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b);
  return (int)byte_from_unit(b + push * (push <= 0 ? b * (1 - b) : lighter - b));
}

static int blend_channel(LayerMode mode, int below, int above) {
  switch (mode) {
  case LAYER_MULTIPLY:
    return times(below, above);
  case LAYER_SCREEN:
    return screen(below, above);
  case LAYER_OVERLAY:
    return hard_light(above, below); // NOLINT(readability-suspicious-call-argument)
  case LAYER_DARKEN:
    return MIN(below, above);
  case LAYER_LIGHTEN:
    return MAX(below, above);
  case LAYER_COLOR_DODGE:
    return quotient(below, 255 - above);
  case LAYER_COLOR_BURN:
    return 255 - quotient(255 - below, above);
  case LAYER_HARD_LIGHT:
    return hard_light(below, above);
  case LAYER_SOFT_LIGHT:
    return soft_light(below, above);
  case LAYER_DIFFERENCE:
    return abs(below - above);
  case LAYER_EXCLUSION:
    return below + above - 2 * times(below, above);
  case LAYER_ADDITION:
    return MIN(below + above, 255);
  case LAYER_SUBTRACT:
    return MAX(below - above, 0);
  case LAYER_DIVIDE:
    return quotient(below, above);
  default:
    return above;
  }
}

// Goes `cover / alpha` of the way, rounded toward `from`. A float's quotient is exact enough, and vectorises.
ALWAYS_INLINE int covered(int from, int to, int cover, int alpha) {
  return from + (int)((float)((to - from) * cover) / (float)(alpha + !alpha));
}

ALWAYS_INLINE int toward(int from, int to, int share) {
  return to >= from ? from + times(to - from, share) : from - times(from - to, share);
}

KERNEL(cover_row, (Rgba *restrict canvas, const Rgba *restrict layer, int count, int opacity),
       (canvas, layer, count, opacity)) {
  for (int x = 0; x < count; x++) {
    int cover = times((int)(layer[x] >> 24), opacity), alpha = screen((int)(canvas[x] >> 24), cover);
    Rgba result = (Rgba)alpha << 24;
    for (int c = 0; c < 3; c++) {
      result |= (Rgba)covered((int)rgba_channel(canvas[x], c), (int)rgba_channel(layer[x], c), cover, alpha) << (8 * c);
    }
    canvas[x] = result;
  }
}

// Where the canvas is not opaque, the mode gives way to plain covering.
static void blend_row(Rgba *canvas, const Rgba *layer, int count, LayerMode mode, int opacity) {
  for (int x = 0; x < count; x++) {
    int cover = times((int)(layer[x] >> 24), opacity), backing = (int)(canvas[x] >> 24), alpha = screen(backing, cover);
    if (cover == 0) continue;
    Rgba result = (Rgba)alpha << 24;
    for (int c = 0; c < 3; c++) {
      int below = (int)rgba_channel(canvas[x], c), above = (int)rgba_channel(layer[x], c);
      int plain = covered(below, above, cover, alpha);
      int blended = covered(below, blend_channel(mode, below, above), cover, alpha);
      result |= (Rgba)toward(toward(plain, blended, backing), blended, times(backing, cover)) << (8 * c);
    }
    canvas[x] = result;
  }
}

void composite(Image canvas, Image layer, int x, int y, LayerMode mode, int opacity) {
  Box box = box_overlap(image_box(canvas), box_moved(image_box(layer), x, y));
  if (box_is_empty(box)) return;
  for (int row = box.y; row < box.y + box.h; row++) {
    Rgba *below = image_row(canvas, row) + box.x;
    const Rgba *above = image_row(layer, row - y) + (box.x - x);
    if (mode == LAYER_NORMAL) {
      cover_row(below, above, box.w, opacity);
    } else {
      blend_row(below, above, box.w, mode, opacity);
    }
  }
}
