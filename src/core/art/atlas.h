// The pages of the texture atlas, and where things go on them. Pages count from 0 here.
#ifndef SSFX_ATLAS_H
#define SSFX_ATLAS_H

#include "core/art/page.h"
#include "core/base/error.h"

typedef struct Atlas {
  LIST(Page) pages;
  int page_side; // the pageSize of the load that made it; 0 before the first
  uint64_t bytes;
  uint64_t last_revision; // outlives the pages, so that no revision comes twice
} Atlas;

#define NO_PAGE UINT32_MAX

typedef struct Spot {
  uint32_t page;
  Box box;
  uint32_t change; // from 1, its record among the page's changes; 0 until it is watched
  uint8_t edge;    // the Edge that it was packed against
  bool inset;      // its border differs from its outermost texels, so it must not lie at the page's edge
} Spot;

// How many pages a spot is offered to before another opens. The bound keeps packing linear.
enum { PAGES_TRIED = 16 };

static inline int power_of_two_from(int least, int wanted) {
  while (least < wanted) least *= 2;
  return least;
}

static inline Image atlas_image(const Atlas *atlas, uint32_t page) {
  return atlas->pages.items[page].image;
}

void atlas_free(Atlas *atlas);
// Gives every page a revision above any that `old` has had.
void atlas_succeed(Atlas *atlas, const Atlas *old);

// A spot of that size with no place yet. It is inset if it asks to be and a page can hold that.
Spot atlas_spot(const Atlas *atlas, int w, int h, bool inset);
// Takes over `packer`, which may be NULL, whatever the outcome.
bool atlas_open_page(Atlas *atlas, int w, int h, PageUse use, Packer *packer, Error *error);
// Whether more may go on the page. One that was opened before a smaller pageSize was set takes nothing more.
bool atlas_page_is_open(const Atlas *atlas, uint32_t page, PageUse use);
// Finds room on an open page for a spot.
bool atlas_place(Atlas *atlas, Spot *spot, PageUse use);
// The same, trying the page `preferred` first and opening one if it must. For all that comes after the load.
bool atlas_add(Atlas *atlas, Spot *spot, PageUse use, uint32_t preferred, Error *error);
// Gives `spot` the place and the pixels that it has in `old`. Call it before anything is placed.
bool atlas_inherit(Atlas *atlas, const Atlas *old, Spot *spot, Error *error);

// Makes a spot and its border transparent.
void atlas_clear(const Atlas *atlas, const Spot *spot);

// Prepares for atlas_touch, which then cannot fail.
bool atlas_watch(Atlas *atlas, Spot *spot, Error *error);
// Records that the pixels of a watched spot, or of its border, have changed.
void atlas_touch(Atlas *atlas, const Spot *spot);

#endif
