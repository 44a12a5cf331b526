#include "core/quads.h"

#include <float.h>

#define FOUR_BITS(first) 1U << (first), 2U << (first), 4U << (first), 8U << (first)
const Mask LANE_BITS[LANES] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
                               FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28)};

const char *const BLEND_NAMES[] = {"alpha", "add", NULL};

typedef float Float4 __attribute__((vector_size(16)));
// Picks lanes from a (0 to 3) and b (4 to 7).
#ifdef __clang__
#define SHUFFLE4 __builtin_shufflevector
#else
typedef int Int4 __attribute__((vector_size(16)));
#define SHUFFLE4(a, b, ...) __builtin_shuffle(a, b, (Int4){__VA_ARGS__})
#endif

typedef struct View {
  float x, y, zoom;
  float left, top, right, bottom;
} View;

// One block on its way through the builder.
typedef struct Stage {
  Poses poses;
  const Frame *frames[LANES];
  float box[LANES][4]; // centre and half size
} Stage;

void quads_carve(Quads *quads, Carver *carver, uint32_t capacity) {
  quads->items = carve(carver, capacity, sizeof(Quad));
  quads->pages = carve(carver, capacity, sizeof(uint32_t));
  quads->runs = carve(carver, capacity, sizeof(Run));
}

// Turns each pose into the centre and the half axes of its frame's box on screen. Returns those that can be seen;
// the comparisons fail for NaN and infinity too.
ALWAYS_INLINE Mask place(Stage *restrict stage, View view) {
  Poses *poses = &stage->poses;
  Mask seen = 0;
  for (int i = 0; i < LANES; i++) {
    float xx = poses->xx[i] * view.zoom, xy = poses->xy[i] * view.zoom;
    float yx = poses->yx[i] * view.zoom, yy = poses->yy[i] * view.zoom;
    const float *box = stage->box[i];
    float x = poses->x[i] = (poses->x[i] - view.x) * view.zoom + xx * box[0] + yx * box[1];
    float y = poses->y[i] = (poses->y[i] - view.y) * view.zoom + xy * box[0] + yy * box[1];
    float reach_x = fabsf(poses->xx[i] = xx * box[2]) + fabsf(poses->yx[i] = yx * box[3]);
    float reach_y = fabsf(poses->xy[i] = xy * box[2]) + fabsf(poses->yy[i] = yy * box[3]);
    bool inside = (x + reach_x > view.left) & (x - reach_x < view.right) & (y + reach_y > view.top) &
                  (y - reach_y < view.bottom) & (fabsf(x) + fabsf(y) + reach_x + reach_y < FLT_MAX);
    seen |= LANE_BITS[i] & -(Mask)inside;
  }
  return seen;
}

ALWAYS_INLINE void write_vertex(Vertex *vertex, Float4 position_and_uv, Rgba color) {
  memcpy(vertex, &position_and_uv, sizeof position_and_uv);
  vertex->color = color;
}

ALWAYS_INLINE void write_quad(Quad *quad, const Stage *stage, Mask lane) {
  const Float4 ACROSS = {-1, 1, 1, -1}, DOWN = {-1, -1, 1, 1};
  const Poses *poses = &stage->poses;
  Float4 x = poses->x[lane] + ACROSS * poses->xx[lane] + DOWN * poses->yx[lane];
  Float4 y = poses->y[lane] + ACROSS * poses->xy[lane] + DOWN * poses->yy[lane];
  Float4 top = SHUFFLE4(x, y, 0, 4, 1, 5), bottom = SHUFFLE4(x, y, 2, 6, 3, 7), uv;
  memcpy(&uv, stage->frames[lane]->uv, sizeof uv);
  Rgba color = poses->color[lane];
  write_vertex(&quad->corners[0], SHUFFLE4(top, uv, 0, 1, 4, 5), color);
  write_vertex(&quad->corners[1], SHUFFLE4(top, uv, 2, 3, 6, 5), color);
  write_vertex(&quad->corners[2], SHUFFLE4(bottom, uv, 0, 1, 6, 7), color);
  write_vertex(&quad->corners[3], SHUFFLE4(bottom, uv, 2, 3, 4, 7), color);
}

KERNEL(write_blocks, (Quads * quads, const Library *library, const Sprites *sprites, const View *view),
       (quads, library, sprites, view)) {
  Quad *items = quads->items;
  uint32_t *ordered_pages = quads->pages, ordered = 0;
  const Entry *entries = library->entries.items;
  Page *pages = library->atlas.pages.items;
  Stage stage;
  memset(stage.box, 0, sizeof stage.box);
  for (uint32_t block = 0; block < sprites->block_count; block++) {
    Cues cues;
    sprites->cue(sprites->owner, block, &cues);
    if (!(cues.ordered | cues.loose)) continue;
    FOR_EACH_LANE (lane, cues.ordered | cues.loose) {
      const Frame *frame = stage.frames[lane] = flipbook_frame(&entries[cues.entry[lane]].book, cues.time[lane]);
      memcpy(stage.box[lane], frame, sizeof stage.box[lane]);
    }
    sprites->pose(sprites->owner, block, &stage.poses);
    Mask seen = place(&stage, *view);
    FOR_EACH_LANE (lane, seen & cues.ordered) {
      ordered_pages[ordered] = stage.frames[lane]->page;
      write_quad(&items[ordered++], &stage, lane);
    }
    FOR_EACH_LANE (lane, seen & cues.loose)
      write_quad(&items[pages[stage.frames[lane]->page].next_quad++], &stage, lane);
  }
  quads->count = ordered;
}

// Gives each page room for its loose sprites, after the ordered ones.
static void share_out_room(Library *library, const Sprites *sprites) {
  Page *pages = library->atlas.pages.items;
  uint32_t page_count = library->atlas.pages.count, next = sprites->ordered_count;
  for (uint32_t page = 0; page < page_count; page++) pages[page].next_quad = 0;
  for (uint32_t block = 0; page_count > 1 && sprites->loose_count && block < sprites->block_count; block++) {
    Cues cues;
    sprites->cue(sprites->owner, block, &cues);
    FOR_EACH_LANE (lane, cues.loose) pages[library_frame(library, cues.entry[lane], cues.time[lane])->page].next_quad++;
  }
  for (uint32_t page = 0; page < page_count; page++) {
    uint32_t room = pages[page].next_quad;
    pages[page].first_quad = pages[page].next_quad = next;
    next += room;
  }
}

static void add_ordered_runs(Quads *quads, Blend blend, bool one_page) {
  for (uint32_t first = 0, end; first < quads->count; first = end) {
    end = one_page ? quads->count : first + 1;
    while (end < quads->count && quads->pages[end] == quads->pages[first]) end++;
    quads->runs[quads->run_count++] = (Run){quads->pages[first] + 1, first, end - first, blend};
  }
}

// Also closes the gaps that culled sprites left.
static void add_loose_runs(Quads *quads, const Atlas *atlas) {
  for (uint32_t page = 0; page < atlas->pages.count; page++) {
    uint32_t first = atlas->pages.items[page].first_quad, count = atlas->pages.items[page].next_quad - first;
    if (count == 0) continue;
    // Their order is free, so a small gap is filled from the far end instead of moving them all.
    uint32_t moved = MIN(count, first - quads->count);
    memcpy(quads->items + quads->count, quads->items + first + count - moved, moved * sizeof(Quad));
    quads->runs[quads->run_count++] = (Run){page + 1, quads->count, count, BLEND_ADD};
    quads->count += count;
  }
}

void quads_build(Quads *quads, Library *library, const Sprites *sprites, const Camera *camera) {
  quads->count = quads->run_count = 0;
  if (library->atlas.pages.count == 0) return;
  View view = camera ? (View){camera->x, camera->y, camera->zoom, 0, 0, camera->w, camera->h}
                     : (View){0, 0, 1, -INFINITY, -INFINITY, INFINITY, INFINITY};
  share_out_room(library, sprites);
  write_blocks(quads, library, sprites, &view);
  add_ordered_runs(quads, sprites->ordered_blend, library->atlas.pages.count == 1);
  add_loose_runs(quads, &library->atlas);
}
