// ssfx.newWeapon.
#include "bind/bindings.h"
#include "bind/missing.h"
#include "bind/style.h"
#include "bind/style_keys.h"
#include "bind/targets.h"

// The stages come first, in the order of Stage.
static const char *const KEYS[] = {"muzzle", "body",        "trail",    "impact", "persistent", "trailSpacing",
                                   "base",   "targets",     "radius",   "tag",    "pierce",     "rehit",
                                   "homing", "homingRange", "explodes", NULL};

static void close_weapon(Object *object) {
  weapon_release(((WeaponObject *)object)->weapon);
}

const Class WEAPON_CLASS = {"ssfx.Weapon", "a weapon that is not closed", close_weapon};

void warn_of_weapon(Value value) {
  for (;;) {
    WeaponObject *self = check_object(value, &WEAPON_CLASS);
    const Art *art = &self->object.context->art;
    const char *missing = NULL;
    for (Stage stage = 0; stage < STAGE_COUNT && !missing; stage++) {
      Style *style = self->weapon->made[stage];
      if (style) style_catch_up(style, art);
      missing = style ? style_take_unwarned(style) : NULL;
    }
    if (!missing) {
      self->quiet_epoch = art_epoch(art);
      return;
    }
    warn_missing(value.L, missing, "style");
  }
}

static void read_stage(Value table, Stage stage, Weapon *weapon) {
  Value field = push_key(table, KEYS[stage]);
  if (!is_given(field) && (stage != STAGE_BODY || weapon->given[stage])) return;
  Style *style = is_false(field) && stage != STAGE_BODY ? NULL : push_style(field)->style;
  const Timing *timing = style && stage == STAGE_BODY ? &style->timing : &UNTIMED;
  if (timing_is_scheduled(timing) || timing->prewarm > 0 || !isinf(timing->duration)) {
    raise_expected(field, "no timing keys but count and even: not delay, every, spacing, duration, follow or prewarm");
  }
  style_retain(style);
  style_release(weapon->given[stage]);
  weapon->given[stage] = style;
}

static void read_strikes(Value table, Weapon *weapon) {
  static const Bounds UNLIMITED = {0, INFINITY, "a number, 0 or more"}, ANY = {-INFINITY, INFINITY, "a number"};
  Value field = push_key(table, "targets");
  if (is_given(field)) {
    Targets *targets = is_false(field) ? NULL : targets_retain(check_targets(field));
    targets_release(weapon->targets);
    weapon->targets = targets;
  }
  read_number(table, "radius", NOT_NEGATIVE, &weapon->radius);
  read_number(table, "tag", ANY, &weapon->tag);
  field = push_key(table, "pierce");
  if (is_given(field)) weapon->pierce = check_bounded(field, UNLIMITED);
  if (weapon->pierce > floor(weapon->pierce)) raise_expected(field, "a whole number or math.huge");
  read_number(table, "rehit", UNLIMITED, &weapon->rehit);
  read_number(table, "homing", UNLIMITED, &weapon->homing);
  read_number(table, "homingRange", UNLIMITED, &weapon->homing_range);
  read_boolean(table, "explodes", &weapon->explodes);
}

static int new_weapon(lua_State *L) {
  Value table = {L, 1, 0, "weapon"};
  check_table(ARG(1, "weapon"), KEYS, 0, 0, "a table of keys");
  Value base = push_key(table, "base");
  WeaponObject *self = object_push_new(L, &WEAPON_CLASS, sizeof *self, STYLE_BALLAST);
  int index = lua_gettop(L);
  self->quiet_epoch = UINT64_MAX;
  self->weapon = weapon_new(is_given(base) ? ((WeaponObject *)check_object(base, &WEAPON_CLASS))->weapon : NULL);
  if (!self->weapon) raise_no_memory(L);
  self->object.class = &WEAPON_CLASS;
  for (Stage stage = 0; stage < STAGE_COUNT; stage++) read_stage(table, stage, self->weapon);
  read_number(table, "trailSpacing", SPACING, &self->weapon->trail_spacing);
  read_strikes(table, self->weapon);
  if (!weapon_finish(self->weapon)) raise_no_memory(L);
  lua_settop(L, index);
  if (library_loaded(&self->object.context->art.library, ENTRY_GLOW)) warn_of_weapon((Value){L, index, 0, "weapon"});
  return 1;
}

void open_weapon(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"newWeapon", new_weapon}, {NULL, NULL}};
  class_register(L, &WEAPON_CLASS, NULL, NULL);
  add_functions(L, "public", FUNCTIONS);
}
