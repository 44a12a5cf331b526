#include "core/effects/look.h"

#include "core/effects/motion.h"

void look_recolor(Pool *pool, uint32_t index) {
  const Origin *origin = &pool->origins[index];
  Effect effect = pool_effect(pool, index);
  FIELD_OF(effect, color) = palette_resolve(&pool->palette, (Tint){origin->color, origin->slot});
  FIELD_OF(effect, end_color) = palette_resolve(&pool->palette, (Tint){origin->end_color, origin->end_slot});
  if (origin->link == NO_LINK) return;
  Rgba tint = palette_resolve(&pool->palette, pool->links[origin->link].tint);
  FIELD_OF(effect, color) = rgba_multiply(FIELD_OF(effect, color), tint);
  FIELD_OF(effect, end_color) = rgba_multiply(FIELD_OF(effect, end_color), tint);
}

static void follow_palette(Pool *pool) {
  if (!palette_catch_up(&pool->palette)) return;
  for (uint32_t index = 0; index < pool->used; index++) {
    if (effect_has(pool_effect(pool, index), MARK_LIVE)) look_recolor(pool, index);
  }
}

void look_set_art(Pool *pool, uint32_t index, EntryId component) {
  static const Flipbook NOTHING = {.frames = (Frame *)&BLANK_FRAME, .count = 1, .duration = 1};
  const Library *library = &pool->art->library;
  Origin *origin = &pool->origins[index];
  origin->entry = component ? component : library_loaded(library, ENTRY_GLOW);
  const Flipbook *book = origin->entry ? &library->entries.items[origin->entry].book : &NOTHING;
  Effect effect = pool_effect(pool, index);
  FIELD_OF(effect, pace) = origin->rate / book->duration;
  FIELD_OF(effect, frames) = book->frames;
  FIELD_OF(effect, frame_count) = (int)book->count;
  FIELD_OF(effect, holds_from) = book->loop_mode == LOOP_ONESHOT ? 1 - 0.5F / (float)book->count : INFINITY;
  (book->ends ? effect_mark : effect_unmark)(effect, MARK_UNEVEN);
}

void look_follow_art(Pool *pool) {
  if (pool->shutdowns_seen != pool->art->shutdowns) pool_clear(pool);
  pool->shutdowns_seen = pool->art->shutdowns;
  pool->art_revision = pool->art->revision;
  pool_forget_the_dead(pool);
  for (uint32_t index = 0; index < pool->used; index++) {
    look_set_art(pool, index, library_find_key(&pool->art->library, pool->origins[index].key));
  }
}

// flipbook_frame for a block at a time, which an age that is never negative makes simple.
KERNEL(cue_effects, (const EffectBlock *restrict block, Sprites *restrict cues), (block, cues)) {
  _Alignas(64) float share[LANES];
  for (int i = 0; i < LANES; i++) {
    double plays = (block->age[i] + TIME_TOLERANCE) * block->pace[i];
    double centred = MIN(plays, 0x1p50) - 0.5;
    float within_play = (float)(centred - ((centred + DOUBLE_ROUNDER) - DOUBLE_ROUNDER) + 0.5);
    share[i] = (float)plays > block->holds_from[i] ? block->holds_from[i] : within_play;
  }
  for (int i = 0; i < LANES; i++) {
    // Rounding to single precision must not take a time back into the step before.
    int step = (int)(share[i] * (1 + 0x1p-22F) * (float)block->frame_count[i]);
    uint32_t offset = (uint32_t)(step < block->frame_count[i] ? step : 0) * (uint32_t)sizeof(Frame);
    cues->frames[i] = (const Frame *)((const char *)block->frames[i] + offset);
  }
}

static void cue_block(const Pool *pool, uint32_t index, Sprites *cues) {
  const EffectBlock *block = &pool->blocks[index];
  cue_effects(block, cues);
  FOR_EACH_LANE (lane, block->marks[MARK_UNEVEN]) {
    const Origin *origin = &pool->origins[(size_t)index * LANES + lane];
    cues->frames[lane] =
        library_frame(&pool->art->library, origin->entry, (block->age[lane] + TIME_TOLERANCE) * origin->rate);
  }
}

ALWAYS_INLINE float progress_of(const EffectBlock *block, int lane) {
  float progress = (float)block->age[lane] * block->per_life[lane];
  return MIN(progress, 1.F);
}

ALWAYS_INLINE float scale_at(const EffectBlock *block, int lane, float progress) {
  return block->scale[lane] + (block->end_scale[lane] - block->scale[lane]) * progress;
}

// Several short loops, because a processor overlaps the iterations of those and not of one long chain.
KERNEL(pose_effects, (const EffectBlock *restrict block, Poses *restrict poses), (block, poses)) {
  _Alignas(64) float seconds[LANES], progress[LANES], turns[LANES], opacity[LANES], decayed[LANES];
  for (int i = 0; i < LANES; i++) {
    seconds[i] = (float)(block->age[i] - block->anchor[i]);
    progress[i] = progress_of(block, i);
    opacity[i] = fabsf((float)(block->end[i] - block->age[i]) * block->per_fade[i]);
  }
  for (int i = 0; i < LANES; i++) turns[i] = fraction_of_turn(block->turn[i] + block->spin[i] * block->age[i]);
  for (int i = 0; i < LANES; i++) decayed[i] = decayed_share(block->drag[i] * seconds[i]);
  for (int i = 0; i < LANES; i++) {
    float slowed = decayed[i] / block->drag[i], distance = block->drag[i] > 0 ? slowed : seconds[i];
    poses->x[i] = block->x[i] + block->vx[i] * distance;
    poses->y[i] = block->y[i] + block->vy[i] * distance;
  }
  for (int i = 0; i < LANES; i++) {
    float scale = scale_at(block, i, progress[i]);
    pose_set_axes(poses, i, turns[i], scale, scale);
  }
  for (int i = 0; i < LANES; i++) {
    Rgba color = rgba_mix(block->color[i], block->end_color[i], (uint32_t)(int)(progress[i] * 256 + 0.5F));
    float alpha = (float)(int)(color >> 24) * MIN(opacity[i], 1.F);
    poses->color[i] = (color & ~RGBA_ALPHA) | float_bits(alpha + FLOAT_ROUNDER) << 24;
  }
}

// Turns the art so that `facing` lies along the beam, and stretches the box of all its frames from end to end.
static void pose_beam(const Pool *pool, const Link *link, Poses *poses) {
  Effect effect = pool_effect(pool, link->effect);
  const Flipbook *book = &pool->art->library.entries.items[pool->origins[link->effect].entry].book;
  Direction facing = direction_of(fraction_of_turn(link->facing));
  Direction beam = direction_of(fraction_of_turn(motion_now(pool, link).angle));
  float extent = fabsf(facing.x) * (book->right - book->left) + fabsf(facing.y) * (book->bottom - book->top);
  float along = link->beam_length / extent,
        across = scale_at(effect.block, (int)effect.lane, progress_of(effect.block, (int)effect.lane));
  uint32_t lane = effect.lane;
  poses->xx[lane] = beam.x * along * facing.x + beam.y * across * facing.y;
  poses->xy[lane] = beam.y * along * facing.x - beam.x * across * facing.y;
  poses->yx[lane] = beam.x * along * facing.y - beam.y * across * facing.x;
  poses->yy[lane] = beam.y * along * facing.y + beam.x * across * facing.x;
  float centre_x = (book->left + book->right) / 2, centre_y = (book->top + book->bottom) / 2;
  poses->x[lane] += beam.x * link->beam_length / 2 - poses->xx[lane] * centre_x - poses->yx[lane] * centre_y;
  poses->y[lane] += beam.y * link->beam_length / 2 - poses->xy[lane] * centre_x - poses->yy[lane] * centre_y;
}

static void pose_block(const Pool *pool, uint32_t index, Poses *poses) {
  pool_prefetch_after(pool, &pool->blocks[index]);
  pose_effects(&pool->blocks[index], poses);
  FOR_EACH_LANE (lane, pool->blocks[index].marks[MARK_BEAM]) {
    pose_beam(pool, &pool->links[pool->origins[index * LANES + lane].link], poses);
  }
}

void look_build(Pool *pool, Builder *builder) {
  follow_palette(pool);
  for (Blend blend = BLEND_ALPHA; blend <= BLEND_ADD; blend++) {
    uint32_t first = builder->quads->count;
    for (uint32_t index = 0; index < blocks_for(pool->used); index++) {
      const Mask *marks = pool->blocks[index].marks;
      Mask lanes = marks[MARK_LIVE] & (blend == BLEND_ADD ? marks[MARK_ADDITIVE] : ~marks[MARK_ADDITIVE]);
      if (!lanes) continue;
      Sprites sprites;
      cue_block(pool, index, &sprites);
      pose_block(pool, index, &sprites.poses);
      sprites_draw(builder, &sprites, lanes, blend);
    }
    if (blend == BLEND_ADD) builder_group_by_page(builder, first);
  }
}
