// Sprites that a script adds each frame, drawn in the order added or by y.
#ifndef SSFX_BATCH_H
#define SSFX_BATCH_H

#include "core/art/art.h"
#include "core/draw/sprites.h"
#include "core/palette/palette.h"

typedef struct SpriteBlock {
  double time[LANES], angle[LANES];
  float x[LANES], y[LANES], scale_x[LANES], scale_y[LANES];
  EntryId entry[LANES];
  Rgba color[LANES];
  uint8_t slot[LANES];
} SpriteBlock;

typedef struct BatchOptions {
  uint32_t capacity;
  Blend blend;
  bool by_y;
} BatchOptions;

typedef struct Batch {
  Art *art;
  uint64_t shutdowns_seen;
  uint32_t capacity, count;
  uint64_t dropped;
  Tint tint;
  bool uses_slots;
  Blend blend;
  Palette palette; // as of the last build
  SpriteBlock *blocks;
  uint32_t blocks_cleared; // memory past these has never been touched
  uint32_t *order;         // of drawing; NULL unless that is by y
  uint32_t *sort_keys, *sort_spare;
  uint32_t sorted_count; // of the sprites that `order` lists
  Quads quads;
} Batch;

typedef struct Sprite {
  EntryId entry;
  double time, x, y, angle, scale_x, scale_y;
} Sprite;

// The batch's arrays go into `memory`. Returns the bytes that they need; with NULL, it only measures.
size_t batch_create(Batch *batch, void *memory, Art *art, BatchOptions options);
void batch_clear(Batch *batch);

// Call before each use.
static inline void batch_catch_up(Batch *batch) {
  if (!LIKELY(batch->shutdowns_seen == batch->art->shutdowns)) batch_clear(batch);
}

ALWAYS_INLINE bool batch_add(Batch *batch, Sprite sprite) {
  if (!LIKELY(batch->count < batch->capacity)) {
    batch->dropped++;
    return false;
  }
  uint32_t index = batch->count / LANES, lane = batch->count++ % LANES;
  SpriteBlock *block = &batch->blocks[index];
  if (!LIKELY(index < batch->blocks_cleared)) memset(&batch->blocks[batch->blocks_cleared++], 0, sizeof *block);
  block->time[lane] = sprite.time;
  block->angle[lane] = sprite.angle;
  block->x[lane] = (float)sprite.x;
  block->y[lane] = (float)sprite.y;
  block->scale_x[lane] = (float)sprite.scale_x;
  block->scale_y[lane] = (float)sprite.scale_y;
  block->entry[lane] = sprite.entry;
  block->color[lane] = batch->tint.rgba;
  block->slot[lane] = (uint8_t)batch->tint.slot;
  return true;
}

void batch_set_tint(Batch *batch, Tint tint);
bool batch_add_region(Batch *batch, EntryId region, double x, double y, double w, double h, double angle);
// x, y is the top left corner. Returns the width of the longest line.
double batch_add_text(Batch *batch, const char *text, size_t length, double x, double y, double scale);
void batch_build(Batch *batch, Builder *builder);

#endif
