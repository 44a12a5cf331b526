// The parts of the `probe` module, which gives the specs what Lua cannot reach.
#ifndef SSFX_PROBE_H
#define SSFX_PROBE_H

#include "bind/compat.h"

extern const luaL_Reg PROBE_MEMORY[], PROBE_HOST[], PROBE_SDL[];

#endif
