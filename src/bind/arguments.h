// Checking arguments. Nothing here allocates unless it raises, and every error names what was wrong.
#ifndef SSFX_ARGUMENTS_H
#define SSFX_ARGUMENTS_H

#include "bind/compat.h"
#include "core/base/color.h"
#include "core/base/error.h"
#include "core/base/platform.h"

// A value on the stack: an argument, or with `argument` 0 a field of a table.
typedef struct Value {
  lua_State *L;
  int index, argument;
  const char *name;
} Value;

#define ARG(index, name) ((Value){L, index, index, name})

// Raises "<name>: expected <expected>, got <the value>".
_Noreturn void raise_expected(Value value, const char *expected);
_Noreturn void raise_error(lua_State *L, const Error *error);
_Noreturn void raise_no_memory(lua_State *L);

// Gives the choices in turn, then NULL.
typedef const char *Choices(const void *context, size_t index);
const char *listed_choice(const void *names, size_t index);
// Raises "<name>: expected one of <choices>, got <the value>". `also`, unless NULL, is one more choice.
_Noreturn void raise_choices(Value value, Choices *choices, const void *context, const char *also);

ALWAYS_INLINE bool is_given(Value value) {
  return lua_type(value.L, value.index) > LUA_TNIL;
}

// Any number, NaN too.
ALWAYS_INLINE double check_number(Value value) {
  int is_number;
  double number = lua_tonumberx(value.L, value.index, &is_number);
  if (!LIKELY(is_number)) raise_expected(value, "a number");
  return number;
}

// `top` is the stack's, which spares a call for each argument left out.
ALWAYS_INLINE double optional_number(Value value, int top, double otherwise) {
  if (value.index > top) return otherwise;
  int is_number;
  double number = lua_tonumberx(value.L, value.index, &is_number);
  if (LIKELY(is_number)) return number;
  if (is_given(value)) raise_expected(value, "a number");
  return otherwise;
}

// Inclusive, and never NaN.
typedef struct Bounds {
  double min, max;
  const char *expected;
} Bounds;

extern const Bounds FINITE, NOT_NEGATIVE, POSITIVE, UNIT;

ALWAYS_INLINE bool is_within(double number, Bounds bounds) {
  return number >= bounds.min && number <= bounds.max;
}

ALWAYS_INLINE bool is_whole(double number, int min, int max) {
  return number >= min && number <= max && number == (int)number;
}

double check_bounded(Value value, Bounds bounds);
int check_integer(Value value, int min, int max);
const char *check_string(Value value, size_t *length);
// A string that can be stored as an id: 1 to 255 bytes, none of them 0.
const char *check_name(Value value);
// The value's place in a NULL-ended list.
int check_choice(Value value, const char *const *names);
// A colour from this argument on: r, g, b[, a]; or a slot, "#rrggbb" or a list, with an optional alpha after it.
// A list holds either of the first two forms. A field is one value: a name or a list. The stack is left as found.
Tint check_tint(Value first);

// For the module's "internal" group.
extern const luaL_Reg ARGUMENT_FUNCTIONS[];

#endif
