#include "core/art/recolor.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/art/storage.h"
#include "core/base/limits.h"
#include "core/palette/palette.h"

static void fill_ramp(Ramp *ramp, const Recipe *recipe, const Palette *palette) {
  uint32_t last = recipe->stop_count - 1;
  for (uint32_t lightness = 0; lightness < 256; lightness++) {
    uint32_t position = (lightness * last * 256 + 127) / 255, stop = position / 256;
    Rgba darker = palette_resolve(palette, recipe->stops[stop]);
    Rgba lighter = palette_resolve(palette, recipe->stops[MIN(stop + 1, last)]);
    ramp->colors[lightness] = rgba_mix(darker, lighter, position % 256) & ~RGBA_ALPHA;
  }
}

// Gives an entry its source's boxes and its recipe's colours, in the rooms and tiles that it has.
static void paint(Library *library, EntryId id, const Palette *palette) {
  Atlas *atlas = &library->atlas;
  Entry *entry = &library->entries.items[id];
  const Flipbook *source = &library->entries.items[entry->recipe->source].book;
  Flipbook *book = &entry->book;
  Ramp ramp;
  fill_ramp(&ramp, entry->recipe, palette);
  for (uint32_t i = 0; i < book->count; i++) {
    Storage *storage = &book->storage[i];
    const Spot *room = &book->storage[storage->same_as].room;
    storage->visible = source->storage[i].visible;
    frame_show(atlas, book, i, room, frame_is_blank(&source->frames[i]));
    if (storage->same_as != i) continue;
    Image page = atlas_image(atlas, room->page);
    frame_copy_texels(atlas, &source->frames[i], page, room->box.x, room->box.y, image_box(page), &ramp);
    atlas_touch(atlas, room);
    if (storage->fills_tile) atlas_touch(atlas, &storage->tile);
  }
  flipbook_measure(book);
  tiles_paint(library, id);
}

static void paint_now(Library *library, EntryId id) {
  Palette palette = palette_now();
  paint(library, id, &palette);
}

// Finds places for a frame like the source's, unless it has them. It gets a tile of its own where that has one and
// `has_lookups`.
static bool place_frame(Atlas *atlas, Flipbook *book, const Flipbook *source, uint32_t index, bool has_lookups,
                        Error *error) {
  const Storage *model = &source->storage[index];
  Storage *storage = &book->storage[index];
  bool is_new = box_is_empty(storage->tile.box);
  if (is_new) *storage = (Storage){.x = model->x, .y = model->y, .tile = model->tile, .same_as = model->same_as};
  if (model->same_as != index) {
    storage->tile = book->storage[model->same_as].tile;
    return true;
  }
  if (!storage_make_room(atlas, storage, model->visible, source->frames[index].page, error)) return false;
  if (!has_lookups || !is_new) return true;
  if (model->tile_is_copy) {
    storage->tile = storage->room;
    return true;
  }
  storage->tile = atlas_spot(atlas, model->tile.box.w, model->tile.box.h, false);
  storage->fills_tile = true;
  return atlas_add(atlas, &storage->tile, PAGE_FOR_LOOKUPS, NO_PAGE, error) &&
         atlas_watch(atlas, &storage->tile, error);
}

// A book with no frames if there is none.
static Flipbook take_castoff(Library *library, EntryId source) {
  for (uint32_t i = 0; i < library->castoffs.count; i++) {
    Castoff castoff = library->castoffs.items[i];
    if (castoff.source != source) continue;
    library->castoffs.items[i] = library->castoffs.items[--library->castoffs.count];
    return castoff.book;
  }
  return (Flipbook){0};
}

// Gives an entry new frames, made by the recipe. On failure it is unchanged.
static bool build(Library *library, EntryId id, const Recipe *recipe, Error *error) {
  Entry *entry = &library->entries.items[id];
  const Entry *source = &library->entries.items[recipe->source];
  const Flipbook *model = &source->book;
  bool is_component = entry->kind == KIND_COMPONENT;
  Flipbook book = is_component ? take_castoff(library, recipe->source) : (Flipbook){0};
  bool is_reused = book.count;
  Recipe *copy = LIST_RESERVE(library->castoffs, 1) ? malloc(sizeof *copy) : NULL;
  bool built = copy && (is_reused || flipbook_create(&book, model->count, model->loop_mode, model->fps, model->ends));
  built = built || FAIL_MEMORY(error);
  for (uint32_t i = 0; built && i < book.count; i++) {
    built = place_frame(&library->atlas, &book, model, i, is_component, error);
  }
  if (!built) {
    flipbook_free(&book);
    free(copy);
    return false;
  }
  *copy = *recipe;
  if (entry->book.count) {
    library->castoffs.items[library->castoffs.count++] = (Castoff){entry->recipe->source, entry->book};
  }
  free(entry->recipe);
  entry->book = book;
  entry->recipe = copy;
  entry->info = source->info;
  if (is_reused) tiles_clear(library, id);
  // The silhouette of a sheet's region is painted from its tiles.
  tiles_catch_up(library, model->frames->page);
  paint_now(library, id);
  return true;
}

static bool build_component(Library *library, EntryId id, const Recipe *recipe, Error *error) {
  const Entry *entry = &library->entries.items[id];
  bool is_loaded = entry->book.count, is_listed = entry->recipe;
  if (!is_loaded && library->components.count >= MAX_COMPONENTS) {
    return FAIL(error, "there would be more than the limit of %d components", MAX_COMPONENTS);
  }
  if (!LIST_RESERVE(library->components, 1) || !LIST_RESERVE(library->recolored, 1)) return FAIL_MEMORY(error);
  if (!build(library, id, recipe, error)) return false;
  if (!is_loaded) library->components.items[library->components.count++] = id;
  if (!is_listed) library->recolored.items[library->recolored.count++] = id;
  return true;
}

bool recolor_define(Art *art, const char *name, const Recipe *recipe, EntryId *id, Error *error) {
  Library *library = &art->library;
  const Entry *source = &library->entries.items[recipe->source];
  if (source->recipe) {
    return FAIL(error, "'%s' is itself recoloured: start from '%s'", source->name,
                library->entries.items[source->recipe->source].name);
  }
  *id = library_intern(library, KIND_COMPONENT, name);
  if (*id == NO_ENTRY) return FAIL_MEMORY(error);
  Entry *entry = &library->entries.items[*id];
  if (entry->book.count && !entry->recipe) {
    return FAIL(error, "'%s' is a component that was loaded from a file: give the new one an id of its own", name);
  }
  if (entry->book.count && entry->recipe->source == recipe->source) {
    *entry->recipe = *recipe;
    paint_now(library, *id);
    return true;
  }
  if (!build_component(library, *id, recipe, error)) return false;
  entry->silhouette = NO_ENTRY;
  art->revision++;
  return true;
}

static bool build_silhouette(Library *library, EntryId id, EntryId source, Error *error) {
  return build(library, id, &(Recipe){source, 1, {TINT_WHITE}}, error);
}

EntryId silhouette_make(Art *art, EntryId id) {
  Library *library = &art->library;
  // A staged library has already given the next number to another name.
  if (art->staged.entries.count || !library_loaded(library, id)) return NO_ENTRY;
  const Recipe *recipe = library->entries.items[id].recipe;
  EntryId source = recipe ? recipe->source : id, made = library->entries.items[source].silhouette;
  if (made == NO_ENTRY) {
    char name[sizeof "4294967295"];
    (void)snprintf(name, sizeof name, "%u", (unsigned)source);
    made = library_intern(library, KIND_SILHOUETTE, name);
    if (made == NO_ENTRY || !build_silhouette(library, made, source, &(Error){0})) return NO_ENTRY;
  }
  library->entries.items[source].silhouette = library->entries.items[id].silhouette = made;
  return made;
}

// Gives in turn the loaded entries that are painted from `source`, then NO_ENTRY. `cursor` starts at 0.
static EntryId next_painted_from(const Library *library, EntryId source, uint32_t *cursor) {
  while (*cursor < library->recolored.count) {
    EntryId id = library->recolored.items[(*cursor)++];
    if (library->entries.items[id].recipe->source == source && library_loaded(library, id)) return id;
  }
  return (*cursor)++ == library->recolored.count ? library->entries.items[source].silhouette : NO_ENTRY;
}

bool recolors_make_room(Library *library, EntryId source, const Box *sizes, Error *error) {
  EntryId id;
  for (uint32_t cursor = 0; (id = next_painted_from(library, source, &cursor));) {
    Flipbook *book = &library->entries.items[id].book;
    for (uint32_t i = 0; i < book->count; i++) {
      if (!storage_make_room(&library->atlas, &book->storage[i], sizes[i], book->frames[i].page, error)) return false;
    }
  }
  return true;
}

void recolors_follow_patch(Library *library, EntryId source) {
  EntryId id;
  for (uint32_t cursor = 0; (id = next_painted_from(library, source, &cursor));) {
    tiles_clear(library, id);
    paint_now(library, id);
  }
}

// Keeps the recipe of a component whose source is gone, in case that comes back.
static bool keep_recipe(Library *library, EntryId id, const Recipe *recipe, Error *error) {
  Recipe *copy = LIST_RESERVE(library->recolored, 1) ? malloc(sizeof *copy) : NULL;
  if (!copy) return FAIL_MEMORY(error);
  *copy = *recipe;
  library->entries.items[id].recipe = copy;
  library->recolored.items[library->recolored.count++] = id;
  return true;
}

static bool can_be_source(const Library *library, EntryId id) {
  return library_loaded(library, id) && !library->entries.items[id].recipe;
}

bool recolors_follow_reload(Library *fresh, const Library *old, Error *error) {
  for (uint32_t i = 0; i < old->recolored.count; i++) {
    EntryId id = old->recolored.items[i];
    const Recipe *recipe = old->entries.items[id].recipe;
    // Art from a file takes over the id.
    if (library_loaded(fresh, id)) continue;
    if (!(can_be_source(fresh, recipe->source) ? build_component : keep_recipe)(fresh, id, recipe, error)) return false;
  }
  for (EntryId id = BUILTIN_END; id < old->entries.count; id++) {
    if (old->entries.items[id].kind != KIND_SILHOUETTE) continue;
    EntryId source = (EntryId)strtoul(old->entries.items[id].name, NULL, 10);
    if (!can_be_source(fresh, source)) continue;
    if (!build_silhouette(fresh, id, source, error)) return false;
    fresh->entries.items[source].silhouette = id;
  }
  return true;
}

static bool uses_slots(const Recipe *recipe) {
  for (uint32_t i = 0; i < recipe->stop_count; i++) {
    if (recipe->stops[i].slot != NO_SLOT) return true;
  }
  return false;
}

const Page *library_page(Library *library, uint32_t index) {
  if (library->recolored.count && library->palette_seen != palette_revision()) {
    Palette palette = palette_now();
    library->palette_seen = palette.revision;
    for (uint32_t i = 0; i < library->recolored.count; i++) {
      EntryId id = library->recolored.items[i];
      if (library_loaded(library, id) && uses_slots(library->entries.items[id].recipe)) paint(library, id, &palette);
    }
  }
  tiles_catch_up(library, index);
  return &library->atlas.pages.items[index];
}
