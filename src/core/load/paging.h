// Chooses the pages for all the art of a load.
#ifndef SSFX_PAGING_H
#define SSFX_PAGING_H

#include "core/art/atlas.h"

// Places many spots, none larger than `page_side`, on the open pages and then on the smallest new ones that fit.
// On failure, those left over have NO_PAGE.
bool pack_pages(Atlas *atlas, Spot **spots, uint32_t count, int page_side, Error *error);

#endif
