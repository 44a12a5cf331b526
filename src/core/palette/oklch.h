#ifndef SSFX_OKLCH_H
#define SSFX_OKLCH_H

#include "core/base/color.h"

// OkLCh to opaque sRGB, with each channel clamped.
Rgba oklch_to_rgba(double lightness, double chroma, double hue_degrees);
// The opaque colour that lies `share` of the way along the straight line between two, in OkLab.
Rgba oklab_mix(Rgba from, Rgba to, double share);

#endif
