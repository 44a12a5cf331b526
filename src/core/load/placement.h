// Decides what of a decoded plan is stored, and where.
#ifndef SSFX_PLACEMENT_H
#define SSFX_PLACEMENT_H

#include "core/load/plan.h"

// What a cell is stored as. Cells that look the same name one of their number, and use its spot.
typedef struct CellLayout {
  uint32_t copy; // the cell whose tight copy sprites draw; NONE if no frame shows this one
  uint32_t tile; // the cell whose whole tile the lookups report; NONE in a whole sheet, and where the copy serves
  bool copy_is_shared;
} CellLayout;

typedef struct Layout {
  CellLayout *cells;
  Spot *copies, *tiles; // by cell
  Spot *sheets;         // by description
  bool is_partial;      // some spots found no place, and have NO_PAGE
  Error shortfall;      // why
} Layout;

// False without memory. The layout must be freed either way.
bool layout_plan(Layout *layout, const Plan *plan, Library *fresh);
void layout_free(Layout *layout);

// Whether a description's frames have tiles beside their tight copies.
static inline bool keeps_tiles(const Plan *plan, const Description *description) {
  return description->whole || !(plan->trim || description->builtin);
}

// The region that was reserved for a description's sheet, or NULL.
const Entry *reserved_region(const Description *description, const Library *fresh);

#endif
