// A plan describes everything that one load should produce. Manifests, exports, grids, the built-in art and the
// frames kept from an earlier load all become the same three lists: images, cells of images, and components.
#ifndef SSFX_PLAN_H
#define SSFX_PLAN_H

#include "core/art/library.h"
#include "core/base/limits.h"
#include "core/image/aseprite.h"
#include "core/image/png.h"

#define NONE UINT32_MAX

// It has one of the first three.
typedef struct Source {
  Png png;
  Aseprite aseprite; // the plan frees it
  Image raw;         // borrowed
  uint32_t first_cell;
  bool done, failed;
  char *failure; // NULL if even that could not be allocated
} Source;

// A box of a source, and where it goes in a stack.
typedef struct StackLayer {
  Box box;
  int x, y;
  LayerMode mode;
} StackLayer;

// How a cell gets its pixels, if they do not lie ready in its source. Its box is then the whole of what is painted.
typedef struct Painting {
  enum { PAINT_NOTHING, PAINT_FRAME, PAINT_STACK } kind;
  uint32_t first, count; // an Aseprite file's frame; or layers of Plan.layers, bottom first, and none for a blank
} Painting;

typedef struct PlannedCell {
  Cell cell;
  Painting painting;
  uint32_t source, next; // `next` is the source's next cell
  int users;
  uint32_t checksum;
} PlannedCell;

typedef struct Step {
  uint32_t cell;
  double x, y; // the upright cell's top left corner, relative to the pivot
} Step;

typedef struct Description {
  const char *id;  // borrowed
  EntryId builtin; // the entry it fills, if it is not a component
  ComponentInfo info;
  LoopMode loop_mode;
  double fps;
  bool uneven; // its steps' ends are in Plan.ends, and `fps` is not used
  uint32_t first_step, step_count;
  // Set by the load:
  bool whole; // its cells are those of info.sheet, and go into the atlas as one region
  bool failed;
} Description;

typedef struct Problem {
  uint32_t description;
  uint32_t source; // or NONE
  char *message;
} Problem;

typedef struct Plan {
  bool trim;
  int page_side, threads;
  LIST(Source) sources;
  LIST(PlannedCell) cells;
  LIST(StackLayer) layers;
  LIST(Cut) cuts; // one for each cell
  LIST(Step) steps;
  LIST(double) ends; // one for each step
  LIST(Description) descriptions;
  LIST(Problem) problems;
  int64_t untrimmed_bytes;
  _Atomic uint64_t cut_bytes;
  struct Work *work; // while threads are decoding
} Plan;

void plan_free(Plan *plan);

// These return false, with an error, without memory or when given something that is out of range.
bool plan_add_source(Plan *plan, Source source, Error *error);
bool plan_add_cell(Plan *plan, uint32_t source, Cell cell, Error *error);
bool plan_add_frame(Plan *plan, uint32_t source, uint32_t frame, Error *error);
// Adds a blank cell. plan_add_layer lays a box of the source over the last such.
bool plan_add_stack(Plan *plan, uint32_t source, int w, int h, Error *error);
bool plan_add_layer(Plan *plan, StackLayer layer, Error *error);
// Adds a step to the description, which is not yet in the plan.
bool plan_add_step(Plan *plan, Description *description, Step step, double end, Error *error);
// Adds the cells and steps of description->info.sheet.
bool plan_add_sheet(Plan *plan, Description *description, uint32_t source, Error *error);
// Checks a description whose steps are in. One with no steps counts as failed, without a problem of its own.
bool plan_add(Plan *plan, const Description *description, Error *error);
bool plan_replace(Plan *plan, uint32_t index, const Description *description, Error *error);

// Records a problem and marks the description as failed. False without memory.
bool plan_reject(Plan *plan, uint32_t description, uint32_t source, const char *message, Error *error);

typedef struct RegionName {
  char text[MAX_NAME_BYTES + sizeof "vfx_"];
} RegionName;

// The name of the region that holds a whole sheet.
RegionName region_name(const Description *description);

typedef struct CellRange {
  uint32_t count;
  const Step *steps; // or NULL for consecutive cells
  uint32_t first;
} CellRange;

// The cells that a description uses; some may come twice.
CellRange plan_cells_of(const Plan *plan, const Description *description);

static inline uint32_t cell_range_at(CellRange range, uint32_t index) {
  return range.steps ? range.steps[index].cell : range.first + index;
}

#endif
