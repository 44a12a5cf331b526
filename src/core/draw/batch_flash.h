// Draws sprites that are mixed toward a flat colour, with no shader.
//
// A sprite is darkened by the amount, and that much of its silhouette is added. Unlike laying the silhouette over it,
// this leaves half-transparent texels as transparent as they were. Each change of blend is a draw call, so silhouettes
// wait, and are drawn together when a later sprite may cover one.
#ifndef SSFX_BATCH_FLASH_H
#define SSFX_BATCH_FLASH_H

#include "core/draw/sprites.h"

// Of a block: which sprites flash, and for those, how.
typedef struct Flashes {
  Mask lanes;
  Rgba colors[LANES]; // alpha is the amount
  const Frame *silhouettes[LANES];
} Flashes;

typedef struct Extent {
  float left, top, right, bottom;
} Extent;

enum { MOST_WAITING = 32 };

// Silhouettes that are still to be added. Only `count` needs to be set, to 0.
typedef struct Waiting {
  uint32_t count;
  const Frame *frames[MOST_WAITING];
  Pose poses[MOST_WAITING];
  Extent extents[MOST_WAITING];
} Waiting;

// In place of sprites_draw. It changes `sprites`.
void flashes_draw(Builder *builder, Waiting *waiting, Sprites *sprites, const Flashes *flashes, Mask lanes,
                  Blend blend);
// Draws what is waiting.
void flashes_finish(Builder *builder, Waiting *waiting);

#endif
