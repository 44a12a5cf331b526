// The matrices are those of Björn Ottosson's definition of Oklab.
#include "core/palette/oklch.h"

#include "core/base/fastmath.h"

typedef struct Oklab {
  double lightness, a, b;
} Oklab;

static double srgb_encode(double linear) {
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

static double srgb_decode(uint32_t byte) {
  double encoded = byte / 255.0;
  return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

static Rgba oklab_to_rgba(Oklab color) {
  double l = pow(color.lightness + 0.3963377774 * color.a + 0.2158037573 * color.b, 3);
  double m = pow(color.lightness - 0.1055613458 * color.a - 0.0638541728 * color.b, 3);
  double s = pow(color.lightness - 0.0894841775 * color.a - 1.2914855480 * color.b, 3);
  return rgba_from_unit(srgb_encode(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
                        srgb_encode(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
                        srgb_encode(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s), 1);
}

static Oklab oklab_from_rgba(Rgba color) {
  double r = srgb_decode(rgba_channel(color, 0));
  double g = srgb_decode(rgba_channel(color, 1));
  double b = srgb_decode(rgba_channel(color, 2));
  double l = cbrt(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b);
  double m = cbrt(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b);
  double s = cbrt(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b);
  return (Oklab){0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
                 1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
                 0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s};
}

Rgba oklch_to_rgba(double lightness, double chroma, double hue_degrees) {
  double hue = hue_degrees * (TAU / 360);
  return oklab_to_rgba((Oklab){lightness, chroma * cos(hue), chroma * sin(hue)});
}

Rgba oklab_mix(Rgba from, Rgba to, double share) {
  Oklab start = oklab_from_rgba(from), end = oklab_from_rgba(to);
  return oklab_to_rgba((Oklab){start.lightness + (end.lightness - start.lightness) * share,
                               start.a + (end.a - start.a) * share, start.b + (end.b - start.b) * share});
}
