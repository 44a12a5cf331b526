#include "core/load/assemble.h"

#include <stdlib.h>

#include "core/art/region.h"
#include "core/art/storage.h"

// The last component to show a tile, and the first of its frames that does.
typedef struct Showing {
  EntryId entry;
  uint32_t frame;
} Showing;

typedef struct Assembly {
  const Plan *plan;
  const Layout *layout;
  Library *fresh;
  Showing *showings; // by Storage.cell
} Assembly;

static bool is_placed(const Plan *plan, const Layout *layout, uint32_t index) {
  const Description *description = &plan->descriptions.items[index];
  for (uint32_t i = 0; i < description->step_count; i++) {
    CellLayout cell = layout->cells[plan->steps.items[description->first_step + i].cell];
    if (layout->copies[cell.copy].page == NO_PAGE) return false;
    if (cell.tile != NONE && layout->tiles[cell.tile].page == NO_PAGE) return false;
  }
  return !description->whole || layout->sheets[index].page != NO_PAGE;
}

static void paste_copies(const Plan *plan, const Layout *layout, const Atlas *atlas) {
  for (uint32_t i = 0; i < plan->cells.count; i++) {
    const Spot *copy = &layout->copies[i];
    if (layout->cells[i].copy != i || copy->page == NO_PAGE) continue;
    cut_paste(&plan->cuts.items[i], atlas_image(atlas, copy->page), copy->box.x, copy->box.y, box_grown(copy->box, 1));
  }
}

static Storage storage_of(const Assembly *assembly, uint32_t index, uint32_t frame) {
  const Layout *layout = assembly->layout;
  const Description *description = &assembly->plan->descriptions.items[index];
  Step step = assembly->plan->steps.items[description->first_step + frame];
  CellLayout cell = layout->cells[step.cell];
  Spot copy = layout->copies[cell.copy];
  Box visible = assembly->plan->cuts.items[step.cell].visible;
  Storage storage = {.x = step.x, .y = step.y, .visible = visible};
  if (description->whole) {
    const Spot *sheet = &layout->sheets[index];
    Box tile = box_moved(sheet_cell(description->info.sheet, frame).box, sheet->box.x, sheet->box.y);
    storage.tile = (Spot){.page = sheet->page, .box = tile};
    storage.cell = step.cell;
    // A patch may give it a border that differs from its edge, so it needs that on the page.
    Box border = box_with_border(copy.box, atlas_image(&assembly->fresh->atlas, copy.page));
    if (!cell.copy_is_shared && border.w == copy.box.w + 2 && border.h == copy.box.h + 2) storage.room = copy;
  } else if (cell.tile != NONE) {
    storage.tile = layout->tiles[cell.tile];
    storage.cell = cell.tile;
  } else {
    storage = (Storage){.x = step.x + visible.x,
                        .y = step.y + visible.y,
                        .tile = copy,
                        .visible = {0, 0, visible.w, visible.h},
                        .cell = cell.copy,
                        .tile_is_copy = true};
  }
  return storage;
}

static void fill_frames(const Assembly *assembly, uint32_t index, EntryId id) {
  const Plan *plan = assembly->plan;
  Flipbook *book = &assembly->fresh->entries.items[id].book;
  for (uint32_t i = 0; i < book->count; i++) {
    Storage *storage = &book->storage[i];
    *storage = storage_of(assembly, index, i);
    Showing *showing = &assembly->showings[storage->cell];
    storage->fills_tile =
        !storage->tile_is_copy && (showing->entry == NO_ENTRY || plan->descriptions.items[index].whole);
    if (showing->entry != id) *showing = (Showing){id, i};
    storage->same_as = showing->frame;
    uint32_t cell = plan->steps.items[plan->descriptions.items[index].first_step + i].cell;
    const Spot *copy = &assembly->layout->copies[assembly->layout->cells[cell].copy];
    frame_show(&assembly->fresh->atlas, book, i, copy, plan->cuts.items[cell].blank);
  }
  flipbook_measure(book);
}

static bool add_region(const Assembly *assembly, uint32_t index, EntryId owner) {
  Library *fresh = assembly->fresh;
  const Description *description = &assembly->plan->descriptions.items[index];
  EntryId id = library_intern(fresh, KIND_REGION, region_name(description).text);
  Spot spot = assembly->layout->sheets[index];
  if (id == NO_ENTRY || !region_settle(fresh, id, spot)) return false;
  fresh->entries.items[id].partner = owner;
  fresh->entries.items[owner].partner = id;
  if (fresh->entries.items[id].reserved) atlas_clear(&fresh->atlas, &spot);
  // The spare tiles have no tight copy to be painted from later.
  const Cut *cuts = &assembly->plan->cuts.items[plan_cells_of(assembly->plan, description).first];
  Sheet sheet = description->info.sheet;
  sheet_paste(sheet, cuts, sheet.frames, atlas_image(&fresh->atlas, spot.page), spot.box);
  return true;
}

static bool add_entry(const Assembly *assembly, uint32_t index) {
  Library *fresh = assembly->fresh;
  const Description *description = &assembly->plan->descriptions.items[index];
  EntryId id = description->builtin ? description->builtin : library_intern(fresh, KIND_COMPONENT, description->id);
  if (id == NO_ENTRY || !LIST_RESERVE(fresh->components, 1)) return false;
  if (library_loaded(fresh, id)) return true;
  Entry *entry = &fresh->entries.items[id];
  const double *ends = description->uneven ? &assembly->plan->ends.items[description->first_step] : NULL;
  if (!flipbook_create(&entry->book, description->step_count, description->loop_mode, description->fps, ends)) {
    return false;
  }
  entry->info = description->info;
  fill_frames(assembly, index, id);
  if (description->whole && !add_region(assembly, index, id)) return false;
  tiles_paint(fresh, id);
  if (!description->builtin) fresh->components.items[fresh->components.count++] = id;
  return true;
}

bool assemble_library(Plan *plan, const Layout *layout, Library *fresh) {
  Assembly assembly = {plan, layout, fresh, calloc(plan->cells.count, sizeof(Showing))};
  bool has_memory = assembly.showings;
  paste_copies(plan, layout, &fresh->atlas);
  fresh->cell_count = plan->cells.count;
  for (uint32_t i = 0; has_memory && i < plan->descriptions.count; i++) {
    if (plan->descriptions.items[i].failed) continue;
    has_memory = is_placed(plan, layout, i) ? add_entry(&assembly, i)
                                            : plan_reject(plan, i, NONE, layout->shortfall.message, &(Error){0});
  }
  free(assembly.showings);
  return has_memory;
}
