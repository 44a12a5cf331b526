// Where a block's rows are now, and how they look.
#ifndef SSFX_POSE_H
#define SSFX_POSE_H

#include "core/draw/sprites.h"
#include "core/effects/rows.h"

typedef struct Posed {
  Sprites sprites;
  _Alignas(CARVE_ALIGNMENT) float width[LANES]; // the scale across the art
  float played[LANES];                          // the share of its flipbook
  bool has_uneven;
} Posed;

void pose_sprites(const Looks *looks, const RowBlock *block, Posed *posed);
// Only places, colours and widths, at the given ages.
void pose_points(const Looks *looks, const RowBlock *block, const double *ages, Posed *posed);
// The rows that have TRAIT_STRIKES, and for each a sweep that holds its way over the last `seconds`.
void pose_sweeps(const RowBlock *block, double seconds, Sweeps *sweeps, Mask *lanes);

#endif
