// Styles and weapons as arguments. A missing component is reported through a Lua callback, which can do anything, so
// check these before looking at a pool. For functions that have the module's upvalues.
#ifndef SSFX_BIND_STYLE_H
#define SSFX_BIND_STYLE_H

#include "bind/object.h"
#include "core/effects/style.h"

// A style, or a component id, for which `spare` is filled with the defaults.
Style *check_style(Value value, Context *context, Style *spare);
Weapon *check_weapon(Value value, Context *context);

#endif
