#include "core/style/curve.h"

#include <float.h>

Curve curve_through(const StopValue *values, const double *at, uint32_t count, Ease ease) {
  Curve curve = {.first_stride = 1, .stop_count = count, .ease = ease};
  while (2 * curve.first_stride < count - 1) curve.first_stride *= 2;
  for (uint32_t i = 0; i < MAX_STOPS; i++) curve.segments[i].from = INFINITY;
  for (uint32_t i = 0; i + 1 < count; i++) {
    double length = at[i + 1] - at[i];
    curve.segments[i] = (Segment){(float)at[i], (float)(1 / fmax(length, FLT_MIN)), values[i], values[i + 1]};
  }
  return curve;
}

Curve curve_flat(CurveKind kind) {
  StopValue one = kind == CURVE_COLOR ? (StopValue){.color = RGBA_WHITE} : (StopValue){.number = 1};
  Curve curve = curve_through((StopValue[]){one, one}, (double[]){0, 1}, 2, EASE_LINEAR);
  curve.stop_count = 0;
  return curve;
}

void curve_resolve(Curve *curve, const Tint *stops, const Palette *palette) {
  for (uint32_t i = 0; i + 1 < curve->stop_count; i++) {
    curve->segments[i].first.color = palette_resolve(palette, stops[i]);
    curve->segments[i].last.color = palette_resolve(palette, stops[i + 1]);
  }
}
