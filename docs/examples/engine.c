// An engine that owns its window, renderer and Lua state, and draws a script's effects between its own drawing.
//
//   cc engine.c -I<folder of ssfx.h> $(pkg-config --cflags --libs lua5.4 sdl2) -o engine
//   ./engine gameplay.lua [screenshot.bmp]
//
// R restarts the script in a new Lua state. With a file name, it plays a second, restarts, plays another and saves it.
#include <SDL.h>
#include <lauxlib.h>
#include <lualib.h>
#include <ssfx.h>

enum { WIDTH = 640, HEIGHT = 360, GROUND = 300 };

static void fail(const char *message) {
  SDL_Log("%s", message);
  exit(1);
}

static void call(lua_State *L, int arguments) {
  if (lua_pcall(L, arguments, 0, 0) != LUA_OK) fail(lua_tostring(L, -1));
}

// The script gets the renderer, and returns a table with `update`, `draw` and `quit`. That stays on the stack.
static lua_State *start_script(const char *path, SDL_Renderer *renderer) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  if (luaL_loadfile(L, path) != LUA_OK) fail(lua_tostring(L, -1));
  lua_pushlightuserdata(L, renderer);
  if (lua_pcall(L, 1, 1, 0) != LUA_OK) fail(lua_tostring(L, -1));
  return L;
}

static void stop_script(lua_State *L) {
  lua_getfield(L, 1, "quit");
  call(L, 0);
  lua_close(L);
}

static void fill(SDL_Renderer *renderer, ssfx_Color color, SDL_Rect rect) {
  SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
  SDL_RenderFillRect(renderer, &rect);
}

static void run_frame(lua_State *L, SDL_Renderer *renderer, double dt) {
  const ssfx_Api *ssfx = ssfx_api(L);
  if (!ssfx) fail(lua_tostring(L, -1));
  lua_getfield(L, 1, "update");
  lua_pushnumber(L, dt);
  call(L, 1);

  ssfx_Palette palette = ssfx->palette();
  fill(renderer, palette.slots[SSFX_BG_DEEP], (SDL_Rect){0, 0, WIDTH, HEIGHT});
  lua_getfield(L, 1, "draw");
  call(L, 0);
  // The ground is in front of the effects.
  fill(renderer, palette.slots[SSFX_TERRAIN_BASE], (SDL_Rect){0, GROUND, WIDTH, HEIGHT - GROUND});
  fill(renderer, palette.slots[SSFX_TERRAIN_EDGE], (SDL_Rect){0, GROUND, WIDTH, 3});
}

static void save_screenshot(SDL_Renderer *renderer, const char *path) {
  SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 24, SDL_PIXELFORMAT_BGR24);
  if (!picture || SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_BGR24, picture->pixels, picture->pitch) ||
      SDL_SaveBMP(picture, path)) {
    fail(SDL_GetError());
  }
  SDL_FreeSurface(picture);
}

int main(int argc, char **argv) {
  if (argc < 2) fail("usage: engine SCRIPT [SCREENSHOT]");
  const char *script = argv[1], *screenshot = argv[2];
  if (SDL_Init(SDL_INIT_VIDEO)) fail(SDL_GetError());
  SDL_Window *window = SDL_CreateWindow("engine", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, 0);
  SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
  if (!renderer) fail(SDL_GetError());

  lua_State *L = start_script(script, renderer);
  Uint64 before = SDL_GetTicks64();
  for (int frame = 1, running = 1; running; frame++) {
    bool restart = screenshot && frame == 61;
    for (SDL_Event event; SDL_PollEvent(&event);) {
      if (event.type == SDL_QUIT) running = 0;
      if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_r) restart = true;
    }
    if (restart) {
      stop_script(L);
      L = start_script(script, renderer);
    }
    Uint64 now = SDL_GetTicks64();
    run_frame(L, renderer, screenshot ? 1.0 / 60 : (double)(now - before) / 1000);
    before = now;
    if (screenshot && frame == 120) {
      save_screenshot(renderer, screenshot);
      running = 0;
    }
    SDL_RenderPresent(renderer);
  }

  // The script closes its screen before the renderer goes.
  stop_script(L);
  SDL_DestroyRenderer(renderer);
  SDL_DestroyWindow(window);
  SDL_Quit();
  return 0;
}
