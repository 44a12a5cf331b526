// Drawing ribbons: the rows of each strand become the points of one strip.
#ifndef SSFX_RIBBONS_H
#define SSFX_RIBBONS_H

#include "core/effects/pool.h"

void ribbons_draw(Pool *pool, Builder *builder, uint32_t list);

#endif
