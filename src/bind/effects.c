#include "core/effects/effects.h"

#include <float.h>

#include "bind/bindings.h"
#include "bind/drawable.h"
#include "bind/options.h"
#include "bind/style.h"
#include "core/base/limits.h"

static void close_pool(Object *object) {
  pool_clear(&((PoolObject *)object)->pool);
}

const Class POOL_CLASS = {"ssfx.Effects", "an effects pool that is not closed", close_pool};

ALWAYS_INLINE PoolObject *check_self(lua_State *L) {
  return check_object(ARG(1, "self"), &POOL_CLASS);
}

// Call it after anything that can run Lua code.
ALWAYS_INLINE Pool *ready_pool(lua_State *L, PoolObject *self) {
  if (!LIKELY(self->object.class)) raise_expected(ARG(1, "self"), POOL_CLASS.expected);
  look_catch_up(&self->pool);
  return &self->pool;
}

ALWAYS_INLINE Pool *check_pool(lua_State *L) {
  return ready_pool(L, check_self(L));
}

// NULL for nil, and for a number that is no live effect's handle.
ALWAYS_INLINE Link *check_link(Value handle, const Pool *pool) {
  double number = optional_number(handle, handle.index, 0);
  return number > 0 && number < 0x1p53 && number == (double)(int64_t)number ? pool_find(pool, (uint64_t)(int64_t)number)
                                                                            : NULL;
}

static void push_handle(lua_State *L, const Link *link) {
  if (link) {
    lua_pushinteger(L, (lua_Integer)link->handle);
  } else {
    lua_pushnil(L);
  }
}

static int push_done(lua_State *L, bool done) {
  lua_pushboolean(L, done);
  return 1;
}

// x, y[, angle]
ALWAYS_INLINE Placement check_placement(lua_State *L, int first, int top) {
  double x = check_number(ARG(first, "x")), y = check_number(ARG(first + 1, "y"));
  return (Placement){x, y, optional_number(ARG(first + 2, "angle"), top, 0)};
}

// x, y[, angle, vx, vy]
ALWAYS_INLINE Birth check_birth(lua_State *L, int first) {
  int top = lua_gettop(L);
  Birth birth = {.placement = check_placement(L, first, top)};
  birth.vx = optional_number(ARG(first + 3, "vx"), top, 0);
  birth.vy = optional_number(ARG(first + 4, "vy"), top, 0);
  return birth;
}

static uint64_t field_seed(lua_State *L) {
  Value field = push_field(L, 1, "seed");
  if (lua_isinteger(L, field.index)) return (uint64_t)lua_tointeger(L, field.index);
  double seed = is_given(field) ? check_bounded(field, FINITE) : 0, whole = floor(seed);
  // A whole number seeds alike as an integer and as a float, and so on Lua 5.4 and on LuaJIT.
  return (uint64_t)(int64_t)fmod(whole, 0x1p63) ^ (uint64_t)((seed - whole) * 0x1p63);
}

static int new_effects(lua_State *L) {
  static const char *const KEYS[] = {"capacity", "seed", NULL};
  check_options(ARG(1, "options"), KEYS, true);
  uint32_t capacity = field_capacity(L, 1);
  uint64_t seed = field_seed(L);
  Art *art = &upvalue_context(L)->art;
  PoolObject *self = object_push_new(L, &POOL_CLASS, sizeof *self, pool_create(&(Pool){0}, NULL, art, capacity, seed));
  pool_create(&self->pool, self + 1, art, capacity, seed);
  self->object.class = &POOL_CLASS;
  return 1;
}

static int spawn(lua_State *L) {
  PoolObject *self = check_self(L);
  Style spare, *style = check_style(ARG(2, "style"), self->object.context, &spare);
  Birth birth = check_birth(L, 3);
  push_handle(L, birth_make_linked(ready_pool(L, self), style, ROLE_SPAWNED, &birth));
  return 1;
}

static int burst(lua_State *L) {
  PoolObject *self = check_self(L);
  Style spare, *style = check_style(ARG(2, "style"), self->object.context, &spare);
  int count = check_integer(ARG(3, "count"), 0, MAX_CAPACITY);
  Birth birth = check_birth(L, 4);
  lua_pushinteger(L, effects_burst(ready_pool(L, self), style, (uint32_t)count, &birth));
  return 1;
}

static int fire(lua_State *L) {
  PoolObject *self = check_self(L);
  Weapon *weapon = check_weapon(ARG(2, "weapon"), self->object.context);
  Birth birth = {.placement = check_placement(L, 3, 0)};
  birth.placement.angle = check_number(ARG(5, "angle"));
  double speed;
  if (is_given(ARG(6, "speed"))) {
    speed = check_number(ARG(6, "speed"));
    birth.speed = &speed;
  }
  Shot shot = effects_fire(ready_pool(L, self), weapon, &birth);
  push_handle(L, shot.body);
  push_handle(L, shot.muzzle);
  return 2;
}

static int impact(lua_State *L) {
  PoolObject *self = check_self(L);
  Weapon *weapon = check_weapon(ARG(2, "weapon"), self->object.context);
  Placement placement = check_placement(L, 3, lua_gettop(L));
  effects_impact(ready_pool(L, self), weapon, placement);
  return 0;
}

// Opens a method whose first argument is a handle. With nil or an ended one, the method does nothing.
#define WITH_LINK_OR_RETURN_FALSE                  \
  Pool *pool = check_pool(L);                      \
  Link *link = check_link(ARG(2, "handle"), pool); \
  if (!link) return push_done(L, false)

static int hit(lua_State *L) {
  WITH_LINK_OR_RETURN_FALSE;
  Placement placement = motion_now(pool, link);
  if (is_given(ARG(3, "x")) || is_given(ARG(4, "y"))) {
    placement.x = check_number(ARG(3, "x"));
    placement.y = check_number(ARG(4, "y"));
  }
  effects_hit(pool, link, placement);
  return push_done(L, true);
}

static int move(lua_State *L) {
  WITH_LINK_OR_RETURN_FALSE;
  Placement placement = check_placement(L, 3, 0);
  placement.angle = optional_number(ARG(5, "angle"), lua_gettop(L), motion_angle(pool, link, motion_age(pool, link)));
  effects_move(pool, link, placement);
  return push_done(L, true);
}

static int set_velocity(lua_State *L) {
  WITH_LINK_OR_RETURN_FALSE;
  double vx = check_number(ARG(3, "vx"));
  effects_set_velocity(pool, link, vx, check_number(ARG(4, "vy")));
  return push_done(L, true);
}

static int set_scale(lua_State *L) {
  WITH_LINK_OR_RETURN_FALSE;
  effects_set_scale(pool, link, check_number(ARG(3, "s")));
  return push_done(L, true);
}

static int set_color(lua_State *L) {
  WITH_LINK_OR_RETURN_FALSE;
  effects_set_tint(pool, link, check_tint(ARG(3, "colour")));
  return push_done(L, true);
}

static int attach(lua_State *L) {
  WITH_LINK_OR_RETURN_FALSE;
  Link *parent = check_link(ARG(3, "parent"), pool);
  return push_done(L, parent && effects_attach(pool, link, parent));
}

static int span(lua_State *L) {
  WITH_LINK_OR_RETURN_FALSE;
  double x1 = check_number(ARG(3, "x1")), y1 = check_number(ARG(4, "y1"));
  double x2 = check_number(ARG(5, "x2")), y2 = check_number(ARG(6, "y2"));
  effects_span(pool, link, x1, y1, x2, y2);
  return push_done(L, true);
}

static int stop(lua_State *L) {
  WITH_LINK_OR_RETURN_FALSE;
  Value fade = ARG(3, "fadeSeconds");
  effects_stop(pool, link, is_given(fade) ? check_bounded(fade, NOT_NEGATIVE) : 0);
  return push_done(L, true);
}

static int alive(lua_State *L) {
  WITH_LINK_OR_RETURN_FALSE;
  return push_done(L, true);
}

static int position(lua_State *L) {
  const Pool *pool = check_pool(L);
  const Link *link = check_link(ARG(2, "handle"), pool);
  if (!link) {
    lua_pushnil(L);
    return 1;
  }
  Placement placement = motion_now(pool, link);
  lua_pushnumber(L, placement.x);
  lua_pushnumber(L, placement.y);
  lua_pushnumber(L, placement.angle);
  return 3;
}

static int update(lua_State *L) {
  static const Bounds STEP = {0, DBL_MAX, "finite seconds, 0 or more"};
  Pool *pool = check_pool(L);
  effects_update(pool, check_bounded(ARG(2, "dt"), STEP));
  return 0;
}

static int clear(lua_State *L) {
  pool_clear(check_pool(L));
  return 0;
}

static int count(lua_State *L) {
  const Pool *pool = check_pool(L);
  lua_pushinteger(L, pool->live);
  lua_pushinteger(L, (lua_Integer)pool->dropped);
  return 2;
}

void open_effects(lua_State *L) {
  static const luaL_Reg METHODS[] = {
      {"spawn", spawn},
      {"burst", burst},
      {"fire", fire},
      {"impact", impact},
      {"hit", hit},
      {"move", move},
      {"attach", attach},
      {"setVelocity", set_velocity},
      {"setScale", set_scale},
      {"setColor", set_color},
      {"span", span},
      {"stop", stop},
      {"alive", alive},
      {"position", position},
      {"update", update},
      {"clear", clear},
      {"count", count},
      {NULL, NULL},
  };
  static const luaL_Reg FUNCTIONS[] = {{"newEffects", new_effects}, {NULL, NULL}};
  class_register(L, &POOL_CLASS, METHODS, DRAWABLE_METHODS);
  add_functions(L, "public", FUNCTIONS);
}
