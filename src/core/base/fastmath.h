// Branch-free maths that vectorises, and gives the same bits on every system.
#ifndef SSFX_FASTMATH_H
#define SSFX_FASTMATH_H

#include <stdbool.h>

#include "core/base/platform.h"

#define TAU 6.283185307179586

// Adding one of these pushes the fraction out of a number and leaves the nearest integer in its low bits.
#define FLOAT_ROUNDER 0x1.8p23F
#define DOUBLE_ROUNDER 0x1.8p52

ALWAYS_INLINE uint32_t float_bits(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

ALWAYS_INLINE float float_from_bits(uint32_t bits) {
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

// `?:` that stays a blend, where the compiler would make a branch or a masked store of it.
ALWAYS_INLINE float choose(bool condition, float if_true, float if_false) {
  uint32_t mask = -(uint32_t)condition;
  return float_from_bits((float_bits(if_true) & mask) | (float_bits(if_false) & ~mask));
}

// What is left of a number, 0 or more, without its whole part. That goes to `whole`, modulo 2^32.
// A whole number may give 1 instead of 0.
ALWAYS_INLINE float split_number(double number, uint32_t *whole) {
  double centred = MIN(number, 0x1p50) - 0.5, rounded = centred + DOUBLE_ROUNDER;
  uint64_t bits;
  memcpy(&bits, &rounded, sizeof bits);
  *whole = (uint32_t)bits;
  return (float)(centred - (rounded - DOUBLE_ROUNDER) + 0.5);
}

// Whole turns are dropped in double precision, so a day of spinning stays smooth.
ALWAYS_INLINE float fraction_of_turn(double radians) {
  double turns = radians * (1 / TAU);
  return (float)(turns - ((turns + DOUBLE_ROUNDER) - DOUBLE_ROUNDER));
}

typedef struct Direction {
  float x, y;
} Direction;

// Cosine and sine, to 4e-7. Exact at the quarter turns, which keeps upright sprites on whole pixels.
ALWAYS_INLINE Direction direction_of(float turns) {
  float rounded = turns * 4 + FLOAT_ROUNDER;
  uint32_t quadrant = float_bits(rounded);
  float r = (turns * 4 - (rounded - FLOAT_ROUNDER)) * (float)(TAU / 4);
  float r2 = r * r;
  float r4 = r2 * r2;
  float sine = r + (r * r2) * ((-1.F / 6 + r2 * (1.F / 120)) + r4 * (-1.F / 5040));
  float cosine = (1 - r2 * 0.5F) + r4 * ((1.F / 24 - r2 * (1.F / 720)) + r4 * (1.F / 40320));
  uint32_t exchange = (float_bits(sine) ^ float_bits(cosine)) & -(quadrant & 1);
  return (Direction){float_from_bits(float_bits(cosine) ^ exchange ^ (((quadrant + 1) & 2) << 30)),
                     float_from_bits(float_bits(sine) ^ exchange ^ ((quadrant & 2) << 30))};
}

ALWAYS_INLINE Direction direction_at(double radians) {
  return direction_of(fraction_of_turn(radians));
}

// `vector` turned by the angle of `by`, and lengthened by its length.
ALWAYS_INLINE Direction turned(Direction vector, Direction by) {
  return (Direction){vector.x * by.x - vector.y * by.y, vector.x * by.y + vector.y * by.x};
}

// 1 - exp(-z) for z >= 0, with no loss of precision near 0.
ALWAYS_INLINE float decayed_share(float z) {
  float halvings = z * -1.44269504F;
  halvings = MAX(halvings, -60.F);
  float rounded = halvings + FLOAT_ROUNDER;
  float r = (halvings - (rounded - FLOAT_ROUNDER)) * 0.69314718F;
  float r2 = r * r;
  float series = (r + r2 * (0.5F + r * (1.F / 6))) + (r2 * r2) * ((1.F / 24 + r * (1.F / 120)) + r2 * (1.F / 720));
  float power = float_from_bits((float_bits(rounded) + 127) << 23);
  return (1 - power) - power * series;
}

#endif
