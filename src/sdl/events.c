#include "sdl/events.h"

#include <SDL.h>

static int push_quit(lua_State *L) {
  lua_pushliteral(L, "quit");
  return 1;
}

static int push_key(lua_State *L, const char *name, SDL_Keycode key) {
  char key_name[64];
  SDL_strlcpy(key_name, SDL_GetKeyName(key), sizeof key_name);
  lua_pushstring(L, name);
  lua_pushstring(L, SDL_strlwr(key_name));
  return 2;
}

static int push_pair(lua_State *L, const char *name, int first, int second) {
  lua_pushstring(L, name);
  lua_pushinteger(L, first);
  lua_pushinteger(L, second);
  return 3;
}

static int push_event(lua_State *L, const SDL_Event *event) {
  switch (event->type) {
  case SDL_QUIT:
    return push_quit(L);
  case SDL_KEYDOWN:
    return event->key.repeat ? 0 : push_key(L, "keydown", event->key.keysym.sym);
  case SDL_KEYUP:
    return push_key(L, "keyup", event->key.keysym.sym);
  case SDL_MOUSEMOTION:
    return push_pair(L, "mousemove", event->motion.x, event->motion.y);
  case SDL_MOUSEBUTTONDOWN:
  case SDL_MOUSEBUTTONUP:
    push_pair(L, event->type == SDL_MOUSEBUTTONUP ? "mouseup" : "mousedown", event->button.x, event->button.y);
    lua_pushinteger(L, event->button.button);
    return 4;
  case SDL_MOUSEWHEEL:
    return push_pair(L, "wheel", event->wheel.x, event->wheel.y);
  case SDL_WINDOWEVENT:
    // SDL follows this with a quit of its own, but only for its last window, and hidden ones count.
    if (event->window.event == SDL_WINDOWEVENT_CLOSE && !SDL_HasEvent(SDL_QUIT)) return push_quit(L);
    if (event->window.event != SDL_WINDOWEVENT_RESIZED) return 0;
    return push_pair(L, "resize", event->window.data1, event->window.data2);
  default:
    return 0;
  }
}

int push_next_event(lua_State *L) {
  for (SDL_Event event; SDL_PollEvent(&event);) {
    int values = push_event(L, &event);
    if (values) return values;
  }
  lua_pushnil(L);
  return 1;
}
