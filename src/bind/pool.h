// A pool as an argument, and the objects that a pool hands out.
#ifndef SSFX_BIND_POOL_H
#define SSFX_BIND_POOL_H

#include "bind/object.h"
#include "core/effects/build.h"
#include "core/effects/effects.h"

typedef struct PoolObject {
  Object object;
  bool has_warned_of_hits;
  Pool pool;
} PoolObject;

// What fx:layers returns. It keeps its pool's object alive, though that may have been closed.
typedef struct LayersObject {
  Object object;
  PoolObject *owner;
  Layers layers;
  Quads quads;
  void *memory;
} LayersObject;

extern const Class POOL_CLASS, LAYERS_CLASS;
// The methods that make and steer effects.
extern const luaL_Reg EFFECT_METHODS[];

ALWAYS_INLINE PoolObject *check_self(lua_State *L) {
  return check_object(ARG(1, "self"), &POOL_CLASS);
}

// Call it after anything that can run Lua code.
ALWAYS_INLINE Pool *ready_pool(lua_State *L, PoolObject *self) {
  if (!LIKELY(self->object.class)) raise_expected(ARG(1, "self"), POOL_CLASS.expected);
  effects_catch_up(&self->pool);
  return &self->pool;
}

ALWAYS_INLINE Pool *check_pool(lua_State *L) {
  return ready_pool(L, check_self(L));
}

#endif
