#include "core/art/region.h"

#include <stdlib.h>

static bool make_frame(Entry *entry) {
  return entry->book.count || flipbook_create(&entry->book, 1, LOOP_ONESHOT, 1, NULL);
}

bool region_settle(Library *library, EntryId id, Spot spot) {
  Entry *entry = &library->entries.items[id];
  if (!make_frame(entry)) return false;
  entry->spot = spot;
  Frame *frame = entry->book.frames;
  *frame = (Frame){.page = spot.page, .stored = spot.box, .x = spot.box.w / -2.0, .y = spot.box.h / -2.0};
  frame_set_texels(frame, library->atlas.pages.items[spot.page].image, spot.box, 0);
  return true;
}

bool region_reserve(Library *library, const char *name, int w, int h, EntryId *id, Error *error) {
  *id = library_intern(library, KIND_REGION, name);
  if (*id == NO_ENTRY) return FAIL_MEMORY(error);
  Entry *entry = &library->entries.items[*id];
  if (entry->book.count == 0) {
    Spot spot = {.box = {0, 0, w, h}};
    if (!make_frame(entry)) return FAIL_MEMORY(error);
    if (!atlas_reserve(&library->atlas, &spot, error)) {
      flipbook_free(&entry->book);
      return false;
    }
    region_settle(library, *id, spot);
  }
  Box box = entry->spot.box;
  if (box.w != w || box.h != h) {
    return FAIL(error, "the region '%s' already has the size %dx%d, not %dx%d", name, box.w, box.h, w, h);
  }
  entry->reserved = true;
  return true;
}

bool region_patch(Library *library, EntryId id, Image pixels, Error *error) {
  const Entry *region = &library->entries.items[id];
  Entry *component = region->partner ? &library->entries.items[region->partner] : NULL;
  Sheet sheet = component ? component->info.sheet : (Sheet){pixels.w, pixels.h, 1, 1, 1};
  uint32_t count = sheet_cell_count(sheet);
  Cut *cuts = calloc(count, sizeof *cuts);
  if (!cuts) return FAIL_MEMORY(error);
  bool copied = true;
  for (uint32_t i = 0; copied && i < count; i++) {
    cuts[i] = cut_measure(pixels, sheet_cell(sheet, i));
    copied = cut_copy(&cuts[i], pixels, sheet_cell(sheet, i));
  }
  if (copied) {
    Image page = library->atlas.pages.items[region->spot.page].image;
    Box changed = box_with_border(region->spot.box, page);
    image_clear(image_view(page, changed));
    sheet_paste(sheet, cuts, page, region->spot.box, component ? component->book.frames : NULL);
    if (component) flipbook_measure(&component->book);
    atlas_touch(&library->atlas, region->spot.page, changed);
  }
  for (uint32_t i = 0; i < count; i++) cut_free(&cuts[i]);
  free(cuts);
  return copied || FAIL_MEMORY(error);
}
