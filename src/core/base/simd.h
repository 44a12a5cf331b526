// Blocks of parallel arrays, which kernels work through a block at a time.
#ifndef SSFX_SIMD_H
#define SSFX_SIMD_H

#include <stdbool.h>

#include "core/base/platform.h"

// Items in a block. A mask has one bit for each.
enum { LANES = 64 };
typedef uint64_t Mask;

#define LANE_BIT(lane) ((Mask)1 << (lane))

#define FOR_LANES(lane) for (int lane = 0; lane < LANES; lane++)

// Visits the lanes of a mask in rising order.
#define FOR_EACH_LANE(lane, mask)                                                                \
  for (Mask remaining = (mask), lane; remaining && (lane = (Mask)__builtin_ctzll(remaining), 1); \
       remaining &= remaining - 1)

// The lanes whose flag, 0 or 1, is set.
ALWAYS_INLINE Mask mask_of(const uint8_t flags[LANES]) {
  Mask mask = 0;
  for (int first = 0; first < LANES; first += 8) {
    uint64_t eight;
    memcpy(&eight, flags + first, sizeof eight);
    // The product gathers the low bit of each byte in its top byte.
    mask |= (eight * 0x0102040810204080 >> 56) << first;
  }
  return mask;
}

static inline uint32_t blocks_for(uint32_t count) {
  return (count + LANES - 1) / LANES;
}

// Prefetching only costs time until there are about this many blocks.
static inline bool outgrows_cache(uint32_t block_count) {
  return block_count > 320;
}

ALWAYS_INLINE Float4 load4(const void *floats) {
  Float4 vector;
  memcpy(&vector, floats, sizeof vector);
  return vector;
}

ALWAYS_INLINE void store4(void *floats, Float4 vector) {
  memcpy(floats, &vector, sizeof vector);
}

// Spreads four lanes' vectors, from `lane` on, over four parallel arrays.
ALWAYS_INLINE void transpose4(float arrays[4][LANES], int lane, Float4 a, Float4 b, Float4 c, Float4 d) {
  Float4 front_ab = SHUFFLE4(a, b, 0, 4, 1, 5), back_ab = SHUFFLE4(a, b, 2, 6, 3, 7);
  Float4 front_cd = SHUFFLE4(c, d, 0, 4, 1, 5), back_cd = SHUFFLE4(c, d, 2, 6, 3, 7);
  store4(arrays[0] + lane, SHUFFLE4(front_ab, front_cd, 0, 1, 4, 5));
  store4(arrays[1] + lane, SHUFFLE4(front_ab, front_cd, 2, 3, 6, 7));
  store4(arrays[2] + lane, SHUFFLE4(back_ab, back_cd, 0, 1, 4, 5));
  store4(arrays[3] + lane, SHUFFLE4(back_ab, back_cd, 2, 3, 6, 7));
}

#endif
