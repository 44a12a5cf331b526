#include "core/load/plan.h"

#include <stdio.h>
#include <stdlib.h>

void plan_free(Plan *plan) {
  for (uint32_t i = 0; i < plan->sources.count; i++) {
    free(plan->sources.items[i].failure);
    aseprite_free(&plan->sources.items[i].aseprite);
  }
  for (uint32_t i = 0; i < plan->cuts.count; i++) cut_free(&plan->cuts.items[i]);
  for (uint32_t i = 0; i < plan->problems.count; i++) free(plan->problems.items[i].message);
  free(plan->sources.items);
  free(plan->cells.items);
  free(plan->layers.items);
  free(plan->cuts.items);
  free(plan->steps.items);
  free(plan->ends.items);
  free(plan->descriptions.items);
  free(plan->problems.items);
  memset(plan, 0, sizeof *plan);
}

bool plan_add_source(Plan *plan, Source source, Error *error) {
  if (!LIST_RESERVE(plan->sources, 1)) return FAIL_MEMORY(error);
  source.first_cell = NONE;
  plan->sources.items[plan->sources.count++] = source;
  return true;
}

static bool lies_inside(Box box, const Source *source) {
  int w = source->png.bytes ? source->png.w : source->raw.w, h = source->png.bytes ? source->png.h : source->raw.h;
  return box.x >= 0 && box.y >= 0 && box.w > 0 && box.h > 0 && box.w <= w - box.x && box.h <= h - box.y;
}

static bool append_cell(Plan *plan, uint32_t source, Cell cell, Painting painting, Error *error) {
  if (!LIST_RESERVE(plan->cells, 1) || !LIST_RESERVE(plan->cuts, 1)) return FAIL_MEMORY(error);
  uint32_t *first = &plan->sources.items[source].first_cell;
  plan->cells.items[plan->cells.count] =
      (PlannedCell){.cell = cell, .painting = painting, .source = source, .next = *first};
  *first = plan->cells.count++;
  plan->cuts.items[plan->cuts.count++] = (Cut){0};
  return true;
}

bool plan_add_cell(Plan *plan, uint32_t source, Cell cell, Error *error) {
  if (source >= plan->sources.count || !lies_inside(cell.box, &plan->sources.items[source])) {
    return FAIL(error, "a cell lies outside its image");
  }
  return append_cell(plan, source, cell, (Painting){0}, error);
}

bool plan_add_frame(Plan *plan, uint32_t source, uint32_t frame, Error *error) {
  if (source >= plan->sources.count || frame >= plan->sources.items[source].aseprite.frames.count) {
    return FAIL(error, "a frame is not in its file");
  }
  const Aseprite *sprite = &plan->sources.items[source].aseprite;
  return append_cell(plan, source, (Cell){.box = {0, 0, sprite->w, sprite->h}}, (Painting){PAINT_FRAME, frame, 1},
                     error);
}

bool plan_add_stack(Plan *plan, uint32_t source, int w, int h, Error *error) {
  if (source >= plan->sources.count) return FAIL(error, "a stack has no image");
  return append_cell(plan, source, (Cell){.box = {0, 0, w, h}}, (Painting){PAINT_STACK, plan->layers.count, 0}, error);
}

bool plan_add_layer(Plan *plan, StackLayer layer, Error *error) {
  PlannedCell *stack = &plan->cells.items[plan->cells.count - 1];
  if (!lies_inside(layer.box, &plan->sources.items[stack->source]))
    return FAIL(error, "a layer lies outside its image");
  if (!LIST_RESERVE(plan->layers, 1)) return FAIL_MEMORY(error);
  plan->layers.items[plan->layers.count++] = layer;
  stack->painting.count++;
  return true;
}

bool plan_add_step(Plan *plan, Description *description, Step step, double end, Error *error) {
  if (step.cell >= plan->cells.count || description->step_count == MAX_STEPS) return FAIL(error, "a step is invalid");
  if (!LIST_RESERVE(plan->steps, 1) || !LIST_RESERVE(plan->ends, 1)) return FAIL_MEMORY(error);
  if (description->step_count++ == 0) description->first_step = plan->steps.count;
  plan->steps.items[plan->steps.count++] = step;
  plan->ends.items[plan->ends.count++] = end;
  return true;
}

bool plan_add_sheet(Plan *plan, Description *description, uint32_t source, Error *error) {
  const ComponentInfo *info = &description->info;
  if (info->sheet.frames > (uint32_t)(info->sheet.cols * info->sheet.rows)) return FAIL(error, "a sheet is invalid");
  description->whole = true;
  for (uint32_t i = 0; i < sheet_cell_count(info->sheet); i++) {
    Step step = {plan->cells.count, -info->pivot_x, -info->pivot_y};
    if (!plan_add_cell(plan, source, sheet_cell(info->sheet, i), error)) return false;
    if (i < info->sheet.frames && !plan_add_step(plan, description, step, 0, error)) return false;
  }
  return true;
}

RegionName region_name(const Description *description) {
  RegionName name;
  (void)snprintf(name.text, sizeof name.text, "%s%s", description->builtin ? "" : "vfx_", description->id);
  return name;
}

CellRange plan_cells_of(const Plan *plan, const Description *description) {
  if (description->step_count == 0) return (CellRange){0};
  const Step *steps = &plan->steps.items[description->first_step];
  if (description->whole) return (CellRange){sheet_cell_count(description->info.sheet), NULL, steps->cell};
  return (CellRange){description->step_count, steps, 0};
}

bool plan_reject(Plan *plan, uint32_t description, uint32_t source, const char *message, Error *error) {
  char *copy = message && LIST_RESERVE(plan->problems, 1) ? copy_text(message) : NULL;
  if (!copy) return FAIL_MEMORY(error);
  plan->problems.items[plan->problems.count++] = (Problem){description, source, copy};
  plan->descriptions.items[description].failed = true;
  return true;
}

// Marks the cells as used by one more description, or one fewer, and keeps count of their area.
static void count_users(Plan *plan, CellRange cells, int change) {
  for (uint32_t i = 0; i < cells.count; i++) {
    PlannedCell *planned = &plan->cells.items[cell_range_at(cells, i)];
    int64_t bytes = (int64_t)planned->cell.box.w * planned->cell.box.h * (int64_t)sizeof(Rgba);
    plan->untrimmed_bytes -= planned->users ? bytes : 0;
    planned->users += change;
    plan->untrimmed_bytes += planned->users ? bytes : 0;
  }
}

bool plan_replace(Plan *plan, uint32_t index, const Description *description, Error *error) {
  Description *added = &plan->descriptions.items[index];
  *added = *description;
  added->failed = added->step_count == 0;
  if (plan->trim && !added->builtin) added->whole = false;
  count_users(plan, plan_cells_of(plan, added), 1);
  // Without `trim`, what the atlas will need is known before anything is decoded.
  if (plan->trim || plan->untrimmed_bytes <= (int64_t)MAX_ATLAS_BYTES) return true;
  count_users(plan, plan_cells_of(plan, added), -1);
  return plan_reject(plan, index, NONE, "the atlas would pass its limit of 4 GiB", error);
}

bool plan_add(Plan *plan, const Description *description, Error *error) {
  if (!LIST_RESERVE(plan->descriptions, 1)) return FAIL_MEMORY(error);
  return plan_replace(plan, plan->descriptions.count++, description, error);
}
