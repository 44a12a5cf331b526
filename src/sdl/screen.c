#include "sdl/screen.h"

#include <stdlib.h>

#define VIDEO_DRIVER_HINT "SDL_VIDEODRIVER"

// Counted by a watch, so that a screen hears of a reset whoever takes the event. The module is never unloaded.
static SDL_atomic_t device_resets;

static int count_device_resets(void *unused, SDL_Event *event) {
  (void)unused;
  if (event->type == SDL_RENDER_DEVICE_RESET) SDL_AtomicIncRef(&device_resets);
  return 0;
}

static bool use_renderer(Screen *screen, SDL_Renderer *renderer) {
  if (!renderer || !painter_start(&screen->painter, renderer)) return false;
  // SDL forgets its watches when its events stop.
  SDL_DelEventWatch(count_device_resets, NULL);
  SDL_AddEventWatch(count_device_resets, NULL);
  screen->resets_seen = SDL_AtomicGet(&device_resets);
  screen->camera.zoom = 1;
  screen->open = true;
  return true;
}

static bool start_video(bool headless) {
  // Ctrl-C stays the program's own business.
  SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_DEFAULT);
  // Windows then measures windows in points, as macOS and Wayland do, and does not stretch their pixels.
  SDL_SetHintWithPriority("SDL_WINDOWS_DPI_SCALING", "1", SDL_HINT_DEFAULT);
  const char *chosen = SDL_GetHint(VIDEO_DRIVER_HINT);
  bool is_chosen = chosen && *chosen;
  // Without this folder there is no Wayland, and asking it anyway prints an error.
  bool skips_wayland = !is_chosen && SDL_strcmp(SDL_GetPlatform(), "Linux") == 0 && !SDL_getenv("XDG_RUNTIME_DIR");
  if (skips_wayland) SDL_SetHint(VIDEO_DRIVER_HINT, "x11,kmsdrm,offscreen");
  bool started = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
  if (skips_wayland) SDL_SetHint(VIDEO_DRIVER_HINT, NULL);
  if (headless || is_chosen) return started;
  if (started) {
    // With no display SDL falls back to a driver that shows nothing, and a game would run unseen.
    const char *driver = SDL_GetCurrentVideoDriver();
    if (SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0) return true;
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
  }
  return SDL_SetError("there is no display for a window; headless = true needs none") == 0;
}

static bool find_driver(const char *name, int *index) {
  char names[256] = "";
  for (*index = 0; *index < SDL_GetNumRenderDrivers(); ++*index) {
    SDL_RendererInfo info;
    if (SDL_GetRenderDriverInfo(*index, &info)) return false;
    if (SDL_strcmp(info.name, name) == 0) return true;
    SDL_strlcat(names, *index ? ", " : "", sizeof names);
    SDL_strlcat(names, info.name, sizeof names);
  }
  return SDL_SetError("renderer: expected one of %s, got '%s'", names, name) == 0;
}

static bool make_target(Screen *screen) {
  SDL_Renderer *renderer = screen->painter.renderer;
  SDL_Point size = screen->headless_size;
  if (size.x == 0) return true;
  if (screen->target) SDL_DestroyTexture(screen->target);
  screen->target = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET, size.x, size.y);
  if (!screen->target || SDL_SetRenderTarget(renderer, screen->target)) return false;
  screen_clear(screen, (ssfx_Color){0, 0, 0, 255});
  return true;
}

static SDL_Renderer *open_window(Screen *screen, const ScreenOptions *options, int driver) {
  screen->holds_video = start_video(options->headless);
  if (!screen->holds_video) return NULL;
  screen->window = options->headless ? SDL_CreateWindow(options->title, 0, 0, 16, 16, SDL_WINDOW_HIDDEN)
                                     : SDL_CreateWindow(options->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                                        options->width, options->height,
                                                        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (!screen->window) return NULL;
  // Naming a driver would turn batching off.
  SDL_SetHintWithPriority(SDL_HINT_RENDER_BATCHING, "1", SDL_HINT_DEFAULT);
  Uint32 flags = options->vsync && !options->headless ? SDL_RENDERER_PRESENTVSYNC : 0;
  return SDL_CreateRenderer(screen->window, driver, flags);
}

// The software renderer needs no video driver, and some builds of SDL have none that works without a display.
static SDL_Renderer *open_surface(Screen *screen) {
  screen->surface = SDL_CreateRGBSurfaceWithFormat(0, 1, 1, 32, SDL_PIXELFORMAT_ARGB8888);
  return screen->surface ? SDL_CreateSoftwareRenderer(screen->surface) : NULL;
}

bool screen_open(Screen *screen, const ScreenOptions *options) {
  int driver = -1;
  if (options->driver && !find_driver(options->driver, &driver)) return false;
  if (options->headless) screen->headless_size = (SDL_Point){options->width, options->height};
  SDL_Renderer *renderer = open_window(screen, options, driver);
  bool allows_software = !options->driver || SDL_strcmp(options->driver, "software") == 0;
  if (!renderer && options->headless && allows_software) renderer = open_surface(screen);
  return use_renderer(screen, renderer) && make_target(screen);
}

bool screen_attach(Screen *screen, SDL_Renderer *renderer) {
  screen->attached = true;
  return use_renderer(screen, renderer);
}

void screen_close(Screen *screen, bool renderer_lives) {
  // A host may have called SDL_Quit, which takes every window and renderer with it.
  bool owns_live_video = screen->holds_video && SDL_WasInit(SDL_INIT_VIDEO);
  if (screen->attached && screen->open && renderer_lives) painter_destroy_textures(&screen->painter);
  if (owns_live_video || screen->surface) {
    // SDL leaks two commands if a renderer goes while it has a target.
    if (screen->target) SDL_DestroyTexture(screen->target);
    if (screen->painter.renderer) SDL_DestroyRenderer(screen->painter.renderer);
    SDL_FreeSurface(screen->surface);
  }
  if (owns_live_video) {
    if (screen->window) SDL_DestroyWindow(screen->window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
  }
  painter_free(&screen->painter);
  *screen = (Screen){0};
}

bool screen_recover(Screen *screen) {
  int resets = SDL_AtomicGet(&device_resets);
  if (resets == screen->resets_seen) return true;
  painter_destroy_textures(&screen->painter);
  if (!make_target(screen)) return false;
  screen->resets_seen = resets;
  return true;
}

static bool is_window(const Screen *screen) {
  return !screen->attached && !screen->target;
}

// In the renderer's own units.
static SDL_Point viewport_size(SDL_Renderer *renderer) {
  SDL_Rect viewport;
  SDL_Point logical;
  float scale_x, scale_y;
  SDL_RenderGetViewport(renderer, &viewport);
  SDL_RenderGetLogicalSize(renderer, &logical.x, &logical.y);
  SDL_RenderGetScale(renderer, &scale_x, &scale_y);
  // A logical size is rounded on its way to pixels, and again on its way back.
  bool is_logical = scale_x != 1 && abs(viewport.w - logical.x) <= 1 && abs(viewport.h - logical.y) <= 1;
  return is_logical && logical.x ? logical : (SDL_Point){viewport.w, viewport.h};
}

SDL_Point screen_size(const Screen *screen) {
  if (!is_window(screen)) return viewport_size(screen->painter.renderer);
  SDL_Point points;
  SDL_GetWindowSize(screen->window, &points.x, &points.y);
  return points;
}

SDL_Point screen_pixel_size(const Screen *screen) {
  float scale_x, scale_y;
  SDL_RenderGetScale(screen->painter.renderer, &scale_x, &scale_y);
  SDL_Point size = viewport_size(screen->painter.renderer);
  return (SDL_Point){(int)((float)size.x * scale_x + 0.01F), (int)((float)size.y * scale_y + 0.01F)};
}

ssfx_Camera screen_camera(const Screen *screen) {
  SDL_Point view = viewport_size(screen->painter.renderer);
  // A HiDPI window has more pixels than points. Zooming by that, and not scaling the renderer, keeps software sharp.
  float density = is_window(screen) ? (float)view.x / (float)SDL_max(screen_size(screen).x, 1) : 1;
  return (ssfx_Camera){screen->camera.x, screen->camera.y, screen->camera.zoom * density, (float)view.x, (float)view.y};
}

void screen_clear(Screen *screen, ssfx_Color color) {
  SDL_Renderer *renderer = screen->painter.renderer;
  SDL_Color found;
  SDL_BlendMode found_blend;
  SDL_GetRenderDrawColor(renderer, &found.r, &found.g, &found.b, &found.a);
  SDL_GetRenderDrawBlendMode(renderer, &found_blend);
  SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
  SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_NONE);
  // SDL_RenderClear would ignore a host's viewport.
  if (screen->attached) {
    SDL_RenderFillRect(renderer, NULL);
  } else {
    SDL_RenderClear(renderer);
  }
  SDL_SetRenderDrawColor(renderer, found.r, found.g, found.b, found.a);
  SDL_SetRenderDrawBlendMode(renderer, found_blend);
}

bool screen_read(Screen *screen, SDL_Point size, void *pixels) {
  // Only the whole viewport reads alike on SDL 2 and sdl2-compat. Rounding can hide up to two units of its size.
  float scale_x, scale_y;
  SDL_RenderGetScale(screen->painter.renderer, &scale_x, &scale_y);
  int pitch = (size.x + (int)(2 * scale_x) + 2) * 4;
  void *viewport = calloc((size_t)size.y + (size_t)(2 * scale_y) + 2, (size_t)pitch);
  if (!viewport) return SDL_SetError("out of memory") == 0;
  bool is_read = SDL_RenderReadPixels(screen->painter.renderer, NULL, SDL_PIXELFORMAT_RGBA32, viewport, pitch) == 0 &&
                 SDL_ConvertPixels(size.x, size.y, SDL_PIXELFORMAT_RGBA32, viewport, pitch, SDL_PIXELFORMAT_RGBA32,
                                   pixels, size.x * 4) == 0;
  free(viewport);
  return is_read;
}
