#include "bind/fast.h"

#include "bind/bindings.h"
#include "bind/drawable.h"
#include "bind/options.h"
#include "bind/pool.h"
#include "bind/style.h"
#include "bind/targets.h"

_Atomic uintptr_t text_offset;

// A colour is read into `tint` by one of these two, and then used by another call.
FAST_CALL(void, tint_from_numbers, (void *tint, double r, double g, double b, double a)) {
  *(Tint *)tint = (Tint){rgba_from_unit(r, g, b, a), NO_SLOT};
}

FAST_CALL(int, tint_from_name, (void *tint, const char *name, size_t length, double alpha)) {
  Tint named;
  if (!tint_parse(name, length, &named)) return DECLINED;
  *(Tint *)tint = tint_fade(named, alpha);
  return true;
}

static const FastCall FAST_TINTS[] = {LISTED(tint_from_numbers), LISTED(tint_from_name), {0}};

static void set_calls(lua_State *L, const FastCall *calls) {
  for (const FastCall *call = calls; call->name; call++) {
    lua_newtable(L);
    set_string(L, "type", call->type);
    lua_pushlightuserdata(L, (void *)call->address);
    lua_setfield(L, -2, "address");
    lua_setfield(L, -2, call->name);
  }
}

static void set_metatable_of(lua_State *L, const char *key, const Class *class) {
  (void)luaL_getmetatable(L, class->name);
  lua_setfield(L, -2, key);
}

// fastCalls() -> name -> {type, address}; name -> metatable; the context; its anchors, and the components' key in them
static int fast_calls(lua_State *L) {
  lua_pushliteral(L, "any");
  text_offset = (uintptr_t)lua_tostring(L, -1) - (uintptr_t)lua_topointer(L, -1);
  lua_newtable(L);
  set_calls(L, FAST_TINTS);
  set_calls(L, FAST_LOOKUPS);
  set_calls(L, FAST_BATCH);
  set_calls(L, FAST_TARGETS);
  set_calls(L, FAST_EFFECTS);
  lua_newtable(L);
  set_metatable_of(L, "batch", &BATCH_CLASS);
  set_metatable_of(L, "targets", &TARGETS_CLASS);
  set_metatable_of(L, "pool", &POOL_CLASS);
  set_metatable_of(L, "style", &STYLE_CLASS);
  set_metatable_of(L, "weapon", &WEAPON_CLASS);
  lua_pushlightuserdata(L, upvalue_context(L));
  lua_pushvalue(L, ANCHORS);
  lua_pushinteger(L, ANCHOR_COMPONENTS);
  return 5;
}

// keepWith(pool, value) -> value, which then lives as long as the pool
static int keep_with(lua_State *L) {
  check_self(L);
  lua_settop(L, 2);
  lua_getuservalue(L, 1);
  lua_pushvalue(L, 2);
  lua_setfield(L, -2, "kept");
  lua_settop(L, 2);
  return 1;
}

void open_fast(lua_State *L) {
  static const luaL_Reg INTERNAL[] = {{"fastCalls", fast_calls}, {"keepWith", keep_with}, {NULL, NULL}};
  add_functions(L, "internal", INTERNAL);
}
