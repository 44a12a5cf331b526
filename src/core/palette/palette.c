#include "core/palette/palette.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Biome {
  char id[MAX_NAME_BYTES + 1];
  const Preset **list;
  size_t length;
} Biome;

_Atomic PaletteState palette_current;

// Writers hold the lock and raise a count last, so whatever lies below a count can be read without it.
// A biome's list can be replaced, and is read under the lock.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Preset presets[MAX_PRESETS];
static Biome biomes[MAX_BIOMES];
static atomic_size_t preset_count, biome_count;
static const Preset *stock_lists[STOCK_BIOME_COUNT][STOCK_BIOME_LENGTH];

static void add_preset(const Preset *description) {
  presets[preset_count] = *description;
  preset_generate(&presets[preset_count]);
  preset_count++;
}

static Biome *add_biome(const char *id) {
  (void)snprintf(biomes[biome_count].id, sizeof biomes->id, "%s", id);
  return &biomes[biome_count++];
}

static void add_stock(void) {
  for (int i = 0; i < STOCK_PRESET_COUNT; i++) add_preset(&STOCK_PRESETS[i]);
  for (int i = 0; i < STOCK_BIOME_COUNT; i++) {
    Biome *biome = add_biome(STOCK_BIOMES[i].id);
    biome->list = stock_lists[i];
    for (int entry = 0; entry < STOCK_BIOME_LENGTH && STOCK_BIOMES[i].presets[entry]; entry++) {
      biome->list[biome->length++] = preset_find(STOCK_BIOMES[i].presets[entry]);
    }
  }
  palette_current = (PaletteState)(preset_find(DEFAULT_PRESET) - presets);
}

void palette_start(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, add_stock);
}

const Preset *palette_preset(PaletteState state) {
  return &presets[state % MAX_PRESETS];
}

void palette_activate(const Preset *preset) {
  pthread_mutex_lock(&lock);
  PaletteState state = palette_current;
  if (palette_preset(state) != preset) {
    palette_current = (palette_revision(state) + 1) * MAX_PRESETS + (PaletteState)(preset - presets);
  }
  pthread_mutex_unlock(&lock);
}

const Preset *preset_find(const char *id) {
  for (size_t i = 0; i < preset_count; i++) {
    if (strcmp(presets[i].id, id) == 0) return &presets[i];
  }
  return NULL;
}

bool preset_define(const Preset *description, Error *error) {
  bool defined = true;
  pthread_mutex_lock(&lock);
  if (preset_find(description->id)) {
    defined = FAIL(error, "id: the preset '%s' already exists", description->id);
  } else if (preset_count == MAX_PRESETS) {
    defined = FAIL(error, "too many presets: the limit is %d", MAX_PRESETS);
  } else {
    add_preset(description);
  }
  pthread_mutex_unlock(&lock);
  return defined;
}

static Biome *biome_find(const char *id) {
  for (size_t i = 0; i < biome_count; i++) {
    if (strcmp(biomes[i].id, id) == 0) return &biomes[i];
  }
  return NULL;
}

const Preset *biome_pick(const char *id, int64_t whole_seed, double float_seed) {
  const Preset *preset = NULL;
  pthread_mutex_lock(&lock);
  const Biome *biome = biome_find(id);
  if (biome) {
    int64_t length = (int64_t)biome->length;
    int64_t entry = whole_seed % length + (int64_t)fmod(floor(float_seed), (double)length);
    preset = biome->list[(entry + 2 * length) % length];
  }
  pthread_mutex_unlock(&lock);
  return preset;
}

bool biome_define(const char *id, const Preset *const *list, size_t length, Error *error) {
  const Preset **copy = malloc(length * sizeof(const Preset *));
  if (!copy) return FAIL_MEMORY(error);
  memcpy(copy, list, length * sizeof(const Preset *));
  pthread_mutex_lock(&lock);
  Biome *biome = biome_find(id);
  if (!biome && biome_count < MAX_BIOMES) biome = add_biome(id);
  if (biome) {
    size_t index = (size_t)(biome - biomes);
    if (index >= STOCK_BIOME_COUNT || biome->list != stock_lists[index]) free(biome->list);
    biome->list = copy;
    biome->length = length;
  }
  pthread_mutex_unlock(&lock);
  if (biome) return true;
  free(copy);
  return FAIL(error, "too many biomes: the limit is %d", MAX_BIOMES);
}

const char *preset_id_at(size_t index) {
  return index < preset_count ? presets[index].id : NULL;
}

const char *biome_id_at(size_t index) {
  return index < biome_count ? biomes[index].id : NULL;
}
