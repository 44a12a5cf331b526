// A host's own SDL renderer, and the events that Linux never sends.
#include <SDL.h>

#include "probe.h"

static SDL_Window *window;

// openRenderer(driver) -> a renderer that targets a blue 64x64 texture, with the viewport 8, 16, 32 x 24
static int open_renderer(lua_State *L) {
  SDL_SetHint(SDL_HINT_RENDER_DRIVER, luaL_checkstring(L, 1));
#ifndef _WIN32
  SDL_SetHint("SDL_VIDEODRIVER", "offscreen");
#endif
  SDL_InitSubSystem(SDL_INIT_VIDEO);
  window = SDL_CreateWindow("host", 0, 0, 64, 64, SDL_WINDOW_HIDDEN);
  SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, 0);
  SDL_SetHint(SDL_HINT_RENDER_DRIVER, NULL);
  SDL_SetHint("SDL_VIDEODRIVER", NULL);
  if (!renderer) return luaL_error(L, "%s", SDL_GetError());
  SDL_SetRenderTarget(renderer,
                      SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET, 64, 64));
  SDL_SetRenderDrawColor(renderer, 0, 0, 255, 255);
  SDL_RenderClear(renderer);
  SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_MOD);
  SDL_RenderSetViewport(renderer, &(SDL_Rect){8, 16, 32, 24});
  lua_pushlightuserdata(L, renderer);
  return 1;
}

// scaleRenderer(renderer, sx, sy), which also clips it to 1, 2, 9 x 7
static int scale_renderer(lua_State *L) {
  SDL_Renderer *renderer = lua_touserdata(L, 1);
  SDL_RenderSetScale(renderer, (float)luaL_checknumber(L, 2), (float)luaL_checknumber(L, 3));
  SDL_RenderSetClipRect(renderer, &(SDL_Rect){1, 2, 9, 7});
  return 0;
}

// letterboxRenderer(renderer, w, h): it draws on its blue 64x64 window, with this logical size
static int letterbox_renderer(lua_State *L) {
  SDL_Renderer *renderer = lua_touserdata(L, 1);
  SDL_DestroyTexture(SDL_GetRenderTarget(renderer));
  SDL_RenderClear(renderer);
  SDL_RenderSetLogicalSize(renderer, (int)luaL_checkinteger(L, 2), (int)luaL_checkinteger(L, 3));
  return 0;
}

// drawAsHost(renderer): a yellow point at 2, 3 and a yellow square at 4, 3
static int draw_as_host(lua_State *L) {
  SDL_Renderer *renderer = lua_touserdata(L, 1);
  SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_NONE);
  SDL_SetRenderDrawColor(renderer, 255, 255, 0, 255);
  SDL_RenderDrawPoint(renderer, 2, 3);
  SDL_RenderFillRect(renderer, &(SDL_Rect){4, 3, 2, 2});
  return 0;
}

static int renderer_state(lua_State *L) {
  SDL_Renderer *renderer = lua_touserdata(L, 1);
  SDL_Color color;
  SDL_BlendMode blend;
  SDL_Rect view;
  SDL_GetRenderDrawColor(renderer, &color.r, &color.g, &color.b, &color.a);
  SDL_GetRenderDrawBlendMode(renderer, &blend);
  SDL_RenderGetViewport(renderer, &view);
  lua_pushfstring(L, "%d %d %d %d, %d, %d %d %d %d, %p", color.r, color.g, color.b, color.a, (int)blend, view.x, view.y,
                  view.w, view.h, (void *)SDL_GetRenderTarget(renderer));
  return 1;
}

// closeRenderer(renderer) -> the pixels of its whole target
static int close_renderer(lua_State *L) {
  SDL_Renderer *renderer = lua_touserdata(L, 1);
  char pixels[64 * 64 * 4];
  SDL_RenderSetLogicalSize(renderer, 0, 0);
  SDL_RenderSetScale(renderer, 1, 1);
  SDL_RenderSetViewport(renderer, NULL);
  SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGBA32, pixels, 64 * 4);
  SDL_DestroyTexture(SDL_GetRenderTarget(renderer));
  SDL_DestroyRenderer(renderer);
  SDL_DestroyWindow(window);
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
  lua_pushlstring(L, pixels, sizeof pixels);
  return 1;
}

static int push_device_reset(lua_State *L) {
  lua_pushboolean(L, SDL_PushEvent(&(SDL_Event){.type = SDL_RENDER_DEVICE_RESET}) == 1);
  return 1;
}

// pushWindowClose(isLast): what SDL sends for a close button
static int push_window_close(lua_State *L) {
  SDL_PushEvent(&(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_CLOSE}});
  if (lua_toboolean(L, 1)) SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
  return 0;
}

const luaL_Reg PROBE_SDL[] = {
    {"openRenderer", open_renderer},
    {"scaleRenderer", scale_renderer},
    {"letterboxRenderer", letterbox_renderer},
    {"drawAsHost", draw_as_host},
    {"pushWindowClose", push_window_close},
    {"rendererState", renderer_state},
    {"closeRenderer", close_renderer},
    {"pushDeviceReset", push_device_reset},
    {NULL, NULL},
};
