// Where one effect is, in closed form. look.c evaluates the same forms a block at a time, in single precision.
#ifndef SSFX_MOTION_H
#define SSFX_MOTION_H

#include "core/pool.h"

typedef struct Placement {
  double x, y, angle;
} Placement;

// Seconds that an effect may be short of its end, or of its next frame, and count as there. Sums of steps such as
// 1/60 miss by less.
#define TIME_TOLERANCE 1e-9

// Distance covered in `seconds`, for each unit of starting speed.
static inline double glide(double drag, double seconds) {
  return drag > 0 ? -expm1(-drag * seconds) / drag : seconds;
}

// The inverse of glide.
static inline double glide_time(double drag, double distance) {
  return drag > 0 ? -log1p(-fmin(drag * distance, 1)) / drag : distance;
}

static inline double motion_angle(const Pool *pool, const Link *link, double age) {
  Effect effect = pool_effect(pool, link->effect);
  return OF(effect, turn) + link->facing + OF(effect, spin) * age;
}

static inline Placement motion_at(const Pool *pool, const Link *link, double age) {
  Effect effect = pool_effect(pool, link->effect);
  double distance = glide(OF(effect, drag), age - OF(effect, anchor));
  return (Placement){OF(effect, x) + OF(effect, vx) * distance, OF(effect, y) + OF(effect, vy) * distance,
                     motion_angle(pool, link, age)};
}

static inline double motion_age(const Pool *pool, const Link *link) {
  return OF(pool_effect(pool, link->effect), age);
}

static inline Placement motion_now(const Pool *pool, const Link *link) {
  return motion_at(pool, link, motion_age(pool, link));
}

// Puts the effect there now. Its velocity and spin carry on.
static inline void motion_place(Pool *pool, const Link *link, Placement placement) {
  Effect effect = pool_effect(pool, link->effect);
  if (OF(effect, drag) > 0) {
    float kept = (float)exp(-OF(effect, drag) * (OF(effect, age) - OF(effect, anchor)));
    OF(effect, vx) *= kept;
    OF(effect, vy) *= kept;
  }
  OF(effect, anchor) = OF(effect, age);
  OF(effect, x) = (float)placement.x;
  OF(effect, y) = (float)placement.y;
  OF(effect, turn) = placement.angle - link->facing - OF(effect, spin) * OF(effect, age);
}

#endif
