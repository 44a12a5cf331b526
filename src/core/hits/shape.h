// Circles and boxes, and how far they are from a point or along a sweep.
#ifndef SSFX_SHAPE_H
#define SSFX_SHAPE_H

#include <stdbool.h>

#include "core/base/platform.h"

// A target as it was added. A circle has only a radius, and a box only half sizes.
typedef struct Shape {
  double x, y, half_w, half_h, radius;
  int32_t id;
} Shape;

// All that lies within `radius` of an upright box: one shape, or a bound on many with the least of their ids.
typedef struct Hull {
  double left, top, right, bottom, radius;
  int32_t id;
} Hull;

// A circle that travels in a straight line.
typedef struct Sweep {
  double x1, y1, x2, y2, radius;
} Sweep;

// Further along than any sweep goes.
#define NO_CONTACT 2.0

ALWAYS_INLINE Hull hull_of(const Shape *shape) {
  return (Hull){shape->x - shape->half_w,
                shape->y - shape->half_h,
                shape->x + shape->half_w,
                shape->y + shape->half_h,
                shape->radius,
                shape->id};
}

ALWAYS_INLINE double gap_to_range(double at, double low, double high) {
  double gap = MAX(low - at, at - high);
  // MAX(gap, 0) compiles to a branch that cannot be predicted.
  return (gap + fabs(gap)) / 2;
}

ALWAYS_INLINE double squared_gap(Hull hull, double x, double y) {
  double dx = gap_to_range(x, hull.left, hull.right), dy = gap_to_range(y, hull.top, hull.bottom);
  return dx * dx + dy * dy;
}

// To its edge; below 0 inside a circle.
ALWAYS_INLINE double hull_distance(Hull hull, double x, double y) {
  return sqrt(squared_gap(hull, x, y)) - hull.radius;
}

// The share of dx, dy after which a point that starts at the origin, outside the circle, meets it.
ALWAYS_INLINE double circle_contact(double x, double y, double radius, double dx, double dy) {
  double ahead = x * dx + y * dy, aside = x * dy - y * dx;
  double depth = radius * radius * (dx * dx + dy * dy) - aside * aside;
  if (ahead <= 0 || depth < 0) return NO_CONTACT;
  return (x * x + y * y - radius * radius) / (ahead + sqrt(depth));
}

// Narrows enter..leave to the shares of `step` that lie in low..high.
ALWAYS_INLINE void clip_shares(double low, double high, double step, double *enter, double *leave) {
  if (step == 0) {
    if (low > 0 || high < 0) *enter = NO_CONTACT;
    return;
  }
  double at_low = low / step, at_high = high / step;
  double first = MIN(at_low, at_high), last = MAX(at_low, at_high);
  *enter = MAX(*enter, first);
  *leave = MIN(*leave, last);
}

// The share of the sweep at which it first touches the hull; above 1 if it does not.
ALWAYS_INLINE double hull_contact(Hull hull, const Sweep *sweep) {
  double radius = hull.radius + sweep->radius;
  if (squared_gap(hull, sweep->x1, sweep->y1) <= radius * radius) return 0;
  double dx = sweep->x2 - sweep->x1, dy = sweep->y2 - sweep->y1;
  double left = hull.left - sweep->x1, right = hull.right - sweep->x1;
  double top = hull.top - sweep->y1, bottom = hull.bottom - sweep->y1;
  if (left == right && top == bottom) return circle_contact(left, top, radius, dx, dy);

  double enter = 0, leave = 1;
  clip_shares(left - radius, right + radius, dx, &enter, &leave);
  clip_shares(top - radius, bottom + radius, dy, &enter, &leave);
  if (enter > leave) return NO_CONTACT;
  double x = dx * enter, y = dy * enter;
  bool at_a_corner = radius > 0 && (x < left || x > right) && (y < top || y > bottom);
  return at_a_corner ? circle_contact(x < left ? left : right, y < top ? top : bottom, radius, dx, dy) : enter;
}

#endif
