// One bit for each small cell that a shape may cover, which rules most sweeps out at a glance. The plane wraps around
// the bitmap, so its size follows the number of shapes and not where they are.
#ifndef SSFX_OCCUPANCY_H
#define SSFX_OCCUPANCY_H

#include "core/base/simd.h"
#include "core/hits/tree.h"

// A block of sweeps, or of shapes by their corners, rounded to floats.
typedef struct Sweeps {
  _Alignas(CARVE_ALIGNMENT) float x1[LANES];
  float y1[LANES], x2[LANES], y2[LANES], radius[LANES];
} Sweeps;

// A byte is 8 cells side by side and the next byte the 8 below them, so one word is a square of 64.
typedef struct Occupancy {
  uint8_t *bytes;
  uint32_t size;   // a power of two
  int strip_shift; // the cells to the right lie 2 to this power bytes further on
  float cells_per_pixel;
  int64_t words_left; // that large shapes may still mark
} Occupancy;

// A lane's radius, with enough added to make up for the rounding of all its numbers.
ALWAYS_INLINE float padded_radius(const Sweeps *sweeps, size_t lane) {
  float sum = fabsf(sweeps->x1[lane]) + fabsf(sweeps->x2[lane]) + fabsf(sweeps->y1[lane]) + fabsf(sweeps->y2[lane]);
  return sweeps->radius[lane] + ((sum + sweeps->radius[lane]) * 0x1p-21F + 0x1p-20F);
}

void occupancy_carve(Occupancy *occupancy, Carver *carver, uint32_t capacity);
// Empties it, and fits it to `count` shapes that are mostly about `typical_size` across.
void occupancy_reset(Occupancy *occupancy, uint32_t count, float typical_size);
// Marks the shapes from `first` up to `end` in the tree's order, which keeps to one part of the bitmap at a time.
void occupancy_mark(Occupancy *occupancy, const Tree *tree, uint32_t first, uint32_t end);
// The lanes that come near a marked cell, or are too long to tell.
Mask occupancy_near(const Occupancy *occupancy, const Sweeps *sweeps);

#endif
