// SplitMix64. Any state is a good seed, so each trail effect can have a stream of its own.
#ifndef SSFX_RANDOM_H
#define SSFX_RANDOM_H

#include <stdint.h>

typedef uint64_t Random;

static inline uint64_t random_bits(Random *random) {
  uint64_t bits = *random += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

// Draws nothing when there is no choice.
static inline double random_between(Random *random, double min, double max) {
  return min < max ? min + (max - min) * ((double)(int64_t)(random_bits(random) >> 11) * 0x1p-53) : min;
}

#endif
