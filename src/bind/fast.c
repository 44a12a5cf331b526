// The hot calls as plain C functions, which lua/ssfx/fast.lua calls through LuaJIT's FFI. It has checked the types of
// their arguments, and passes a userdata as its address and a string as that of its bytes. They cannot touch Lua: where
// the ordinary function would raise or warn, they change nothing and decline, and it is called instead.
#include "bind/fast.h"

#include "bind/drawable.h"
#include "bind/options.h"
#include "bind/targets.h"

// Otherwise they give false or true, or how many numbers they have put in `out`.
enum { DECLINED = -1 };

// Defines a function, and beside it the type that the FFI is told. That can name no type of ours.
#define FAST_CALL(result, name, parameters)                     \
  static const char name##_type[] = #result " (*)" #parameters; \
  static result name parameters

ALWAYS_INLINE bool is_open(const Object *object) {
  return object->class;
}

// Some NaNs are other values to LuaJIT, and the FFI lets them through.
ALWAYS_INLINE int answer(double *out, int count, const double *numbers) {
  for (int i = 0; i < count; i++) out[i] = isnan(numbers[i]) ? NAN : numbers[i];
  return count;
}

FAST_CALL(double, revision_of_palette, (void)) {
  return (double)palette_revision();
}

FAST_CALL(double, edition_of_palette, (void)) {
  return (double)palette_edition();
}

FAST_CALL(double, revision_of_art, (const void *context)) {
  return (double)((const Context *)context)->art.revision;
}

// How far a string's bytes lie from the address that the cache of ids knows it by.
static _Atomic uintptr_t text_offset;

ALWAYS_INLINE EntryId find_component(const Context *context, const char *id) {
  return id_cache_find(context, id - atomic_load_explicit(&text_offset, memory_order_relaxed));
}

ALWAYS_INLINE const Flipbook *find_book(const Context *context, const char *id) {
  EntryId entry = find_component(context, id);
  return LIKELY(entry) ? &context->art.library.entries.items[entry].book : NULL;
}

FAST_CALL(int, frame_region, (const void *context, const char *id, double time, double *out)) {
  const Flipbook *book = find_book(context, id);
  if (!book) return DECLINED;
  const Frame *frame = flipbook_frame(book, time);
  for (int i = 0; i < 4; i++) out[i] = frame->tile_uv[i];
  return (int)frame->tile_page + 1;
}

FAST_CALL(int, frame_quad, (const void *context, const char *id, double time, double *out)) {
  const Flipbook *book = find_book(context, id);
  if (!book) return DECLINED;
  const Storage *storage = flipbook_storage(book, flipbook_frame(book, time));
  return answer(out, 4, (double[]){storage->x, storage->y, storage->tile.box.w, storage->tile.box.h});
}

FAST_CALL(int, frame_index, (const void *context, const char *id, double time)) {
  const Flipbook *book = find_book(context, id);
  return book ? (int)(flipbook_frame(book, time) - book->frames) + 1 : DECLINED;
}

// A colour is read into `tint` by one of these two, and then used by another call.
FAST_CALL(void, tint_from_numbers, (void *tint, double r, double g, double b, double a)) {
  *(Tint *)tint = (Tint){rgba_from_unit(r, g, b, a), NO_SLOT};
}

FAST_CALL(int, tint_from_name, (void *tint, const char *name, size_t length, double alpha)) {
  Tint named;
  if (!tint_parse(name, length, &named)) return DECLINED;
  *(Tint *)tint = tint_fade(named, alpha);
  return true;
}

ALWAYS_INLINE Batch *ready_batch(BatchObject *self) {
  batch_catch_up(&self->batch);
  return &self->batch;
}

FAST_CALL(int, add_sprite,
          (void *self, const char *id, double time, double x, double y, double angle, double sx, double sy)) {
  EntryId entry = find_component(((Object *)self)->context, id);
  return LIKELY(entry) ? batch_add(ready_batch(self), (Sprite){entry, time, x, y, angle, sx, sy}) : DECLINED;
}

FAST_CALL(int, add_region,
          (void *self, const char *name, size_t length, double x, double y, double w, double h, double angle)) {
  Batch *batch = ready_batch(self);
  EntryId region = library_find(&batch->art->library, KIND_REGION, name, length);
  return region ? batch_add_region(batch, region, x, y, w, h, angle) : DECLINED;
}

FAST_CALL(double, add_text, (void *self, const char *text, size_t length, double x, double y, double scale)) {
  return batch_add_text(ready_batch(self), text, length, x, y, scale);
}

FAST_CALL(void, tint_batch, (void *self, const void *tint)) {
  batch_set_tint(ready_batch(self), *(const Tint *)tint);
}

FAST_CALL(void, flash_batch, (void *self, double amount, const void *tint)) {
  batch_set_flash(ready_batch(self), amount, tint ? *(const Tint *)tint : TINT_WHITE);
}

ALWAYS_INLINE int add_shape(TargetsObject *self, double id, Shape shape) {
  if (!LIKELY(is_open(&self->object) && is_target_id(id))) return DECLINED;
  shape.id = (int32_t)id;
  return targets_add(self->targets, shape);
}

FAST_CALL(int, add_circle, (void *self, double id, double x, double y, double radius)) {
  return add_shape(self, id, (Shape){.x = x, .y = y, .radius = radius});
}

FAST_CALL(int, add_box, (void *self, double id, double x, double y, double w, double h)) {
  return add_shape(self, id, (Shape){.x = x, .y = y, .half_w = w / 2, .half_h = h / 2});
}

FAST_CALL(int, nearest, (void *self, double x, double y, double range, double except, double *out)) {
  if (!is_open(self) || !(except == 0 || is_target_id(except))) return DECLINED;
  Nearest found;
  if (!nearest_but_one(((TargetsObject *)self)->targets, x, y, range, (int32_t)except, &found)) return 0;
  return answer(out, 3, (double[]){found.id, found.x, found.y});
}

#define LISTED(name) \
  { #name, name##_type, (void (*)(void))(name) }

static const struct {
  const char *name, *type;
  void (*address)(void);
} CALLS[] = {
    LISTED(revision_of_palette), LISTED(edition_of_palette), LISTED(revision_of_art),   LISTED(frame_region),
    LISTED(frame_quad),          LISTED(frame_index),        LISTED(tint_from_numbers), LISTED(tint_from_name),
    LISTED(add_sprite),          LISTED(add_region),         LISTED(add_text),          LISTED(tint_batch),
    LISTED(flash_batch),         LISTED(add_circle),         LISTED(add_box),           LISTED(nearest),
};

static void set_metatable_of(lua_State *L, const char *key, const Class *class) {
  (void)luaL_getmetatable(L, class->name);
  lua_setfield(L, -2, key);
}

// fastCalls() -> name -> {type, address}; name -> metatable; the context; its anchors, and the components' key in them
static int fast_calls(lua_State *L) {
  lua_pushliteral(L, "any");
  text_offset = (uintptr_t)lua_tostring(L, -1) - (uintptr_t)lua_topointer(L, -1);
  lua_newtable(L);
  for (size_t i = 0; i < sizeof CALLS / sizeof *CALLS; i++) {
    lua_newtable(L);
    set_string(L, "type", CALLS[i].type);
    lua_pushlightuserdata(L, (void *)CALLS[i].address);
    lua_setfield(L, -2, "address");
    lua_setfield(L, -2, CALLS[i].name);
  }
  lua_newtable(L);
  set_metatable_of(L, "batch", &BATCH_CLASS);
  set_metatable_of(L, "targets", &TARGETS_CLASS);
  lua_pushlightuserdata(L, upvalue_context(L));
  lua_pushvalue(L, ANCHORS);
  lua_pushinteger(L, ANCHOR_COMPONENTS);
  return 5;
}

void open_fast(lua_State *L) {
  static const luaL_Reg INTERNAL[] = {{"fastCalls", fast_calls}, {NULL, NULL}};
  add_functions(L, "internal", INTERNAL);
}
