// The methods of a pool that make and steer effects.
#include "bind/pool.h"
#include "bind/style.h"

// 0 for nil, and for a number that is no live effect's handle.
ALWAYS_INLINE SlotId check_handle(Value handle, const Pool *pool) {
  return effects_find(pool, optional_number(handle, handle.index, 0));
}

static void push_handle(lua_State *L, uint64_t handle) {
  if (handle) {
    lua_pushinteger(L, (lua_Integer)handle);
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
ALWAYS_INLINE Launch check_launch(lua_State *L, int first) {
  int top = lua_gettop(L);
  Launch launch = {.placement = check_placement(L, first, top)};
  launch.vx = optional_number(ARG(first + 3, "vx"), top, 0);
  launch.vy = optional_number(ARG(first + 4, "vy"), top, 0);
  return launch;
}

static int spawn(lua_State *L) {
  PoolObject *self = check_self(L);
  Subject subject = check_subject(ARG(2, "style"), self->object.context);
  Launch launch = check_launch(L, 3);
  push_handle(L, effects_spawn(ready_pool(L, self), subject, launch));
  return 1;
}

static int burst(lua_State *L) {
  PoolObject *self = check_self(L);
  Subject subject = check_subject(ARG(2, "style"), self->object.context);
  int count = check_integer(ARG(3, "count"), 0, MAX_CAPACITY);
  Launch launch = check_launch(L, 4);
  lua_pushinteger(L, effects_burst(ready_pool(L, self), subject, (uint32_t)count, launch));
  return 1;
}

static int fire(lua_State *L) {
  PoolObject *self = check_self(L);
  Weapon *weapon = check_weapon(ARG(2, "weapon"), self->object.context);
  Placement placement = check_placement(L, 3, 0);
  placement.angle = check_number(ARG(5, "angle"));
  bool has_speed = is_given(ARG(6, "speed"));
  double speed = has_speed ? check_number(ARG(6, "speed")) : 0;
  Shot shot = effects_fire(ready_pool(L, self), weapon, placement, has_speed ? &speed : NULL);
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

static int text(lua_State *L) {
  PoolObject *self = check_self(L);
  if (lua_type(L, 2) == LUA_TSTRING) raise_expected(ARG(2, "style"), "a style");
  Style *style = check_style(ARG(2, "style"), self->object.context)->style;
  int type = lua_type(L, 3);
  if (type != LUA_TNUMBER && type != LUA_TSTRING) raise_expected(ARG(3, "text"), "a string or a number");
  Placement at = check_placement(L, 4, 0);
  if (type == LUA_TNUMBER) {
    effects_number(ready_pool(L, self), style, lua_tonumber(L, 3), at.x, at.y);
  } else {
    effects_text(ready_pool(L, self), style, lua_tostring(L, 3), lua_rawlen(L, 3), at.x, at.y);
  }
  return 0;
}

// Opens a method whose first argument is a handle. With nil or an ended one, the method does nothing.
#define WITH_EFFECT_OR_RETURN_FALSE(check)          \
  Pool *pool = check(L);                            \
  SlotId id = check_handle(ARG(2, "handle"), pool); \
  if (!id) return push_done(L, false)

ALWAYS_INLINE Pool *check_pool_to_dress(lua_State *L) {
  Pool *pool = &check_self(L)->pool;
  effects_catch_up_to_dress(pool);
  return pool;
}

static int hit(lua_State *L) {
  WITH_EFFECT_OR_RETURN_FALSE(check_pool);
  bool has_place = is_given(ARG(3, "x")) || is_given(ARG(4, "y"));
  effects_hit(pool, id, has_place ? (Placement[]){check_placement(L, 3, 0)} : NULL);
  return push_done(L, true);
}

ALWAYS_INLINE int put(lua_State *L, Passage passage) {
  WITH_EFFECT_OR_RETURN_FALSE(check_pool);
  effects_move(pool, id, check_placement(L, 3, lua_gettop(L)), is_given(ARG(5, "angle")), passage);
  return push_done(L, true);
}

static int move(lua_State *L) {
  return put(L, PASSAGE_MOVE);
}

static int place(lua_State *L) {
  return put(L, PASSAGE_JUMP);
}

static int set_velocity(lua_State *L) {
  WITH_EFFECT_OR_RETURN_FALSE(check_pool);
  double vx = check_number(ARG(3, "vx"));
  effects_set_velocity(pool, id, vx, check_number(ARG(4, "vy")));
  return push_done(L, true);
}

static int set_scale(lua_State *L) {
  WITH_EFFECT_OR_RETURN_FALSE(check_pool_to_dress);
  double scale_x = check_number(ARG(3, "sx"));
  effects_set_scale(pool, id, scale_x, optional_number(ARG(4, "sy"), lua_gettop(L), scale_x));
  return push_done(L, true);
}

static int set_color(lua_State *L) {
  WITH_EFFECT_OR_RETURN_FALSE(check_pool_to_dress);
  effects_set_tint(pool, id, check_tint(ARG(3, "colour")));
  return push_done(L, true);
}

static int set_tag(lua_State *L) {
  WITH_EFFECT_OR_RETURN_FALSE(check_pool_to_dress);
  effects_set_tag(pool, id, check_number(ARG(3, "tag")));
  return push_done(L, true);
}

static int attach(lua_State *L) {
  WITH_EFFECT_OR_RETURN_FALSE(check_pool);
  SlotId parent = check_handle(ARG(3, "parent"), pool);
  return push_done(L, parent && effects_attach(pool, id, parent));
}

static int span(lua_State *L) {
  WITH_EFFECT_OR_RETURN_FALSE(check_pool);
  double x1 = check_number(ARG(3, "x1")), y1 = check_number(ARG(4, "y1"));
  double x2 = check_number(ARG(5, "x2")), y2 = check_number(ARG(6, "y2"));
  effects_span(pool, id, x1, y1, x2, y2);
  return push_done(L, true);
}

static int stop(lua_State *L) {
  WITH_EFFECT_OR_RETURN_FALSE(check_pool);
  Value fade = ARG(3, "fadeSeconds");
  effects_stop(pool, id, is_given(fade) ? check_bounded(fade, NOT_NEGATIVE) : 0);
  return push_done(L, true);
}

static int alive(lua_State *L) {
  WITH_EFFECT_OR_RETURN_FALSE(check_pool);
  return push_done(L, true);
}

// False, having pushed nil, if the effect has ended.
ALWAYS_INLINE bool find_way(lua_State *L, Way *way) {
  Pool *pool = check_pool(L);
  SlotId id = check_handle(ARG(2, "handle"), pool);
  if (id) *way = effects_way(pool, id);
  if (!id) lua_pushnil(L);
  return id;
}

static int position(lua_State *L) {
  Way way;
  if (!find_way(L, &way)) return 1;
  lua_pushnumber(L, way.x);
  lua_pushnumber(L, way.y);
  lua_pushnumber(L, way.angle);
  return 3;
}

static int velocity(lua_State *L) {
  Way way;
  if (!find_way(L, &way)) return 1;
  lua_pushnumber(L, way.vx);
  lua_pushnumber(L, way.vy);
  return 2;
}

const luaL_Reg EFFECT_METHODS[] = {
    {"spawn", spawn},
    {"burst", burst},
    {"fire", fire},
    {"impact", impact},
    {"text", text},
    {"hit", hit},
    {"move", move},
    {"place", place},
    {"attach", attach},
    {"setVelocity", set_velocity},
    {"setScale", set_scale},
    {"setColor", set_color},
    {"setTag", set_tag},
    {"span", span},
    {"stop", stop},
    {"alive", alive},
    {"position", position},
    {"velocity", velocity},
    {NULL, NULL},
};
