// Decides what of a decoded plan is stored, and where.
#ifndef SSFX_PLACEMENT_H
#define SSFX_PLACEMENT_H

#include "core/load/plan.h"

// The part of an upright cell that is stored when it goes into the atlas by itself.
static inline Box stored_part(const Plan *plan, const Cut *cut) {
  return plan->trim ? cut->visible : (Box){0, 0, cut->w, cut->h};
}

typedef enum LayoutResult { LAYOUT_FAILED, LAYOUT_PARTIAL, LAYOUT_WHOLE } LayoutResult;

// Sets the spot of each whole sheet that has none, and the twin of each other cell, whose spot it shares.
// After LAYOUT_PARTIAL, spots that found no place have NO_PAGE, and the error says why.
LayoutResult layout_plan(Plan *plan, Atlas *atlas, Error *error);

#endif
