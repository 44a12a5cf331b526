#include "core/draw/quads.h"

#include <float.h>

const char *const BLEND_NAMES[] = {"alpha", "add", NULL};

typedef struct View {
  float x, y, zoom;
  float left, top, right, bottom;
} View;

// One block on its way through the builder.
typedef struct Stage {
  Poses poses;
  Cues cues;
  _Alignas(64) float centre_x[LANES];
  float centre_y[LANES], half_w[LANES], half_h[LANES];
} Stage;

void quads_carve(Quads *quads, Carver *carver, uint32_t capacity) {
  quads->items = carve(carver, capacity, sizeof(Quad));
  quads->pages = carve(carver, capacity, sizeof(uint32_t));
  quads->runs = carve(carver, capacity, sizeof(Run));
}

// Transposes the first four floats of each frame into parallel arrays.
ALWAYS_INLINE void gather_boxes(Stage *stage) {
  for (int i = 0; i < LANES; i += 4) {
    const Frame *const *frames = stage->cues.frames + i;
    Float4 a = load4(frames[0]), b = load4(frames[1]), c = load4(frames[2]), d = load4(frames[3]);
    Float4 centres_ab = SHUFFLE4(a, b, 0, 4, 1, 5), halves_ab = SHUFFLE4(a, b, 2, 6, 3, 7);
    Float4 centres_cd = SHUFFLE4(c, d, 0, 4, 1, 5), halves_cd = SHUFFLE4(c, d, 2, 6, 3, 7);
    store4(stage->centre_x + i, SHUFFLE4(centres_ab, centres_cd, 0, 1, 4, 5));
    store4(stage->centre_y + i, SHUFFLE4(centres_ab, centres_cd, 2, 3, 6, 7));
    store4(stage->half_w + i, SHUFFLE4(halves_ab, halves_cd, 0, 1, 4, 5));
    store4(stage->half_h + i, SHUFFLE4(halves_ab, halves_cd, 2, 3, 6, 7));
  }
}

// Turns each pose into the centre and the half axes of its frame's box on screen. Returns those that can be seen;
// the comparisons fail for NaN and infinity too.
ALWAYS_INLINE Mask place(Stage *stage, View view) {
  Poses *poses = &stage->poses;
  uint8_t seen[LANES];
  for (int i = 0; i < LANES; i++) {
    float xx = poses->xx[i], xy = poses->xy[i], yx = poses->yx[i], yy = poses->yy[i];
    float x = poses->x[i] = (poses->x[i] - view.x + xx * stage->centre_x[i] + yx * stage->centre_y[i]) * view.zoom;
    float y = poses->y[i] = (poses->y[i] - view.y + xy * stage->centre_x[i] + yy * stage->centre_y[i]) * view.zoom;
    float half_w = stage->half_w[i] * view.zoom, half_h = stage->half_h[i] * view.zoom;
    float reach_x = fabsf(poses->xx[i] = xx * half_w) + fabsf(poses->yx[i] = yx * half_h);
    float reach_y = fabsf(poses->xy[i] = xy * half_w) + fabsf(poses->yy[i] = yy * half_h);
    float left = x - reach_x, right = x + reach_x, top = y - reach_y, bottom = y + reach_y;
    seen[i] = (right > view.left) & (left < view.right) & (bottom > view.top) & (top < view.bottom) &
              ((right - left) + (bottom - top) < FLT_MAX / 2);
  }
  return mask_of(seen);
}

ALWAYS_INLINE void write_vertex(Vertex *vertex, Float4 position_and_uv, Rgba color) {
  store4(vertex, position_and_uv);
  vertex->color = color;
}

ALWAYS_INLINE void write_quad(Quad *quad, const Stage *stage, Mask lane, ptrdiff_t fetch_ahead) {
  const Float4 ACROSS = {-1, 1, 1, -1}, DOWN = {-1, -1, 1, 1};
  if (fetch_ahead) prefetch(quad, fetch_ahead, sizeof *quad);
  const Poses *poses = &stage->poses;
  Float4 x = poses->x[lane] + ACROSS * poses->xx[lane] + DOWN * poses->yx[lane];
  Float4 y = poses->y[lane] + ACROSS * poses->xy[lane] + DOWN * poses->yy[lane];
  Float4 top = SHUFFLE4(x, y, 0, 4, 1, 5), bottom = SHUFFLE4(x, y, 2, 6, 3, 7);
  Float4 uv = load4(stage->cues.frames[lane]->uv);
  Rgba color = poses->color[lane];
  write_vertex(&quad->corners[0], SHUFFLE4(top, uv, 0, 1, 4, 5), color);
  write_vertex(&quad->corners[1], SHUFFLE4(top, uv, 2, 3, 6, 5), color);
  write_vertex(&quad->corners[2], SHUFFLE4(bottom, uv, 0, 1, 6, 7), color);
  write_vertex(&quad->corners[3], SHUFFLE4(bottom, uv, 2, 3, 4, 7), color);
}

KERNEL(write_blocks, (Quads * quads, const Atlas *atlas, const Sprites *sprites, const View *view),
       (quads, atlas, sprites, view)) {
  Quad *items = quads->items;
  uint32_t *ordered_pages = quads->pages, ordered = 0;
  Page *pages = atlas->pages.items;
  Stage stage;
  const Cues *cues = &stage.cues;
  ptrdiff_t fetch_ahead = outgrows_cache(sprites->block_count) ? LANES / 2 * sizeof(Quad) : 0;
  for (uint32_t block = 0; block < sprites->block_count; block++) {
    sprites->cue(sprites->owner, block, &stage.cues);
    sprites->pose(sprites->owner, block, &stage.poses);
    gather_boxes(&stage);
    Mask seen = place(&stage, *view);
    FOR_EACH_LANE (lane, seen & cues->ordered) {
      ordered_pages[ordered] = cues->frames[lane]->page;
      write_quad(&items[ordered++], &stage, lane, fetch_ahead);
    }
    FOR_EACH_LANE (lane, seen & cues->loose) {
      Page *page = &pages[cues->frames[lane]->page];
      int32_t at = page->next_quad, step = page->quad_step;
      page->next_quad = at + step;
      write_quad(&items[at], &stage, lane, fetch_ahead * step);
    }
  }
  quads->count = ordered;
}

// Gives each page room for its loose sprites, after the ordered ones. The last two pages fill their joint room from
// opposite ends, so only an atlas of three or more needs its sprites counted first.
static void share_out_room(Atlas *atlas, const Sprites *sprites) {
  Page *pages = atlas->pages.items;
  uint32_t page_count = atlas->pages.count;
  for (uint32_t page = 0; page < page_count; page++) pages[page].next_quad = 0;
  for (uint32_t block = 0; page_count > 2 && sprites->loose_count && block < sprites->block_count; block++) {
    Cues cues;
    sprites->cue(sprites->owner, block, &cues);
    FOR_EACH_LANE (lane, cues.loose) pages[cues.frames[lane]->page].next_quad++;
  }
  int32_t next = (int32_t)sprites->ordered_count, last = next + (int32_t)sprites->loose_count - 1;
  for (uint32_t page = 0; page < page_count; page++) {
    bool backwards = page > 0 && page == page_count - 1;
    int32_t room = pages[page].next_quad;
    pages[page].first_quad = pages[page].next_quad = backwards ? last : next;
    pages[page].quad_step = backwards ? -1 : 1;
    next += room;
  }
}

static void add_ordered_runs(Quads *quads, Blend blend, bool one_page) {
  if (quads->count == 0) return;
  const uint32_t *pages = quads->pages;
  Run *runs = quads->runs;
  uint32_t count = 1, end = quads->count;
  runs[0].first = 0;
  // Where pages alternate a branch would guess wrong, so each start is written and only the real ones are kept.
  for (uint32_t quad = 1; !one_page && quad < end; quad++) {
    runs[count].first = quad;
    count += pages[quad] != pages[quad - 1];
  }
  quads->run_count = count;
  while (count-- > 0) {
    uint32_t first = runs[count].first;
    runs[count] = (Run){pages[first] + 1, first, end - first, blend};
    end = first;
  }
}

// Also closes the gaps that culled sprites left.
static void add_loose_runs(Quads *quads, const Atlas *atlas) {
  for (uint32_t page = 0; page < atlas->pages.count; page++) {
    const Page *room = &atlas->pages.items[page];
    uint32_t first = (uint32_t)MIN(room->first_quad, room->next_quad + 1);
    uint32_t count = (uint32_t)((room->next_quad - room->first_quad) * room->quad_step);
    if (count == 0) continue;
    // Their order is free, so a small gap is filled from the far end instead of moving them all.
    uint32_t moved = MIN(count, first - quads->count);
    memcpy(quads->items + quads->count, quads->items + first + count - moved, moved * sizeof(Quad));
    quads->runs[quads->run_count++] = (Run){page + 1, quads->count, count, BLEND_ADD};
    quads->count += count;
  }
}

void quads_build(Quads *quads, Atlas *atlas, const Sprites *sprites, const Camera *camera) {
  quads->count = quads->run_count = 0;
  if (atlas->pages.count == 0) return;
  View view = camera ? (View){camera->x, camera->y, camera->zoom, 0, 0, camera->w, camera->h}
                     : (View){0, 0, 1, -INFINITY, -INFINITY, INFINITY, INFINITY};
  share_out_room(atlas, sprites);
  write_blocks(quads, atlas, sprites, &view);
  add_ordered_runs(quads, sprites->ordered_blend, atlas->pages.count == 1);
  add_loose_runs(quads, atlas);
}
