// ssfx.newEffects, and the methods that concern a whole pool.
#include "bind/pool.h"

#include <float.h>
#include <stdlib.h>

#include "bind/bindings.h"
#include "bind/drawable.h"
#include "bind/options.h"
#include "bind/targets.h"
#include "core/effects/carry.h"
#include "core/effects/update.h"

enum { DEFAULT_CAPACITY = 65536 };
// A pool's user value is a table of what it hands out, so that asking again makes nothing.
enum { KEPT_POOL = 1, KEPT_ITERATOR, KEPT_LAYERS };

static void close_pool(Object *object) {
  pool_destroy(&((PoolObject *)object)->pool);
}

static void close_layers(Object *object) {
  free(((LayersObject *)object)->memory);
}

const Class POOL_CLASS = {"ssfx.Effects", "an effects pool that is not closed", close_pool};
const Class LAYERS_CLASS = {"ssfx.Layers", "layers of a pool that is not closed", close_layers};

static uint64_t field_seed(lua_State *L) {
  Value field = push_field(L, 1, "seed");
  if (lua_isinteger(L, field.index)) return (uint64_t)lua_tointeger(L, field.index);
  double seed = is_given(field) ? check_bounded(field, FINITE) : 0, whole = floor(seed);
  // A whole number seeds alike as an integer and as a float, and so on Lua 5.4 and on LuaJIT.
  return (uint64_t)(int64_t)fmod(whole, 0x1p63) ^ (uint64_t)((seed - whole) * 0x1p63);
}

ALWAYS_INLINE uint64_t check_set(Value targets) {
  return is_given(targets) ? check_targets(targets)->serial : ANY_SET;
}

// The iterator of fx:hits. Its state is the target set, and its pool is its third upvalue.
static int next_hit(lua_State *L) {
  PoolObject *self = lua_touserdata(L, lua_upvalueindex(3));
  Hit hit;
  if (!self->object.class || !hit_queue_take(&self->pool.hits, check_set(ARG(1, "targets")), &hit)) return 0;
  lua_pushinteger(L, hit.id);
  push_plain_number(L, hit.tag);
  lua_pushnumber(L, hit.x);
  lua_pushnumber(L, hit.y);
  lua_pushinteger(L, (lua_Integer)hit.body);
  return 5;
}

static int new_effects(lua_State *L) {
  static const char *const KEYS[] = {"capacity", "seed", NULL};
  check_options(ARG(1, "options"), KEYS, true);
  uint32_t capacity = field_capacity(L, 1, DEFAULT_CAPACITY);
  uint64_t seed = field_seed(L);
  PoolObject *self = object_push_new(L, &POOL_CLASS, sizeof *self, 0);
  int index = lua_gettop(L);
  lua_createtable(L, KEPT_ITERATOR, 0);
  lua_pushvalue(L, index);
  lua_rawseti(L, -2, KEPT_POOL);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_pushvalue(L, ANCHORS);
  lua_pushvalue(L, index);
  lua_pushcclosure(L, next_hit, 3);
  lua_rawseti(L, -2, KEPT_ITERATOR);
  lua_setuservalue(L, index);
  if (!pool_create(&self->pool, &self->object.context->art, capacity, seed)) raise_no_memory(L);
  object_open_holding(&self->object, &POOL_CLASS, self->pool.memory_size);
  return 1;
}

static int hits(lua_State *L) {
  check_pool(L);
  lua_settop(L, 2);
  check_set(ARG(2, "targets"));
  lua_getuservalue(L, 1);
  (void)lua_rawgeti(L, -1, KEPT_ITERATOR);
  lua_pushvalue(L, 2);
  return 2;
}

static size_t carve_layers(LayersObject *view, uint32_t room) {
  Carver carver = {view->memory, 0};
  quads_carve(&view->quads, &carver, room);
  return carver.used;
}

static int layers(lua_State *L) {
  PoolObject *self = check_self(L);
  int first = check_integer(ARG(2, "first"), -MAX_LAYER, MAX_LAYER);
  int last = is_given(ARG(3, "last")) ? check_integer(ARG(3, "last"), first, MAX_LAYER) : first;
  int key = KEPT_LAYERS + (first + MAX_LAYER) * (2 * MAX_LAYER + 1) + last + MAX_LAYER;
  lua_getuservalue(L, 1);
  int kept = lua_gettop(L);
  if (lua_rawgeti(L, kept, key) != LUA_TNIL) return 1;
  LayersObject *view = object_push_new(L, &LAYERS_CLASS, sizeof *view, 0);
  view->owner = self;
  view->layers = (Layers){first, last};
  view->memory = malloc(carve_layers(view, self->pool.quads.room));
  if (!view->memory) raise_no_memory(L);
  object_open_holding(&view->object, &LAYERS_CLASS, carve_layers(view, self->pool.quads.room));
  lua_pushvalue(L, kept);
  lua_setuservalue(L, -2);
  lua_pushvalue(L, -1);
  lua_rawseti(L, kept, key);
  return 1;
}

static int update(lua_State *L) {
  static const Bounds STEP = {0, DBL_MAX, "finite seconds, 0 or more"};
  PoolObject *self = check_self(L);
  double seconds = check_bounded(ARG(2, "dt"), STEP);
  update_pool(ready_pool(L, self), seconds);
  if (!self->pool.hits.has_overflowed || self->has_warned_of_hits) return 0;
  self->has_warned_of_hits = true;
  (void)lua_rawgeti(L, ANCHORS, ANCHOR_WARN_MISSING);
  lua_pushliteral(L, "hits");
  lua_pushliteral(L, "effects");
  lua_pushliteral(L, "hits: too many are unread, so the oldest are lost. Read them with fx:hits() after each update");
  lua_call(L, 3, 0);
  return 0;
}

static int clear(lua_State *L) {
  pool_clear(check_pool(L));
  return 0;
}

static int count(lua_State *L) {
  Pool *pool = check_pool(L);
  if (pool->has_stale_parts) carry_settle_all(pool);
  lua_pushinteger(L, pool->live);
  lua_pushinteger(L, (lua_Integer)pool->dropped);
  return 2;
}

void open_pool(lua_State *L) {
  static const luaL_Reg METHODS[] = {
      {"update", update}, {"hits", hits},          {"layers", layers},  {"clear", clear},
      {"count", count},   {"build", build_method}, {"run", run_method}, {NULL, NULL},
  };
  static const luaL_Reg FUNCTIONS[] = {{"newEffects", new_effects}, {NULL, NULL}};
  class_register(L, &POOL_CLASS, METHODS, EFFECT_METHODS);
  class_register(L, &LAYERS_CLASS, DRAWABLE_METHODS, NULL);
  add_functions(L, "public", FUNCTIONS);
}
