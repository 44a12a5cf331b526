// The Lua 5.4 calls that the binding uses, on the Lua 5.1 API of LuaJIT. No other file tests the version.
#ifndef SSFX_COMPAT_H
#define SSFX_COMPAT_H

#include <lauxlib.h>
#include <lua.h>

#if LUA_VERSION_NUM == 502 || LUA_VERSION_NUM == 503
#error "ssfx needs Lua 5.4 or 5.5, or LuaJIT"
#endif

#if LUA_VERSION_NUM == 501

#define lua_rawlen lua_objlen
#define lua_newuserdatauv(L, size, user_values) lua_newuserdata(L, size)
// Userdata has one table of its own there, which is at first the globals.
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#ifndef LUA_GCISRUNNING
#define LUA_GCISRUNNING 9 // LuaJIT's. Lua 5.1 answers -1, which counts as yes.
#endif
#define lua_isinteger(L, index) 0
#define lua_rawget(L, index) (lua_rawget(L, index), lua_type(L, -1))
#define lua_rawgeti(L, index, n) (lua_rawgeti(L, index, (int)(n)), lua_type(L, -1))
#define lua_rawseti(L, index, n) lua_rawseti(L, index, (int)(n))
#define lua_getfield(L, index, key) (lua_getfield(L, index, key), lua_type(L, -1))

// LuaJIT has these too, but the module may be built with the headers of Lua 5.1, and loaded by it.
#define lua_tonumberx compat_tonumberx
static inline lua_Number compat_tonumberx(lua_State *L, int index, int *is_number) {
  lua_Number number = lua_tonumber(L, index);
  *is_number = number != 0 || lua_isnumber(L, index);
  return number;
}

#define luaL_setfuncs compat_setfuncs
static inline void compat_setfuncs(lua_State *L, const luaL_Reg *functions, int upvalues) {
  for (; functions->name; functions++) {
    for (int i = 0; i < upvalues; i++) lua_pushvalue(L, -upvalues);
    lua_pushcclosure(L, functions->func, upvalues);
    lua_setfield(L, -upvalues - 2, functions->name);
  }
  lua_pop(L, upvalues);
}

// LuaJIT runs any finalizers that are due before it copies a string, and one of them could free the original.
// Call this before fetching a pointer into the art to push.
#define settle_collector(L) (lua_pushliteral(L, ""), lua_pop(L, 1))

#else
#define settle_collector(L) ((void)0)
#endif

#endif
