// Styles and weapons as arguments. Missing art is reported through a Lua callback, which can do anything, so check
// these before looking at a pool. For functions that have the module's upvalues.
#ifndef SSFX_BIND_STYLE_H
#define SSFX_BIND_STYLE_H

#include "bind/object.h"
#include "core/effects/effects.h"

typedef struct StyleObject {
  Object object;
  uint64_t quiet_epoch; // of the art, in which it has nothing left to warn of
  Style *style;
  Style *root; // what spawn makes of it
} StyleObject;

typedef struct WeaponObject {
  Object object;
  uint64_t quiet_epoch;
  Weapon *weapon;
} WeaponObject;

// Unused bytes in each object, which tell the collector that it holds some memory of its own.
enum { STYLE_BALLAST = sizeof(Style) / 4 };

extern const Class STYLE_CLASS, WEAPON_CLASS;

// Pushes the style that a value describes: an id, a style or a table of keys. Errors name paths below the value's name.
StyleObject *push_style(Value value);

void warn_of_style(Value value);
void warn_of_weapon(Value value);
Subject check_id(Value value, Context *context);

ALWAYS_INLINE StyleObject *check_style(Value value, const Context *context) {
  StyleObject *self = check_object(value, &STYLE_CLASS);
  if (!LIKELY(self->quiet_epoch == art_epoch(&context->art))) warn_of_style(value);
  return self;
}

ALWAYS_INLINE Subject check_subject(Value value, Context *context) {
  if (lua_type(value.L, value.index) == LUA_TSTRING) return check_id(value, context);
  return (Subject){.style = check_style(value, context)->root};
}

ALWAYS_INLINE Weapon *check_weapon(Value value, const Context *context) {
  WeaponObject *self = check_object(value, &WEAPON_CLASS);
  if (!LIKELY(self->quiet_epoch == art_epoch(&context->art))) warn_of_weapon(value);
  return self->weapon;
}

#endif
