#include "bind/bindings.h"
#include "bind/drawable.h"
#include "bind/missing.h"
#include "bind/options.h"

enum { DEFAULT_CAPACITY = 4096 };

// All its memory is in the userdata, so there is nothing to close.
const Class BATCH_CLASS = {"ssfx.Batch", "a batch", NULL};

ALWAYS_INLINE BatchObject *check_self(lua_State *L) {
  BatchObject *self = check_object(ARG(1, "self"), &BATCH_CLASS);
  batch_catch_up(&self->batch);
  return self;
}

static int new_batch(lua_State *L) {
  static const char *const KEYS[] = {"capacity", "blend", "sort", NULL};
  static const char *const SORTS[] = {"none", "y", NULL};
  check_options(ARG(1, "options"), KEYS, true);
  BatchOptions options = {.capacity = field_capacity(L, 1, DEFAULT_CAPACITY)};
  Value blend = push_field(L, 1, "blend");
  Value sort = push_field(L, 1, "sort");
  options.blend = is_given(blend) ? (Blend)check_choice(blend, BLEND_NAMES) : BLEND_ALPHA;
  options.by_y = is_given(sort) && check_choice(sort, SORTS);
  Art *art = &upvalue_context(L)->art;
  BatchObject *self = object_push_new(L, &BATCH_CLASS, sizeof *self, batch_create(&(Batch){0}, NULL, art, options));
  batch_create(&self->batch, self + 1, art, options);
  self->object.class = &BATCH_CLASS;
  return 1;
}

static int add(lua_State *L) {
  BatchObject *self = check_self(L);
  int top = lua_gettop(L);
  Sprite sprite;
  sprite.entry = check_component(ARG(2, "id"), self->object.context);
  sprite.time = check_number(ARG(3, "t"));
  sprite.x = check_number(ARG(4, "x"));
  sprite.y = check_number(ARG(5, "y"));
  sprite.angle = optional_number(ARG(6, "angle"), top, 0);
  sprite.scale_x = optional_number(ARG(7, "sx"), top, 1);
  sprite.scale_y = optional_number(ARG(8, "sy"), top, sprite.scale_x);
  if (!LIKELY(sprite.entry)) warn_missing_once(L, self->object.context, lua_tostring(L, 2), lua_rawlen(L, 2), "batch");
  lua_pushboolean(L, sprite.entry && batch_add(&self->batch, sprite));
  return 1;
}

static int add_region(lua_State *L) {
  BatchObject *self = check_self(L);
  EntryId region = check_entry(ARG(2, "name"), self->object.context, KIND_REGION);
  double x = check_number(ARG(3, "x")), y = check_number(ARG(4, "y"));
  double w = check_number(ARG(5, "w")), h = check_number(ARG(6, "h"));
  double angle = optional_number(ARG(7, "angle"), lua_gettop(L), 0);
  lua_pushboolean(L, region && batch_add_region(&self->batch, region, x, y, w, h, angle));
  return 1;
}

static int add_text(lua_State *L) {
  BatchObject *self = check_self(L);
  size_t length;
  const char *text = check_string(ARG(2, "text"), &length);
  double x = check_number(ARG(3, "x")), y = check_number(ARG(4, "y"));
  double scale = optional_number(ARG(5, "scale"), lua_gettop(L), 1);
  push_plain_number(L, batch_add_text(&self->batch, text, length, x, y, scale));
  return 1;
}

static int set_color(lua_State *L) {
  BatchObject *self = check_self(L);
  batch_set_tint(&self->batch, check_tint(ARG(2, "colour")));
  return 0;
}

static int set_flash(lua_State *L) {
  BatchObject *self = check_self(L);
  double amount = check_number(ARG(2, "amount"));
  batch_set_flash(&self->batch, amount, is_given(ARG(3, "colour")) ? check_tint(ARG(3, "colour")) : TINT_WHITE);
  return 0;
}

static int clear(lua_State *L) {
  batch_clear(&check_self(L)->batch);
  return 0;
}

static int count(lua_State *L) {
  const Batch *batch = &check_self(L)->batch;
  lua_pushinteger(L, batch->count);
  lua_pushinteger(L, (lua_Integer)batch->dropped);
  return 2;
}

void open_batch(lua_State *L) {
  static const luaL_Reg METHODS[] = {
      {"add", add},
      {"addRegion", add_region},
      {"addText", add_text},
      {"setColor", set_color},
      {"setFlash", set_flash},
      {"clear", clear},
      {"count", count},
      {NULL, NULL},
  };
  static const luaL_Reg FUNCTIONS[] = {{"newBatch", new_batch}, {NULL, NULL}};
  class_register(L, &BATCH_CLASS, METHODS, DRAWABLE_METHODS);
  add_functions(L, "public", FUNCTIONS);
}
