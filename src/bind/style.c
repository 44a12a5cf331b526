#include "bind/style.h"

#include <float.h>

#include "bind/bindings.h"
#include "bind/options.h"
#include "core/base/limits.h"

#define DEFAULT_TRAIL_SPACING 12

typedef struct StyleObject {
  Object object;
  Style *style;
} StyleObject;

typedef struct WeaponObject {
  Object object;
  Weapon *weapon;
} WeaponObject;

static void close_style(Object *object) {
  style_release(((StyleObject *)object)->style);
}

static void close_weapon(Object *object) {
  weapon_release(((WeaponObject *)object)->weapon);
}

static const Class STYLE_CLASS = {"ssfx.Style", "a style that is not closed, or a component id", close_style};
static const Class WEAPON_CLASS = {"ssfx.Weapon", "a weapon that is not closed", close_weapon};

static void warn_missing(lua_State *L, const char *component) {
  (void)lua_rawgeti(L, ANCHORS, ANCHOR_WARN_MISSING);
  lua_pushstring(L, component);
  lua_call(L, 1, 0);
}

// True if it warned.
static bool warn_once_if_missing(lua_State *L, const Context *context, Style *style) {
  if (LIKELY(!style || style->warned || style_entry(style, &context->art))) return false;
  style->warned = true;
  warn_missing(L, style->component);
  return true;
}

static bool is_first_miss(Context *context, uint64_t key) {
  for (uint32_t i = 0; i < context->warned_count; i++) {
    if (context->warned_keys[i] == key) return false;
  }
  if (context->warned_count == WARNED_KEYS) return false;
  context->warned_keys[context->warned_count++] = key;
  return true;
}

static Style default_style(const char *component) {
  return style_default(component, library_key(KIND_COMPONENT, component, strlen(component)));
}

Style *check_style(Value value, Context *context, Style *spare) {
  if (lua_type(value.L, value.index) != LUA_TSTRING) {
    Style *style = ((StyleObject *)check_object(value, &STYLE_CLASS))->style;
    if (warn_once_if_missing(value.L, context, style)) check_object(value, &STYLE_CLASS);
    return style;
  }
  EntryId entry = check_component(value, context);
  if (LIKELY(entry)) {
    *spare = style_default(NULL, context->art.library.entries.items[entry].key);
    spare->entry = entry;
    spare->art_revision = context->art.revision;
  } else {
    *spare = default_style(check_name(value));
    if (is_first_miss(context, spare->key)) warn_missing(value.L, spare->component);
  }
  return spare;
}

Weapon *check_weapon(Value value, Context *context) {
  Weapon *weapon = ((WeaponObject *)check_object(value, &WEAPON_CLASS))->weapon;
  for (int part = 0; part < PART_COUNT; part++) {
    if (warn_once_if_missing(value.L, context, weapon->parts[part])) check_object(value, &WEAPON_CLASS);
  }
  return weapon;
}

static Range field_range(lua_State *L, const char *key, Bounds bounds, Range otherwise) {
  Value field = push_field(L, 1, key);
  if (!is_given(field)) return otherwise;
  if (!lua_istable(L, field.index)) return (Range){check_bounded(field, bounds), check_bounded(field, bounds)};
  (void)lua_rawgeti(L, field.index, 1);
  (void)lua_rawgeti(L, field.index, 2);
  Range range = {check_bounded((Value){L, field.index + 1, 0, key}, bounds),
                 check_bounded((Value){L, field.index + 2, 0, key}, bounds)};
  if (lua_rawlen(L, field.index) != 2 || range.min > range.max || (isinf(range.max) && range.min != range.max)) {
    raise_expected(field, "{min, max} with a finite span and min <= max");
  }
  return range;
}

static Tint with_alpha(Tint tint, double alpha) {
  return (Tint){rgba_multiply(tint.rgba, rgba_from_unit(1, 1, 1, alpha)), tint.slot};
}

static Style read_style(lua_State *L) {
  static const char *const KEYS[] = {"component", "blend",    "color",  "endColor", "alpha", "endAlpha",
                                     "scale",     "endScale", "rate",   "life",     "speed", "spread",
                                     "drag",      "spin",     "facing", NULL};
  static const Bounds LIFE = {0, INFINITY, "seconds, 0 or more"};
  check_options(ARG(1, "style"), KEYS, false);
  Style style = default_style(check_name(push_field(L, 1, "component")));
  Value blend = push_field(L, 1, "blend");
  if (is_given(blend)) style.blend = (Blend)check_choice(blend, BLEND_NAMES);
  Tint color = field_tint(L, 1, "color", TINT_WHITE);
  double alpha = field_number(L, 1, "alpha", UNIT, 1);
  style.color = with_alpha(color, alpha);
  Tint end_color = field_tint(L, 1, "endColor", color);
  style.end_color = with_alpha(end_color, field_number(L, 1, "endAlpha", UNIT, alpha));
  style.scale = field_range(L, "scale", FINITE, style.scale);
  style.end_scale = field_number(L, 1, "endScale", FINITE, style.end_scale);
  style.rate = field_number(L, 1, "rate", NOT_NEGATIVE, style.rate);
  style.life = field_range(L, "life", LIFE, style.life);
  if (style.life.max == 0) raise_expected(push_field(L, 1, "life"), "seconds, above 0");
  style.speed = field_range(L, "speed", FINITE, style.speed);
  style.spread = field_number(L, 1, "spread", NOT_NEGATIVE, style.spread);
  style.drag = field_number(L, 1, "drag", NOT_NEGATIVE, style.drag);
  style.spin = field_range(L, "spin", FINITE, style.spin);
  style.facing = field_number(L, 1, "facing", FINITE, style.facing);
  return style;
}

// With art loaded, the warning comes now and not in the middle of a frame.
static bool has_art(const Context *context) {
  return library_loaded(&context->art.library, ENTRY_GLOW);
}

static int new_style(lua_State *L) {
  Style description = read_style(L);
  StyleObject *self = object_push_new(L, &STYLE_CLASS, sizeof *self, 0);
  self->style = style_new(&description);
  if (!self->style) raise_no_memory(L);
  self->object.class = &STYLE_CLASS;
  if (has_art(self->object.context)) warn_once_if_missing(L, self->object.context, self->style);
  return 1;
}

static Style *hold_part(Value value) {
  if (lua_type(value.L, value.index) != LUA_TSTRING) {
    Style *style = ((StyleObject *)check_object(value, &STYLE_CLASS))->style;
    style->references++;
    return style;
  }
  Style description = default_style(check_name(value)), *style = style_new(&description);
  if (!style) raise_no_memory(value.L);
  return style;
}

static int new_weapon(lua_State *L) {
  // In the order of Part.
  static const char *const KEYS[] = {"muzzle", "body", "trail", "impact", "persistent", "trailSpacing", NULL};
  static const Bounds SPACING = {MIN_TRAIL_SPACING, FLT_MAX, "finite pixels, at or above the limit of 0.01"};
  check_options(ARG(1, "weapon"), KEYS, false);
  double spacing = field_number(L, 1, "trailSpacing", SPACING, DEFAULT_TRAIL_SPACING);
  WeaponObject *self = object_push_new(L, &WEAPON_CLASS, sizeof *self, 0);
  int index = lua_gettop(L);
  self->weapon = weapon_new(spacing);
  if (!self->weapon) raise_no_memory(L);
  self->object.class = &WEAPON_CLASS;
  for (int part = 0; part < PART_COUNT; part++) {
    Value value = push_field(L, 1, KEYS[part]);
    if (is_given(value) || part == PART_BODY) self->weapon->parts[part] = hold_part(value);
  }
  lua_settop(L, index);
  if (has_art(self->object.context)) check_weapon(ARG(index, "weapon"), self->object.context);
  return 1;
}

static int on_missing(lua_State *L) {
  lua_settop(L, 1);
  lua_rawseti(L, ANCHORS, ANCHOR_WARN_MISSING);
  return 0;
}

void open_style(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"newStyle", new_style}, {"newWeapon", new_weapon}, {NULL, NULL}};
  static const luaL_Reg INTERNAL[] = {{"onMissing", on_missing}, {NULL, NULL}};
  class_register(L, &STYLE_CLASS, NULL, NULL);
  class_register(L, &WEAPON_CLASS, NULL, NULL);
  add_functions(L, "public", FUNCTIONS);
  add_functions(L, "internal", INTERNAL);
}
