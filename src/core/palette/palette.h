// The active palette, and the presets and biomes it is chosen from: the only process-wide state. Thread-safe.
// Presets and biomes are never removed, so pointers to them and to their ids hold for the life of the process.
// A preset can be defined again at any time, so outside palette.c only its id may be read through such a pointer.
#ifndef SSFX_PALETTE_H
#define SSFX_PALETTE_H

#include <stdatomic.h>

#include "core/base/error.h"
#include "core/palette/presets.h"

// The active colours at one moment.
typedef struct Palette {
  uint64_t revision;
  const char *id;
  Rgba colors[SLOT_COUNT + 1]; // white at NO_SLOT, so any tint can index this
} Palette;

// No palette has this revision or edition.
#define PALETTE_NEVER_SEEN UINT64_MAX

extern _Atomic uint64_t palette_latest_revision, palette_latest_edition;

// Call before anything else here. Only the first call does anything.
void palette_start(void);

// Rises by 1 when a colour or the id changes.
static inline uint64_t palette_revision(void) {
  return atomic_load_explicit(&palette_latest_revision, memory_order_acquire);
}

// Rises with the revision, and also when the active preset is defined again with the same colours.
static inline uint64_t palette_edition(void) {
  return atomic_load_explicit(&palette_latest_edition, memory_order_acquire);
}

// Takes a lock, so loops keep a copy and call palette_catch_up.
Palette palette_now(void);

// Returns whether the copy was out of date. A new copy starts with the revision PALETTE_NEVER_SEEN.
static inline bool palette_catch_up(Palette *copy) {
  if (copy->revision == palette_revision()) return false;
  *copy = palette_now();
  return true;
}

static inline Rgba palette_resolve(const Palette *palette, Tint tint) {
  return tint.slot == NO_SLOT ? tint.rgba : rgba_multiply(tint.rgba, palette->colors[tint.slot]);
}

// Copies the preset that the palette is named after, with the active colours. Returns the edition.
uint64_t palette_describe(Preset *description);

void palette_activate(const Preset *preset);
// `share` is clamped to 0..1, and is not NaN. With `from` NULL, it starts at what was active when the blend began.
void palette_blend(const Preset *from, const Preset *to, double share);

const Preset *preset_find(const char *id);
// Adds a preset, or replaces the one of the same id.
bool preset_define(const Preset *description, Error *error);

// NULL for an unknown biome. The seed is the sum of an integer, exact in all 64 bits, and a finite number.
const Preset *biome_pick(const char *id, int64_t whole_seed, double float_seed);
bool biome_define(const char *id, const Preset *const *list, size_t length, Error *error);

// In declared order; NULL past the end.
const char *preset_id_at(size_t index);
const char *biome_id_at(size_t index);

#endif
