// ssfx.core: the C functions in groups, for lua/ssfx/ to export.
#include "bind/bindings.h"
#include "bind/context.h"
#include "bind/options.h"
#include "core/base/limits.h"
#include "core/palette/palette.h"
#include "ssfx.h"

#define MODULE_KEY "ssfx.core"

static void add_table(lua_State *L, const char *key) {
  lua_newtable(L);
  lua_setfield(L, -2, key);
}

static void add_limits(lua_State *L) {
  lua_newtable(L);
  set_integer(L, "imageSide", MAX_IMAGE_SIDE);
  set_integer(L, "minPageSide", MIN_PAGE_SIDE);
  set_integer(L, "maxPageSide", MAX_PAGE_SIDE);
  set_integer(L, "components", MAX_COMPONENTS);
  set_integer(L, "steps", MAX_STEPS);
  set_integer(L, "totalSteps", MAX_TOTAL_STEPS);
  set_integer(L, "nameBytes", MAX_NAME_BYTES);
  set_integer(L, "fps", MAX_FPS);
  set_integer(L, "threads", MAX_THREADS);
  set_integer(L, "pngBytes", MAX_PNG_BYTES);
  set_integer(L, "jsonBytes", MAX_JSON_BYTES);
  lua_setfield(L, -2, "limits");
}

__attribute__((visibility("default"))) int luaopen_ssfx_core(lua_State *L) {
  // A second require, after package.loaded was cleared, resets nothing.
  if (lua_getfield(L, LUA_REGISTRYINDEX, MODULE_KEY) == LUA_TTABLE) return 1;
  palette_start();
  lua_newtable(L);
  add_table(L, "public");
  add_table(L, "atlas");
  add_table(L, "internal");
  add_table(L, "state");
  add_limits(L);
  set_string(L, "version", SSFX_VERSION);
  context_push_new(L);
  add_functions(L, "internal", ARGUMENT_FUNCTIONS);
  open_palette(L);
  open_components(L);
  open_recolor(L);
  open_load(L);
  open_atlas(L);
  open_image(L);
  open_aseprite(L);
  open_files(L);
  open_drawable(L);
  open_mapped(L);
  open_batch(L);
  open_targets(L);
  open_style(L);
  open_weapon(L);
  open_pool(L);
  open_missing(L);
  open_fast(L);
  open_host(L);
  lua_pop(L, 2);
  lua_pushvalue(L, -1);
  lua_setfield(L, LUA_REGISTRYINDEX, MODULE_KEY);
  return 1;
}
