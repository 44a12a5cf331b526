// What batches and pools have in common: building quads, and the methods `build` and `run`.
#ifndef SSFX_DRAWABLE_H
#define SSFX_DRAWABLE_H

#include "bind/object.h"
#include "core/draw/batch.h"
#include "core/effects/look.h"

typedef struct BatchObject {
  Object object;
  Batch batch;
} BatchObject;

typedef struct PoolObject {
  Object object;
  Pool pool;
} PoolObject;

extern const Class BATCH_CLASS, POOL_CLASS;
extern const luaL_Reg DRAWABLE_METHODS[];

// Reads the `capacity` field of an options table.
uint32_t field_capacity(lua_State *L, int table);

// NULL if the value is neither a batch nor a pool.
const Quads *drawable_build(lua_State *L, int index, const Camera *camera);

#endif
