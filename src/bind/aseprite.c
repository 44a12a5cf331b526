// What the Lua side needs to know of an Aseprite file to describe its components.
#include "core/image/aseprite.h"

#include "bind/bindings.h"
#include "bind/image.h"
#include "bind/object.h"
#include "bind/options.h"

typedef struct SpriteObject {
  Object object;
  Aseprite sprite;
} SpriteObject;

static void close_sprite(Object *object) {
  aseprite_free(&((SpriteObject *)object)->sprite);
}

static const Class SPRITE_CLASS = {"ssfx.Aseprite", "an Aseprite file", close_sprite};

static void set_durations(lua_State *L, const Aseprite *sprite) {
  lua_createtable(L, (int)sprite->frames.count, 0);
  for (uint32_t i = 0; i < sprite->frames.count; i++) {
    lua_pushinteger(L, sprite->frames.items[i].milliseconds);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "durations");
}

// As an export lists them.
static void set_tags(lua_State *L, const Aseprite *sprite) {
  static const char *const DIRECTIONS[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
  lua_createtable(L, (int)sprite->tags.count, 0);
  for (uint32_t i = 0; i < sprite->tags.count; i++) {
    const AseTag *tag = &sprite->tags.items[i];
    lua_createtable(L, 0, 5);
    lua_pushlstring(L, tag->name.text, (size_t)tag->name.length);
    lua_setfield(L, -2, "name");
    set_integer(L, "from", tag->from);
    set_integer(L, "to", tag->to);
    set_integer(L, "repeat", tag->repeat);
    // Aseprite too plays a direction that it does not know forward.
    set_string(L, "direction", DIRECTIONS[tag->direction < 4 ? tag->direction : 0]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "frameTags");
}

static void set_pivots(lua_State *L, const Aseprite *sprite) {
  lua_createtable(L, (int)sprite->pivots.count, 0);
  for (uint32_t i = 0; i < sprite->pivots.count; i++) {
    lua_createtable(L, 0, 3);
    set_number(L, "frame", sprite->pivots.items[i].frame);
    set_number(L, "x", sprite->pivots.items[i].x);
    set_number(L, "y", sprite->pivots.items[i].y);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "pivots");
}

// inspectAseprite(bytes) -> {w, h, durations, frameTags, pivots} or nil, message
static int inspect_aseprite(lua_State *L) {
  size_t size;
  const char *bytes = check_string(ARG(1, "bytes"), &size);
  SpriteObject *owner = object_push_new(L, &SPRITE_CLASS, sizeof *owner, 0);
  owner->object.class = &SPRITE_CLASS;
  Error error;
  bool is_sound = aseprite_read(bytes, size, &owner->sprite, &error);
  if (is_sound) {
    lua_createtable(L, 0, 5);
    set_integer(L, "w", owner->sprite.w);
    set_integer(L, "h", owner->sprite.h);
    set_durations(L, &owner->sprite);
    set_tags(L, &owner->sprite);
    set_pivots(L, &owner->sprite);
  }
  object_close(&owner->object);
  return is_sound ? 1 : push_failure(L, &error);
}

// canBlend(name) -> whether a layer of that blend mode can be composited
static int can_blend(lua_State *L) {
  size_t size;
  const char *name = check_string(ARG(1, "name"), &size);
  unsigned mode = 0;
  while (LAYER_MODE_NAMES[mode] && strcmp(name, LAYER_MODE_NAMES[mode]) != 0) mode++;
  lua_pushboolean(L, size == strlen(name) && layer_mode_is_supported(mode));
  return 1;
}

void open_aseprite(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"inspectAseprite", inspect_aseprite}, {"canBlend", can_blend}, {NULL, NULL}};
  class_register(L, &SPRITE_CLASS, NULL, NULL);
  add_functions(L, "internal", FUNCTIONS);
}
