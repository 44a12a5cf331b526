// SplitMix64. Any state is a good seed, so each effect can have a stream of its own.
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

// The seed of a stream's numbered branch. It does not matter which others have been taken, or when.
static inline Random random_branch(Random seed, uint64_t number) {
  seed ^= number * 0xd1342543de82ef95 + 0x2545f4914f6cdd1d;
  return random_bits(&seed);
}

// From 0 up to 1.
static inline double random_unit(Random *random) {
  return (double)(int64_t)(random_bits(random) >> 11) * 0x1p-53;
}

// Draws nothing when there is no choice.
static inline double random_between(Random *random, double min, double max) {
  return min < max ? min + (max - min) * random_unit(random) : min;
}

#endif
