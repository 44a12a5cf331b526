#include "core/load/placement.h"

#include <stdlib.h>

#include "core/load/paging.h"

// Without `trim`, the sprites' page keeps room for as much again, up to this, for silhouettes, recolours and patches.
// On another page, each of their sprites would cost two draw calls.
enum { MOST_SPARE_TEXELS = 2048 * 2048 };
// Tiles that would cover no more than a square of this side, or of a quarter of pageSize, are not worth a page.
enum { SMALL_TILES_SIDE = 256 };

const Entry *reserved_region(const Description *description, const Library *fresh) {
  RegionName name = region_name(description);
  EntryId id = library_find(fresh, KIND_REGION, name.text, strlen(name.text));
  return id ? &fresh->entries.items[id] : NULL;
}

// Sorting by this brings together the cells with the same visible pixels, and among those the same tiles.
typedef struct Likeness {
  uint32_t checksum;
  struct {
    int w, h, x, y;
  } tile;
  uint32_t cell;
} Likeness;

static int by_likeness(const void *first, const void *second) {
  return memcmp(first, second, sizeof(Likeness));
}

// Lists the cells that frames show, each with a copy and perhaps a tile of its own for now.
static uint32_t list_shown_cells(Layout *layout, const Plan *plan, Likeness *list) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < plan->cells.count; i++) layout->cells[i] = (CellLayout){NONE, NONE, false};
  for (uint32_t i = 0; i < plan->descriptions.count; i++) {
    const Description *description = &plan->descriptions.items[i];
    for (uint32_t step = 0; !description->failed && step < description->step_count; step++) {
      uint32_t cell = plan->steps.items[description->first_step + step].cell;
      CellLayout *own = &layout->cells[cell];
      const Cut *cut = &plan->cuts.items[cell];
      if (keeps_tiles(plan, description) && !description->whole) own->tile = cell;
      own->copy_is_shared = own->copy == cell;
      if (own->copy_is_shared) continue;
      own->copy = cell;
      list[count++] =
          (Likeness){plan->cells.items[cell].checksum, {cut->w, cut->h, cut->visible.x, cut->visible.y}, cell};
    }
  }
  return count;
}

static bool look_the_same(const Cut *a, const Cut *b) {
  return a->visible.w == b->visible.w && a->visible.h == b->visible.h &&
         memcmp(a->image.pixels, b->image.pixels, cut_bytes(a)) == 0;
}

static void share_among_twins(Layout *layout, const Plan *plan, Likeness *list, uint32_t count) {
  qsort(list, count, sizeof *list, by_likeness);
  for (uint32_t i = 1; i < count; i++) {
    CellLayout *earlier = &layout->cells[list[i - 1].cell], *own = &layout->cells[list[i].cell];
    if (list[i].checksum != list[i - 1].checksum) continue;
    if (!look_the_same(&plan->cuts.items[earlier->copy], &plan->cuts.items[own->copy])) continue;
    own->copy = earlier->copy;
    own->copy_is_shared = earlier->copy_is_shared = true;
    bool same_tile = memcmp(&list[i].tile, &list[i - 1].tile, sizeof list->tile) == 0;
    if (same_tile && own->tile != NONE && earlier->tile != NONE) own->tile = earlier->tile;
  }
}

static void add_spot(Bin *bin, Spot *slot, Spot spot) {
  *slot = spot;
  bin->spots[bin->count++] = slot;
}

static void list_spots(Layout *layout, const Plan *plan, const Library *fresh, Bin *sprites, Bin *lookups) {
  const Atlas *atlas = &fresh->atlas;
  for (uint32_t i = 0; i < plan->descriptions.count; i++) {
    const Description *description = &plan->descriptions.items[i];
    if (description->failed || !description->whole) continue;
    const Entry *reserved = reserved_region(description, fresh);
    Box size = sheet_box(description->info.sheet);
    if (reserved) {
      layout->sheets[i] = reserved->spot;
    } else {
      // The built-in regions are there to be drawn.
      add_spot(description->builtin ? sprites : lookups, &layout->sheets[i], atlas_spot(atlas, size.w, size.h, false));
    }
  }
  for (uint32_t i = 0; i < plan->cells.count; i++) {
    const Cut *cut = &plan->cuts.items[i];
    bool has_margin = cut->visible.w < cut->w || cut->visible.h < cut->h;
    if (layout->cells[i].copy == i) {
      add_spot(sprites, &layout->copies[i], atlas_spot(atlas, cut->visible.w, cut->visible.h, has_margin));
    }
    if (layout->cells[i].tile == i) add_spot(lookups, &layout->tiles[i], atlas_spot(atlas, cut->w, cut->h, false));
  }
}

static bool pack(Atlas *atlas, bool trim, Bin sprites, Bin lookups, Error *error) {
  int64_t small_side = MIN(SMALL_TILES_SIDE, atlas->page_side / 4);
  if (!trim) sprites.spare = MIN(bin_area(sprites), MOST_SPARE_TEXELS);
  if (bin_area(lookups) <= small_side * small_side) {
    while (lookups.count) sprites.spots[sprites.count++] = lookups.spots[--lookups.count];
  }
  bool packed = pack_pages(atlas, lookups, error);
  packed = pack_pages(atlas, sprites, error) && packed;
  for (uint32_t i = 0; i < atlas->pages.count; i++) atlas->pages.items[i].has_art = true;
  return packed;
}

bool layout_plan(Layout *layout, const Plan *plan, Library *fresh) {
  size_t cells = plan->cells.count, most_spots = 2 * cells + plan->descriptions.count;
  *layout = (Layout){.cells = calloc(cells, sizeof(CellLayout)), .copies = calloc(most_spots, sizeof(Spot))};
  Likeness *list = calloc(cells, sizeof *list);
  Bin sprites = {.spots = calloc(most_spots, sizeof(Spot *)), .use = PAGE_FOR_SPRITES};
  Bin lookups = {.spots = calloc(most_spots, sizeof(Spot *)), .use = PAGE_FOR_LOOKUPS};
  bool has_memory = layout->cells && layout->copies && list && sprites.spots && lookups.spots;
  if (has_memory) {
    layout->tiles = layout->copies + cells;
    layout->sheets = layout->tiles + cells;
    share_among_twins(layout, plan, list, list_shown_cells(layout, plan, list));
    list_spots(layout, plan, fresh, &sprites, &lookups);
    layout->is_partial = !pack(&fresh->atlas, plan->trim, sprites, lookups, &layout->shortfall);
  }
  free(list);
  free(sprites.spots);
  free(lookups.spots);
  return has_memory;
}

void layout_free(Layout *layout) {
  free(layout->cells);
  free(layout->copies);
}
