// One page of the atlas, and the record of what changed on it.
#ifndef SSFX_PAGE_H
#define SSFX_PAGE_H

#include "core/art/packer.h"
#include "core/base/memory.h"

typedef enum PageUse {
  PAGE_FOR_SPRITES,
  PAGE_FOR_LOOKUPS // whole tiles and sheets, which no component's sprite draws from
} PageUse;

// A part of the page that can change, and the page's revision when it last did.
typedef struct Change {
  uint64_t revision;
  Box box;
} Change;

typedef struct Page {
  Image image;
  PageUse use;
  uint64_t first_revision, revision;
  LIST(Change) changes;
  Packer *packer;
  bool has_art;
} Page;

// Gives in turn the boxes that a renderer has to upload again, if it last did at `revision`; then an empty one.
// `cursor` starts at 0.
Box page_next_change(const Page *page, uint64_t revision, uint32_t *cursor);
// One box around all of those.
Box page_changes_since(const Page *page, uint64_t revision);

#endif
