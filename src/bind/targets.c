#include "bind/targets.h"

#include "bind/bindings.h"
#include "bind/options.h"

enum { DEFAULT_CAPACITY = 65536 };

static void close_targets(Object *object) {
  targets_release(((TargetsObject *)object)->targets);
}

const Class TARGETS_CLASS = {"ssfx.Targets", "a target set", close_targets};

static int new_targets(lua_State *L) {
  static const char *const KEYS[] = {"capacity", NULL};
  check_options(ARG(1, "options"), KEYS, true);
  uint32_t capacity = field_capacity(L, 1, DEFAULT_CAPACITY);
  TargetsObject *self = object_push_new(L, &TARGETS_CLASS, sizeof *self, 0);
  self->targets = targets_create(capacity);
  if (!self->targets) raise_no_memory(L);
  object_open_holding(&self->object, &TARGETS_CLASS, targets_size(capacity));
  return 1;
}

ALWAYS_INLINE int32_t check_target_id(Value value) {
  double number = lua_tonumber(value.L, value.index);
  return LIKELY(is_target_id(number)) ? (int32_t)number : check_integer(value, 1, INT32_MAX);
}

ALWAYS_INLINE Shape check_centre(lua_State *L) {
  Shape shape = {.id = check_target_id(ARG(2, "id"))};
  shape.x = check_number(ARG(3, "x"));
  shape.y = check_number(ARG(4, "y"));
  return shape;
}

static int add(lua_State *L) {
  Targets *targets = check_targets(ARG(1, "self"));
  Shape shape = check_centre(L);
  shape.radius = check_number(ARG(5, "radius"));
  lua_pushboolean(L, targets_add(targets, shape));
  return 1;
}

static int add_box(lua_State *L) {
  Targets *targets = check_targets(ARG(1, "self"));
  Shape shape = check_centre(L);
  shape.half_w = check_number(ARG(5, "w")) / 2;
  shape.half_h = check_number(ARG(6, "h")) / 2;
  lua_pushboolean(L, targets_add(targets, shape));
  return 1;
}

static int clear(lua_State *L) {
  targets_clear(check_targets(ARG(1, "self")));
  return 0;
}

static int count(lua_State *L) {
  lua_pushinteger(L, check_targets(ARG(1, "self"))->count);
  return 1;
}

static bool differs_from(const void *except, int32_t id) {
  return id != *(const int32_t *)except;
}

bool nearest_but_one(Targets *targets, double x, double y, double range, int32_t except, Nearest *found) {
  return targets_nearest(targets, x, y, range, except ? differs_from : NULL, &except, found);
}

static bool is_not_key_of(const void *except, int32_t id) {
  const Value *table = except;
  (void)lua_rawgeti(table->L, table->index, id);
  bool is_key = lua_toboolean(table->L, -1);
  lua_pop(table->L, 1);
  return !is_key;
}

static int nearest(lua_State *L) {
  Targets *targets = check_targets(ARG(1, "self"));
  double x = check_number(ARG(2, "x")), y = check_number(ARG(3, "y"));
  double range = optional_number(ARG(4, "range"), lua_gettop(L), INFINITY);
  Value except = ARG(5, "except");
  int type = lua_type(L, except.index);
  if (type > LUA_TNIL && type != LUA_TNUMBER && type != LUA_TTABLE) raise_expected(except, "an id or a table");
  // 0 is the id of an explosion's hit, and leaves nothing out.
  int32_t id = type == LUA_TNUMBER ? check_integer(except, 0, INT32_MAX) : 0;
  Nearest found;
  if (type == LUA_TTABLE ? !targets_nearest(targets, x, y, range, is_not_key_of, &except, &found)
                         : !nearest_but_one(targets, x, y, range, id, &found)) {
    lua_pushnil(L);
    return 1;
  }
  lua_pushinteger(L, found.id);
  lua_pushnumber(L, found.x);
  lua_pushnumber(L, found.y);
  return 3;
}

// Makes `out` the list of ids that the sweep touches, and pushes their count. Gives the first contact, or NULL.
static const Contact *list_contacts(Targets *targets, Sweep sweep, Value out) {
  lua_State *L = out.L;
  if (!lua_istable(L, out.index)) raise_expected(out, "a table");
  const Contact *contacts;
  lua_Integer count = targets_all(targets, sweep, &contacts);
  // Raw access runs no Lua, so nothing can search the set again meanwhile.
  for (lua_Integer i = 0; i < count; i++) {
    lua_pushinteger(L, contacts[i].id);
    lua_rawseti(L, out.index, i + 1);
  }
  for (lua_Integer stale = count + 1; lua_rawgeti(L, out.index, stale) != LUA_TNIL; stale++) {
    lua_pop(L, 1);
    lua_pushnil(L);
    lua_rawseti(L, out.index, stale);
  }
  lua_pushinteger(L, count);
  return count ? contacts : NULL;
}

static int within(lua_State *L) {
  Targets *targets = check_targets(ARG(1, "self"));
  double x = check_number(ARG(2, "x")), y = check_number(ARG(3, "y")), radius = check_number(ARG(4, "radius"));
  list_contacts(targets, (Sweep){x, y, x, y, radius}, ARG(5, "out"));
  return 1;
}

static int along(lua_State *L) {
  Targets *targets = check_targets(ARG(1, "self"));
  double x1 = check_number(ARG(2, "x1")), y1 = check_number(ARG(3, "y1"));
  double x2 = check_number(ARG(4, "x2")), y2 = check_number(ARG(5, "y2")), width = check_number(ARG(6, "width"));
  const Contact *first = list_contacts(targets, (Sweep){x1, y1, x2, y2, width / 2}, ARG(7, "out"));
  if (!first) return 1;
  lua_pushnumber(L, x1 + (x2 - x1) * first->share);
  lua_pushnumber(L, y1 + (y2 - y1) * first->share);
  return 3;
}

void open_targets(lua_State *L) {
  static const luaL_Reg METHODS[] = {
      {"add", add},         {"addBox", add_box}, {"clear", clear}, {"count", count},
      {"nearest", nearest}, {"within", within},  {"along", along}, {NULL, NULL},
  };
  static const luaL_Reg FUNCTIONS[] = {{"newTargets", new_targets}, {NULL, NULL}};
  class_register(L, &TARGETS_CLASS, METHODS, NULL);
  add_functions(L, "public", FUNCTIONS);
}
