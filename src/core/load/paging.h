// Chooses the pages for all the art of a load.
#ifndef SSFX_PAGING_H
#define SSFX_PAGING_H

#include "core/art/atlas.h"

// Spots to be placed on pages of one use. They all lie in one array, whose order settles ties.
typedef struct Bin {
  Spot **spots;
  uint32_t count;
  PageUse use;
  int64_t spare; // texels to leave free on a new page, as far as pageSize allows
} Bin;

// The texels that the spots take, with their borders.
int64_t bin_area(Bin bin);

// Places the spots, none larger than a page, on as few and as small pages as it can. On failure, those left over
// have NO_PAGE.
bool pack_pages(Atlas *atlas, Bin bin, Error *error);

#endif
