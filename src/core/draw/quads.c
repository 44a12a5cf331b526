#include "core/draw/quads.h"

const char *const BLEND_NAMES[] = {"alpha", "add", NULL};

void quads_carve(Quads *quads, Carver *carver, uint32_t room) {
  *quads = (Quads){.room = room};
  quads->items = carve(carver, room, sizeof(Quad));
  quads->runs = carve(carver, room, sizeof(Run));
}

Builder builder_start(Quads *quads, const Camera *camera, Quad *items, uint32_t room) {
  quads->count = quads->run_count = 0;
  View view = camera ? (View){camera->x, camera->y, camera->zoom, 0, 0, camera->w, camera->h}
                     : (View){0, 0, 1, -INFINITY, -INFINITY, INFINITY, INFINITY};
  return (Builder){.view = view, .quads = quads, .items = items, .room = MIN(room, quads->room)};
}

void builder_finish(Builder *builder) {
  Quads *quads = builder->quads;
  for (uint32_t run = quads->run_count, end = quads->count; run-- > 0; end = quads->runs[run].first) {
    quads->runs[run].count = end - quads->runs[run].first;
  }
}

// A radix sort in place, one bit of the page at a time. `pages` has a run for each quad.
static void sort_by_page(Quad *items, Run *pages, uint32_t first, uint32_t end) {
  uint32_t differing = 0;
  for (uint32_t quad = first; quad < end; quad++) differing |= pages[quad].page_number ^ pages[first].page_number;
  if (!differing) return;
  uint32_t bit = differing & -differing, low = first, high = end;
  for (;;) {
    while (low < high && pages[low].page_number & bit) low++;
    while (low < high && !(pages[high - 1].page_number & bit)) high--;
    if (low == high) break;
    SWAP(Quad, items[low], items[high - 1]);
    SWAP(uint32_t, pages[low].page_number, pages[high - 1].page_number);
  }
  if (differing == bit) return;
  sort_by_page(items, pages, first, low);
  sort_by_page(items, pages, low, end);
}

void builder_group_by_page(Builder *builder, uint32_t first) {
  Quads *quads = builder->quads;
  Run *runs = quads->runs;
  if (quads->run_count == 0 || runs[quads->run_count - 1].first <= first) return;
  // No run lies further along than its first quad, so they can be spread out, one to a quad, where they are.
  for (uint32_t quad = quads->count; quad > first;) {
    Run run = runs[quads->run_count - 1];
    quads->run_count -= run.first >= first;
    while (quad > MAX(run.first, first)) runs[--quad].page_number = run.page_number;
  }
  sort_by_page(builder->items, runs, first, quads->count);
  builder->page_number = 0;
  for (uint32_t quad = first; quad < quads->count; quad++) {
    builder_use(builder, quad, runs[quad].page_number - 1, BLEND_ADD);
  }
}
