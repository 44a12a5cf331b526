// The pages of the texture atlas, and where things go on them. Pages count from 0 here.
#ifndef SSFX_ATLAS_H
#define SSFX_ATLAS_H

#include "core/art/packer.h"
#include "core/base/error.h"
#include "core/base/memory.h"

enum { REMEMBERED_CHANGES = 16 };

typedef struct Change {
  uint64_t revision_before;
  Box box;
} Change;

typedef struct Page {
  Image image;
  uint64_t revision;
  Packer *packer;
  bool has_held_art;
  Change changes[REMEMBERED_CHANGES];       // newest first
  int32_t first_quad, next_quad, quad_step; // the quad builder's place for this page's additive sprites
} Page;

typedef struct Atlas {
  LIST(Page) pages;
  uint64_t bytes;
  uint64_t last_revision; // outlives the pages, so that no revision comes twice
} Atlas;

#define NO_PAGE UINT32_MAX

typedef struct Spot {
  uint32_t page;
  Box box;
  bool before_art; // placed before any art, so an empty packer is likely to choose the same place again
} Spot;

// How many pages a spot is offered to before another opens. The bound keeps packing linear.
enum { PAGES_TRIED = 16 };

static inline int power_of_two_from(int least, int wanted) {
  while (least < wanted) least *= 2;
  return least;
}

void atlas_free(Atlas *atlas);

// Takes over `packer`, which may be NULL, whatever the outcome.
bool atlas_open_page(Atlas *atlas, int w, int h, Packer *packer, Error *error);
// Finds room on an open page for a spot that has its size.
bool atlas_place(Atlas *atlas, Spot *spot);
// The same, opening a page if it must.
bool atlas_reserve(Atlas *atlas, Spot *spot, Error *error);
// Gives `spot` the place and the pixels that it has in `old`. Call it before pack_pages.
bool atlas_inherit(Atlas *atlas, const Atlas *old, Spot spot, Error *error);

void atlas_touch(Atlas *atlas, uint32_t page, Box changed);
// What a renderer that uploaded the page at `revision` has to upload again.
Box page_changes_since(const Page *page, uint64_t revision);

#endif
