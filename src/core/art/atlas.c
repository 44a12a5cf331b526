#include "core/art/atlas.h"

#include <stdlib.h>

#include "core/base/limits.h"
#include "core/base/platform.h"

enum { ADDED_PAGE_SIDE = 1024 };

void atlas_free(Atlas *atlas) {
  for (uint32_t i = 0; i < atlas->pages.count; i++) {
    free(atlas->pages.items[i].image.pixels);
    free(atlas->pages.items[i].changes.items);
    packer_free(atlas->pages.items[i].packer);
  }
  free(atlas->pages.items);
  *atlas = (Atlas){.last_revision = atlas->last_revision};
}

void atlas_succeed(Atlas *atlas, const Atlas *old) {
  atlas->last_revision = MAX(atlas->last_revision, old->last_revision);
  for (uint32_t i = 0; i < atlas->pages.count; i++) {
    atlas->pages.items[i].first_revision = atlas->pages.items[i].revision = ++atlas->last_revision;
  }
}

static int largest_side(const Atlas *atlas) {
  return atlas->page_side ? atlas->page_side : MAX_PAGE_SIDE;
}

Spot atlas_spot(const Atlas *atlas, int w, int h, bool inset) {
  return (Spot){.page = NO_PAGE, .box = {0, 0, w, h}, .inset = inset && MAX(w, h) + 2 <= largest_side(atlas)};
}

bool atlas_open_page(Atlas *atlas, int w, int h, PageUse use, Packer *packer, Error *error) {
  uint64_t bytes = (uint64_t)w * (uint64_t)h * sizeof(Rgba);
  bool allowed = atlas->bytes + bytes <= MAX_ATLAS_BYTES;
  Rgba *pixels = allowed && packer && LIST_RESERVE(atlas->pages, 1) ? calloc((size_t)bytes, 1) : NULL;
  if (!pixels) {
    packer_free(packer);
    return allowed ? FAIL(error, "out of memory for a %dx%d atlas page", w, h)
                   : FAIL(error, "the atlas would pass its limit of 4 GiB");
  }
  if (use == PAGE_FOR_SPRITES) expect_bulk_use(pixels, (size_t)bytes);
  uint64_t revision = ++atlas->last_revision;
  atlas->pages.items[atlas->pages.count++] = (Page){
      .image = {pixels, w, h, w}, .use = use, .first_revision = revision, .revision = revision, .packer = packer};
  atlas->bytes += bytes;
  return true;
}

bool atlas_page_is_open(const Atlas *atlas, uint32_t index, PageUse use) {
  const Page *page = &atlas->pages.items[index];
  return page->use == use && MAX(page->image.w, page->image.h) <= largest_side(atlas);
}

// A load packs from the top. What comes after it stays at the bottom, out of the way of the next load.
static bool place_on(Atlas *atlas, uint32_t index, Spot *spot) {
  Page *page = &atlas->pages.items[index];
  Edge edge = page->has_art ? EDGE_BOTTOM : EDGE_TOP;
  if (!packer_place(page->packer, &spot->box, edge, spot->inset)) return false;
  spot->page = index;
  spot->edge = edge;
  return true;
}

bool atlas_place(Atlas *atlas, Spot *spot, PageUse use) {
  uint32_t count = atlas->pages.count;
  for (uint32_t page = count - MIN(count, PAGES_TRIED); page < count; page++) {
    if (atlas_page_is_open(atlas, page, use) && place_on(atlas, page, spot)) return true;
  }
  return false;
}

bool atlas_add(Atlas *atlas, Spot *spot, PageUse use, uint32_t preferred, Error *error) {
  if (preferred != NO_PAGE && atlas_page_is_open(atlas, preferred, use) && place_on(atlas, preferred, spot))
    return true;
  if (atlas_place(atlas, spot, use)) return true;
  int least = MIN(ADDED_PAGE_SIDE, largest_side(atlas));
  Box needed = box_grown(spot->box, spot->inset);
  int w = power_of_two_from(least, needed.w), h = power_of_two_from(least, needed.h);
  return atlas_open_page(atlas, w, h, use, packer_new(w, h), error) && place_on(atlas, atlas->pages.count - 1, spot);
}

bool atlas_inherit(Atlas *atlas, const Atlas *old, Spot *spot, Error *error) {
  while (atlas->pages.count <= spot->page) {
    const Page *like = &old->pages.items[atlas->pages.count];
    int w = like->image.w, h = like->image.h;
    if (!atlas_open_page(atlas, w, h, like->use, packer_new(w, h), error)) return false;
  }
  image_paste(atlas_image(atlas, spot->page), box_grown(spot->box, 1), atlas_image(old, spot->page), 0, 0);
  packer_claim(atlas->pages.items[spot->page].packer, spot->box, spot->edge);
  spot->change = 0;
  return true;
}

void atlas_clear(const Atlas *atlas, const Spot *spot) {
  Image page = atlas_image(atlas, spot->page);
  image_clear(image_view(page, box_with_border(spot->box, page)));
}

bool atlas_watch(Atlas *atlas, Spot *spot, Error *error) {
  if (spot->change) return true;
  Page *page = &atlas->pages.items[spot->page];
  if (!LIST_RESERVE(page->changes, 1)) return FAIL_MEMORY(error);
  page->changes.items[page->changes.count++] = (Change){.box = box_with_border(spot->box, page->image)};
  spot->change = page->changes.count;
  return true;
}

void atlas_touch(Atlas *atlas, const Spot *spot) {
  Page *page = &atlas->pages.items[spot->page];
  page->changes.items[spot->change - 1].revision = page->revision = ++atlas->last_revision;
}
