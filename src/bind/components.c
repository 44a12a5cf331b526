// Looking components and their frames up.
#include "bind/components.h"

#include "bind/bindings.h"
#include "bind/options.h"
#include "core/art/storage.h"

int push_box(lua_State *L, Box box) {
  lua_pushinteger(L, box.x);
  lua_pushinteger(L, box.y);
  lua_pushinteger(L, box.w);
  lua_pushinteger(L, box.h);
  return 4;
}

// Leaves out the fields that are names in the library.
static void push_component(lua_State *L, const Entry *entry) {
  const ComponentInfo *info = &entry->info;
  lua_createtable(L, 0, 13);
  set_string(L, "category", info->category);
  set_integer(L, "frameCount", entry->book.count);
  set_number(L, "fps", entry->book.fps);
  set_number(L, "duration", entry->book.duration);
  set_string(L, "loopMode", LOOP_MODE_NAMES[entry->book.loop_mode]);
  set_integer(L, "width", info->w);
  set_integer(L, "height", info->h);
  if (info->sheet.frames) {
    set_integer(L, "tileSize", info->sheet.tile_w);
    set_integer(L, "gridCols", info->sheet.cols);
    set_integer(L, "gridRows", info->sheet.rows);
  }
  lua_createtable(L, 0, 2);
  set_number(L, "x", info->pivot_x);
  set_number(L, "y", info->pivot_y);
  lua_setfield(L, -2, "pivot");
}

void push_component_tables(lua_State *L, const Library *library) {
  IdCache *cache = context_push_component_table(L, library->components.count);
  for (uint32_t i = 0; i < library->components.count; i++) {
    EntryId id = library->components.items[i];
    const Entry *entry = &library->entries.items[id];
    lua_pushstring(L, entry->name);
    id_cache_add(cache, lua_topointer(L, -1), id);
    push_component(L, entry);
    set_string(L, "id", entry->name);
    if (entry->partner) set_string(L, "region", library->entries.items[entry->partner].name);
    lua_rawset(L, -3);
  }
}

void publish_component(Value name, EntryId id, bool renewed) {
  lua_State *L = name.L;
  // Allocating can run a finalizer that loads other art, so the table and the entry are both taken first.
  Entry entry = upvalue_context(L)->art.library.entries.items[id];
  (void)lua_rawgeti(L, ANCHORS, ANCHOR_COMPONENTS);
  int table = lua_gettop(L);
  lua_pushvalue(L, name.index);
  bool is_new = lua_rawget(L, table) == LUA_TNIL;
  if (!is_new && !renewed) return;
  lua_pushvalue(L, name.index);
  push_component(L, &entry);
  lua_pushvalue(L, name.index);
  lua_setfield(L, -2, "id");
  lua_rawset(L, table);
  (void)lua_rawgeti(L, table, 1);
  if (is_new) id_cache_add(lua_touserdata(L, -1), lua_topointer(L, name.index), id);
}

static int get_component(lua_State *L) {
  if (lua_type(L, 1) != LUA_TSTRING) raise_expected(ARG(1, "id"), "a string");
  (void)lua_rawgeti(L, ANCHORS, ANCHOR_COMPONENTS);
  lua_pushvalue(L, 1);
  (void)lua_rawget(L, -2);
  return 1;
}

// The flipbook of the arguments (id, t) and its frame, or NULL with nil pushed.
ALWAYS_INLINE const Flipbook *look_up(lua_State *L, const Frame **frame) {
  const Context *context = upvalue_context(L);
  EntryId id = check_component(ARG(1, "id"), context);
  double time = check_number(ARG(2, "t"));
  if (!LIKELY(id)) {
    lua_pushnil(L);
    return NULL;
  }
  const Flipbook *book = &context->art.library.entries.items[id].book;
  *frame = flipbook_frame(book, time);
  return book;
}

static int frame_region(lua_State *L) {
  const Frame *frame;
  if (!look_up(L, &frame)) return 1;
  for (int i = 0; i < 4; i++) lua_pushnumber(L, frame->tile_uv[i]);
  lua_pushinteger(L, frame->tile_page + 1);
  return 5;
}

static int frame_quad(lua_State *L) {
  const Frame *frame;
  const Flipbook *book = look_up(L, &frame);
  if (!book) return 1;
  const Storage *storage = flipbook_storage(book, frame);
  push_plain_number(L, storage->x);
  push_plain_number(L, storage->y);
  lua_pushinteger(L, storage->tile.box.w);
  lua_pushinteger(L, storage->tile.box.h);
  return 4;
}

// spriteBox(id, t) -> page, x, y, w, h: the texels that a sprite draws. Nothing for a blank frame.
static int sprite_box(lua_State *L) {
  const Frame *frame;
  if (!look_up(L, &frame) || frame_is_blank(frame)) return 0;
  Box box = frame_box(&upvalue_context(L)->art.library.atlas, frame);
  lua_pushinteger(L, frame->page + 1);
  return 1 + push_box(L, box);
}

static int frame_index(lua_State *L) {
  const Frame *frame;
  const Flipbook *book = look_up(L, &frame);
  if (book) lua_pushinteger(L, frame - book->frames + 1);
  return 1;
}

static int get_component_count(lua_State *L) {
  lua_pushinteger(L, upvalue_context(L)->art.library.components.count);
  return 1;
}

static int list_components(lua_State *L) {
  const Library *library = &upvalue_context(L)->art.library;
  lua_createtable(L, (int)library->components.count, 0);
  // The count is read each time, because a finalizer can call shutdown.
  for (uint32_t i = 0; settle_collector(L), i < library->components.count; i++) {
    lua_pushstring(L, library->entries.items[library->components.items[i]].name);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int get_art_revision(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)upvalue_context(L)->art.revision);
  return 1;
}

// stepEnds(id) -> when each step ends, or nil if the steps are equal
static int step_ends(lua_State *L) {
  const Context *context = upvalue_context(L);
  lua_settop(L, 1);
  lua_newtable(L);
  // Nothing below can run a finalizer.
  EntryId id = check_component(ARG(1, "id"), context);
  const Flipbook *book = id ? &context->art.library.entries.items[id].book : NULL;
  if (!book || !book->ends) lua_pushnil(L);
  for (uint32_t step = 0; book && book->ends && step < book->count; step++) {
    lua_pushnumber(L, book->ends[step]);
    lua_rawseti(L, -2, step + 1);
  }
  return 1;
}

void open_components(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"getComponent", get_component},
      {"frameRegion", frame_region},
      {"frameQuad", frame_quad},
      {"frameIndex", frame_index},
      {"getComponentCount", get_component_count},
      {"listComponents", list_components},
      {"getArtRevision", get_art_revision},
      {NULL, NULL},
  };
  static const luaL_Reg INTERNAL[] = {{"stepEnds", step_ends}, {"spriteBox", sprite_box}, {NULL, NULL}};
  add_functions(L, "public", FUNCTIONS);
  add_functions(L, "internal", INTERNAL);
}
