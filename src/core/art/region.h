// Named regions of the atlas: reserving them and replacing their pixels.
#ifndef SSFX_REGION_H
#define SSFX_REGION_H

#include "core/art/library.h"

// Makes the entry a loaded region at `spot`. False without memory.
bool region_settle(Library *library, EntryId id, Spot spot);

bool region_reserve(Library *library, const char *name, int w, int h, EntryId *id, Error *error);
// `pixels` has the region's size. On failure the region is unchanged.
bool region_patch(Library *library, EntryId id, Image pixels, Error *error);

#endif
