#include "core/palette/palette.h"

#include <stdio.h>

#include "bind/bindings.h"
#include "bind/context.h"
#include "bind/options.h"
#include "core/palette/oklch.h"

static const char *preset_choice(const void *context, size_t index) {
  (void)context;
  return preset_id_at(index);
}

static const char *biome_choice(const void *context, size_t index) {
  (void)context;
  return biome_id_at(index);
}

// A string that C can compare, or "", which names nothing.
static const char *to_id(Value value) {
  size_t length = 0;
  const char *id = lua_type(value.L, value.index) == LUA_TSTRING ? lua_tolstring(value.L, value.index, &length) : "";
  return strlen(id) == length ? id : "";
}

static const Preset *check_preset(Value value) {
  const Preset *preset = preset_find(to_id(value));
  if (!preset) raise_choices(value, preset_choice, NULL, NULL);
  return preset;
}

static void push_hex(lua_State *L, Rgba color) {
  char hex[HEX_LENGTH + 1];
  rgba_to_hex(color, hex);
  lua_pushlstring(L, hex, HEX_LENGTH);
}

static int set_palette(lua_State *L) {
  palette_activate(check_preset(ARG(1, "presetId")));
  return 0;
}

static int blend_palette(lua_State *L) {
  static const Bounds SHARE = {-INFINITY, INFINITY, "a number that is not NaN"};
  const Preset *from = is_given(ARG(1, "fromId")) ? check_preset(ARG(1, "fromId")) : NULL;
  const Preset *to = check_preset(ARG(2, "toId"));
  palette_blend(from, to, check_bounded(ARG(3, "t"), SHARE));
  return 0;
}

static int set_biome(lua_State *L) {
  static const Bounds SEED = {-0x1.fffffffffffffp1023, 0x1.fffffffffffffp1023, "a finite number"};
  int64_t whole = lua_isinteger(L, 2) ? lua_tointeger(L, 2) : 0;
  double rest = is_given(ARG(2, "seed")) && !lua_isinteger(L, 2) ? check_bounded(ARG(2, "seed"), SEED) : 0;
  const Preset *preset = biome_pick(to_id(ARG(1, "biomeId")), whole, rest);
  if (!preset) raise_choices(ARG(1, "biomeId"), biome_choice, NULL, NULL);
  lua_pushstring(L, preset->id);
  palette_activate(preset);
  return 1;
}

// Each hot reader has one of these as its first upvalue. The values that it answers with are its further upvalues.
typedef struct Reader {
  Palette palette;
  uint64_t answered_at[SLOT_COUNT];   // the revision, or the edition, that each of those values is for
  const void *slot_names[SLOT_COUNT]; // interned strings, which its last upvalues keep alive
} Reader;

#define ANSWER(index) lua_upvalueindex(2 + (int)(index))

ALWAYS_INLINE Reader *own_reader(lua_State *L) {
  return lua_touserdata(L, lua_upvalueindex(1));
}

ALWAYS_INLINE uint32_t check_slot(lua_State *L, const Reader *reader) {
  const void *name = lua_topointer(L, 1);
  for (uint32_t slot = 0; slot < SLOT_COUNT; slot++) {
    if (reader->slot_names[slot] == name) return slot;
  }
  return (uint32_t)check_choice(ARG(1, "slot"), SLOT_NAMES);
}

static int resolve_slot(lua_State *L) {
  Reader *reader = own_reader(L);
  uint32_t slot = check_slot(L, reader);
  if (!LIKELY(reader->answered_at[slot] == palette_revision())) {
    Palette palette = palette_now();
    push_hex(L, palette.colors[slot]);
    lua_replace(L, ANSWER(slot));
    reader->answered_at[slot] = palette.revision;
  }
  lua_pushvalue(L, ANSWER(slot));
  return 1;
}

static int get_palette(lua_State *L) {
  Reader *reader = own_reader(L);
  if (reader->answered_at[0] != palette_edition()) {
    Preset preset;
    uint64_t edition = palette_describe(&preset);
    lua_newtable(L);
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
      push_hex(L, preset.colors[slot]);
      lua_setfield(L, -2, SLOT_NAMES[slot]);
    }
    set_string(L, "id", preset.id);
    set_string(L, "displayName", preset.display_name);
    set_number(L, "temperature", preset.temperature);
    set_number(L, "brightness", preset.brightness);
    set_number(L, "saturation", preset.saturation);
    if (!isnan(preset.hue_bias)) set_number(L, "hue_bias", preset.hue_bias);
    lua_replace(L, ANSWER(0));
    reader->answered_at[0] = edition;
  }
  lua_pushvalue(L, ANSWER(0));
  return 1;
}

static int slot_color(lua_State *L) {
  Reader *reader = own_reader(L);
  palette_catch_up(&reader->palette);
  Rgba color = reader->palette.colors[check_slot(L, reader)];
  for (int channel = 0; channel < 3; channel++) lua_pushnumber(L, rgba_channel(color, channel) / 255.0);
  return 3;
}

static int get_palette_revision(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)palette_revision());
  return 1;
}

static void read_overrides(Value overrides, Preset *preset) {
  check_options(overrides, SLOT_NAMES, true);
  for (int slot = 0; slot < SLOT_COUNT; slot++) {
    Value hex = push_field(overrides.L, overrides.index, SLOT_NAMES[slot]);
    const char *text = to_id(hex);
    if (is_given(hex) && !rgba_from_hex(text, strlen(text), &preset->colors[slot])) raise_expected(hex, "\"#rrggbb\"");
  }
}

static int define_preset(lua_State *L) {
  static const char *const KEYS[] = {"id",         "displayName", "temperature", "brightness",
                                     "saturation", "hue_bias",    "overrides",   NULL};
  check_options(ARG(1, "preset"), KEYS, false);
  Preset preset = {0};
  (void)snprintf(preset.id, sizeof preset.id, "%s", check_name(push_field(L, 1, "id")));
  Value name = push_field(L, 1, "displayName");
  (void)snprintf(preset.display_name, sizeof preset.display_name, "%s", is_given(name) ? check_name(name) : preset.id);
  preset.temperature = check_bounded(push_field(L, 1, "temperature"), UNIT);
  preset.brightness = check_bounded(push_field(L, 1, "brightness"), UNIT);
  preset.saturation = check_bounded(push_field(L, 1, "saturation"), UNIT);
  preset.hue_bias = field_number(L, 1, "hue_bias", FINITE, NAN);
  read_overrides(push_field(L, 1, "overrides"), &preset);
  Error error;
  if (!preset_define(&preset, &error)) raise_error(L, &error);
  return 0;
}

static int define_biome(lua_State *L) {
  const char *id = check_name(ARG(1, "biomeId"));
  size_t length = lua_istable(L, 2) ? lua_rawlen(L, 2) : 0;
  if (length == 0 || length > MAX_PRESETS)
    raise_expected(ARG(2, "presets"), "a list of 1 to the limit of 4096 preset ids");
  const Preset **list = lua_newuserdatauv(L, length * sizeof(const Preset *), 0);
  for (size_t i = 0; i < length; i++) {
    (void)lua_rawgeti(L, 2, (lua_Integer)i + 1);
    list[i] = check_preset((Value){L, lua_gettop(L), 2, "presets"});
    lua_pop(L, 1);
  }
  Error error;
  if (!biome_define(id, list, length, &error)) raise_error(L, &error);
  return 0;
}

static int push_list(lua_State *L, Choices *choices, const void *context) {
  lua_newtable(L);
  for (size_t i = 0; choices(context, i); i++) {
    lua_pushstring(L, choices(context, i));
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return 1;
}

static int list_presets(lua_State *L) {
  return push_list(L, preset_choice, NULL);
}

static int list_biomes(lua_State *L) {
  return push_list(L, biome_choice, NULL);
}

static int list_slots(lua_State *L) {
  return push_list(L, listed_choice, SLOT_NAMES);
}

static int oklch(lua_State *L) {
  double lightness = check_bounded(ARG(1, "L"), FINITE), chroma = check_bounded(ARG(2, "C"), FINITE);
  push_hex(L, oklch_to_rgba(lightness, chroma, check_bounded(ARG(3, "hueDegrees"), FINITE)));
  return 1;
}

static void add_reader(lua_State *L, const char *name, lua_CFunction function) {
  luaL_checkstack(L, 2 * SLOT_COUNT + 2, name);
  (void)lua_getfield(L, -3, "public");
  Reader *reader = lua_newuserdatauv(L, sizeof *reader, 0);
  reader->palette = palette_now();
  for (int slot = 0; slot < SLOT_COUNT; slot++) lua_pushnil(L);
  for (int slot = 0; slot < SLOT_COUNT; slot++) {
    reader->answered_at[slot] = PALETTE_NEVER_SEEN;
    lua_pushstring(L, SLOT_NAMES[slot]);
    // Lua 5.1 gives no address for a string; then nothing must match.
    reader->slot_names[slot] = lua_topointer(L, -1) ? lua_topointer(L, -1) : reader;
  }
  lua_pushcclosure(L, function, 1 + 2 * SLOT_COUNT);
  lua_setfield(L, -2, name);
  lua_pop(L, 1);
}

void open_palette(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"setPalette", set_palette},
      {"blendPalette", blend_palette},
      {"setBiome", set_biome},
      {"getPaletteRevision", get_palette_revision},
      {"definePreset", define_preset},
      {"defineBiome", define_biome},
      {"listPresets", list_presets},
      {"listBiomes", list_biomes},
      {"listSlots", list_slots},
      {"oklch", oklch},
      {NULL, NULL},
  };
  add_functions(L, "public", FUNCTIONS);
  add_reader(L, "resolveSlot", resolve_slot);
  add_reader(L, "slotColor", slot_color);
  add_reader(L, "getPalette", get_palette);
}
