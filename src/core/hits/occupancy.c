#include "core/hits/occupancy.h"

#include "core/base/fastmath.h"

enum { WORD_SIDE = 8, BYTES_PER_SHAPE = 16, MIN_BYTES = 1 << 10, MAX_BYTES = 1 << 20, MIN_CELL_PIXELS = 8 };

// The cells under each lane. `at` and the strip to its right hold them all, unless the lane is oversized.
typedef struct Footprints {
  uint32_t at[LANES], skipped_columns[LANES], more_columns[LANES], more_rows[LANES];
  uint32_t columns[LANES], rows_shift[LANES];
  uint8_t oversized[LANES];
} Footprints;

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
  occupancy->strip_bytes = 1U << ((__builtin_ctz(occupancy->size) + 3) / 2);
  occupancy->cells_per_pixel = 1 / MAX(typical_size * 0.6F, (float)MIN_CELL_PIXELS);
  occupancy->words_left = occupancy->size;
  memset(occupancy->bytes, 0, occupancy->size + WORD_SIDE);
}

// It never falls as `at` rises, which is all that overlap needs. NaN gives some cell too.
ALWAYS_INLINE uint32_t cell_of(float at, float cells_per_pixel) {
  float cell = at * cells_per_pixel;
  cell = MAX(cell, -0x1p22F);
  return float_bits(MIN(cell, 0x1p22F) + FLOAT_ROUNDER);
}

// SSE2 cannot shift each lane by its own count.
ALWAYS_INLINE uint32_t power_of_two(uint32_t exponent) {
  return (uint32_t)(int32_t)float_from_bits((exponent + 127) << 23);
}

ALWAYS_INLINE void find_footprints(Occupancy grid, const Sweeps *restrict sweeps, Footprints *restrict prints) {
  int strip_shift = __builtin_ctz(grid.strip_bytes);
  for (int i = 0; i < LANES; i++) {
    float radius = padded_radius(sweeps, i);
    float x1 = sweeps->x1[i], y1 = sweeps->y1[i], x2 = sweeps->x2[i], y2 = sweeps->y2[i];
    uint32_t left = cell_of(MIN(x1, x2) - radius, grid.cells_per_pixel);
    uint32_t top = cell_of(MIN(y1, y2) - radius, grid.cells_per_pixel);
    uint32_t more_columns = cell_of(MAX(x1, x2) + radius, grid.cells_per_pixel) - left;
    uint32_t more_rows = cell_of(MAX(y1, y2) + radius, grid.cells_per_pixel) - top;
    uint32_t skipped = left % WORD_SIDE;
    prints->at[i] = ((left / WORD_SIDE << strip_shift) + top) & (grid.size - 1);
    prints->skipped_columns[i] = skipped;
    prints->more_columns[i] = more_columns;
    prints->more_rows[i] = more_rows;
    prints->columns[i] = power_of_two(skipped + more_columns % WORD_SIDE + 1) - power_of_two(skipped);
    prints->rows_shift[i] = ~more_rows % WORD_SIDE * 8;
    prints->oversized[i] = (more_columns | more_rows) >= WORD_SIDE;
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
  return (at + grid.strip_bytes) & (grid.size - 1);
}

static void mark_oversized(Occupancy *occupancy, const Footprints *prints, size_t lane) {
  if (occupancy->words_left < 0) return;
  Occupancy grid = *occupancy;
  uint32_t first = prints->skipped_columns[lane], last = first + prints->more_columns[lane];
  uint32_t strips = last / WORD_SIDE + 1, rows = prints->more_rows[lane] + 1;
  occupancy->words_left -= (int64_t)strips * (rows / WORD_SIDE + 1);
  // By now they would have covered it several times over.
  if (occupancy->words_left < 0) {
    memset(grid.bytes, 255, grid.size);
    return;
  }
  for (uint32_t strip = 0, at = prints->at[lane]; strip < strips; strip++, at = to_the_right(grid, at)) {
    uint32_t columns = (strip == 0 ? 255U << first : 255) & (strip == strips - 1 ? 255U >> (~last % WORD_SIDE) : 255);
    for (uint32_t row = 0; row < rows; row += WORD_SIDE) {
      mark_word(grid, (at + row) & (grid.size - 1), cells_in(columns, (WORD_SIDE - MIN(rows - row, WORD_SIDE)) * 8));
    }
  }
}

KERNEL(mark_shapes, (Occupancy * occupancy, const Sweeps *shapes, Mask lanes), (occupancy, shapes, lanes)) {
  Occupancy grid = *occupancy;
  Footprints prints;
  find_footprints(grid, shapes, &prints);
  Mask oversized = mask_of(prints.oversized);
  FOR_EACH_LANE (i, lanes & ~oversized) {
    mark_word(grid, prints.at[i], cells_in(prints.columns[i], prints.rows_shift[i]));
    mark_word(grid, to_the_right(grid, prints.at[i]), cells_in(prints.columns[i] >> 8, prints.rows_shift[i]));
  }
  FOR_EACH_LANE (i, lanes & oversized) mark_oversized(occupancy, &prints, i);
  // A word that starts near the end runs on into a copy of the first.
  mark_word(grid, 0, word_at(grid, grid.size));
  mark_word(grid, grid.size, word_at(grid, 0));
}

void occupancy_mark(Occupancy *occupancy, const Sweeps *shapes, Mask lanes) {
  mark_shapes(occupancy, shapes, lanes);
}

KERNEL(find_near, (const Occupancy *occupancy, const Sweeps *sweeps, Mask *lanes), (occupancy, sweeps, lanes)) {
  Occupancy grid = *occupancy;
  Footprints prints;
  find_footprints(grid, sweeps, &prints);
  uint8_t marked[LANES];
  for (int i = 0; i < LANES; i++) {
    uint64_t left = word_at(grid, prints.at[i]) & cells_in(prints.columns[i], 0);
    uint64_t right = word_at(grid, to_the_right(grid, prints.at[i])) & cells_in(prints.columns[i] >> 8, 0);
    marked[i] = (left | right) << prints.rows_shift[i] != 0;
  }
  *lanes = mask_of(marked) | mask_of(prints.oversized);
}

Mask occupancy_near(const Occupancy *occupancy, const Sweeps *sweeps) {
  Mask lanes;
  find_near(occupancy, sweeps, &lanes);
  return lanes;
}
