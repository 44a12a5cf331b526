// Draws built quads with one SDL renderer, and keeps its textures in step with the atlas.
// Functions that return false leave the reason in SDL_GetError().
#ifndef SSFX_PAINTER_H
#define SSFX_PAINTER_H

#include <SDL.h>

#include "sdl/opengl.h"
#include "ssfx.h"

typedef struct PageTexture {
  SDL_Texture *texture;
  int w, h;
  uint64_t revision;
} PageTexture;

typedef enum Route { ROUTE_QUEUE, ROUTE_SOFTWARE, ROUTE_OPENGL_UNTRIED, ROUTE_OPENGL } Route;

typedef struct Painter {
  const ssfx_Api *api;
  const ssfx_Art *art;
  SDL_Renderer *renderer;
  bool linear;
  Route route;
  OpenGl gl;
  SDL_Point largest_texture; // 0 for no limit
  PageTexture *pages;
  uint32_t page_count;
  SDL_Texture *software_tile;
  uint64_t draw_calls, sprites, uploads;
} Painter;

bool painter_start(Painter *painter, SDL_Renderer *renderer);
// Every page that sprites draw from.
bool painter_upload(Painter *painter);
// Where a build would need no copying, and the quads that fit there; or NULL.
ssfx_Vertex *painter_room(Painter *painter, uint32_t *quads);
// Uploads the pages that it needs.
bool painter_draw(Painter *painter, const ssfx_Quads *quads, SDL_Point view_size);
// And its OpenGL buffers. The next draw starts afresh.
void painter_destroy_textures(Painter *painter);
// Calls no SDL function.
void painter_free(Painter *painter);

#endif
