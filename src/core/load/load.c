#include "core/load/load.h"

#include <stdlib.h>

#include "core/load/assemble.h"
#include "core/load/builtins.h"
#include "core/load/placement.h"
#include "core/load/reload.h"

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

bool load_library(Plan *plan, const Library *old, Library *fresh, Progress progress, Error *error) {
  if (!decode_sources(plan, progress, error) || !carry_names_and_reservations(fresh, old, error)) return false;
  if (!vet_all(plan, fresh, error) || !add_kept_and_builtin_art(plan, old, fresh, error)) return false;
  LayoutResult layout = layout_plan(plan, &fresh->atlas, error);
  // Half an atlas is better than none, but not better than the one in use.
  if (layout == LAYOUT_FAILED || (layout == LAYOUT_PARTIAL && old->components.count)) return false;
  return assemble_library(plan, fresh, error);
}
