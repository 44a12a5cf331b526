#include "core/palette/palette.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/palette/oklch.h"

typedef struct Biome {
  char id[MAX_NAME_BYTES + 1];
  const Preset **list;
  size_t length;
} Biome;

// A preset, and the colours that show under its name: during a blend they are not its own.
typedef struct Shown {
  const Preset *preset;
  Rgba colors[SLOT_COUNT + 1];
} Shown;

typedef struct Fade {
  const Preset *from; // NULL to start at `began_with`
  const Preset *to;   // NULL while there is no blend
  double share;
  Shown began_with;
} Fade;

_Atomic uint64_t palette_latest_revision, palette_latest_edition;

// Writers hold the lock and raise a count last, so the ids that lie below a count can be read without it.
// All else can be replaced, and is read under the lock.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Preset presets[MAX_PRESETS];
static Biome biomes[MAX_BIOMES];
static atomic_size_t preset_count, biome_count;
static const Preset *stock_lists[STOCK_BIOME_COUNT][STOCK_BIOME_LENGTH];
static Shown active;
static Fade fade;

static Shown unmixed(const Preset *preset) {
  Shown shown = {.preset = preset};
  memcpy(shown.colors, preset->colors, sizeof shown.colors);
  return shown;
}

static Shown faded(void) {
  Shown shown = fade.from ? unmixed(fade.from) : fade.began_with;
  if (fade.share >= 0.5) shown.preset = fade.to;
  for (int slot = 0; slot < SLOT_COUNT; slot++) {
    shown.colors[slot] = oklab_mix(shown.colors[slot], fade.to->colors[slot], fade.share);
  }
  return shown;
}

static bool same_shown(Shown a, Shown b) {
  return a.preset == b.preset && memcmp(a.colors, b.colors, sizeof a.colors) == 0;
}

static void show(Shown shown) {
  if (same_shown(shown, active)) return;
  active = shown;
  palette_latest_edition++;
  palette_latest_revision++;
}

static void settle_on(const Preset *preset) {
  fade.to = NULL;
  show(unmixed(preset));
}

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
  active = unmixed(preset_find(DEFAULT_PRESET));
}

void palette_start(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, add_stock);
}

Palette palette_now(void) {
  pthread_mutex_lock(&lock);
  Palette palette = {.revision = palette_latest_revision, .id = active.preset->id};
  memcpy(palette.colors, active.colors, sizeof palette.colors);
  pthread_mutex_unlock(&lock);
  return palette;
}

uint64_t palette_describe(Preset *description) {
  pthread_mutex_lock(&lock);
  *description = *active.preset;
  memcpy(description->colors, active.colors, sizeof description->colors);
  uint64_t edition = palette_latest_edition;
  pthread_mutex_unlock(&lock);
  return edition;
}

void palette_activate(const Preset *preset) {
  pthread_mutex_lock(&lock);
  settle_on(preset);
  pthread_mutex_unlock(&lock);
}

void palette_blend(const Preset *from, const Preset *to, double share) {
  pthread_mutex_lock(&lock);
  fade = (Fade){from, to, fmax(share, 0), fade.to == to ? fade.began_with : active};
  Shown start = from ? unmixed(from) : fade.began_with;
  if (share >= 1) {
    settle_on(to);
  } else if (share <= 0 && same_shown(start, unmixed(start.preset))) {
    settle_on(start.preset);
  } else {
    show(faded());
  }
  pthread_mutex_unlock(&lock);
}

const Preset *preset_find(const char *id) {
  for (size_t i = 0; i < preset_count; i++) {
    if (strcmp(presets[i].id, id) == 0) return &presets[i];
  }
  return NULL;
}

static void replace_preset(Preset *preset, const Preset *description) {
  memcpy(preset, description, offsetof(Preset, id));
  preset_generate(preset);
  if (preset == active.preset) palette_latest_edition++;
  show(fade.to ? faded() : unmixed(active.preset));
}

bool preset_define(const Preset *description, Error *error) {
  bool defined = true;
  pthread_mutex_lock(&lock);
  const Preset *existing = preset_find(description->id);
  if (existing) {
    replace_preset(&presets[existing - presets], description);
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
