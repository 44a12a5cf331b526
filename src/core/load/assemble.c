#include "core/load/assemble.h"

#include "core/art/region.h"
#include "core/load/placement.h"

static const Spot *cell_spot(const Plan *plan, uint32_t cell) {
  return &plan->cells.items[plan->cells.items[cell].twin].spot;
}

static bool is_placed(const Plan *plan, const Description *description) {
  if (description->whole) return description->spot.page != NO_PAGE;
  CellRange cells = plan_cells_of(plan, description);
  for (uint32_t i = 0; i < cells.count; i++) {
    if (cell_spot(plan, cell_range_at(cells, i))->page == NO_PAGE) return false;
  }
  return true;
}

static void fill_single_frame(const Plan *plan, const Atlas *atlas, Frame *frame) {
  const Cut *cut = &plan->cuts.items[frame->cell];
  const Spot *spot = cell_spot(plan, frame->cell);
  Box part = stored_part(plan, cut);
  Box visible = box_moved(cut->visible, spot->box.x - part.x, spot->box.y - part.y);
  frame->cell = plan->cells.items[frame->cell].twin;
  frame->page = spot->page;
  frame->stored = spot->box;
  frame->x += part.x;
  frame->y += part.y;
  frame_set_texels(frame, atlas->pages.items[spot->page].image, cut->blank ? (Box){0} : visible, 0);
}

static void paste_single_cells(const Plan *plan, const Atlas *atlas) {
  for (uint32_t i = 0; i < plan->cells.count; i++) {
    Spot spot = plan->cells.items[i].spot;
    if (plan->cells.items[i].twin != i || spot.page == NO_PAGE) continue;
    const Cut *cut = &plan->cuts.items[i];
    Box part = stored_part(plan, cut);
    image_paste(atlas->pages.items[spot.page].image, box_grown(spot.box, 1), cut->image,
                spot.box.x + cut->visible.x - part.x - 1, spot.box.y + cut->visible.y - part.y - 1);
  }
}

static bool fill_region(const Plan *plan, const Description *description, Library *fresh, EntryId owner) {
  EntryId id = library_intern(fresh, KIND_REGION, region_name(description).text);
  Spot spot = description->spot;
  if (id == NO_ENTRY || !region_settle(fresh, id, spot)) return false;
  fresh->entries.items[id].partner = owner;
  fresh->entries.items[owner].partner = id;
  Image page = fresh->atlas.pages.items[spot.page].image;
  if (fresh->entries.items[id].reserved) image_clear(image_view(page, box_with_border(spot.box, page)));
  const Cut *cuts = &plan->cuts.items[plan_cells_of(plan, description).first];
  sheet_paste(description->info.sheet, cuts, page, spot.box, fresh->entries.items[owner].book.frames);
  return true;
}

static bool add_entry(const Plan *plan, const Description *description, Library *fresh) {
  EntryId id = description->builtin ? description->builtin : library_intern(fresh, KIND_COMPONENT, description->id);
  if (id == NO_ENTRY || !LIST_RESERVE(fresh->components, 1)) return false;
  if (library_loaded(fresh, id)) return true;
  Entry *entry = &fresh->entries.items[id];
  const double *ends = description->uneven ? &plan->ends.items[description->first_step] : NULL;
  if (!flipbook_create(&entry->book, description->step_count, description->loop_mode, description->fps, ends)) {
    return false;
  }
  entry->info = description->info;
  for (uint32_t i = 0; i < description->step_count; i++) {
    Step step = plan->steps.items[description->first_step + i];
    entry->book.frames[i] = (Frame){.cell = step.cell, .page = description->spot.page, .x = step.x, .y = step.y};
    if (!description->whole) fill_single_frame(plan, &fresh->atlas, &entry->book.frames[i]);
  }
  if (description->whole && !fill_region(plan, description, fresh, id)) return false;
  flipbook_measure(&fresh->entries.items[id].book);
  if (!description->builtin) fresh->components.items[fresh->components.count++] = id;
  return true;
}

bool assemble_library(Plan *plan, Library *fresh, Error *error) {
  paste_single_cells(plan, &fresh->atlas);
  fresh->cell_count = plan->cells.count;
  for (uint32_t i = 0; i < plan->descriptions.count; i++) {
    const Description *description = &plan->descriptions.items[i];
    if (description->failed) continue;
    if (!is_placed(plan, description)) {
      if (!plan_reject(plan, i, NONE, error->message, error)) return false;
    } else if (!add_entry(plan, description, fresh)) {
      return FAIL_MEMORY(error);
    }
  }
  return true;
}
