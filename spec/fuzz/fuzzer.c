// Feeds libFuzzer's inputs to the function of targets.lua that SSFX_FUZZ_TARGET names.
#include <lauxlib.h>
#include <lualib.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

int luaopen_ssfx_core(lua_State *L);

enum { COUNTERS = 1 << 14 };
// The readers are Lua, so the lines that they reach count as coverage too.
__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t line_counters[COUNTERS];

static lua_State *state;

static void count_line(lua_State *L, lua_Debug *where) {
  lua_getinfo(L, "S", where);
  line_counters[((unsigned)where->linedefined * 131 + where->srclen * 977 + (unsigned)where->currentline) % COUNTERS]++;
}

static int checksum(lua_State *L) {
  size_t size;
  const char *bytes = luaL_checklstring(L, 1, &size);
  lua_pushinteger(L, (lua_Integer)crc32_z(0, (const Bytef *)bytes, size));
  return 1;
}

static void check(int status) {
  if (status == LUA_OK) return;
  (void)fprintf(stderr, "%s\n", luaL_tolstring(state, -1, NULL));
  abort();
}

static void start(void) {
  state = luaL_newstate();
  luaL_openlibs(state);
  luaL_requiref(state, "ssfx.core", luaopen_ssfx_core, 0);
  lua_settop(state, 0);
  check(luaL_loadfile(state, "spec/fuzz/targets.lua"));
  lua_pushstring(state, getenv("SSFX_FUZZ_TARGET"));
  lua_pushcfunction(state, checksum);
  check(lua_pcall(state, 2, 1, 0));
  lua_sethook(state, count_line, LUA_MASKLINE, 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (!state) start();
  lua_pushvalue(state, 1);
  lua_pushlstring(state, (const char *)data, size);
  check(lua_pcall(state, 1, 0, 0));
  return 0;
}
