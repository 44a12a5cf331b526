#include "probe.h"

__attribute__((visibility("default"))) int luaopen_probe(lua_State *L) {
  const luaL_Reg *parts[] = {PROBE_MEMORY, PROBE_HOST, PROBE_SDL};
  lua_newtable(L);
  for (int part = 0; part < 3; part++) luaL_setfuncs(L, parts[part], 0);
  return 1;
}
