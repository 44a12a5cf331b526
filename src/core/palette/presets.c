#include "core/palette/presets.h"

#include "core/base/platform.h"
#include "core/palette/oklch.h"

#define FULL_CHROMA 0.18
// The centre lightness at brightness 0 and 1. The top stays low enough for white effects to stand out on terrain.
#define DARKEST_CENTRE 0.36
#define LIGHTEST_CENTRE 0.68
// Below this, sRGB has too few steps to show a hue.
#define DARKEST_SLOT 0.10

static const struct {
  double lightness_offset, chroma_factor, hue_offset;
} RECIPES[SLOT_COUNT] = {
    {-0.20, 0.65, 0},   // shadow
    {0.09, 1.00, 0},    // midtone
    {-0.42, 0.13, 180}, // bg_deep
    {-0.27, 0.26, 180}, // bg_haze
    {0.33, 0.50, 180},  // bg_star
    {-0.04, 0.85, 0},   // terrain_base
    {0.20, 0.75, 0},    // terrain_edge
};

static double base_hue(const Preset *preset) {
  static const double STOPS[] = {220, 270, 320, 380};
  if (!isnan(preset->hue_bias)) return preset->hue_bias;
  double position = preset->temperature * 3;
  int stop = MIN((int)position, 2);
  return STOPS[stop] + (STOPS[stop + 1] - STOPS[stop]) * (position - stop);
}

void preset_generate(Preset *preset) {
  double centre = DARKEST_CENTRE + (LIGHTEST_CENTRE - DARKEST_CENTRE) * preset->brightness;
  for (int slot = 0; slot < SLOT_COUNT; slot++) {
    if (preset->colors[slot]) continue;
    preset->colors[slot] = oklch_to_rgba(fmax(centre + RECIPES[slot].lightness_offset, DARKEST_SLOT),
                                         FULL_CHROMA * preset->saturation * RECIPES[slot].chroma_factor,
                                         base_hue(preset) + RECIPES[slot].hue_offset);
  }
  preset->colors[NO_SLOT] = RGBA_WHITE;
}

// temperature, brightness, saturation, hue_bias
const Preset STOCK_PRESETS[STOCK_PRESET_COUNT] = {
    {{0}, 0.50, 0.60, 0.00, NAN, "Pure Grey", "pure_grey"},
    {{0}, 0.40, 0.30, 0.05, NAN, "Noir", "noir"},
    {{0}, 0.00, 0.78, 0.14, NAN, "Ice Seed", "ice_seed"},
    {{0}, 0.42, 0.55, 0.26, NAN, "Voidmilk", "voidmilk"},
    {{0}, 0.12, 0.48, 0.58, NAN, "Deep Frost", "deep_frost"},
    {{0}, 1.00, 0.42, 0.58, NAN, "Cold Ember", "cold_ember"},
    {{0}, 0.55, 0.46, 0.72, NAN, "Amethyst Drift", "amethyst_drift"},
    {{0}, 0.86, 0.86, 0.48, NAN, "Rose Quartz", "rose_quartz"},
    {{0}, 0.95, 0.68, 0.36, NAN, "Dusty Rose", "dusty_rose"},
    {{0}, 0.20, 0.72, 0.52, 158, "Mint Jade", "mint_jade"},
    {{0}, 0.10, 0.80, 0.46, 188, "Seafoam", "seafoam"},
    {{0}, 0.14, 0.88, 0.50, NAN, "Cotton Sky", "cotton_sky"},
    {{0}, 0.39, 0.76, 0.58, NAN, "Periwinkle", "periwinkle"},
    {{0}, 1.00, 0.90, 0.52, 52, "Peach Cream", "peach_cream"},
    {{0}, 0.58, 0.82, 0.44, NAN, "Lavender Haze", "lavender_haze"},
};

const StockBiome STOCK_BIOMES[STOCK_BIOME_COUNT] = {
    {"landing_site", {"periwinkle", "cotton_sky", "pure_grey"}},
    {"sunrise_city", {"peach_cream", "rose_quartz", "dusty_rose"}},
    {"the_voidstar", {"voidmilk", "amethyst_drift", "noir"}},
    {"obsidian_spire", {"noir", "amethyst_drift", "cold_ember"}},
    {"jungle_canopy", {"mint_jade", "seafoam"}},
    {"crystal_cavern", {"deep_frost", "ice_seed", "lavender_haze"}},
    {"delphi", {"lavender_haze", "rose_quartz", "cotton_sky"}},
    {"old_earth", {"dusty_rose", "mint_jade", "pure_grey"}},
};
