#include "bind/context.h"

// An address to key the registry with. Unlike a string, pushing it never allocates.
static const char REGISTRY_KEY = 0;

// Leaves room for recoloured components beside a few loaded ones.
enum { LEAST_CACHE_SLOTS = 256 };

void context_shut_down(lua_State *L, Context *context) {
  art_shutdown(&context->art);
  context->warned_count = 0;
  (void)lua_rawgeti(L, ANCHORS, ANCHOR_NO_COMPONENTS);
  context_use_component_table(L, context, ANCHORS);
}

static int close_context(lua_State *L) {
  Context *context = upvalue_context(L);
  context_shut_down(L, context);
  context->phase = PHASE_CLOSED;
  return 0;
}

void context_push_new(lua_State *L) {
  Context *context = lua_newuserdatauv(L, sizeof *context, 0);
  *context = (Context){.phase = PHASE_IDLE};
  lua_createtable(L, ANCHOR_COUNT, 0);
  int anchors = lua_gettop(L);
  context_push_component_table(L, 0);
  lua_pushvalue(L, -1);
  lua_rawseti(L, anchors, ANCHOR_NO_COMPONENTS);
  context_use_component_table(L, context, anchors);

  lua_newtable(L);
  lua_pushvalue(L, anchors - 1);
  lua_pushvalue(L, anchors);
  lua_pushcclosure(L, close_context, 2);
  lua_setfield(L, -2, "__gc");
  lua_setmetatable(L, anchors - 1);

  lua_pushlightuserdata(L, (void *)&REGISTRY_KEY);
  lua_pushvalue(L, anchors - 1);
  lua_rawset(L, LUA_REGISTRYINDEX);
}

Context *context_of(lua_State *L) {
  lua_pushlightuserdata(L, (void *)&REGISTRY_KEY);
  (void)lua_rawget(L, LUA_REGISTRYINDEX);
  Context *context = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return context;
}

IdCache *context_push_component_table(lua_State *L, uint32_t count) {
  // At most an eighth full, so that a lookup seldom takes a second probe.
  size_t slots = count ? LEAST_CACHE_SLOTS : 1;
  while (slots < (size_t)count * 8) slots *= 2;
  size_t size = sizeof(IdCache) + slots * sizeof(CachedId);
  lua_createtable(L, 1, (int)count);
  IdCache *cache = memset(lua_newuserdatauv(L, size, 0), 0, size);
  cache->mask = slots - 1;
  lua_rawseti(L, -2, 1);
  return cache;
}

void id_cache_add(IdCache *cache, const void *address, EntryId entry) {
  if (cache->count >= cache->mask / 2) return;
  cache->count++;
  uint64_t at = id_cache_start(address);
  while (cache->slots[at & cache->mask].address) at++;
  cache->slots[at & cache->mask] = (CachedId){address, entry};
}

void context_use_component_table(lua_State *L, Context *context, int anchors) {
  (void)lua_rawgeti(L, -1, 1);
  context->ids = lua_touserdata(L, -1);
  lua_pop(L, 1);
  lua_rawseti(L, anchors, ANCHOR_COMPONENTS);
}

void context_check_phase(lua_State *L, const Context *context, Phase latest) {
  if (context->phase == PHASE_CLOSED) luaL_error(L, "ssfx is closed: its Lua state is closing");
  if (context->phase > latest) luaL_error(L, "this cannot be called from a callback while ssfx is loading");
}

EntryId check_entry(Value name, const Context *context, EntryKind kind) {
  size_t length;
  const char *text = check_string(name, &length);
  return library_find(&context->art.library, kind, text, length);
}

void add_functions(lua_State *L, const char *group, const luaL_Reg *functions) {
  (void)lua_getfield(L, -3, group);
  lua_pushvalue(L, -3);
  lua_pushvalue(L, -3);
  luaL_setfuncs(L, functions, 2);
  lua_pop(L, 1);
}
