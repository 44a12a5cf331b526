// Preloaded, it makes SDL report two pixels a point, as on a HiDPI display, and textures of at most 1024x1024.
// Its queue takes at most 100 quads at a time.
#include <SDL.h>
#include <dlfcn.h>

static void *real(const char *name) {
  return dlsym(dlopen("libSDL2-2.0.so.0", RTLD_NOW), name);
}

#define REAL(function) ((__typeof__(&(function)))real(#function))

static int density = 1;

SDL_Window *SDL_CreateWindow(const char *title, int x, int y, int w, int h, Uint32 flags) {
  density = flags & SDL_WINDOW_ALLOW_HIGHDPI ? 2 : 1;
  return REAL(SDL_CreateWindow)(title, x, y, w * density, h * density, flags);
}

void SDL_GetWindowSize(SDL_Window *window, int *w, int *h) {
  REAL(SDL_GetWindowSize)(window, w, h);
  *w /= density;
  *h /= density;
}

int SDL_GetRendererInfo(SDL_Renderer *renderer, SDL_RendererInfo *info) {
  int failure = REAL(SDL_GetRendererInfo)(renderer, info);
  info->max_texture_width = info->max_texture_height = 1024;
  return failure;
}

int SDL_RenderGeometryRaw(SDL_Renderer *renderer, SDL_Texture *texture, const float *xy, int xy_stride,
                          const SDL_Color *color, int color_stride, const float *uv, int uv_stride, int num_vertices,
                          const void *indices, int num_indices, int size_indices) {
  if (num_vertices > 400) return SDL_SetError("the queue is full");
  return REAL(SDL_RenderGeometryRaw)(renderer, texture, xy, xy_stride, color, color_stride, uv, uv_stride, num_vertices,
                                     indices, num_indices, size_indices);
}
