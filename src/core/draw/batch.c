#include "core/draw/batch.h"

#include "core/art/font.h"
#include "core/art/recolor.h"
#include "core/draw/batch_flash.h"

size_t batch_create(Batch *batch, void *memory, Art *art, BatchOptions options) {
  Carver carver = {memory, 0};
  *batch = (Batch){.art = art, .capacity = options.capacity, .blend = options.blend, .palette = palette_now()};
  if (options.by_y) {
    batch->order = carve(&carver, options.capacity, sizeof(Height));
    batch->sort_spare = carve(&carver, options.capacity, sizeof(Height));
  }
  batch->items = carve(&carver, options.capacity, sizeof(BatchItem));
  batch->flashes = carve(&carver, options.capacity, sizeof(Flash));
  // A sprite that flashes may take two.
  quads_carve(&batch->quads, &carver, 2 * options.capacity);
  batch_clear(batch);
  expect_bulk_use(memory, carver.used);
  return carver.used;
}

void batch_clear(Batch *batch) {
  batch->shutdowns_seen = batch->art->shutdowns;
  batch->count = batch->sorted_count = batch->quads.count = batch->quads.run_count = 0;
  batch->dropped = 0;
  batch->tint = TINT_WHITE;
  batch->flash = (Tint){0, NO_SLOT};
  batch->uses_slots = batch->uses_flashes = false;
}

void batch_set_tint(Batch *batch, Tint tint) {
  batch->tint = tint;
  batch->uses_slots |= tint.slot != NO_SLOT;
}

void batch_set_flash(Batch *batch, double amount, Tint tint) {
  batch->flash = tint_fade(tint, amount);
}

void batch_flash_last(Batch *batch) {
  BatchItem *item = &batch->items[batch->count - 1];
  EntryId silhouette = silhouette_of(batch->art, item->entry);
  if (silhouette == NO_ENTRY) return;
  item->marks |= MARK_FLASHED;
  batch->flashes[batch->count - 1] = (Flash){batch->flash, silhouette};
  batch->uses_flashes = true;
}

bool batch_add_region(Batch *batch, EntryId region, double x, double y, double w, double h, double angle) {
  Box box = batch->art->library.entries.items[region].spot.box;
  return batch_add(batch, (Sprite){region, 0, x, y, angle, w / box.w, h / box.h});
}

double batch_add_text(Batch *batch, const char *text, size_t length, double x, double y, double scale) {
  bool has_font = library_loaded(&batch->art->library, ENTRY_FONT);
  double column = 0, widest = 0;
  for (size_t i = 0; i < length; i++) {
    int byte = (unsigned char)text[i];
    bool continues_a_character = (byte & 0xc0) == 0x80;
    if (continues_a_character || byte == '\r') continue;
    if (byte == '\n') {
      column = 0;
      y += LINE_ADVANCE * scale;
      continue;
    }
    if (has_font && byte > ' ') {
      int glyph = (byte < FIRST_GLYPH + GLYPH_COUNT ? byte : '?') - FIRST_GLYPH;
      batch_add(batch, (Sprite){ENTRY_FONT, glyph, x + column * GLYPH_ADVANCE * scale, y, 0, scale / FONT_DETAIL,
                                scale / FONT_DETAIL});
    }
    column++;
    widest = MAX(widest, column);
  }
  return widest * GLYPH_ADVANCE * scale;
}

// Up to LANES items, as they come in the order of drawing.
typedef struct Block {
  uint32_t count;
  const BatchItem *items[LANES]; // unused lanes repeat the first
} Block;

static void gather_block(const Batch *batch, uint32_t first, Block *block) {
  uint32_t count = block->count = MIN(batch->count - first, LANES);
  const Height *order = batch->order;
  for (uint32_t i = 0; i < count; i++) block->items[i] = batch->items + (order ? order[first + i].item : first + i);
  for (uint32_t i = count; i < LANES; i++) block->items[i] = block->items[0];
}

// In the order of y, items lie scattered.
ALWAYS_INLINE void prefetch_block(const Batch *batch, uint32_t first) {
  enum { MOST_CACHED = 8192 };
  if (!batch->order || batch->count <= MOST_CACHED) return;
  for (uint32_t i = first; i < MIN(first + LANES, batch->count); i++) {
    const BatchItem *item = &batch->items[batch->order[i].item];
    prefetch(item, 0, 1);
    prefetch(&item->time, 0, 1);
  }
}

KERNEL(pose_block, (const Block *restrict block, const Library *restrict library, Sprites *restrict sprites),
       (block, library, sprites)) {
  _Alignas(64) float places[4][LANES], looks[4][LANES];
  for (int i = 0; i < LANES; i += 4) {
    const BatchItem *const *items = block->items + i;
    transpose4(places, i, load4(items[0]), load4(items[1]), load4(items[2]), load4(items[3]));
    transpose4(looks, i, load4(&items[0]->turns), load4(&items[1]->turns), load4(&items[2]->turns),
               load4(&items[3]->turns));
  }
  for (int i = 0; i < LANES; i++)
    sprites->frames[i] = library_frame(library, block->items[i]->entry, block->items[i]->time);
  for (int i = 0; i < LANES; i++) {
    sprites->poses.x[i] = places[0][i];
    sprites->poses.y[i] = places[1][i];
    sprites->poses.color[i] = float_bits(looks[1][i]);
    pose_set_axes(&sprites->poses, i, looks[0][i], places[2][i], places[3][i]);
  }
}

static void resolve_slots(const Batch *batch, const Block *block, Poses *poses) {
  for (uint32_t i = 0; i < block->count; i++) {
    poses->color[i] = palette_resolve(&batch->palette, (Tint){poses->color[i], block->items[i]->marks & MARKS_OF_SLOT});
  }
}

static void find_flashes(const Batch *batch, const Block *block, Flashes *flashes) {
  Mask lanes = 0;
  for (uint32_t i = 0; i < block->count; i++) lanes |= block->items[i]->marks & MARK_FLASHED ? LANE_BIT(i) : 0;
  flashes->lanes = lanes;
  FOR_EACH_LANE (lane, lanes) {
    Flash flash = batch->flashes[block->items[lane] - batch->items];
    flashes->colors[lane] = palette_resolve(&batch->palette, flash.tint);
    flashes->silhouettes[lane] = library_frame(&batch->art->library, flash.silhouette, block->items[lane]->time);
  }
}

void batch_build(Batch *batch, Builder *builder) {
  palette_catch_up(&batch->palette);
  if (batch->order && batch->sorted_count != batch->count) heights_sort(batch->order, batch->sort_spare, batch->count);
  batch->sorted_count = batch->count;
  Waiting waiting;
  waiting.count = 0;
  for (uint32_t first = 0; first < batch->count; first += LANES) {
    Block block;
    Sprites sprites;
    gather_block(batch, first, &block);
    Mask lanes = UINT64_MAX >> (LANES - block.count);
    prefetch_block(batch, first + LANES);
    pose_block(&block, &batch->art->library, &sprites);
    if (batch->uses_slots) resolve_slots(batch, &block, &sprites.poses);
    if (batch->uses_flashes) {
      Flashes flashes;
      find_flashes(batch, &block, &flashes);
      flashes_draw(builder, &waiting, &sprites, &flashes, lanes, batch->blend);
    } else {
      sprites_draw(builder, &sprites, lanes, batch->blend);
    }
  }
  flashes_finish(builder, &waiting);
}
