#include "core/style/weapon.h"

#include <stdlib.h>

Weapon *weapon_new(const Weapon *base) {
  static const Weapon DEFAULTS = {.trail_spacing = 12, .homing_range = INFINITY, .pierce = NAN, .rehit = INFINITY};
  Weapon *weapon = malloc(sizeof *weapon);
  if (!weapon) return NULL;
  *weapon = base ? *base : DEFAULTS;
  weapon->references = 1;
  targets_retain(weapon->targets);
  for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
    style_retain(weapon->given[stage]);
    weapon->made[stage] = NULL;
  }
  return weapon;
}

static Part trail_part(const Weapon *weapon) {
  Style *trail = weapon->given[STAGE_TRAIL];
  Timing timing = trail->timing;
  if (timing.cue == CUE_EVERY || timing.cue == CUE_SPACING || timing.follow) return (Part){trail, timing};
  timing = UNTIMED;
  timing.cue = CUE_SPACING;
  timing.period = weapon->trail_spacing;
  return (Part){weapon->made[STAGE_TRAIL], timing};
}

bool weapon_finish(Weapon *weapon) {
  for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
    Style *given = weapon->given[stage];
    weapon->made[stage] = !given ? NULL : stage == STAGE_BODY ? style_new(given) : style_as_root(given);
    if (given && !weapon->made[stage]) return false;
  }
  Style *body = weapon->made[STAGE_BODY];
  if (weapon->given[STAGE_TRAIL] && !style_add_part(body, trail_part(weapon))) return false;
  style_finish(body);
  return true;
}

void weapon_release(Weapon *weapon) {
  if (!weapon || --weapon->references) return;
  for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
    style_release(weapon->given[stage]);
    style_release(weapon->made[stage]);
  }
  targets_release(weapon->targets);
  free(weapon);
}
