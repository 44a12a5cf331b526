#include "core/art/recolor.h"

#include <stdio.h>

#include "bind/bindings.h"
#include "bind/components.h"

static void check_stops(Value list, Recipe *recipe) {
  lua_State *L = list.L;
  size_t count = lua_istable(L, list.index) ? lua_rawlen(L, list.index) : 0;
  if (count < 1 || count > MAX_RECOLOR_STOPS) raise_expected(list, "a list of 1 to 16 colours");
  for (recipe->stop_count = 0; recipe->stop_count < count; recipe->stop_count++) {
    char name[sizeof "colours[4294967295]"];
    (void)snprintf(name, sizeof name, "%s[%u]", list.name, (unsigned)recipe->stop_count + 1);
    (void)lua_rawgeti(L, list.index, recipe->stop_count + 1);
    recipe->stops[recipe->stop_count] = check_tint((Value){L, lua_gettop(L), 0, name});
    lua_pop(L, 1);
  }
}

static int recolor(lua_State *L) {
  Context *context = upvalue_context(L);
  const char *name = check_name(ARG(1, "id"));
  Recipe recipe = {.source = check_component(ARG(2, "fromId"), context)};
  if (recipe.source == NO_ENTRY) {
    bool has_art = library_loaded(&context->art.library, ENTRY_GLOW);
    raise_expected(ARG(2, "fromId"), has_art ? "a loaded component" : "a loaded component (call ssfx.init first)");
  }
  check_stops(ARG(3, "colours"), &recipe);
  context_check_phase(L, context, PHASE_LOADING);
  uint64_t revision = context->art.revision;
  EntryId id;
  Error error;
  if (!recolor_define(&context->art, name, &recipe, &id, &error)) raise_error(L, &error);
  publish_component(ARG(1, "id"), id, revision != context->art.revision);
  return 0;
}

void open_recolor(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"recolor", recolor}, {NULL, NULL}};
  add_functions(L, "public", FUNCTIONS);
}
