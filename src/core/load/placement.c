#include "core/load/placement.h"

#include <stdlib.h>

#include "core/load/paging.h"

static int by_checksum(const void *first, const void *second) {
  const PlannedCell *a = *(PlannedCell *const *)first, *b = *(PlannedCell *const *)second;
  if (a->checksum != b->checksum) return a->checksum < b->checksum ? -1 : 1;
  return (a > b) - (a < b);
}

static bool store_the_same(const Plan *plan, const Cut *a, const Cut *b) {
  Box stored_a = stored_part(plan, a), stored_b = stored_part(plan, b);
  Box visible_a = box_moved(a->visible, -stored_a.x, -stored_a.y);
  Box visible_b = box_moved(b->visible, -stored_b.x, -stored_b.y);
  return stored_a.w == stored_b.w && stored_a.h == stored_b.h && memcmp(&visible_a, &visible_b, sizeof(Box)) == 0 &&
         memcmp(a->image.pixels, b->image.pixels, cut_bytes(a)) == 0;
}

// Sorting by checksum brings identical cells together.
static void find_twins(Plan *plan, PlannedCell **cells, uint32_t count) {
  qsort(cells, count, sizeof(PlannedCell *), by_checksum);
  for (uint32_t i = 1; i < count; i++) {
    uint32_t earlier = cells[i - 1]->twin;
    if (cells[i]->checksum == cells[i - 1]->checksum &&
        store_the_same(plan, &plan->cuts.items[earlier], &plan->cuts.items[cells[i]->twin])) {
      cells[i]->twin = earlier;
    }
  }
}

// Lists the cells that are stored by themselves, each as its own twin for now.
static uint32_t list_single_cells(Plan *plan, PlannedCell **cells) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < plan->descriptions.count; i++) {
    const Description *description = &plan->descriptions.items[i];
    if (description->failed || description->whole) continue;
    CellRange range = plan_cells_of(plan, description);
    for (uint32_t step = 0; step < range.count; step++) {
      PlannedCell *cell = &plan->cells.items[cell_range_at(range, step)];
      if (cell->twin == NONE) cells[count++] = cell;
      cell->twin = cell_range_at(range, step);
    }
  }
  return count;
}

static uint32_t list_spots(Plan *plan, Spot **spots) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < plan->descriptions.count; i++) {
    Description *description = &plan->descriptions.items[i];
    if (!description->failed && description->whole && description->spot.page == NO_PAGE) {
      spots[count++] = &description->spot;
    }
  }
  for (uint32_t i = 0; i < plan->cells.count; i++) {
    if (plan->cells.items[i].twin != i) continue;
    plan->cells.items[i].spot.box = stored_part(plan, &plan->cuts.items[i]);
    spots[count++] = &plan->cells.items[i].spot;
  }
  return count;
}

LayoutResult layout_plan(Plan *plan, Atlas *atlas, Error *error) {
  PlannedCell **cells = calloc(plan->cells.count, sizeof(PlannedCell *));
  Spot **spots = calloc(plan->cells.count, sizeof(Spot *));
  LayoutResult result = LAYOUT_FAILED;
  if (cells && spots) {
    find_twins(plan, cells, list_single_cells(plan, cells));
    result = pack_pages(atlas, spots, list_spots(plan, spots), plan->page_side, error) ? LAYOUT_WHOLE : LAYOUT_PARTIAL;
  } else {
    (void)FAIL_MEMORY(error);
  }
  free(cells);
  free(spots);
  return result;
}
