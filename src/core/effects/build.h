// Turning a pool's effects into quads.
#ifndef SSFX_BUILD_H
#define SSFX_BUILD_H

#include "core/effects/pool.h"

typedef struct Layers {
  int first, last;
} Layers;

#define ALL_LAYERS ((Layers){-MAX_LAYER, MAX_LAYER})

void effects_build(Pool *pool, Layers layers, Builder *builder);

#endif
