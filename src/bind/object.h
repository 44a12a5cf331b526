// Userdata that carries its class in its first word, so that checking `self` looks nothing up.
#ifndef SSFX_OBJECT_H
#define SSFX_OBJECT_H

#include "bind/context.h"

typedef struct Object Object;

typedef struct Class {
  const char *name;     // also its metatable's key in the registry
  const char *expected; // for errors
  void (*close)(Object *object);
} Class;

struct Object {
  const Class *class; // NULL until it is open, and once it is closed
  Context *context;
  size_t held; // see object_open_holding
};

// Expects the module's two upvalues on top of the stack, and leaves them there. The lists of methods may be NULL.
void class_register(lua_State *L, const Class *class, const luaL_Reg *methods, const luaL_Reg *more_methods);

// Pushes a closed object with one user value, whose first `header_size` bytes are zero. It opens when its class is set.
void *object_push_new(lua_State *L, const Class *class, size_t header_size, size_t extra_size);
// Opens one that has reserved much memory outside Lua's heap, so that such objects cannot pile up once dropped.
void object_open_holding(Object *object, const Class *class, size_t bytes);
void object_close(Object *object);

ALWAYS_INLINE Object *to_object(lua_State *L, int index) {
  Object *object = lua_touserdata(L, index);
  return object && lua_rawlen(L, index) >= sizeof(Object) ? object : NULL;
}

ALWAYS_INLINE void *test_object(lua_State *L, int index, const Class *class) {
  Object *object = to_object(L, index);
  return object && object->class == class ? object : NULL;
}

ALWAYS_INLINE void *check_object(Value value, const Class *class) {
  void *object = test_object(value.L, value.index, class);
  if (!LIKELY(object)) raise_expected(value, class->expected);
  return object;
}

#endif
