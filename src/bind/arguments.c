#include "bind/arguments.h"

#include <float.h>

#include "core/base/limits.h"

// Finite means finite as a float, which is how most of these are stored.
const Bounds FINITE = {-FLT_MAX, FLT_MAX, "a finite number"};
const Bounds NOT_NEGATIVE = {0, FLT_MAX, "a finite number, 0 or more"};
const Bounds POSITIVE = {FLT_MIN, FLT_MAX, "a finite number above 0"};
const Bounds UNIT = {0, 1, "a number from 0 to 1"};

static const char *push_description(lua_State *L, int index) {
  enum { LONGEST_QUOTED = 80 };
  switch (lua_type(L, index)) {
  case LUA_TSTRING:
    if (lua_rawlen(L, index) <= LONGEST_QUOTED) return lua_pushfstring(L, "'%s'", lua_tostring(L, index));
    return lua_pushfstring(L, "a string of %d bytes", (int)lua_rawlen(L, index));
  case LUA_TNUMBER:
    lua_pushvalue(L, index);
    return lua_tostring(L, -1);
  case LUA_TBOOLEAN:
    return lua_toboolean(L, index) ? "true" : "false";
  case LUA_TNONE:
    return "nil";
  default:
    return luaL_typename(L, index);
  }
}

static const char *push_complaint(Value value, const char *expected, const char *found) {
  return lua_pushfstring(value.L, "%s: expected %s, got %s", value.name, expected, found);
}

static _Noreturn void raise_found(Value value, const char *expected, const char *found) {
  const char *message = push_complaint(value, expected, found);
  if (value.argument) luaL_argerror(value.L, value.argument, message);
  luaL_error(value.L, "%s", message);
  __builtin_unreachable();
}

void raise_expected(Value value, const char *expected) {
  raise_found(value, expected, push_description(value.L, value.index));
}

void raise_error(lua_State *L, const Error *error) {
  luaL_error(L, "%s", error->message);
  __builtin_unreachable();
}

void raise_no_memory(lua_State *L) {
  Error error;
  (void)FAIL_MEMORY(&error);
  raise_error(L, &error);
}

const char *listed_choice(const void *names, size_t index) {
  return ((const char *const *)names)[index];
}

void raise_choices(Value value, Choices *choices, const void *context, const char *also) {
  const char *found = push_description(value.L, value.index);
  luaL_Buffer text;
  luaL_buffinit(value.L, &text);
  for (size_t i = 0; choices(context, i); i++) {
    luaL_addstring(&text, i ? ", " : "one of ");
    luaL_addstring(&text, choices(context, i));
  }
  luaL_addstring(&text, also ? also : "");
  luaL_pushresult(&text);
  raise_found(value, lua_tostring(value.L, -1), found);
}

static double strict_number(Value value) {
  return lua_type(value.L, value.index) == LUA_TNUMBER ? lua_tonumber(value.L, value.index) : NAN;
}

double check_bounded(Value value, Bounds bounds) {
  double number = strict_number(value);
  if (!is_within(number, bounds)) raise_expected(value, bounds.expected);
  return number;
}

int check_integer(Value value, int min, int max) {
  double number = strict_number(value);
  if (is_whole(number, min, max)) return (int)number;
  const char *found = push_description(value.L, value.index);
  raise_found(value, lua_pushfstring(value.L, "a whole number from %d to the limit of %d", min, max), found);
}

const char *check_string(Value value, size_t *length) {
  if (lua_type(value.L, value.index) != LUA_TSTRING) raise_expected(value, "a string");
  return lua_tolstring(value.L, value.index, length);
}

const char *check_name(Value value) {
  size_t length;
  const char *name = check_string(value, &length);
  if (length > MAX_NAME_BYTES) raise_expected(value, "a name within the limit of 255 bytes");
  if (length == 0 || strlen(name) != length) raise_expected(value, "a name that is not empty and has no zero byte");
  return name;
}

int check_choice(Value value, const char *const *names) {
  size_t length = 0;
  const char *name = lua_type(value.L, value.index) == LUA_TSTRING ? lua_tolstring(value.L, value.index, &length) : "";
  for (int i = 0; names[i]; i++) {
    if (strlen(names[i]) == length && memcmp(names[i], name, length) == 0) return i;
  }
  raise_choices(value, listed_choice, names, NULL);
}

// The parts of a colour: the arguments from `first` on, or the entries of the list that it is.
typedef struct Parts {
  Value first;
  bool listed;
} Parts;

ALWAYS_INLINE Value open_part(Parts parts, int offset) {
  Value part = parts.first;
  if (parts.listed) {
    (void)lua_rawgeti(part.L, part.index, offset + 1);
    part.index = lua_gettop(part.L);
  } else {
    part.index += offset;
    part.argument += part.argument ? offset : 0;
  }
  return part;
}

ALWAYS_INLINE void close_part(Parts parts) {
  if (parts.listed) lua_pop(parts.first.L, 1);
}

// A fade computed each frame may overshoot, so an argument is clamped. A description in a table is held to 0..1.
ALWAYS_INLINE double check_channel(Parts parts, int offset, bool optional) {
  Value part = open_part(parts, offset);
  double channel = optional && !is_given(part) ? 1 : part.argument ? check_number(part) : check_bounded(part, UNIT);
  close_part(parts);
  return channel;
}

static Tint check_tint_name(Value value) {
  size_t length = 0;
  const char *text = lua_type(value.L, value.index) == LUA_TSTRING ? lua_tolstring(value.L, value.index, &length) : "";
  Tint tint;
  if (tint_parse(text, length, &tint)) return tint;
  raise_choices(value, listed_choice, SLOT_NAMES,
                value.argument ? ", \"#rrggbb\" or r, g, b" : ", \"#rrggbb\" or {r, g, b}");
}

ALWAYS_INLINE Tint check_tint_parts(Parts parts) {
  Value head = open_part(parts, 0);
  bool named = lua_type(head.L, head.index) != LUA_TNUMBER;
  if (parts.listed && (!is_given(head) || lua_rawlen(head.L, parts.first.index) > (named ? 2U : 4U))) {
    raise_expected(parts.first, "{r, g, b[, a]} or {name[, a]}");
  }
  Tint tint = named ? check_tint_name(head) : TINT_WHITE;
  close_part(parts);
  if (named) return tint_fade(tint, check_channel(parts, 1, true));
  double r = check_channel(parts, 0, false), g = check_channel(parts, 1, false), b = check_channel(parts, 2, false);
  return (Tint){rgba_from_unit(r, g, b, check_channel(parts, 3, true)), NO_SLOT};
}

Tint check_tint(Value first) {
  if (!lua_istable(first.L, first.index)) {
    return check_tint_parts((Parts){first, false});
  }
  Tint tint = check_tint_parts((Parts){first, true});
  return first.argument ? tint_fade(tint, check_channel((Parts){first, false}, 1, true)) : tint;
}

// complaint(name, expected, value) -> the message that raise_expected would raise, for the checks written in Lua
static int complaint(lua_State *L) {
  lua_settop(L, 3);
  const char *name = check_string(ARG(1, "name"), NULL), *expected = check_string(ARG(2, "expected"), NULL);
  push_complaint(ARG(3, name), expected, push_description(L, 3));
  return 1;
}

const luaL_Reg ARGUMENT_FUNCTIONS[] = {{"complaint", complaint}, {NULL, NULL}};
