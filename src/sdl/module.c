// ssfx.sdl_core: screens for Lua. It reaches ssfx through ssfx.h alone; lua/ssfx/sdl.lua checks its options.
#include <lauxlib.h>

#include "sdl/events.h"
#include "sdl/screen.h"

// Every function has these upvalues.
#define API_UPVALUE lua_upvalueindex(1)
#define METATABLE lua_upvalueindex(2)

static Screen *to_screen(lua_State *L) {
  bool is_screen = lua_type(L, 1) == LUA_TUSERDATA && lua_getmetatable(L, 1) && lua_rawequal(L, -1, METATABLE);
  if (!is_screen) luaL_argerror(L, 1, "self: expected a screen");
  lua_pop(L, 1);
  return lua_touserdata(L, 1);
}

static void check_sdl(lua_State *L, bool succeeded) {
  if (!succeeded) luaL_error(L, "SDL: %s", SDL_GetError());
}

static Screen *check_screen(lua_State *L) {
  Screen *screen = to_screen(L);
  if (!screen->open) luaL_argerror(L, 1, "self: the screen is closed");
  check_sdl(L, screen_recover(screen));
  return screen;
}

static Screen *push_closed_screen(lua_State *L, bool linear) {
  const ssfx_Api *api = lua_touserdata(L, API_UPVALUE);
  Screen *screen = lua_newuserdata(L, sizeof *screen);
  *screen = (Screen){.painter = {.api = api, .art = api->art(L), .linear = linear}};
  lua_pushvalue(L, METATABLE);
  lua_setmetatable(L, -2);
  return screen;
}

// open(width, height, title, vsync, headless, renderer, linear) -> screen or nil, message
static int open_screen(lua_State *L) {
  ScreenOptions options = {.width = (int)luaL_checkinteger(L, 1),
                           .height = (int)luaL_checkinteger(L, 2),
                           .title = luaL_checkstring(L, 3),
                           .vsync = lua_toboolean(L, 4),
                           .headless = lua_toboolean(L, 5),
                           .driver = luaL_optstring(L, 6, NULL)};
  Screen *screen = push_closed_screen(L, lua_toboolean(L, 7));
  if (screen_open(screen, &options)) return 1;
  lua_pushnil(L);
  lua_pushstring(L, SDL_GetError());
  screen_close(screen, true);
  return 2;
}

// attach(renderer, linear) -> screen
static int attach_screen(lua_State *L) {
  luaL_argcheck(L, lua_islightuserdata(L, 1) && lua_touserdata(L, 1), 1,
                "renderer: expected an SDL_Renderer as light userdata");
  check_sdl(L, screen_attach(push_closed_screen(L, lua_toboolean(L, 2)), lua_touserdata(L, 1)));
  return 1;
}

static int seconds(lua_State *L) {
  lua_pushnumber(L, (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency());
  return 1;
}

static int sleep_for(lua_State *L) {
  double milliseconds = luaL_checknumber(L, 1) * 1000;
  if (milliseconds > 0) SDL_Delay((Uint32)SDL_min(milliseconds, SDL_MAX_SINT32));
  return 0;
}

static int clear(lua_State *L) {
  Screen *screen = check_screen(L);
  screen_clear(screen, screen->painter.api->check_color(L, 2));
  return 0;
}

static float check_coordinate(lua_State *L, int index, const char *complaint) {
  luaL_argcheck(L, lua_isnumber(L, index), index, complaint);
  return (float)lua_tonumber(L, index);
}

static int set_camera(lua_State *L) {
  Screen *screen = check_screen(L);
  float x = check_coordinate(L, 2, "x: expected a number"), y = check_coordinate(L, 3, "y: expected a number");
  float zoom = lua_isnoneornil(L, 4) ? 1 : check_coordinate(L, 4, "zoom: expected a number");
  screen->camera = (ssfx_Camera){.x = x, .y = y, .zoom = zoom};
  return 0;
}

static int present(lua_State *L) {
  Screen *screen = check_screen(L);
  if (screen->target) {
    SDL_RenderFlush(screen->painter.renderer);
  } else {
    SDL_RenderPresent(screen->painter.renderer);
  }
  return 0;
}

static int push_size(lua_State *L, SDL_Point size) {
  lua_pushinteger(L, size.x);
  lua_pushinteger(L, size.y);
  return 2;
}

static int size(lua_State *L) {
  return push_size(L, screen_size(check_screen(L)));
}

static int pixel_size(lua_State *L) {
  return push_size(L, screen_pixel_size(check_screen(L)));
}

static int upload(lua_State *L) {
  check_sdl(L, painter_upload(&check_screen(L)->painter));
  return 0;
}

static int draw(lua_State *L) {
  Screen *screen = check_screen(L);
  ssfx_Camera camera = screen_camera(screen);
  ssfx_Quads quads;
  uint32_t room = 0;
  ssfx_Vertex *memory = painter_room(&screen->painter, &room);
  if (!screen->painter.api->build_into(L, 2, &camera, memory, room, &quads)) {
    luaL_argerror(L, 2,
                  lua_pushfstring(L, "drawable: expected a batch or an effects pool, got %s", luaL_typename(L, 2)));
  }
  check_sdl(L, painter_draw(&screen->painter, &quads, (SDL_Point){(int)camera.width, (int)camera.height}));
  return 0;
}

static int poll_event(lua_State *L) {
  check_screen(L);
  return push_next_event(L);
}

// read(screen) -> pixels, width, height
static int read_pixels(lua_State *L) {
  SDL_Point view = screen_pixel_size(check_screen(L));
  size_t bytes = (size_t)view.x * (size_t)view.y * 4;
  void *pixels = lua_newuserdata(L, bytes);
  // Checked again, because allocating can run a finalizer.
  check_sdl(L, screen_read(check_screen(L), view, pixels));
  lua_pushlstring(L, pixels, bytes);
  return 1 + push_size(L, view);
}

static int stats(lua_State *L) {
  const Painter *painter = &check_screen(L)->painter;
  lua_pushinteger(L, (lua_Integer)painter->draw_calls);
  lua_pushinteger(L, (lua_Integer)painter->sprites);
  lua_pushinteger(L, (lua_Integer)painter->uploads);
  return 3;
}

static int close_screen(lua_State *L) {
  screen_close(to_screen(L), true);
  return 0;
}

static int collect(lua_State *L) {
  screen_close(to_screen(L), false);
  return 0;
}

// Sets functions in the table on top of the stack.
static void set_functions(lua_State *L, const luaL_Reg *functions, const ssfx_Api *api, int metatable) {
  for (; functions->name; functions++) {
    lua_pushlightuserdata(L, (void *)api);
    lua_pushvalue(L, metatable);
    lua_pushcclosure(L, functions->func, 2);
    lua_setfield(L, -2, functions->name);
  }
}

__attribute__((visibility("default"))) int luaopen_ssfx_sdl_core(lua_State *L) {
  static const luaL_Reg METAMETHODS[] = {{"__gc", collect}, {"__close", close_screen}, {NULL, NULL}};
  static const luaL_Reg METHODS[] = {
      {"clear", clear},          {"setCamera", set_camera}, {"present", present}, {"size", size},
      {"pixelSize", pixel_size}, {"upload", upload},        {"draw", draw},       {"poll", poll_event},
      {"stats", stats},          {"close", close_screen},   {NULL, NULL},
  };
  static const luaL_Reg FUNCTIONS[] = {
      {"open", open_screen}, {"attach", attach_screen}, {"read", read_pixels},
      {"time", seconds},     {"sleep", sleep_for},      {NULL, NULL},
  };
  const ssfx_Api *api = ssfx_api(L);
  if (!api) return lua_error(L);
  luaL_newmetatable(L, "ssfx.Screen");
  int metatable = lua_gettop(L);
  set_functions(L, METAMETHODS, api, metatable);
  lua_newtable(L);
  set_functions(L, FUNCTIONS, api, metatable);
  lua_newtable(L);
  set_functions(L, METHODS, api, metatable);
  lua_pushvalue(L, -1);
  lua_setfield(L, metatable, "__index");
  lua_setfield(L, -2, "methods");
  return 1;
}
