#include "core/load.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/builtins.h"
#include "core/carry.h"
#include "core/layout.h"
#include "core/limits.h"
#include "core/region.h"

typedef struct RegionName {
  char text[MAX_NAME_BYTES + sizeof "vfx_"];
} RegionName;

static RegionName region_name(const Description *description) {
  RegionName name;
  (void)snprintf(name.text, sizeof name.text, "%s%s", description->builtin ? "" : "vfx_", description->id);
  return name;
}

// A sheet fills its reserved region, or gets a spot of its own, or is too big and goes in frame by frame.
static bool choose_sheet_spot(const Plan *plan, Description *description, const Library *fresh, Error *problem) {
  RegionName name = region_name(description);
  EntryId reserved = library_find(fresh, KIND_REGION, name.text, strlen(name.text));
  Box size = sheet_box(description->info.sheet);
  description->spot = reserved ? fresh->entries.items[reserved].spot : (Spot){.page = NO_PAGE, .box = size};
  Box box = description->spot.box;
  if (box.w == size.w && box.h == size.h) {
    description->whole = reserved || MAX(box.w, box.h) <= plan->page_side;
    return true;
  }
  description->whole = false;
  return description->builtin || FAIL(problem, "the region '%s' is reserved at %dx%d, but the sheet is %dx%d",
                                      name.text, box.w, box.h, size.w, size.h);
}

// Rejects a description whose image did not decode, or that cannot go into the atlas.
static bool vet(Plan *plan, uint32_t index, const Library *fresh, Error *error) {
  Description *description = &plan->descriptions.items[index];
  if (description->failed) return true;
  Error problem;
  bool has_spot = !description->whole || choose_sheet_spot(plan, description, fresh, &problem);
  CellRange cells = plan_cells_of(plan, description);
  for (uint32_t i = 0; i < cells.count; i++) {
    uint32_t cell = cell_range_at(cells, i), source = plan->cells.items[cell].source;
    if (plan->sources.items[source].failed) {
      if (!plan->sources.items[source].png.bytes) return FAIL_MEMORY(error);
      return plan_reject(plan, index, source, plan->sources.items[source].failure, error);
    }
    Box stored = stored_part(plan, &plan->cuts.items[cell]);
    if (has_spot && !description->whole && MAX(stored.w, stored.h) > plan->page_side) {
      has_spot = FAIL(&problem, "frame %u is %dx%d, larger than the pageSize of %d", (unsigned)i + 1, stored.w,
                      stored.h, plan->page_side);
    }
  }
  return has_spot || plan_reject(plan, index, NONE, problem.message, error);
}

static bool vet_all(Plan *plan, const Library *fresh, Error *error) {
  for (uint32_t i = 0; i < plan->descriptions.count; i++) {
    if (!vet(plan, i, fresh, error)) return false;
  }
  return true;
}

// A second, small round for pixels that are already in memory.
static bool add_kept_and_builtin_art(Plan *plan, const Library *old, const Library *fresh, Error *error) {
  BuiltinPixels *pixels = malloc(sizeof *pixels);
  if (!pixels) return FAIL_MEMORY(error);
  bool added = carry_last_good_frames(plan, old, error) && builtins_add(plan, pixels, error) &&
               decode_sources(plan, (Progress){0}, error) && vet_all(plan, fresh, error);
  free(pixels);
  return added;
}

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
  if (fresh->entries.items[id].reserved)
    image_clear(image_view(page, box_overlap(box_grown(spot.box, 1), image_box(page))));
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

bool load_library(Plan *plan, const Library *old, Library *fresh, Progress progress, Error *error) {
  if (!decode_sources(plan, progress, error) || !carry_names_and_reservations(fresh, old, error)) return false;
  if (!vet_all(plan, fresh, error) || !add_kept_and_builtin_art(plan, old, fresh, error)) return false;
  LayoutResult layout = layout_plan(plan, &fresh->atlas, error);
  // Half an atlas is better than none, but not better than the one in use.
  if (layout == LAYOUT_FAILED || (layout == LAYOUT_PARTIAL && old->components.count)) return false;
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
