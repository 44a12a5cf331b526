#include "core/draw/batch.h"

#include "core/art/font.h"
#include "core/draw/batch_sort.h"

size_t batch_create(Batch *batch, void *memory, Art *art, BatchOptions options) {
  Carver carver = {memory, 0};
  *batch = (Batch){.art = art, .capacity = options.capacity, .blend = options.blend, .palette = palette_now()};
  size_t blocks = blocks_for(options.capacity);
  batch->blocks = carve(&carver, blocks, sizeof(SpriteBlock));
  if (options.by_y) {
    batch->order = carve(&carver, blocks * LANES, sizeof(uint32_t));
    batch->sort_keys = carve(&carver, blocks * LANES, sizeof(uint32_t));
    batch->sort_spare = carve(&carver, blocks * LANES, sizeof(uint32_t));
  }
  quads_carve(&batch->quads, &carver, options.capacity);
  batch_clear(batch);
  expect_bulk_use(memory, carver.used);
  return carver.used;
}

void batch_clear(Batch *batch) {
  batch->shutdowns_seen = batch->art->shutdowns;
  batch->count = batch->sorted_count = batch->quads.count = batch->quads.run_count = 0;
  batch->dropped = 0;
  batch->tint = TINT_WHITE;
  batch->uses_slots = false;
}

void batch_set_tint(Batch *batch, Tint tint) {
  batch->tint = tint;
  batch->uses_slots |= tint.slot != NO_SLOT;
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

static uint32_t lanes_in_use(const Batch *batch, uint32_t block) {
  return MIN(batch->count - block * LANES, LANES);
}

static void cue_block(const Batch *batch, uint32_t index, const Frame **frames) {
  uint32_t count = lanes_in_use(batch, index);
  const Library *library = &batch->art->library;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t sprite = batch->order ? batch->order[index * LANES + i] : index * LANES + i;
    const SpriteBlock *block = &batch->blocks[sprite / LANES];
    frames[i] = library_frame(library, block->entry[sprite % LANES], block->time[sprite % LANES]);
  }
  for (uint32_t i = count; i < LANES; i++) frames[i] = &BLANK_FRAME;
}

static void gather_block(const Batch *batch, uint32_t index, SpriteBlock *gathered) {
  uint32_t count = lanes_in_use(batch, index);
  if (count < LANES) memset(gathered, 0, sizeof *gathered);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t sprite = batch->order[index * LANES + i], lane = sprite % LANES;
    const SpriteBlock *block = &batch->blocks[sprite / LANES];
    gathered->time[i] = block->time[lane];
    gathered->angle[i] = block->angle[lane];
    gathered->x[i] = block->x[lane];
    gathered->y[i] = block->y[lane];
    gathered->scale_x[i] = block->scale_x[lane];
    gathered->scale_y[i] = block->scale_y[lane];
    gathered->color[i] = block->color[lane];
    gathered->slot[i] = block->slot[lane];
  }
}

KERNEL(pose_sprites, (const SpriteBlock *restrict block, Poses *restrict poses), (block, poses)) {
  for (int i = 0; i < LANES; i++) {
    // A time that is not finite becomes NaN here, so the sprite is skipped as for any other such number.
    poses->x[i] = block->x[i] + (float)(block->time[i] * 0);
    poses->y[i] = block->y[i];
    poses->color[i] = block->color[i];
    pose_set_axes(poses, i, fraction_of_turn(block->angle[i]), block->scale_x[i], block->scale_y[i]);
  }
}

static void pose_block(const Batch *batch, uint32_t index, Poses *poses) {
  SpriteBlock gathered;
  if (batch->order) gather_block(batch, index, &gathered);
  const SpriteBlock *block = batch->order ? &gathered : &batch->blocks[index];
  pose_sprites(block, poses);
  for (int i = 0; batch->uses_slots && i < LANES; i++) {
    poses->color[i] = palette_resolve(&batch->palette, (Tint){block->color[i], block->slot[i]});
  }
}

void batch_build(Batch *batch, Builder *builder) {
  palette_catch_up(&batch->palette);
  if (batch->order && batch->sorted_count != batch->count) batch_sort(batch);
  batch->sorted_count = batch->count;
  for (uint32_t block = 0; block < blocks_for(batch->count); block++) {
    Sprites sprites;
    cue_block(batch, block, sprites.frames);
    pose_block(batch, block, &sprites.poses);
    sprites_draw(builder, &sprites, UINT64_MAX >> (LANES - lanes_in_use(batch, block)), batch->blend);
  }
}
