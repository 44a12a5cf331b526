#include "core/palette/oklch.h"

#include "core/base/fastmath.h"

static double srgb_encode(double linear) {
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

// The matrices are those of Björn Ottosson's definition of Oklab.
Rgba oklch_to_rgba(double lightness, double chroma, double hue_degrees) {
  double a = chroma * cos(hue_degrees * (TAU / 360));
  double b = chroma * sin(hue_degrees * (TAU / 360));
  double l = pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
  double m = pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
  double s = pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
  return rgba_from_unit(srgb_encode(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
                        srgb_encode(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
                        srgb_encode(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s), 1);
}
