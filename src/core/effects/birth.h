// Making effects from a style.
#ifndef SSFX_BIRTH_H
#define SSFX_BIRTH_H

#include "core/effects/life.h"

// Effects that are made together, and all that they are given.
typedef struct Brood {
  Style *style;
  Role role;
  Way way;      // the given place and angle, and the parent's velocity
  float vx, vy; // added to their own
  Dress dress;
  double age;
  Random seed;
  uint32_t count;
  bool even;
  ActorId leader;      // of a follower, whose `way` is in the leader's frame
  StrandId strand;     // of a ribbon's point
  Weapon *weapon;      // of a body
  const double *speed; // replaces the style's, unless NULL
  const Text *text;
} Brood;

typedef struct Born {
  uint32_t count;
  SlotId first; // 0 if that one was dropped, or needs no slot
} Born;

// Makes those of a brood from number `first` up to `end`, and counts the ones that there is no room or budget for.
Born birth_make(Pool *pool, const Brood *brood, uint32_t first, uint32_t end);

// A style's offset from a given way.
static inline Direction birth_offset(Way way, Direction offset, float zoom) {
  offset = (Direction){offset.x * zoom, offset.y * (way.is_mirrored ? -zoom : zoom)};
  return turned(offset, direction_at(way.angle));
}

#endif
