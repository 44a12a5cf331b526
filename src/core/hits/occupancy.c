#include "core/hits/occupancy.h"

#include "core/base/fastmath.h"

enum { WORD_SIDE = 8, BYTES_PER_SHAPE = 64, MIN_BYTES = 1 << 10, MAX_BYTES = 1 << 21, MIN_CELL_PIXELS = 8 };

// Beyond this many cells from the origin, floats cannot tell them apart, and sweeps are not looked up.
#define FURTHEST_CELL 0x1p21F

// The cells under each lane. `at` and the strip to its right hold them all, unless the lane is oversized.
typedef struct Footprints {
  uint32_t at[LANES], columns[LANES], rows_shift[LANES], oversized[LANES];
} Footprints;

// Measured in cells.
typedef struct Extent {
  float left, top, right, bottom;
} Extent;

static uint32_t bytes_for(uint32_t count) {
  uint32_t size = MIN_BYTES;
  while (size < count * BYTES_PER_SHAPE && size < MAX_BYTES) size *= 2;
  return size;
}

void occupancy_carve(Occupancy *occupancy, Carver *carver, uint32_t capacity) {
  occupancy->bytes = carve(carver, bytes_for(capacity) + WORD_SIDE, 1);
}

void occupancy_reset(Occupancy *occupancy, uint32_t count, float typical_size) {
  occupancy->size = bytes_for(count);
  occupancy->strip_shift = (__builtin_ctz(occupancy->size) + 3) / 2;
  occupancy->cells_per_pixel = 1 / MAX(typical_size * 0.3F, (float)MIN_CELL_PIXELS);
  occupancy->words_left = occupancy->size;
  memset(occupancy->bytes, 0, occupancy->size + WORD_SIDE);
}

ALWAYS_INLINE Extent extent_of(Occupancy grid, const Sweeps *sweeps, size_t lane) {
  float radius = padded_radius(sweeps, lane), scale = grid.cells_per_pixel;
  float x1 = sweeps->x1[lane], y1 = sweeps->y1[lane], x2 = sweeps->x2[lane], y2 = sweeps->y2[lane];
  return (Extent){(MIN(x1, x2) - radius) * scale, (MIN(y1, y2) - radius) * scale, (MAX(x1, x2) + radius) * scale,
                  (MAX(y1, y2) + radius) * scale};
}

// Counted from somewhere far away.
ALWAYS_INLINE uint32_t cell_of(float at) {
  return float_bits(at + FLOAT_ROUNDER);
}

ALWAYS_INLINE uint32_t byte_of(Occupancy grid, uint32_t column, uint32_t row) {
  return ((column / WORD_SIDE << grid.strip_shift) + row) & (grid.size - 1);
}

// SSE2 cannot shift each lane by its own count.
ALWAYS_INLINE uint32_t power_of_two(uint32_t exponent) {
  return (uint32_t)(int32_t)float_from_bits((exponent + 127) << 23);
}

ALWAYS_INLINE void find_footprints(Occupancy grid, const Sweeps *restrict sweeps, Footprints *restrict prints) {
  for (int i = 0; i < LANES; i++) {
    Extent extent = extent_of(grid, sweeps, i);
    uint32_t left = cell_of(extent.left), top = cell_of(extent.top), skipped = left % WORD_SIDE;
    uint32_t more_columns = cell_of(extent.right) - left, more_rows = cell_of(extent.bottom) - top;
    bool is_near = fabsf(extent.left) + fabsf(extent.top) < FURTHEST_CELL / 2;
    prints->at[i] = byte_of(grid, left, top);
    prints->columns[i] = power_of_two(skipped + more_columns % WORD_SIDE + 1) - power_of_two(skipped);
    prints->rows_shift[i] = ~more_rows % WORD_SIDE * 8;
    prints->oversized[i] = (more_columns | more_rows) / WORD_SIDE | !is_near;
  }
}

// The given columns of a word, in all but its last `rows_shift / 8` rows.
ALWAYS_INLINE uint64_t cells_in(uint32_t columns, uint32_t rows_shift) {
  return (columns & 255) * (UINT64_C(0x0101010101010101) >> rows_shift);
}

ALWAYS_INLINE uint64_t word_at(Occupancy grid, uint32_t at) {
  uint64_t word;
  memcpy(&word, grid.bytes + at, sizeof word);
  return word;
}

ALWAYS_INLINE void mark_word(Occupancy grid, uint32_t at, uint64_t cells) {
  cells |= word_at(grid, at);
  memcpy(grid.bytes + at, &cells, sizeof cells);
}

ALWAYS_INLINE uint32_t to_the_right(Occupancy grid, uint32_t at) {
  return (at + (1U << grid.strip_shift)) & (grid.size - 1);
}

static uint32_t clamped_cell_of(float at) {
  return cell_of(MAX(MIN(at, FURTHEST_CELL), -FURTHEST_CELL));
}

static void mark_oversized(Occupancy *occupancy, Extent extent) {
  if (occupancy->words_left < 0) return;
  uint32_t left = clamped_cell_of(extent.left), right = clamped_cell_of(extent.right);
  uint32_t top = clamped_cell_of(extent.top), bottom = clamped_cell_of(extent.bottom);
  occupancy->words_left -= (int64_t)((right - left) / WORD_SIDE + 1) * ((bottom - top) / WORD_SIDE + 1);
  // By now they would have covered it several times over.
  if (occupancy->words_left < 0) {
    memset(occupancy->bytes, 255, occupancy->size);
    return;
  }
  for (uint32_t column = left; column <= right; column += WORD_SIDE - column % WORD_SIDE) {
    uint32_t columns = ((2U << MIN(right - column, WORD_SIDE)) - 1) << column % WORD_SIDE;
    for (uint32_t row = top; row <= bottom; row += WORD_SIDE) {
      uint32_t rows = MIN(bottom - row + 1, WORD_SIDE);
      mark_word(*occupancy, byte_of(*occupancy, column, row), cells_in(columns, (WORD_SIDE - rows) * 8));
    }
  }
}

ALWAYS_INLINE void round_to_floats(const Node *restrict node, Sweeps *restrict shapes, size_t first) {
  KEEP_LOOP
  for (size_t i = 0; i < FANOUT; i++) {
    shapes->x1[first + i] = (float)node->left[i];
    shapes->y1[first + i] = (float)node->top[i];
    shapes->x2[first + i] = (float)node->right[i];
    shapes->y2[first + i] = (float)node->bottom[i];
    shapes->radius[first + i] = (float)node->radius[i];
  }
}

// The shapes of one block of the tree's order. `first` and `end` may lie outside it.
KERNEL(mark_block, (Occupancy * occupancy, const Node *leaves, uint32_t block, uint32_t first, uint32_t end),
       (occupancy, leaves, block, first, end)) {
  Occupancy grid = *occupancy;
  uint32_t start = block * LANES;
  Sweeps shapes;
  Footprints prints;
  for (uint32_t i = 0; i < LANES; i += FANOUT) round_to_floats(&leaves[MIN(start + i, end - 1) / FANOUT], &shapes, i);
  find_footprints(grid, &shapes, &prints);
  for (uint32_t i = MAX(first, start) - start; i < MIN(end - start, LANES); i++) {
    if (LIKELY(!prints.oversized[i])) {
      mark_word(grid, prints.at[i], cells_in(prints.columns[i], prints.rows_shift[i]));
      mark_word(grid, to_the_right(grid, prints.at[i]), cells_in(prints.columns[i] >> 8, prints.rows_shift[i]));
    } else {
      mark_oversized(occupancy, extent_of(grid, &shapes, i));
    }
  }
}

void occupancy_mark(Occupancy *occupancy, const Tree *tree, uint32_t first, uint32_t end) {
  for (uint32_t block = first / LANES; block < blocks_for(end); block++)
    mark_block(occupancy, tree->levels[0], block, first, end);
  // A word that starts near the end runs on into a copy of the first.
  mark_word(*occupancy, 0, word_at(*occupancy, occupancy->size));
  mark_word(*occupancy, occupancy->size, word_at(*occupancy, 0));
}

// The 16 columns of two words side by side that have a cell marked, and other bits above them.
ALWAYS_INLINE uint32_t all_rows(uint64_t left, uint64_t right) {
  const uint64_t even_rows = UINT64_C(0x00ff00ff00ff00ff);
  uint64_t rows = ((left | left >> 8) & even_rows) | ((right | right << 8) & ~even_rows);
  uint32_t half = (uint32_t)(rows | rows >> 32);
  return half | half >> 16;
}

KERNEL(find_near, (const Occupancy *occupancy, const Sweeps *sweeps, Mask *lanes), (occupancy, sweeps, lanes)) {
  Occupancy grid = *occupancy;
  Footprints prints;
  find_footprints(grid, sweeps, &prints);
  uint64_t left[LANES], right[LANES];
  for (int i = 0; i < LANES; i++) {
    left[i] = word_at(grid, prints.at[i]) << prints.rows_shift[i];
    right[i] = word_at(grid, to_the_right(grid, prints.at[i])) << prints.rows_shift[i];
  }
  uint8_t near[LANES];
  for (int i = 0; i < LANES; i++)
    near[i] = ((all_rows(left[i], right[i]) & prints.columns[i]) | prints.oversized[i]) != 0;
  *lanes = mask_of(near);
}

Mask occupancy_near(const Occupancy *occupancy, const Sweeps *sweeps) {
  Mask lanes;
  find_near(occupancy, sweeps, &lanes);
  return lanes;
}
