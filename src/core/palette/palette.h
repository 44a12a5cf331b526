// The active palette, and the presets and biomes it is chosen from: the only process-wide state. Thread-safe.
// Presets and biome ids are never removed or changed, so pointers to them hold for the life of the process.
#ifndef SSFX_PALETTE_H
#define SSFX_PALETTE_H

#include <stdatomic.h>

#include "core/base/error.h"
#include "core/palette/presets.h"

// The revision and the active preset in one word, so that a reader never pairs one with an older other.
typedef uint64_t PaletteState;
#define PALETTE_NEVER_SEEN UINT64_MAX

extern _Atomic PaletteState palette_current;

// Call before anything else here. Only the first call does anything.
void palette_start(void);

static inline PaletteState palette_state(void) {
  return atomic_load_explicit(&palette_current, memory_order_acquire);
}

static inline uint64_t palette_revision(PaletteState state) {
  return state / MAX_PRESETS;
}

const Preset *palette_preset(PaletteState state);
void palette_activate(const Preset *preset);

const Preset *preset_find(const char *id);
bool preset_define(const Preset *description, Error *error);

// NULL for an unknown biome. The seed is the sum of an integer, exact in all 64 bits, and a finite number.
const Preset *biome_pick(const char *id, int64_t whole_seed, double float_seed);
bool biome_define(const char *id, const Preset *const *list, size_t length, Error *error);

// In declared order; NULL past the end.
const char *preset_id_at(size_t index);
const char *biome_id_at(size_t index);

#endif
