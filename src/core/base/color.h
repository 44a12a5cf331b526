// RGBA8 colours, and tints that follow a palette slot.
#ifndef SSFX_COLOR_H
#define SSFX_COLOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The bytes r, g, b, a in memory order, so alpha is the top byte.
typedef uint32_t Rgba;

#define RGBA_WHITE 0xffffffffU
#define RGBA_ALPHA 0xff000000U

enum { SLOT_COUNT = 7, NO_SLOT = SLOT_COUNT, HEX_LENGTH = 7 };

// `rgba` times the slot's colour at the time of drawing.
typedef struct Tint {
  Rgba rgba;
  uint32_t slot;
} Tint;

#define TINT_WHITE ((Tint){RGBA_WHITE, NO_SLOT})

extern const char *const SLOT_NAMES[SLOT_COUNT + 1];

static inline uint32_t rgba_channel(Rgba color, int channel) {
  return (color >> (8 * channel)) & 0xff;
}

// a * b / 255, rounded.
static inline uint32_t byte_multiply(uint32_t a, uint32_t b) {
  uint32_t scaled = a * b + 128;
  return (scaled + (scaled >> 8)) >> 8;
}

static inline Rgba rgba_multiply(Rgba a, Rgba b) {
  Rgba product = 0;
  for (int channel = 0; channel < 4; channel++) {
    product |= byte_multiply(rgba_channel(a, channel), rgba_channel(b, channel)) << (8 * channel);
  }
  return product;
}

// `share` of b, out of 256. It works on two channels at a time.
static inline Rgba rgba_mix(Rgba a, Rgba b, uint32_t share) {
  const uint32_t EVEN = 0x00ff00ff, HALF = 0x00800080;
  uint32_t even = ((a & EVEN) << 8) + ((b & EVEN) - (a & EVEN)) * share + HALF;
  uint32_t odd = (a & ~EVEN) + ((b >> 8 & EVEN) - (a >> 8 & EVEN)) * share + HALF;
  return (even >> 8 & EVEN) | (odd & ~EVEN);
}

// It is clamped to 0..1, and NaN counts as 0.
static inline uint32_t byte_from_unit(double unit) {
  return unit >= 1 ? 255 : unit > 0 ? (uint32_t)(unit * 510 + 1) / 2 : 0;
}

static inline Rgba rgba_from_unit(double r, double g, double b, double a) {
  return byte_from_unit(r) | byte_from_unit(g) << 8 | byte_from_unit(b) << 16 | byte_from_unit(a) << 24;
}

// Multiplies its alpha.
static inline Tint tint_fade(Tint tint, double alpha) {
  return (Tint){(tint.rgba & ~RGBA_ALPHA) | byte_multiply(tint.rgba >> 24, byte_from_unit(alpha)) << 24, tint.slot};
}

bool rgba_from_hex(const char *text, size_t length, Rgba *color);
void rgba_to_hex(Rgba color, char hex[HEX_LENGTH + 1]);

// NO_SLOT if there is none of that name.
uint32_t slot_find(const char *name, size_t length);
// A slot name or "#rrggbb".
bool tint_parse(const char *text, size_t length, Tint *tint);

#endif
