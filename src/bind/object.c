#include "bind/object.h"

void object_close(Object *object) {
  const Class *class = object->class;
  object->class = NULL;
  if (class) class->close(object);
}

static int collect(lua_State *L) {
  Object *object = test_object(L, 1, lua_touserdata(L, lua_upvalueindex(1)));
  if (object) object_close(object);
  return 0;
}

static void add_methods(lua_State *L, const luaL_Reg *methods, int upvalues) {
  if (!methods) return;
  lua_pushvalue(L, upvalues);
  lua_pushvalue(L, upvalues + 1);
  luaL_setfuncs(L, methods, 2);
}

void class_register(lua_State *L, const Class *class, const luaL_Reg *methods, const luaL_Reg *more_methods) {
  int upvalues = lua_gettop(L) - 1;
  luaL_newmetatable(L, class->name);
  if (class->close) {
    lua_pushlightuserdata(L, (void *)class);
    lua_pushcclosure(L, collect, 1);
    lua_setfield(L, -2, "__gc");
  }
  // Roomy, so that few names collide: a method call looks its name up here every time.
  lua_createtable(L, 0, methods ? 128 : 0);
  add_methods(L, methods, upvalues);
  add_methods(L, more_methods, upvalues);
  lua_setfield(L, -2, "__index");
  lua_pop(L, 1);
}

void *object_push_new(lua_State *L, const Class *class, size_t header_size, size_t extra_size) {
  Object *object = memset(lua_newuserdatauv(L, header_size + extra_size, 1), 0, header_size);
  object->context = upvalue_context(L);
  (void)luaL_getmetatable(L, class->name);
  lua_setmetatable(L, -2);
  return object;
}
