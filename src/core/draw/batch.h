// Sprites that a script adds each frame, drawn in the order added or by y.
#ifndef SSFX_BATCH_H
#define SSFX_BATCH_H

#include "core/art/art.h"
#include "core/draw/batch_sort.h"
#include "core/draw/sprites.h"
#include "core/palette/palette.h"

// A sprite as it is kept. A build reads the first eight fields as two vectors.
typedef struct BatchItem {
  float x, y, scale_x, scale_y;
  float turns;
  Rgba color;
  uint32_t marks; // the colour's slot, and MARK_FLASHED
  EntryId entry;
  double time;
} BatchItem;

enum { MARKS_OF_SLOT = 7, MARK_FLASHED = 8 };

typedef struct Flash {
  Tint tint; // its alpha is the amount
  EntryId silhouette;
} Flash;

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
  Tint tint, flash; // for what is added next
  bool uses_slots, uses_flashes;
  Blend blend;
  Palette palette; // as of the last build
  BatchItem *items;
  Flash *flashes;             // one beside each item, set only if that is marked
  Height *order, *sort_spare; // NULL unless it draws by y
  uint32_t sorted_count;      // at the start of `order`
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

// Gives the item that was added last the batch's flash.
void batch_flash_last(Batch *batch);

ALWAYS_INLINE bool batch_add(Batch *batch, Sprite sprite) {
  if (!LIKELY(batch->count < batch->capacity)) {
    batch->dropped++;
    return false;
  }
  // A time that is not finite makes the turn NaN, so the sprite is skipped as for any other such number.
  float turns = fraction_of_turn(sprite.angle + sprite.time * 0);
  float y = (float)sprite.y;
  if (batch->order) batch->order[batch->count] = (Height){isfinite(y) ? y : 0, batch->count};
  batch->items[batch->count++] = (BatchItem){(float)sprite.x,
                                             y,
                                             (float)sprite.scale_x,
                                             (float)sprite.scale_y,
                                             turns,
                                             batch->tint.rgba,
                                             batch->tint.slot,
                                             sprite.entry,
                                             sprite.time};
  if (!LIKELY(!(batch->flash.rgba & RGBA_ALPHA))) batch_flash_last(batch);
  return true;
}

void batch_set_tint(Batch *batch, Tint tint);
// `amount` is clamped to 0..1, and multiplied by the tint's alpha.
void batch_set_flash(Batch *batch, double amount, Tint tint);
bool batch_add_region(Batch *batch, EntryId region, double x, double y, double w, double h, double angle);
// x, y is the top left corner. Returns the width of the longest line.
double batch_add_text(Batch *batch, const char *text, size_t length, double x, double y, double scale);
void batch_build(Batch *batch, Builder *builder);

#endif
