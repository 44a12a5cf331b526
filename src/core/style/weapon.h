// A weapon is a style for each stage of a shot, and the rules by which its bodies strike. It is a counted reference.
#ifndef SSFX_WEAPON_H
#define SSFX_WEAPON_H

#include "core/hits/targets.h"
#include "core/style/style.h"

typedef enum Stage { STAGE_MUZZLE, STAGE_BODY, STAGE_TRAIL, STAGE_IMPACT, STAGE_PERSISTENT, STAGE_COUNT } Stage;

typedef struct Weapon {
  uint64_t references;
  // Both hold references, or NULL.
  Style *given[STAGE_COUNT];
  Style *made[STAGE_COUNT]; // by weapon_finish; the trail has become a part of the body
  Targets *targets;
  double trail_spacing, radius, tag, homing, homing_range;
  double pierce; // NaN if it was not given
  double rehit;  // infinite for never
  bool explodes;
} Weapon;

// An unfinished copy of `base`, or with NULL the defaults. NULL without memory.
Weapon *weapon_new(const Weapon *base);
// It has a body by now. False without memory.
bool weapon_finish(Weapon *weapon);
void weapon_release(Weapon *weapon);

static inline Weapon *weapon_retain(Weapon *weapon) {
  if (weapon) weapon->references++;
  return weapon;
}

#endif
