#include "bind/object.h"

// Two default pools and a few target sets fit in this, and so cause no collection.
enum { HELD_ALLOWANCE = 256 << 20 };

void object_open_holding(Object *object, const Class *class, size_t bytes) {
  object->class = class;
  object->held = bytes;
  object->context->held += bytes;
}

void object_close(Object *object) {
  const Class *class = object->class;
  if (!class) return;
  Context *context = object->context;
  context->held -= object->held;
  context->least_held = MIN(context->least_held, context->held);
  object->class = NULL;
  class->close(object);
}

// Lua collects when its heap has doubled, but cannot see what objects hold. This applies that rule to the two together.
static void collect_if_due(lua_State *L, Context *context) {
  if (context->held <= 2 * context->least_held + HELD_ALLOWANCE || !lua_gc(L, LUA_GCISRUNNING, 0)) return;
  uint64_t heap = (uint64_t)lua_gc(L, LUA_GCCOUNT, 0) * 1024;
  if (context->held - 2 * context->least_held - HELD_ALLOWANCE <= heap) return;
  lua_gc(L, LUA_GCCOLLECT, 0);
  context->least_held = context->held;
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
  collect_if_due(L, upvalue_context(L));
  Object *object = memset(lua_newuserdatauv(L, header_size + extra_size, 1), 0, header_size);
  object->context = upvalue_context(L);
  (void)luaL_getmetatable(L, class->name);
  lua_setmetatable(L, -2);
  return object;
}
