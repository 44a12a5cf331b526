#include "sdl/painter.h"

#include <stdlib.h>

#include "sdl/software.h"

// SDL wants indices for each call, so quads go in chunks that one table of 16-bit indices can serve.
enum { CHUNK_QUADS = 16384 };

static const Uint16 *quad_indices(void) {
  static Uint16 indices[CHUNK_QUADS * 6];
  static SDL_SpinLock lock;
  static const int CORNERS[6] = {0, 1, 2, 0, 2, 3};
  SDL_AtomicLock(&lock);
  if (indices[1] == 0) {
    for (int i = 0; i < CHUNK_QUADS * 6; i++) indices[i] = (Uint16)(i / 6 * 4 + CORNERS[i % 6]);
  }
  SDL_AtomicUnlock(&lock);
  return indices;
}

static void destroy_page(PageTexture *page) {
  if (page->texture) SDL_DestroyTexture(page->texture);
  *page = (PageTexture){0};
}

static bool resize_page_list(Painter *painter, uint32_t count) {
  while (painter->page_count > count) destroy_page(&painter->pages[--painter->page_count]);
  if (painter->page_count == count) return true;
  PageTexture *pages = realloc(painter->pages, count * sizeof *pages);
  if (!pages) return SDL_SetError("out of memory") == 0;
  painter->pages = pages;
  while (painter->page_count < count) pages[painter->page_count++] = (PageTexture){0};
  return true;
}

static bool upload_page(Painter *painter, uint32_t number) {
  PageTexture *held = &painter->pages[number - 1];
  ssfx_Page page;
  if (!painter->api->page(painter->art, number, &page) || page.revision == held->revision) return true;
  if (held->w != page.width || held->h != page.height) {
    destroy_page(held);
    SDL_Texture *texture =
        SDL_CreateTexture(painter->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, page.width, page.height);
    if (!texture) return false;
    SDL_SetTextureScaleMode(texture, painter->linear ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    *held = (PageTexture){texture, page.width, page.height, 0};
  }
  ssfx_Rect part = painter->api->page_changes(painter->art, number, held->revision);
  const ssfx_Color *pixels = page.pixels + (ptrdiff_t)part.y * page.width + part.x;
  if (SDL_UpdateTexture(held->texture, &(SDL_Rect){part.x, part.y, part.w, part.h}, pixels, page.width * 4))
    return false;
  held->revision = page.revision;
  painter->uploads++;
  return true;
}

bool painter_upload(Painter *painter) {
  if (!resize_page_list(painter, painter->api->page_count(painter->art))) return false;
  for (uint32_t number = 1; number <= painter->page_count; number++) {
    if (!upload_page(painter, number)) return false;
  }
  return true;
}

// SDL scans every vertex that it is given, so it gets only those being drawn.
static bool draw_geometry(SDL_Renderer *renderer, SDL_Texture *texture, const ssfx_Vertex *vertices, uint32_t quads) {
  for (uint32_t done = 0; done < quads; done += CHUNK_QUADS) {
    const ssfx_Vertex *first = vertices + (size_t)done * 4;
    int count = (int)SDL_min(quads - done, CHUNK_QUADS), stride = sizeof *first;
    if (SDL_RenderGeometryRaw(renderer, texture, &first->x, stride, (const SDL_Color *)&first->color, stride, &first->u,
                              stride, count * 4, quad_indices(), count * 6, sizeof(Uint16))) {
      return false;
    }
  }
  return true;
}

static bool draw_run(Painter *painter, const ssfx_Vertex *vertices, ssfx_Run run, SDL_Point view_size) {
  SDL_Texture *texture = painter->pages[run.page - 1].texture;
  SDL_BlendMode blend = run.blend == SSFX_BLEND_ADD ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND;
  SDL_SetTextureBlendMode(texture, blend);
  if (!painter->software) return draw_geometry(painter->renderer, texture, vertices, run.quad_count);
  SoftwareBrush brush = {painter->renderer, texture, &painter->software_tile, {0}, blend, painter->linear, view_size};
  painter->api->page(painter->art, run.page, &brush.page);
  for (size_t quad = 0; quad < run.quad_count; quad++) {
    if (!software_draw_quad(&brush, vertices + quad * 4)) return false;
  }
  return true;
}

bool painter_draw(Painter *painter, const ssfx_Quads *quads, SDL_Point view_size) {
  for (const ssfx_Run *run = quads->runs; run < quads->runs + quads->run_count; run++) {
    if (!draw_run(painter, quads->vertices + (size_t)run->first_quad * 4, *run, view_size)) return false;
    painter->draw_calls++;
    painter->sprites += run->quad_count;
  }
  return true;
}

void painter_destroy_textures(Painter *painter) {
  resize_page_list(painter, 0);
  if (painter->software_tile) SDL_DestroyTexture(painter->software_tile);
  painter->software_tile = NULL;
}

void painter_free(Painter *painter) {
  free(painter->pages);
  painter->pages = NULL;
  painter->page_count = 0;
}
