// Warnings about component ids that are not loaded. They run the script's `warn`, which may do anything.
#ifndef SSFX_MISSING_H
#define SSFX_MISSING_H

#include "bind/context.h"

// `user` is what named the id: "style" or "batch". For functions that have the module's upvalues.
void warn_missing(lua_State *L, const char *id, const char *user);
// Passes over an id that it has warned of since the last shutdown, and all past the first WARNED_KEYS.
void warn_missing_once(lua_State *L, Context *context, const char *id, size_t length, const char *user);

#endif
