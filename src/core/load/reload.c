#include "core/load/reload.h"

#include <stdlib.h>

#include "core/art/region.h"
#include "core/art/storage.h"

bool carry_names_and_reservations(Library *fresh, Library *old, Error *error) {
  if (!library_make_room(fresh)) return FAIL_MEMORY(error);
  for (EntryId id = BUILTIN_END; id < old->entries.count; id++) {
    const Entry *entry = &old->entries.items[id];
    if (library_intern(fresh, entry->kind, entry->name) == NO_ENTRY) return FAIL_MEMORY(error);
    if (!entry->reserved) continue;
    Spot spot = entry->spot;
    tiles_catch_up(old, spot.page);
    if (!atlas_inherit(&fresh->atlas, &old->atlas, &spot, error)) return false;
    if (!region_settle(fresh, id, spot)) return FAIL_MEMORY(error);
    fresh->entries.items[id].reserved = true;
  }
  return true;
}

// `new_cells` maps each old cell to its number in the plan, plus 1, so that shared frames are cut once.
static bool add_old_steps(Plan *plan, Description *description, const Flipbook *book, uint32_t first_page_source,
                          uint32_t *new_cells, Error *error) {
  for (uint32_t i = 0; i < book->count; i++) {
    const Storage *storage = &book->storage[i];
    if (!new_cells[storage->cell]) {
      Cell cell = {.box = storage->tile.box, .bordered = true};
      if (!plan_add_cell(plan, first_page_source + storage->tile.page, cell, error)) return false;
      new_cells[storage->cell] = plan->cells.count;
    }
    Step step = {new_cells[storage->cell] - 1, storage->x, storage->y};
    if (!plan_add_step(plan, description, step, book->ends ? book->ends[i] : 0, error)) return false;
  }
  return true;
}

static bool add_old_sheet(Plan *plan, Description *description, const Library *old, Spot spot, Error *error) {
  Source source = {.raw = image_view(atlas_image(&old->atlas, spot.page), spot.box)};
  return plan_add_source(plan, source, error) && plan_add_sheet(plan, description, plan->sources.count - 1, error);
}

bool carry_last_good_frames(Plan *plan, Library *old, Error *error) {
  uint32_t first_page_source = plan->sources.count, count = plan->descriptions.count;
  for (uint32_t page = 0; page < old->atlas.pages.count; page++) {
    if (!plan_add_source(plan, (Source){.raw = atlas_image(&old->atlas, page)}, error)) return false;
  }
  uint32_t *new_cells = calloc(old->cell_count + 1, sizeof *new_cells);
  bool carried = new_cells || FAIL_MEMORY(error);
  for (uint32_t i = 0; carried && i < count; i++) {
    const char *name = plan->descriptions.items[i].id;
    EntryId id = plan->descriptions.items[i].failed ? library_find(old, KIND_COMPONENT, name, strlen(name)) : NO_ENTRY;
    if (id == NO_ENTRY || old->entries.items[id].recipe) continue;
    const Entry *entry = &old->entries.items[id];
    for (uint32_t frame = 0; frame < entry->book.count; frame++)
      tiles_catch_up(old, entry->book.frames[frame].tile_page);
    Description kept = {.id = name,
                        .info = entry->info,
                        .loop_mode = entry->book.loop_mode,
                        .fps = entry->book.fps,
                        .uneven = entry->book.ends != NULL};
    carried = entry->partner ? add_old_sheet(plan, &kept, old, old->entries.items[entry->partner].spot, error)
                             : add_old_steps(plan, &kept, &entry->book, first_page_source, new_cells, error);
    carried = carried && plan_replace(plan, i, &kept, error);
  }
  free(new_cells);
  return carried;
}
