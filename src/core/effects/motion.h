// Where one effect is, in closed form. look.c evaluates the same forms a block at a time, in single precision.
#ifndef SSFX_MOTION_H
#define SSFX_MOTION_H

#include "core/effects/pool.h"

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
  return FIELD_OF(effect, turn) + link->facing + FIELD_OF(effect, spin) * age;
}

static inline Placement motion_at(const Pool *pool, const Link *link, double age) {
  Effect effect = pool_effect(pool, link->effect);
  double distance = glide(FIELD_OF(effect, drag), age - FIELD_OF(effect, anchor));
  return (Placement){FIELD_OF(effect, x) + FIELD_OF(effect, vx) * distance,
                     FIELD_OF(effect, y) + FIELD_OF(effect, vy) * distance, motion_angle(pool, link, age)};
}

static inline double motion_age(const Pool *pool, const Link *link) {
  return FIELD_OF(pool_effect(pool, link->effect), age);
}

static inline Placement motion_now(const Pool *pool, const Link *link) {
  return motion_at(pool, link, motion_age(pool, link));
}

// Puts the effect there now. Its velocity and spin carry on.
static inline void motion_place(Pool *pool, const Link *link, Placement placement) {
  Effect effect = pool_effect(pool, link->effect);
  if (FIELD_OF(effect, drag) > 0) {
    float kept = (float)exp(-FIELD_OF(effect, drag) * (FIELD_OF(effect, age) - FIELD_OF(effect, anchor)));
    FIELD_OF(effect, vx) *= kept;
    FIELD_OF(effect, vy) *= kept;
  }
  FIELD_OF(effect, anchor) = FIELD_OF(effect, age);
  FIELD_OF(effect, x) = (float)placement.x;
  FIELD_OF(effect, y) = (float)placement.y;
  FIELD_OF(effect, turn) = placement.angle - link->facing - FIELD_OF(effect, spin) * FIELD_OF(effect, age);
}

#endif
