// What ssfx keeps for one Lua state. The registry holds it, so its memory outlasts every object and finalizer.
#ifndef SSFX_CONTEXT_H
#define SSFX_CONTEXT_H

#include "bind/arguments.h"
#include "core/art/art.h"

// Lua interns short strings, so the address of an id that is kept alive finds its component without hashing it.
typedef struct CachedId {
  const void *address;
  EntryId entry;
} CachedId;

typedef struct IdCache {
  uint64_t mask, count;
  CachedId slots[];
} IdCache;

typedef enum Phase {
  PHASE_IDLE,
  PHASE_LOADING, // callbacks may run; the library in use may still be changed
  PHASE_STAGED,  // its successor has been built from it, so it may not
  PHASE_CLOSED
} Phase;

enum { WARNED_KEYS = 64 };

typedef struct Context {
  Art art; // first, so that an ssfx_Art pointer is this too
  const IdCache *ids;
  Phase phase;
  uint64_t warned_keys[WARNED_KEYS]; // missing ids that a pool or a batch has warned of
  uint32_t warned_count;
  uint64_t held, least_held; // bytes that open objects hold: now, and at the least since they caused a collection
} Context;

// Every function of the module has two upvalues: the context, and a table of the Lua values that go with it.
#define ANCHORS lua_upvalueindex(2)
enum {
  ANCHOR_COMPONENTS = 1, // id -> what getComponent returns; at [1], the IdCache
  ANCHOR_NO_COMPONENTS,  // the same, for when nothing is loaded
  ANCHOR_WARN_MISSING,   // function(id, user[, message])
  ANCHOR_BLEND_NAMES,    // one for each Blend
  ANCHOR_COUNT = ANCHOR_BLEND_NAMES + 1
};

ALWAYS_INLINE Context *upvalue_context(lua_State *L) {
  return lua_touserdata(L, lua_upvalueindex(1));
}

// Pushes a new context and its anchors.
void context_push_new(lua_State *L);
Context *context_of(lua_State *L);
// Frees the art. For functions that have the module's upvalues.
void context_shut_down(lua_State *L, Context *context);

// Adds functions to one of the module's groups: "public", "atlas" or "internal".
void add_functions(lua_State *L, const char *group, const luaL_Reg *functions);

// Pushes a table for ANCHOR_COMPONENTS, whose ids the caller then adds.
IdCache *context_push_component_table(lua_State *L, uint32_t count);
// Does nothing to a cache that is half full.
void id_cache_add(IdCache *cache, const void *address, EntryId entry);
// Pops such a table and makes it the one in use. It cannot fail.
void context_use_component_table(lua_State *L, Context *context, int anchors);

// Raises if a load has gone further than `latest`, or the state is closing.
void context_check_phase(lua_State *L, const Context *context, Phase latest);

ALWAYS_INLINE uint64_t id_cache_start(const void *address) {
  return (uintptr_t)address * UINT64_C(0x9e3779b97f4a7c15) >> 40;
}

EntryId check_entry(Value name, const Context *context, EntryKind kind);

// The component whose id is the string at that address. NO_ENTRY says only that the cache does not know.
ALWAYS_INLINE EntryId id_cache_find(const Context *context, const void *address) {
  const IdCache *cache = context->ids;
  for (uint64_t at = id_cache_start(address); cache->slots[at & cache->mask].address; at++) {
    if (LIKELY(cache->slots[at & cache->mask].address == address)) return cache->slots[at & cache->mask].entry;
  }
  return NO_ENTRY;
}

// The component that a string argument names, or NO_ENTRY.
ALWAYS_INLINE EntryId check_component(Value id, const Context *context) {
  EntryId cached = id_cache_find(context, lua_topointer(id.L, id.index));
  return LIKELY(cached) ? cached : check_entry(id, context, KIND_COMPONENT);
}

#endif
