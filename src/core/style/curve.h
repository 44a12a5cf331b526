// A value that changes over an effect's life, held as the segments between its stops.
#ifndef SSFX_CURVE_H
#define SSFX_CURVE_H

#include "core/base/fastmath.h"
#include "core/palette/palette.h"

enum { MAX_STOPS = 16 };

typedef enum CurveKind { CURVE_ALPHA, CURVE_SCALE, CURVE_COLOR, CURVE_COUNT } CurveKind;
typedef enum Ease { EASE_LINEAR, EASE_IN, EASE_OUT, EASE_SMOOTH } Ease;

typedef union StopValue {
  float number;
  Rgba color;
} StopValue;

typedef struct Segment {
  float from, per_length; // in shares of life
  StopValue first, last;
} Segment;

typedef struct Curve {
  uint32_t first_stride; // of a binary search
  uint32_t stop_count;   // 0 if the value stays as it is
  Ease ease;
  Segment segments[MAX_STOPS]; // the spare ones start at infinity
} Curve;

Curve curve_flat(CurveKind kind);
// `at` does not fall.
Curve curve_through(const StopValue *values, const double *at, uint32_t count, Ease ease);
// Gives a colour curve the values that its stops have under a palette.
void curve_resolve(Curve *curve, const Tint *stops, const Palette *palette);

// It does not branch on the progress, since neighbouring effects are at unrelated ages.
ALWAYS_INLINE const Segment *curve_segment(const Curve *curve, float progress) {
  const Segment *segment = curve->segments;
  for (size_t stride = curve->first_stride; stride > 0; stride /= 2)
    segment += stride & -(progress >= segment[stride].from);
  return segment;
}

// How far through its segment a progress is, 0..1.
ALWAYS_INLINE float segment_share(float from, float per_length, float progress) {
  float share = (progress - from) * per_length;
  share = MAX(share, 0.F);
  return MIN(share, 1.F);
}

// Only the low two bits of `ease` count.
ALWAYS_INLINE float eased(float t, uint32_t ease) {
  float smooth = 2 * t - 1, out_or_smooth = ease & 1 ? smooth : 1.F, linear_or_in = ease & 1 ? -1.F : 0.F;
  return t + t * (1 - t) * (ease & 2 ? out_or_smooth : linear_or_in);
}

#endif
