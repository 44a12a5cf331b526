// The pieces that a path is cut into, to lay trails along it and to sweep it.
#ifndef SSFX_LEG_H
#define SSFX_LEG_H

#include "core/effects/motion.h"

// A stretch of a path, short or straight enough to be measured as one.
typedef struct Leg {
  double length;
  double ago, seconds; // it began `ago` seconds before now
  double drag;         // under which it was flown
  // A move by the script takes none of the actor's own time. This is the whole of it, or NULL.
  const struct Carry *carry;
  double first_share, last_share;
  bool spreads_moves; // if it was flown
} Leg;

// Distance covered in `seconds`, for each unit of starting speed.
static inline double glide(double drag, double seconds) {
  return drag > 0 ? -expm1(-drag * seconds) / drag : seconds;
}

// The inverse of glide.
static inline double glide_time(double drag, double distance) {
  return drag > 0 ? -log1p(-fmin(drag * distance, 1)) / drag : distance;
}

// How long ago a share of a leg's length had been covered.
static inline double leg_ago(const Leg *leg, double share) {
  return leg->ago - fmin(glide_time(leg->drag, share * glide(leg->drag, leg->seconds)), leg->seconds);
}

// The other way round, and clamped to 0..1.
static inline double leg_share(const Leg *leg, double ago) {
  double seconds = leg->ago - ago;
  return seconds <= 0 ? 0 : seconds >= leg->seconds ? 1 : glide(leg->drag, seconds) / glide(leg->drag, leg->seconds);
}

// A move from one way to another, around a pivot that moves in a straight line.
typedef struct Carry {
  Way from, to;
  Placement swing; // where the pivot ends, and the angle turned about it
} Carry;

Way carry_way(const Carry *carry, double share);

static inline double chord_length(Way from, Way to) {
  return sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
}

static inline double shortest_turn(double from, double to) {
  return fraction_of_turn(to - from) * TAU;
}

#endif
