#include "bind/request.h"

#include <stdio.h>

#include "bind/options.h"
#include "core/base/limits.h"

typedef struct Reader {
  lua_State *L;
  Plan *plan;
  Description description; // the one being read
  double milliseconds;     // of its steps so far
  Error error;
} Reader;

// Calls `read` with the stack index of each item of a list field.
static void read_list(Reader *reader, int table, const char *key, bool (*read)(Reader *reader, int item)) {
  lua_State *L = reader->L;
  Value list = push_field(L, table, key);
  if (!lua_istable(L, list.index)) raise_expected(list, "a list");
  for (lua_Integer i = 1; lua_rawgeti(L, list.index, i) == LUA_TTABLE; i++) {
    if (!read(reader, list.index + 1)) raise_error(L, &reader->error);
    lua_settop(L, list.index);
  }
  lua_settop(L, list.index - 1);
}

static bool field_flag(lua_State *L, int table, const char *key) {
  return lua_toboolean(L, push_field(L, table, key).index);
}

// Lua counts images and cells from 1.
static uint32_t field_position(lua_State *L, int table, const char *key) {
  return (uint32_t)field_integer(L, table, key, 1, INT32_MAX) - 1;
}

static int field_pixels(lua_State *L, int table, const char *key, int least) {
  return field_integer(L, table, key, least, MAX_IMAGE_SIDE);
}

static bool read_image(Reader *reader, int item) {
  size_t size;
  const char *bytes = check_string(push_field(reader->L, item, "bytes"), &size);
  bool is_aseprite = field_flag(reader->L, item, "aseprite");
  Plan *plan = reader->plan;
  if (!plan_add_source(plan, (Source){0}, &reader->error)) return false;
  Source *source = &plan->sources.items[plan->sources.count - 1];
  return is_aseprite ? aseprite_read(bytes, size, &source->aseprite, &reader->error)
                     : png_inspect(bytes, size, &source->png, &reader->error);
}

static Box field_box(lua_State *L, int item) {
  return (Box){field_pixels(L, item, "x", 0), field_pixels(L, item, "y", 0), field_pixels(L, item, "w", 1),
               field_pixels(L, item, "h", 1)};
}

static bool read_layer(Reader *reader, int item) {
  lua_State *L = reader->L;
  StackLayer layer = {field_box(L, item), field_pixels(L, item, "left", 0), field_pixels(L, item, "top", 0),
                      (LayerMode)check_choice(push_field(L, item, "mode"), LAYER_MODE_NAMES)};
  return plan_add_layer(reader->plan, layer, &reader->error);
}

// A frame of an Aseprite file, a stack of layers, or a box of a PNG.
static bool read_cell(Reader *reader, int item) {
  lua_State *L = reader->L;
  uint32_t source = field_position(L, item, "image");
  if (field_flag(L, item, "frame")) {
    return plan_add_frame(reader->plan, source, field_position(L, item, "frame"), &reader->error);
  }
  Cell cell = {.box = field_box(L, item), .rotated = field_flag(L, item, "rotated")};
  if (!field_flag(L, item, "layers")) return plan_add_cell(reader->plan, source, cell, &reader->error);
  if (!plan_add_stack(reader->plan, source, cell.box.w, cell.box.h, &reader->error)) return false;
  read_list(reader, item, "layers", read_layer);
  return true;
}

static bool read_step(Reader *reader, int item) {
  lua_State *L = reader->L;
  Step step = {field_position(L, item, "cell"),
               field_number(L, item, "left", FINITE, 0) - field_number(L, item, "pivotX", FINITE, 0),
               field_number(L, item, "top", FINITE, 0) - field_number(L, item, "pivotY", FINITE, 0)};
  // Summed in milliseconds, which are whole, so that a step ends at exactly the time that one would write.
  if (reader->description.uneven) reader->milliseconds += check_bounded(push_field(L, item, "milliseconds"), POSITIVE);
  return plan_add_step(reader->plan, &reader->description, step, reader->milliseconds / 1000, &reader->error);
}

static bool read_component(Reader *reader, int item) {
  static const Bounds FPS = {0x1p-1074, MAX_FPS, "a frame rate"};
  lua_State *L = reader->L;
  Description *description = &reader->description;
  ComponentInfo *info = &description->info;
  *description = (Description){.id = check_name(push_field(L, item, "id"))};
  if (field_flag(L, item, "keep")) return plan_add(reader->plan, description, &reader->error);
  (void)snprintf(info->category, sizeof info->category, "%s", check_name(push_field(L, item, "category")));
  description->loop_mode = (LoopMode)check_choice(push_field(L, item, "loopMode"), LOOP_MODE_NAMES);
  description->fps = field_number(L, item, "fps", FPS, 0);
  description->uneven = description->fps == 0;
  info->pivot_x = field_number(L, item, "pivotX", FINITE, 0);
  info->pivot_y = field_number(L, item, "pivotY", FINITE, 0);
  info->w = field_pixels(L, item, "width", 1);
  info->h = field_pixels(L, item, "height", 1);
  if (field_flag(L, item, "steps")) {
    reader->milliseconds = 0;
    read_list(reader, item, "steps", read_step);
  } else {
    info->sheet = (Sheet){info->w, info->h, field_pixels(L, item, "cols", 1), field_pixels(L, item, "rows", 1),
                          (uint32_t)field_integer(L, item, "frameCount", 1, MAX_STEPS)};
    if (!plan_add_sheet(reader->plan, description, field_position(L, item, "image"), &reader->error)) return false;
  }
  return plan_add(reader->plan, description, &reader->error);
}

void read_request(lua_State *L, int request, Plan *plan) {
  Reader reader = {.L = L, .plan = plan};
  plan->trim = field_flag(L, request, "trim");
  lua_pop(L, 1);
  plan->page_side = field_integer(L, request, "pageSize", MIN_PAGE_SIDE, MAX_PAGE_SIDE);
  plan->threads = field_integer(L, request, "threads", 0, MAX_THREADS);
  read_list(&reader, request, "images", read_image);
  read_list(&reader, request, "cells", read_cell);
  read_list(&reader, request, "components", read_component);
}
