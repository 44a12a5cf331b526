// The generator that turns three numbers into seven colours, and the presets and biomes that ship with ssfx.
#ifndef SSFX_PRESETS_H
#define SSFX_PRESETS_H

#include "core/base/color.h"
#include "core/base/limits.h"

typedef struct Preset {
  // Before preset_generate, the overrides, with 0 for none. The entry at NO_SLOT is white, so any tint can index this.
  Rgba colors[SLOT_COUNT + 1];
  double temperature, brightness, saturation;
  double hue_bias; // NaN for none
  char display_name[MAX_NAME_BYTES + 1];
  char id[MAX_NAME_BYTES + 1]; // last, since a new definition replaces all that lies before it
} Preset;

void preset_generate(Preset *preset);

enum { STOCK_PRESET_COUNT = 15, STOCK_BIOME_COUNT = 8, STOCK_BIOME_LENGTH = 3 };

typedef struct StockBiome {
  const char *id;
  const char *presets[STOCK_BIOME_LENGTH];
} StockBiome;

#define DEFAULT_PRESET "periwinkle"
extern const Preset STOCK_PRESETS[STOCK_PRESET_COUNT];
extern const StockBiome STOCK_BIOMES[STOCK_BIOME_COUNT];

#endif
