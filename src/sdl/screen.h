// A place to draw: a window, a headless target, or a host's renderer.
// Functions that return false leave the reason in SDL_GetError().
#ifndef SSFX_SCREEN_H
#define SSFX_SCREEN_H

#include "sdl/painter.h"

typedef struct ScreenOptions {
  int width, height;
  const char *title, *driver; // `driver` may be NULL
  bool vsync, headless;
} ScreenOptions;

typedef struct Screen {
  Painter painter;
  bool open, attached, holds_video;
  SDL_Window *window;
  SDL_Surface *surface;    // in place of a window, where SDL cannot make even a hidden one
  SDL_Texture *target;     // of a headless screen, since a hidden window's pixels are undefined
  SDL_Point headless_size; // 0 for other screens
  int resets_seen;
  ssfx_Camera camera;
} Screen;

// The screen starts zeroed, apart from its painter's api, art and filter. Close it even if these fail.
bool screen_open(Screen *screen, const ScreenOptions *options);
bool screen_attach(Screen *screen, SDL_Renderer *renderer);
// Safe to call twice. Without `renderer_lives`, an attached screen leaves its textures to the renderer.
void screen_close(Screen *screen, bool renderer_lives);

// Makes again what a device reset has lost. Call it before drawing.
bool screen_recover(Screen *screen);
SDL_Point screen_size(const Screen *screen);
// It differs from screen_size on a HiDPI display, or if a host has scaled its renderer.
SDL_Point screen_pixel_size(const Screen *screen);
// The script's camera, in the renderer's units.
ssfx_Camera screen_camera(const Screen *screen);
void screen_clear(Screen *screen, ssfx_Color color);
bool screen_read(Screen *screen, SDL_Point size, void *pixels);

#endif
