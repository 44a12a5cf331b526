// How a pool's effects look: their colours under the palette, their art, and their poses for the quad builder.
#ifndef SSFX_LOOK_H
#define SSFX_LOOK_H

#include "core/effects/pool.h"

// Points an effect at its component's frames, or at the glow if that is NO_ENTRY.
void look_set_art(Pool *pool, uint32_t index, EntryId component);

// Resolves one effect's colours with pool->palette.
void look_recolor(Pool *pool, uint32_t index);

void look_follow_art(Pool *pool);

// Call before each use of a pool.
static inline void look_catch_up(Pool *pool) {
  if (!LIKELY(pool->art_revision == pool->art->revision)) look_follow_art(pool);
}

void look_build(Pool *pool, Builder *builder);

#endif
