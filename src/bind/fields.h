// Reading nested tables, so that each error names its whole path, such as style[2].overLife.alpha[3].
// What these push stays on the stack.
#ifndef SSFX_FIELDS_H
#define SSFX_FIELDS_H

#include "bind/arguments.h"
#include "core/style/style.h"

Value push_key(Value table, const char *key);
Value push_entry(Value list, size_t number);

// Raises unless it is a table of only `keys` and a list. Returns the length of that, which is from `min` to `max`.
size_t check_table(Value table, const char *const *keys, size_t min, size_t max, const char *expected);
// A number, or {min, max}.
Range check_range(Value value, Bounds bounds);

// These leave `into` as it is if the key is not given.
void read_number(Value table, const char *key, Bounds bounds, double *into);
void read_integer(Value table, const char *key, int min, int max, int *into);
void read_boolean(Value table, const char *key, bool *into);

// `false` takes away what a base has.
static inline bool is_false(Value value) {
  return lua_isboolean(value.L, value.index) && !lua_toboolean(value.L, value.index);
}

extern const char *const NO_KEYS[];

#endif
