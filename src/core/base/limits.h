// The limits that docs/limits.md lists.
#ifndef SSFX_LIMITS_H
#define SSFX_LIMITS_H

#include <stdint.h>

enum {
  MAX_IMAGE_SIDE = 16384,
  MIN_PAGE_SIDE = 64,
  MAX_PAGE_SIDE = 16384,
  MAX_COMPONENTS = 65535,
  MAX_STEPS = 65535,
  MAX_TOTAL_STEPS = 1 << 21,
  MAX_NAME_BYTES = 255,
  MAX_CAPACITY = 1 << 20,
  // These keep what the largest pool reserves under 1 GiB.
  MAX_SLOTS = 3 << 17,
  MAX_LOOKS = 1 << 18,
  MAX_STRANDS = 1 << 17,
  MAX_QUADS = 1 << 21,
  MAX_LAYER = 8,
  MAX_PARTS = 256,
  MAX_PART_DEPTH = 8,
  MAX_STYLE_TABLES = 4096,
  MAX_COLORS = 64,
  MAX_GLYPHS = 255,
  MAX_TEXT = 32,
  MAX_FORKS = 64,
  MAX_SPAN_PIECES = 1024,
  MAX_TICKS = 256,
  MAX_UNREAD_HITS = 1 << 20,
  MAX_FPS = 10000,
  MAX_PRESETS = 4096,
  MAX_BIOMES = 4096,
  MAX_THREADS = 64,
  MAX_PNG_BYTES = 256 << 20,
  MAX_JSON_BYTES = 64 << 20,
};

#define MAX_DECODE_BYTES (UINT64_C(1) << 30)
#define MAX_ATLAS_BYTES (UINT64_C(4) << 30)
#define MIN_SPACING 0.01
#define MIN_EVERY 0.0001

#endif
