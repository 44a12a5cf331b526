// A radix sort in three passes, whose digits are no wider than the spread of the keys needs.
#include "core/draw/batch_sort.h"

enum { PASSES = 3, WIDEST_DIGIT = 11 };

// Keys compare as their floats do. Adding 0 makes -0 equal to 0.
ALWAYS_INLINE uint32_t key_of(float y) {
  uint32_t bits = float_bits(y + 0.F);
  return bits ^ (-(bits >> 31) | 0x80000000U);
}

typedef struct Spread {
  uint32_t least, most;
} Spread;

static Spread make_keys(const BatchItem *items, uint32_t count, uint32_t *keys) {
  Spread spread = {UINT32_MAX, 0};
  for (uint32_t i = 0; i < count; i++) {
    uint32_t key = keys[i] = key_of(items[i].y);
    spread = (Spread){MIN(spread.least, key), MAX(spread.most, key)};
  }
  return spread;
}

static void sum_counts(uint32_t starts[PASSES][1 << WIDEST_DIGIT], uint32_t digits) {
  uint32_t totals[PASSES] = {0};
  for (uint32_t digit = 0; digit < digits; digit++) {
    for (int pass = 0; pass < PASSES; pass++) {
      uint32_t count = starts[pass][digit];
      starts[pass][digit] = totals[pass];
      totals[pass] += count;
    }
  }
}

void batch_sort(Batch *batch) {
  uint32_t count = batch->count, *keys = batch->sort_keys, *order = batch->order, *spare = batch->sort_spare;
  Spread spread = make_keys(batch->items, count, keys);
  int bits = 32 - __builtin_clz((spread.most - spread.least) | 1), width = (bits + PASSES - 1) / PASSES;
  uint32_t mask = (1U << width) - 1, starts[PASSES][1 << WIDEST_DIGIT];
  for (int pass = 0; pass < PASSES; pass++) memset(starts[pass], 0, sizeof **starts << width);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t key = keys[i] -= spread.least;
    for (int pass = 0; pass < PASSES; pass++) starts[pass][key >> (pass * width) & mask]++;
  }
  sum_counts(starts, mask + 1);
  for (uint32_t i = 0; i < count; i++) order[starts[0][keys[i] & mask]++] = i;
  for (uint32_t i = 0; i < count; i++) spare[starts[1][keys[order[i]] >> width & mask]++] = order[i];
  for (uint32_t i = 0; i < count; i++) order[starts[2][keys[spare[i]] >> (2 * width)]++] = spare[i];
}
