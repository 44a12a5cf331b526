#include "core/art/atlas.h"

#include <stdlib.h>

#include "core/base/limits.h"
#include "core/base/platform.h"

enum { RESERVE_PAGE_SIDE = 1024 };

void atlas_free(Atlas *atlas) {
  for (uint32_t i = 0; i < atlas->pages.count; i++) {
    free(atlas->pages.items[i].image.pixels);
    packer_free(atlas->pages.items[i].packer);
  }
  free(atlas->pages.items);
  *atlas = (Atlas){.last_revision = atlas->last_revision};
}

bool atlas_open_page(Atlas *atlas, int w, int h, Packer *packer, Error *error) {
  uint64_t bytes = (uint64_t)w * (uint64_t)h * sizeof(Rgba);
  bool allowed = atlas->bytes + bytes <= MAX_ATLAS_BYTES;
  Rgba *pixels = allowed && packer && LIST_RESERVE(atlas->pages, 1) ? large_calloc((size_t)bytes) : NULL;
  if (!pixels) {
    packer_free(packer);
    return allowed ? FAIL(error, "out of memory for a %dx%d atlas page", w, h)
                   : FAIL(error, "the atlas would pass its limit of 4 GiB");
  }
  atlas->pages.items[atlas->pages.count++] =
      (Page){.image = {pixels, w, h, w}, .revision = ++atlas->last_revision, .packer = packer};
  atlas->bytes += bytes;
  return true;
}

bool atlas_place(Atlas *atlas, Spot *spot) {
  uint32_t count = atlas->pages.count;
  for (spot->page = count - MIN(count, PAGES_TRIED); spot->page < count; spot->page++) {
    if (packer_place(atlas->pages.items[spot->page].packer, &spot->box)) return true;
  }
  spot->page = NO_PAGE;
  return false;
}

bool atlas_reserve(Atlas *atlas, Spot *spot, Error *error) {
  int w = power_of_two_from(RESERVE_PAGE_SIDE, spot->box.w), h = power_of_two_from(RESERVE_PAGE_SIDE, spot->box.h);
  while (!atlas_place(atlas, spot)) {
    if (!atlas_open_page(atlas, w, h, packer_new(w, h), error)) return false;
  }
  spot->before_art = !atlas->pages.items[spot->page].has_held_art;
  return true;
}

bool atlas_inherit(Atlas *atlas, const Atlas *old, Spot spot, Error *error) {
  while (atlas->pages.count <= spot.page) {
    Image like = old->pages.items[atlas->pages.count].image;
    if (!atlas_open_page(atlas, like.w, like.h, packer_new(like.w, like.h), error)) return false;
  }
  Page *page = &atlas->pages.items[spot.page];
  image_paste(page->image, box_grown(spot.box, 1), old->pages.items[spot.page].image, 0, 0);
  Box again = spot.box;
  if (spot.before_art && packer_place(page->packer, &again) && again.x == spot.box.x && again.y == spot.box.y)
    return true;
  return packer_avoid(page->packer, spot.box) || FAIL_MEMORY(error);
}

void atlas_touch(Atlas *atlas, uint32_t page_index, Box changed) {
  Page *page = &atlas->pages.items[page_index];
  memmove(page->changes + 1, page->changes, sizeof page->changes - sizeof *page->changes);
  page->changes[0] = (Change){page->revision, changed};
  page->revision = ++atlas->last_revision;
}

Box page_changes_since(const Page *page, uint64_t revision) {
  Box changed = {0};
  if (revision == page->revision) return changed;
  for (int i = 0; revision && i < REMEMBERED_CHANGES; i++) {
    changed = box_union(changed, page->changes[i].box);
    if (page->changes[i].revision_before == revision) return changed;
  }
  return image_box(page->image);
}
