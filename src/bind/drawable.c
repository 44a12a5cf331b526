#include "bind/drawable.h"

#include "bind/bindings.h"
#include "bind/pool.h"

typedef struct Drawable {
  Batch *batch; // or
  Pool *pool;
  Layers layers;
  Quads *quads; // NULL if the value is no drawable
} Drawable;

static Drawable of_pool(PoolObject *owner, Layers layers, Quads *quads) {
  if (!owner->object.class) return (Drawable){0};
  effects_catch_up(&owner->pool);
  return (Drawable){NULL, &owner->pool, layers, quads};
}

static Drawable to_drawable(lua_State *L, int index) {
  Object *object = to_object(L, index);
  const Class *class = object ? object->class : NULL;
  if (class == &POOL_CLASS) return of_pool((PoolObject *)object, ALL_LAYERS, &((PoolObject *)object)->pool.quads);
  if (class == &LAYERS_CLASS) {
    LayersObject *view = (LayersObject *)object;
    return of_pool(view->owner, view->layers, &view->quads);
  }
  if (class != &BATCH_CLASS) return (Drawable){0};
  Batch *batch = &((BatchObject *)object)->batch;
  batch_catch_up(batch);
  return (Drawable){.batch = batch, .quads = &batch->quads};
}

static Drawable check_drawable(Value value) {
  Drawable drawable = to_drawable(value.L, value.index);
  if (!drawable.quads) raise_expected(value, "a batch or an effects pool that is not closed");
  return drawable;
}

// Returns how many more quads it would have built with all the room that it has of its own.
static uint32_t build_at(Drawable drawable, const Camera *camera, Quad *items, uint32_t room) {
  Builder builder = builder_start(drawable.quads, camera, items, room);
  if (drawable.batch) batch_build(drawable.batch, &builder);
  if (drawable.pool) effects_build(drawable.pool, drawable.layers, &builder);
  builder_finish(&builder);
  uint32_t wanted = (uint32_t)MIN(builder.left_out, drawable.quads->room - builder.room);
  if (drawable.pool && !wanted) pool_count_dropped(drawable.pool, (double)builder.left_out);
  return wanted;
}

static const Quads *build_quads(Drawable drawable, const Camera *camera) {
  if (drawable.quads) build_at(drawable, camera, drawable.quads->items, drawable.quads->room);
  return drawable.quads;
}

const Quads *drawable_build_into(lua_State *L, int index, const Camera *camera, Quad **items, uint32_t room) {
  Drawable drawable = to_drawable(L, index);
  if (!drawable.quads || (*items && !build_at(drawable, camera, *items, room))) return drawable.quads;
  *items = drawable.quads->items;
  return build_quads(drawable, camera);
}

int build_method(lua_State *L) {
  Camera camera;
  bool has_camera = false;
  for (int argument = lua_gettop(L); argument > 1; argument--) has_camera |= is_given(ARG(argument, NULL));
  if (has_camera) {
    camera.x = (float)check_number(ARG(2, "x"));
    camera.y = (float)check_number(ARG(3, "y"));
    camera.zoom = (float)check_number(ARG(4, "zoom"));
    camera.w = (float)check_number(ARG(5, "w"));
    camera.h = (float)check_number(ARG(6, "h"));
  }
  const Quads *quads = build_quads(check_drawable(ARG(1, "self")), has_camera ? &camera : NULL);
  lua_pushinteger(L, quads->count);
  lua_pushlightuserdata(L, quads->items);
  return 2;
}

int run_method(lua_State *L) {
  const Quads *quads = check_drawable(ARG(1, "self")).quads;
  double number = check_number(ARG(2, "i"));
  if (!(number >= 1 && number <= quads->run_count && number == (uint32_t)number)) {
    lua_pushnil(L);
    return 1;
  }
  Run found = quads->runs[(uint32_t)number - 1];
  lua_pushinteger(L, found.page_number);
  (void)lua_rawgeti(L, ANCHORS, ANCHOR_BLEND_NAMES + found.blend);
  lua_pushinteger(L, found.first + 1);
  lua_pushinteger(L, found.count);
  return 4;
}

// build(drawable, pointer, room) -> quads, or nil and the room to come back with.
// Builds into memory that the caller vouches for, which spares ssfx.love a copy.
static int build_into(lua_State *L) {
  Drawable drawable = check_drawable(ARG(1, "drawable"));
  Quads *quads = drawable.quads;
  bool has_memory = lua_islightuserdata(L, 2);
  uint32_t room = has_memory ? (uint32_t)check_integer(ARG(3, "room"), 0, INT32_MAX) : 0;
  uint32_t wanted = build_at(drawable, NULL, has_memory ? lua_touserdata(L, 2) : quads->items, room);
  if (wanted) {
    lua_pushnil(L);
    lua_pushinteger(L, room + wanted);
    return 2;
  }
  lua_pushinteger(L, quads->count);
  return 1;
}

void open_drawable(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"build", build_into}, {NULL, NULL}};
  for (int blend = 0; BLEND_NAMES[blend]; blend++) {
    lua_pushstring(L, BLEND_NAMES[blend]);
    lua_rawseti(L, -2, ANCHOR_BLEND_NAMES + blend);
  }
  add_functions(L, "internal", FUNCTIONS);
}

const luaL_Reg DRAWABLE_METHODS[] = {{"build", build_method}, {"run", run_method}, {NULL, NULL}};
