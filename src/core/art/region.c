#include "core/art/region.h"

#include <stdlib.h>

#include "core/art/recolor.h"
#include "core/art/storage.h"

static bool make_frame(Entry *entry) {
  return entry->book.count || flipbook_create(&entry->book, 1, LOOP_ONESHOT, 1, NULL);
}

bool region_settle(Library *library, EntryId id, Spot spot) {
  Entry *entry = &library->entries.items[id];
  if (!make_frame(entry)) return false;
  entry->spot = spot;
  int w = spot.box.w, h = spot.box.h;
  *entry->book.storage = (Storage){.x = w / -2.0, .y = h / -2.0, .tile = spot, .visible = {0, 0, w, h}};
  frame_show(&library->atlas, &entry->book, 0, &spot, false);
  flipbook_measure(&entry->book);
  return true;
}

bool region_reserve(Library *library, const char *name, int w, int h, EntryId *id, Error *error) {
  Atlas *atlas = &library->atlas;
  *id = library_intern(library, KIND_REGION, name);
  if (*id == NO_ENTRY) return FAIL_MEMORY(error);
  Entry *entry = &library->entries.items[*id];
  if (entry->book.count == 0) {
    if (atlas->page_side && MAX(w, h) > atlas->page_side) {
      return FAIL(error, "the region '%s' is %dx%d, larger than the pageSize of %d", name, w, h, atlas->page_side);
    }
    Spot spot = atlas_spot(atlas, w, h, false);
    if (!make_frame(entry)) return FAIL_MEMORY(error);
    if (!atlas_add(atlas, &spot, PAGE_FOR_SPRITES, NO_PAGE, error)) {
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

// New pixels for a region, cut into the cells of its sheet. A region that no component fills has one cell.
typedef struct Patch {
  EntryId region, component;
  Sheet sheet;
  Cut *cuts;
  Box *sizes; // the visible box of each cut
} Patch;

static bool cut_patch(const Patch *patch, Image pixels) {
  for (uint32_t i = 0; i < sheet_cell_count(patch->sheet); i++) {
    patch->cuts[i] = cut_measure(pixels, sheet_cell(patch->sheet, i));
    patch->sizes[i] = patch->cuts[i].visible;
    if (!cut_copy(&patch->cuts[i], pixels, sheet_cell(patch->sheet, i))) return false;
  }
  return true;
}

// Does all that can fail, and changes no pixel.
static bool make_room(Library *library, const Patch *patch, Error *error) {
  if (!atlas_watch(&library->atlas, &library->entries.items[patch->region].spot, error)) return false;
  if (!patch->component) return true;
  Flipbook *book = &library->entries.items[patch->component].book;
  for (uint32_t i = 0; i < book->count; i++) {
    if (!storage_make_room(&library->atlas, &book->storage[i], patch->sizes[i], book->frames[i].page, error)) {
      return false;
    }
  }
  return recolors_make_room(library, patch->component, patch->sizes, error);
}

static void replace_frames(Library *library, const Patch *patch) {
  Atlas *atlas = &library->atlas;
  Flipbook *book = &library->entries.items[patch->component].book;
  for (uint32_t i = 0; i < book->count; i++) {
    const Spot *room = &book->storage[i].room;
    cut_paste(&patch->cuts[i], atlas_image(atlas, room->page), room->box.x, room->box.y, box_grown(room->box, 1));
    book->storage[i].visible = patch->cuts[i].visible;
    frame_show(atlas, book, i, room, patch->cuts[i].blank);
    atlas_touch(atlas, room);
  }
  flipbook_measure(book);
  tiles_paint(library, patch->component);
  recolors_follow_patch(library, patch->component);
}

static void apply(Library *library, const Patch *patch) {
  const Spot *spot = &library->entries.items[patch->region].spot;
  atlas_clear(&library->atlas, spot);
  // A component's frames reach their tiles from their tight copies.
  uint32_t first_pasted = patch->component ? patch->sheet.frames : 0;
  sheet_paste(patch->sheet, patch->cuts, first_pasted, atlas_image(&library->atlas, spot->page), spot->box);
  if (patch->component) replace_frames(library, patch);
  atlas_touch(&library->atlas, spot);
  recolors_follow_patch(library, patch->region);
}

bool region_patch(Library *library, EntryId id, Image pixels, Error *error) {
  EntryId component = library->entries.items[id].partner;
  Sheet sheet = component ? library->entries.items[component].info.sheet : (Sheet){pixels.w, pixels.h, 1, 1, 1};
  uint32_t count = sheet_cell_count(sheet);
  Patch patch = {id, component, sheet, calloc(count, sizeof(Cut)), calloc(count, sizeof(Box))};
  bool ready = (patch.cuts && patch.sizes && cut_patch(&patch, pixels)) || FAIL_MEMORY(error);
  ready = ready && make_room(library, &patch, error);
  if (ready) apply(library, &patch);
  for (uint32_t i = 0; patch.cuts && i < count; i++) cut_free(&patch.cuts[i]);
  free(patch.cuts);
  free(patch.sizes);
  return ready;
}
