#include "core/load/load.h"

#include <stdlib.h>

#include "core/art/recolor.h"
#include "core/load/assemble.h"
#include "core/load/builtins.h"
#include "core/load/reload.h"

// A sheet fills its reserved region, or gets a spot of its own, or is too big and goes in frame by frame.
static bool vet_sheet(const Plan *plan, Description *description, const Library *fresh, Error *problem) {
  const Entry *reserved = reserved_region(description, fresh);
  Box size = sheet_box(description->info.sheet), box = reserved ? reserved->spot.box : size;
  bool same_size = box.w == size.w && box.h == size.h;
  description->whole = reserved ? same_size : MAX(size.w, size.h) <= plan->page_side;
  return same_size || description->builtin ||
         FAIL(problem, "the region '%s' is reserved at %dx%d, but the sheet is %dx%d", reserved->name, box.w, box.h,
              size.w, size.h);
}

// Rejects a description whose image did not decode, or that cannot go into the atlas.
static bool vet(Plan *plan, uint32_t index, const Library *fresh, Error *error) {
  Description *description = &plan->descriptions.items[index];
  if (description->failed) return true;
  Error problem;
  bool has_spot = !description->whole || vet_sheet(plan, description, fresh, &problem);
  CellRange cells = plan_cells_of(plan, description);
  for (uint32_t i = 0; i < cells.count; i++) {
    uint32_t cell = cell_range_at(cells, i), source = plan->cells.items[cell].source;
    if (plan->sources.items[source].failed) {
      if (plan->sources.items[source].raw.pixels) return FAIL_MEMORY(error);
      return plan_reject(plan, index, source, plan->sources.items[source].failure, error);
    }
    const Cut *cut = &plan->cuts.items[cell];
    bool has_own_tile = keeps_tiles(plan, description) && !description->whole;
    Box stored = has_own_tile ? (Box){0, 0, cut->w, cut->h} : cut->visible;
    bool is_spare = description->whole && i >= description->step_count;
    if (has_spot && !is_spare && MAX(stored.w, stored.h) > plan->page_side) {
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
static bool add_kept_and_builtin_art(Plan *plan, Library *old, const Library *fresh, Error *error) {
  BuiltinPixels *pixels = malloc(sizeof *pixels);
  if (!pixels) return FAIL_MEMORY(error);
  bool added = carry_last_good_frames(plan, old, error) && builtins_add(plan, pixels, error) &&
               decode_sources(plan, (Progress){0}, error) && vet_all(plan, fresh, error);
  free(pixels);
  return added;
}

static bool store(Plan *plan, const Library *old, Library *fresh, Error *error) {
  Layout layout;
  bool stored = layout_plan(&layout, plan, fresh) || FAIL_MEMORY(error);
  // Half an atlas is better than none, but not better than the one in use.
  if (stored && layout.is_partial && old->components.count) stored = FAIL(error, "%s", layout.shortfall.message);
  stored = stored && (assemble_library(plan, &layout, fresh) || FAIL_MEMORY(error));
  layout_free(&layout);
  return stored;
}

bool load_library(Plan *plan, Library *old, Library *fresh, Progress progress, Error *error) {
  if (!decode_sources(plan, progress, error)) return false;
  fresh->atlas.page_side = plan->page_side;
  return carry_names_and_reservations(fresh, old, error) && vet_all(plan, fresh, error) &&
         add_kept_and_builtin_art(plan, old, fresh, error) && store(plan, old, fresh, error) &&
         recolors_follow_reload(fresh, old, error);
}
