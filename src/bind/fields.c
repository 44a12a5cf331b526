#include "bind/fields.h"

const char *const NO_KEYS[] = {NULL};

Value push_key(Value table, const char *key) {
  lua_State *L = table.L;
  luaL_checkstack(L, LUA_MINSTACK, key);
  const char *path = lua_pushfstring(L, "%s.%s", table.name, key);
  (void)lua_getfield(L, table.index, key);
  return (Value){L, lua_gettop(L), 0, path};
}

Value push_entry(Value list, size_t number) {
  lua_State *L = list.L;
  luaL_checkstack(L, LUA_MINSTACK, list.name);
  const char *path = lua_pushfstring(L, "%s[%d]", list.name, (int)number);
  (void)lua_rawgeti(L, list.index, number);
  return (Value){L, lua_gettop(L), 0, path};
}

size_t check_table(Value table, const char *const *keys, size_t min, size_t max, const char *expected) {
  lua_State *L = table.L;
  size_t length = lua_istable(L, table.index) ? lua_rawlen(L, table.index) : SIZE_MAX;
  if (length == SIZE_MAX) raise_expected(table, expected);
  for (lua_pushnil(L); lua_next(L, table.index); lua_pop(L, 1)) {
    int key = lua_gettop(L) - 1;
    double number = lua_type(L, key) == LUA_TNUMBER ? lua_tonumber(L, key) : 0;
    if (number >= 1 && number <= (double)length && number == floor(number)) continue;
    if (!keys[0]) raise_expected(table, expected);
    const char *name = lua_type(L, key) == LUA_TSTRING
                           ? lua_pushfstring(L, "unknown key %s.%s", table.name, lua_tostring(L, key))
                           : lua_pushfstring(L, "unknown key in %s", table.name);
    check_choice((Value){L, key, 0, name}, keys);
    lua_pop(L, 1);
  }
  if (length < min || length > max) raise_expected(table, expected);
  return length;
}

Range check_range(Value value, Bounds bounds) {
  static const char EXPECTED[] = "a number, or {min, max} with a finite span and min <= max";
  if (!lua_istable(value.L, value.index)) return (Range){check_bounded(value, bounds), check_bounded(value, bounds)};
  check_table(value, NO_KEYS, 2, 2, EXPECTED);
  double min = check_bounded(push_entry(value, 1), bounds), max = check_bounded(push_entry(value, 2), bounds);
  if (min > max || (isinf(max) && min != max)) raise_expected(value, EXPECTED);
  return (Range){min, max};
}

void read_number(Value table, const char *key, Bounds bounds, double *into) {
  Value field = push_key(table, key);
  if (is_given(field)) *into = check_bounded(field, bounds);
}

void read_integer(Value table, const char *key, int min, int max, int *into) {
  Value field = push_key(table, key);
  if (is_given(field)) *into = check_integer(field, min, max);
}

void read_boolean(Value table, const char *key, bool *into) {
  Value field = push_key(table, key);
  if (!is_given(field)) return;
  if (!lua_isboolean(table.L, field.index)) raise_expected(field, "true or false");
  *into = lua_toboolean(table.L, field.index);
}
