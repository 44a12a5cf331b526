// The effects that a fired body leaves behind it, one every trailSpacing pixels.
#ifndef SSFX_TRAIL_H
#define SSFX_TRAIL_H

#include "core/effects/motion.h"

// A straight stretch of a body's path, on which it slows by `drag`.
typedef struct Leg {
  Placement from, to;
  double seconds, drag;
  double ended_ago; // seconds
} Leg;

static inline bool has_trail(const Link *link) {
  return link->weapon && link->weapon->parts[PART_TRAIL];
}

// Its cost is bounded by the room in the pool, however long the leg.
void trail_lay(Pool *pool, Link *body, Leg leg);

#endif
