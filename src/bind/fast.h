// What lua/ssfx/fast.lua needs of the module.
#ifndef SSFX_FAST_H
#define SSFX_FAST_H

#include "bind/compat.h"

void open_fast(lua_State *L);

#endif
