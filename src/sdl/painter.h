// Draws built quads with one SDL renderer, and keeps its textures in step with the atlas.
// Functions that return false leave the reason in SDL_GetError().
#ifndef SSFX_PAINTER_H
#define SSFX_PAINTER_H

#include <SDL.h>

#include "ssfx.h"

typedef struct PageTexture {
  SDL_Texture *texture;
  int w, h;
  uint64_t revision;
} PageTexture;

typedef struct Painter {
  const ssfx_Api *api;
  const ssfx_Art *art;
  SDL_Renderer *renderer;
  bool linear, software;
  PageTexture *pages;
  uint32_t page_count;
  SDL_Texture *software_tile;
  uint64_t draw_calls, sprites, uploads;
} Painter;

bool painter_upload(Painter *painter);
// The pages must be uploaded.
bool painter_draw(Painter *painter, const ssfx_Quads *quads, SDL_Point view_size);
// The next upload starts afresh.
void painter_destroy_textures(Painter *painter);
// Calls no SDL function.
void painter_free(Painter *painter);

#endif
