// The span of the heights is cut into many more even bands than there are sprites, and a radix sort orders those in two
// passes. The few bands that are then out of order within are sorted the same way, each over its own narrower span.
#include "core/draw/batch_sort.h"

#include "core/base/platform.h"

enum { WIDEST_DIGIT = 11, FEW = 16 };

typedef struct Bands {
  double least, per_pixel;
  int digit_bits;
} Bands;

ALWAYS_INLINE uint32_t band_of(Bands bands, Height height) {
  return (uint32_t)((height.y - bands.least) * bands.per_pixel);
}

static void sort_few(Height *heights, uint32_t count) {
  for (uint32_t i = 1; i < count; i++) {
    Height moved = heights[i];
    uint32_t at = i;
    for (; at > 0 && heights[at - 1].y > moved.y; at--) heights[at] = heights[at - 1];
    heights[at] = moved;
  }
}

// `per_pixel` is infinite if all are equal.
static Bands choose_bands(const Height *heights, uint32_t count) {
  // Two of each, so that no comparison waits for the one before it.
  float least[2] = {heights->y, heights->y}, most[2] = {heights->y, heights->y};
  for (uint32_t i = count % 2; i < count; i += 2) {
    for (int k = 0; k < 2; k++) {
      least[k] = MIN(least[k], heights[i + k].y);
      most[k] = MAX(most[k], heights[i + k].y);
    }
  }
  double low = MIN(least[0], least[1]), high = MAX(most[0], most[1]);
  int digit_bits = MIN((32 - __builtin_clz(count)) / 2 + 4, WIDEST_DIGIT);
  return (Bands){low, ((1 << 2 * digit_bits) - 1) / (high - low), digit_bits};
}

// Not inlined, so that its tables are off the stack before a band is sorted.
__attribute__((noinline)) static void sort_by_band(Height *heights, Height *spare, uint32_t count, Bands bands) {
  int bits = bands.digit_bits;
  uint32_t mask = (1U << bits) - 1, starts[2][1 << WIDEST_DIGIT];
  for (int pass = 0; pass < 2; pass++) memset(starts[pass], 0, sizeof **starts << bits);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t band = band_of(bands, heights[i]);
    starts[0][band & mask]++;
    starts[1][band >> bits]++;
  }
  uint32_t totals[2] = {0};
  for (uint32_t digit = 0; digit <= mask; digit++) {
    for (int pass = 0; pass < 2; pass++) {
      uint32_t size = starts[pass][digit];
      starts[pass][digit] = totals[pass];
      totals[pass] += size;
    }
  }
  for (uint32_t i = 0; i < count; i++) spare[starts[0][band_of(bands, heights[i]) & mask]++] = heights[i];
  for (uint32_t i = 0; i < count; i++) heights[starts[1][band_of(bands, spare[i]) >> bits]++] = spare[i];
}

// Each level narrows the span 4,095 times or more, so floats allow no more than 24.
void heights_sort(Height *heights, Height *spare, uint32_t count) { // NOLINT(misc-no-recursion)
  if (count <= FEW) {
    sort_few(heights, count);
    return;
  }
  Bands bands = choose_bands(heights, count);
  if (isinf(bands.per_pixel)) return;
  sort_by_band(heights, spare, count, bands);
  for (uint32_t i = 1; i < count; i++) {
    if (LIKELY(heights[i - 1].y <= heights[i].y)) continue;
    uint32_t band = band_of(bands, heights[i]), first = i - 1;
    while (first > 0 && band_of(bands, heights[first - 1]) == band) first--;
    while (i + 1 < count && band_of(bands, heights[i + 1]) == band) i++;
    heights_sort(heights + first, spare, i + 1 - first);
  }
}
