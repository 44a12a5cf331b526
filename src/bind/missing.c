#include "bind/missing.h"

#include "bind/bindings.h"

void warn_missing(lua_State *L, const char *id, const char *user) {
  (void)lua_rawgeti(L, ANCHORS, ANCHOR_WARN_MISSING);
  lua_pushstring(L, id);
  lua_pushstring(L, user);
  lua_call(L, 2, 0);
}

void warn_missing_once(lua_State *L, Context *context, const char *id, size_t length, const char *user) {
  if (context->warned_count == WARNED_KEYS) return;
  uint64_t key = library_key(KIND_COMPONENT, id, length);
  for (uint32_t i = 0; i < context->warned_count; i++) {
    if (context->warned_keys[i] == key) return;
  }
  context->warned_keys[context->warned_count++] = key;
  warn_missing(L, id, user);
}

// onMissing(function(id, user[, message]))
static int on_missing(lua_State *L) {
  lua_settop(L, 1);
  lua_rawseti(L, ANCHORS, ANCHOR_WARN_MISSING);
  return 0;
}

void open_missing(lua_State *L) {
  static const luaL_Reg INTERNAL[] = {{"onMissing", on_missing}, {NULL, NULL}};
  add_functions(L, "internal", INTERNAL);
}
