// What a C host does: other Lua states, threads, and ssfx.h.
#include <lualib.h>
#include <pthread.h>
#include <stdio.h>
#include <zlib.h>

#include "probe.h"
#include "ssfx.h"

typedef struct Script {
  const char *source;
  char result[400];
  pthread_t thread;
} Script;

static void *run_script(void *argument) {
  Script *script = argument;
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  const char *prefix = luaL_dostring(L, script->source) ? "error: " : "";
  (void)snprintf(script->result, sizeof script->result, "%s%s", prefix, lua_isstring(L, -1) ? lua_tostring(L, -1) : "");
  lua_close(L);
  return NULL;
}

// inOtherStates(source, ...) -> what each returned. Each runs at the same time, in its own state and thread.
static int in_other_states(lua_State *L) {
  Script scripts[4];
  int count = lua_gettop(L);
  luaL_argcheck(L, count <= 4, 5, "too many scripts");
  for (int i = 0; i < count; i++) scripts[i].source = luaL_checkstring(L, i + 1);
  for (int i = 0; i < count; i++) pthread_create(&scripts[i].thread, NULL, run_script, &scripts[i]);
  for (int i = 0; i < count; i++) pthread_join(scripts[i].thread, NULL);
  for (int i = 0; i < count; i++) lua_pushstring(L, scripts[i].result);
  return count;
}

// vertex(pointer, n) -> x, y, u, v, r, g, b, a
static int vertex(lua_State *L) {
  ssfx_Vertex found = ((const ssfx_Vertex *)lua_touserdata(L, 1))[luaL_checkinteger(L, 2) - 1];
  double values[] = {found.x, found.y, found.u, found.v, found.color.r, found.color.g, found.color.b, found.color.a};
  for (int i = 0; i < 8; i++) lua_pushnumber(L, values[i]);
  return 8;
}

static int checksum(lua_State *L) {
  size_t size;
  const char *bytes = luaL_checklstring(L, 1, &size);
  lua_pushinteger(L, (lua_Integer)crc32_z(0, (const Bytef *)bytes, size));
  return 1;
}

static int deflate_bytes(lua_State *L) {
  size_t size;
  const char *bytes = luaL_checklstring(L, 1, &size);
  uLongf room = compressBound(size);
  Bytef *packed = lua_newuserdata(L, room);
  if (compress(packed, &room, (const Bytef *)bytes, size) != Z_OK) return luaL_error(L, "compress failed");
  lua_pushlstring(L, (const char *)packed, room);
  return 1;
}

const luaL_Reg PROBE_HOST[] = {
    {"inOtherStates", in_other_states}, {"vertex", vertex}, {"crc32", checksum},
    {"deflate", deflate_bytes},         {NULL, NULL},
};
