#include "sdl/painter.h"

#include <stdlib.h>

#include "sdl/software.h"

// Fewer than this cost less in SDL's queue than the flush that drawing them directly needs.
enum { FEWEST_DIRECT_QUADS = 64 };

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

bool painter_start(Painter *painter, SDL_Renderer *renderer) {
  painter->renderer = renderer;
  SDL_RendererInfo info;
  if (SDL_GetRendererInfo(renderer, &info)) return false;
  painter->largest_texture = (SDL_Point){info.max_texture_width, info.max_texture_height};
  if (SDL_strcmp(info.name, "software") == 0) painter->route = ROUTE_SOFTWARE;
  if (SDL_strcmp(info.name, "opengl") == 0) painter->route = ROUTE_OPENGL_UNTRIED;
  return true;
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

static bool make_texture(Painter *painter, PageTexture *held, int w, int h) {
  destroy_page(held);
  SDL_Point largest = painter->largest_texture;
  if (largest.x && (w > largest.x || h > largest.y)) {
    return SDL_SetError(
               "an atlas page is %dx%d, but this renderer's textures go up to %dx%d: give ssfx.init a pageSize "
               "within that, and keep each frame and region within it too",
               w, h, largest.x, largest.y) == 0;
  }
  SDL_Texture *texture = SDL_CreateTexture(painter->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, w, h);
  if (!texture) return false;
  SDL_SetTextureScaleMode(texture, painter->linear ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
  *held = (PageTexture){texture, w, h, 0};
  return true;
}

static bool upload_page(Painter *painter, uint32_t number) {
  PageTexture *held = &painter->pages[number - 1];
  ssfx_Page page;
  if (!painter->api->page(painter->art, number, &page) || page.revision == held->revision) return true;
  bool fits = held->w == page.width && held->h == page.height;
  if (!fits && !make_texture(painter, held, page.width, page.height)) return false;
  ssfx_Rect part;
  for (uint32_t cursor = 0; painter->api->next_page_change(painter->art, number, held->revision, &cursor, &part);) {
    SDL_Rect box = {part.x, part.y, part.w, part.h};
    if (SDL_UpdateTexture(held->texture, &box, page.pixels + (ptrdiff_t)box.y * page.width + box.x, page.width * 4))
      return false;
  }
  held->revision = page.revision;
  painter->uploads++;
  return true;
}

bool painter_upload(Painter *painter) {
  if (!resize_page_list(painter, painter->api->page_count(painter->art))) return false;
  for (uint32_t number = 1; number <= painter->page_count; number++) {
    if (painter->api->page_holds_sprites(painter->art, number) && !upload_page(painter, number)) return false;
  }
  return true;
}

// SDL scans every vertex that it is given, so it gets only those being drawn.
static bool queue_quads(SDL_Renderer *renderer, SDL_Texture *texture, const ssfx_Vertex *first, int count) {
  int stride = sizeof *first;
  return SDL_RenderGeometryRaw(renderer, texture, &first->x, stride, (const SDL_Color *)&first->color, stride,
                               &first->u, stride, count * 4, quad_indices(), count * 6, sizeof(Uint16)) == 0;
}

// SDL draws one quad, and so sets its context, target, viewport, clip, shader, blend and texture.
static bool prime(SDL_Renderer *renderer, SDL_Texture *texture) {
  static const ssfx_Vertex NO_AREA[4];
  return queue_quads(renderer, texture, NO_AREA, 1) && SDL_RenderFlush(renderer) == 0;
}

// With `is_kept`, the vertices lie where OpenGL can read them.
static bool draw_geometry(Painter *painter, SDL_Texture *texture, const ssfx_Vertex *vertices, uint32_t quads,
                          bool is_kept) {
  bool is_direct = is_kept && quads >= FEWEST_DIRECT_QUADS && prime(painter->renderer, texture);
  for (uint32_t done = 0; done < quads; done += CHUNK_QUADS) {
    const ssfx_Vertex *first = vertices + (size_t)done * 4;
    int count = (int)SDL_min(quads - done, CHUNK_QUADS);
    if (is_direct) {
      opengl_draw(&painter->gl, painter->renderer, first, count);
    } else if (!queue_quads(painter->renderer, texture, first, count)) {
      return false;
    }
  }
  return true;
}

static bool draw_run(Painter *painter, const ssfx_Vertex *vertices, ssfx_Run run, SDL_Point view_size, bool is_kept) {
  if (!upload_page(painter, run.page)) return false;
  SDL_Texture *texture = painter->pages[run.page - 1].texture;
  SDL_BlendMode blend = run.blend == SSFX_BLEND_ADD ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND;
  SDL_SetTextureBlendMode(texture, blend);
  if (painter->route != ROUTE_SOFTWARE) return draw_geometry(painter, texture, vertices, run.quad_count, is_kept);
  SoftwareBrush brush = {painter->renderer, texture, &painter->software_tile, {0}, blend, painter->linear, view_size};
  painter->api->page(painter->art, run.page, &brush.page);
  for (size_t quad = 0; quad < run.quad_count; quad++) {
    if (!software_draw_quad(&brush, vertices + quad * 4)) return false;
  }
  return true;
}

ssfx_Vertex *painter_room(Painter *painter, uint32_t *quads) {
  return painter->route == ROUTE_OPENGL ? opengl_room(&painter->gl, quads) : NULL;
}

// Returns where OpenGL can read them, or NULL if they go through SDL's queue.
static const ssfx_Vertex *keep_for_opengl(Painter *painter, const ssfx_Quads *quads) {
  if (quads->quad_count < FEWEST_DIRECT_QUADS) return NULL;
  if (painter->route == ROUTE_OPENGL_UNTRIED && upload_page(painter, quads->runs->page)) {
    SDL_Texture *texture = painter->pages[quads->runs->page - 1].texture;
    bool is_usable = prime(painter->renderer, texture) && opengl_start(&painter->gl, texture, quad_indices());
    painter->route = is_usable ? ROUTE_OPENGL : ROUTE_QUEUE;
  }
  return painter->route == ROUTE_OPENGL ? opengl_keep(&painter->gl, quads->vertices, quads->quad_count) : NULL;
}

bool painter_draw(Painter *painter, const ssfx_Quads *quads, SDL_Point view_size) {
  if (!resize_page_list(painter, painter->api->page_count(painter->art))) return false;
  const ssfx_Vertex *kept = keep_for_opengl(painter, quads), *vertices = kept ? kept : quads->vertices;
  for (const ssfx_Run *run = quads->runs; run < quads->runs + quads->run_count; run++) {
    if (!draw_run(painter, vertices + (size_t)run->first_quad * 4, *run, view_size, kept)) return false;
    painter->draw_calls++;
    painter->sprites += run->quad_count;
  }
  return true;
}

void painter_destroy_textures(Painter *painter) {
  resize_page_list(painter, 0);
  if (painter->software_tile) SDL_DestroyTexture(painter->software_tile);
  painter->software_tile = NULL;
  if (painter->route != ROUTE_OPENGL) return;
  opengl_stop(&painter->gl);
  painter->route = ROUTE_OPENGL_UNTRIED;
}

void painter_free(Painter *painter) {
  free(painter->pages);
  painter->pages = NULL;
  painter->page_count = 0;
}
