#include "bind/options.h"

#include "core/base/limits.h"

void check_options(Value table, const char *const *keys, bool optional) {
  lua_State *L = table.L;
  if (optional && !is_given(table)) {
    lua_settop(L, MAX(lua_gettop(L), table.index));
    lua_newtable(L);
    lua_replace(L, table.index);
  }
  if (!lua_istable(L, table.index)) raise_expected(table, "a table");
  const char *name = lua_pushfstring(L, "unknown key in %s", table.name);
  for (lua_pushnil(L); lua_next(L, table.index); lua_pop(L, 1)) {
    check_choice((Value){L, lua_gettop(L) - 1, 0, name}, keys);
  }
  lua_pop(L, 1);
}

Value push_field(lua_State *L, int table, const char *key) {
  luaL_checkstack(L, LUA_MINSTACK, key);
  (void)lua_getfield(L, table, key);
  return (Value){L, lua_gettop(L), 0, key};
}

double field_number(lua_State *L, int table, const char *key, Bounds bounds, double otherwise) {
  Value field = push_field(L, table, key);
  double number = is_given(field) ? check_bounded(field, bounds) : otherwise;
  lua_pop(L, 1);
  return number;
}

int field_integer(lua_State *L, int table, const char *key, int min, int max) {
  int integer = check_integer(push_field(L, table, key), min, max);
  lua_pop(L, 1);
  return integer;
}

uint32_t field_capacity(lua_State *L, int table, uint32_t otherwise) {
  Value field = push_field(L, table, "capacity");
  uint32_t capacity = is_given(field) ? (uint32_t)check_integer(field, 1, MAX_CAPACITY) : otherwise;
  lua_pop(L, 1);
  return capacity;
}

void push_plain_number(lua_State *L, double value) {
  if (fabs(value) < INT32_MAX && value == (int)value) {
    lua_pushinteger(L, (int)value);
  } else {
    lua_pushnumber(L, value);
  }
}

void set_number(lua_State *L, const char *key, double value) {
  push_plain_number(L, value);
  lua_setfield(L, -2, key);
}

void set_integer(lua_State *L, const char *key, lua_Integer value) {
  lua_pushinteger(L, value);
  lua_setfield(L, -2, key);
}

void set_string(lua_State *L, const char *key, const char *value) {
  lua_pushstring(L, value);
  lua_setfield(L, -2, key);
}
