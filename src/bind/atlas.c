#include "bind/bindings.h"
#include "bind/components.h"
#include "bind/image.h"
#include "bind/options.h"
#include "core/art/recolor.h"
#include "core/art/region.h"
#include "core/base/limits.h"

// The name is the first argument.
static int push_region(lua_State *L, const Library *library, EntryId id) {
  // A copy, because making the table can run a finalizer that changes the library.
  Frame frame = *library->entries.items[id].book.frames;
  Box box = library->entries.items[id].spot.box;
  lua_createtable(L, 0, 10);
  lua_pushvalue(L, 1);
  lua_setfield(L, -2, "name");
  set_integer(L, "page", frame.page + 1);
  set_integer(L, "x", box.x);
  set_integer(L, "y", box.y);
  set_integer(L, "w", box.w);
  set_integer(L, "h", box.h);
  set_number(L, "u0", frame.uv[0]);
  set_number(L, "v0", frame.uv[1]);
  set_number(L, "u1", frame.uv[2]);
  set_number(L, "v1", frame.uv[3]);
  return 1;
}

static int reserve(lua_State *L) {
  Context *context = upvalue_context(L);
  const char *name = check_name(ARG(1, "name"));
  int w = check_integer(ARG(2, "w"), 1, MAX_PAGE_SIDE), h = check_integer(ARG(3, "h"), 1, MAX_PAGE_SIDE);
  context_check_phase(L, context, PHASE_LOADING);
  EntryId id;
  Error error;
  if (!region_reserve(&context->art.library, name, w, h, &id, &error)) raise_error(L, &error);
  return push_region(L, &context->art.library, id);
}

static int find(lua_State *L) {
  Context *context = upvalue_context(L);
  EntryId id = check_entry(ARG(1, "name"), context, KIND_REGION);
  if (id) return push_region(L, &context->art.library, id);
  lua_pushnil(L);
  return 1;
}

static int patch(lua_State *L) {
  Context *context = upvalue_context(L);
  EntryId id = check_entry(ARG(1, "name"), context, KIND_REGION);
  if (id == NO_ENTRY) raise_expected(ARG(1, "name"), "the name of a region");
  Box box = context->art.library.entries.items[id].spot.box;
  Image pixels = check_pixels(ARG(2, "rgbaBytes"), box.w, box.h);
  context_check_phase(L, context, PHASE_LOADING);
  Error error;
  if (!region_patch(&context->art.library, id, pixels, &error)) raise_error(L, &error);
  return 0;
}

static uint32_t check_page_index(lua_State *L, const Atlas *atlas) {
  double number = check_number(ARG(1, "page"));
  if (!(number >= 1 && number <= atlas->pages.count && number == (uint32_t)number)) {
    raise_expected(ARG(1, "page"), "a page number from 1 to pageCount()");
  }
  return (uint32_t)number - 1;
}

static const Page *check_page(lua_State *L) {
  Library *library = &upvalue_context(L)->art.library;
  return library_page(library, check_page_index(L, &library->atlas));
}

static int page_count(lua_State *L) {
  lua_pushinteger(L, upvalue_context(L)->art.library.atlas.pages.count);
  return 1;
}

static int page_size(lua_State *L) {
  const Atlas *atlas = &upvalue_context(L)->art.library.atlas;
  Image image = atlas_image(atlas, check_page_index(L, atlas));
  lua_pushinteger(L, image.w);
  lua_pushinteger(L, image.h);
  return 2;
}

static int revision(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)check_page(L)->revision);
  return 1;
}

static int pixels(lua_State *L) {
  settle_collector(L);
  push_pixels(L, check_page(L)->image);
  return 1;
}

// nextChange(page, revision, cursor) -> cursor, x, y, w, h, or nil after the last. The cursor starts at 0.
static int next_change(lua_State *L) {
  static const Bounds REVISION = {0, 0x1p53, "a revision"};
  uint64_t since = (uint64_t)check_bounded(ARG(2, "revision"), REVISION);
  uint32_t cursor = (uint32_t)check_integer(ARG(3, "cursor"), 0, INT32_MAX);
  Box box = page_next_change(check_page(L), since, &cursor);
  if (box_is_empty(box)) return 0;
  lua_pushinteger(L, cursor);
  return 1 + push_box(L, box);
}

// copyPixels(page, x, y, w, h, pointer) copies a box, with no gap between rows, to memory that the caller vouches for.
static int copy_pixels(lua_State *L) {
  Image page = check_page(L)->image;
  int x = check_integer(ARG(2, "x"), 0, page.w - 1), y = check_integer(ARG(3, "y"), 0, page.h - 1);
  int w = check_integer(ARG(4, "w"), 1, page.w - x), h = check_integer(ARG(5, "h"), 1, page.h - y);
  if (!lua_islightuserdata(L, 6)) raise_expected(ARG(6, "pointer"), "a light userdata");
  Image copy = {lua_touserdata(L, 6), w, h, w};
  image_paste(copy, image_box(copy), page, -x, -y);
  return 0;
}

void open_atlas(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"reserve", reserve},    {"find", find},         {"patch", patch},   {"pageCount", page_count},
      {"pageSize", page_size}, {"revision", revision}, {"pixels", pixels}, {NULL, NULL},
  };
  static const luaL_Reg INTERNAL[] = {{"nextChange", next_change}, {"copyPixels", copy_pixels}, {NULL, NULL}};
  add_functions(L, "atlas", FUNCTIONS);
  add_functions(L, "internal", INTERNAL);
}
