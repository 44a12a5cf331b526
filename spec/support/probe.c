#include "probe.h"

__attribute__((visibility("default"))) int luaopen_probe(lua_State *L) {
  lua_newtable(L);
  luaL_setfuncs(L, PROBE_MEMORY, 0);
  luaL_setfuncs(L, PROBE_HOST, 0);
#ifndef PROBE_WITHOUT_SDL
  luaL_setfuncs(L, PROBE_SDL, 0);
#endif
  return 1;
}
