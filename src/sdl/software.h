// Quads on SDL's software renderer. Its own geometry snaps corners to pixels, drops a row and a column of texels,
// mirrors quarter turns and overflows on large triangles. So ssfx samples each quad itself, and SDL only blends.
#ifndef SSFX_SOFTWARE_H
#define SSFX_SOFTWARE_H

#include <SDL.h>

#include "ssfx.h"

typedef struct SoftwareBrush {
  SDL_Renderer *renderer;
  SDL_Texture *page_texture;
  SDL_Texture **tile; // scratch, made on first use
  ssfx_Page page;
  SDL_BlendMode blend;
  bool linear;
  SDL_Point view_size;
} SoftwareBrush;

// As the triangles 0 1 2 and 0 2 3.
bool software_draw_quad(const SoftwareBrush *brush, const ssfx_Vertex corners[4]);

#endif
