#ifndef SSFX_OKLCH_H
#define SSFX_OKLCH_H

#include "core/base/color.h"

// OkLCh to opaque sRGB, with each channel clamped.
Rgba oklch_to_rgba(double lightness, double chroma, double hue_degrees);

#endif
