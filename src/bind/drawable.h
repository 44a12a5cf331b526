// What batches, pools and their layers have in common: building quads, and the methods `build` and `run`.
#ifndef SSFX_DRAWABLE_H
#define SSFX_DRAWABLE_H

#include "bind/object.h"
#include "core/draw/batch.h"

typedef struct BatchObject {
  Object object;
  Batch batch;
} BatchObject;

extern const Class BATCH_CLASS;
extern const luaL_Reg DRAWABLE_METHODS[];
int build_method(lua_State *L);
int run_method(lua_State *L);

// NULL if the value is no drawable. It builds in `*items` if they fit its `room`. Otherwise, or if that is NULL,
// it points `*items` at its own memory.
const Quads *drawable_build_into(lua_State *L, int index, const Camera *camera, Quad **items, uint32_t room);

#endif
