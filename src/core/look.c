#include "core/look.h"

#include "core/motion.h"

void look_recolor(Pool *pool, uint32_t index) {
  const Origin *origin = &pool->origins[index];
  Effect effect = pool_effect(pool, index);
  OF(effect, color) = preset_resolve(pool->palette, (Tint){origin->color, origin->slot});
  OF(effect, end_color) = preset_resolve(pool->palette, (Tint){origin->end_color, origin->end_slot});
  if (origin->link == NO_LINK) return;
  Rgba tint = preset_resolve(pool->palette, pool->links[origin->link].tint);
  OF(effect, color) = rgba_multiply(OF(effect, color), tint);
  OF(effect, end_color) = rgba_multiply(OF(effect, end_color), tint);
}

static void follow_palette(Pool *pool) {
  PaletteState state = palette_state();
  if (state == pool->palette_seen) return;
  pool->palette_seen = state;
  pool->palette = palette_preset(state);
  for (uint32_t index = 0; index < pool->used; index++) {
    if (effect_has(pool_effect(pool, index), MARK_LIVE)) look_recolor(pool, index);
  }
}

void look_follow_art(Pool *pool) {
  const Library *library = &pool->art->library;
  if (pool->shutdowns_seen != pool->art->shutdowns) pool_clear(pool);
  pool->shutdowns_seen = pool->art->shutdowns;
  pool->art_revision = pool->art->revision;
  for (uint32_t index = 0; index < pool->used; index++) {
    OF(pool_effect(pool, index), entry) = look_entry(library, library_find_key(library, pool->origins[index].key));
  }
}

KERNEL(cue_effects, (const EffectBlock *restrict block, Cues *restrict cues), (block, cues)) {
  for (int i = 0; i < LANES; i++) cues->time[i] = block->age[i] * block->rate[i] + TIME_TOLERANCE;
}

static void cue_block(const void *owner, uint32_t index, Cues *cues) {
  const EffectBlock *block = &((const Pool *)owner)->blocks[index];
  cue_effects(block, cues);
  cues->entry = block->entry;
  cues->loose = block->marks[MARK_ADDITIVE];
  cues->ordered = block->marks[MARK_LIVE] & ~cues->loose;
}

ALWAYS_INLINE float progress_of(const EffectBlock *block, int lane) {
  float progress = (float)block->age[lane] * block->per_life[lane];
  return MIN(progress, 1.F);
}

ALWAYS_INLINE float scale_of(const EffectBlock *block, int lane) {
  return block->scale[lane] + (block->end_scale[lane] - block->scale[lane]) * progress_of(block, lane);
}

ALWAYS_INLINE Rgba mix_channel(Rgba from, Rgba to, float progress, float factor, int channel) {
  float start = (float)(int)rgba_channel(from, channel), end = (float)(int)rgba_channel(to, channel);
  return (Rgba)(int)((start + (end - start) * progress) * factor + 0.5F) << (8 * channel);
}

KERNEL(pose_effects, (const EffectBlock *restrict block, Poses *restrict poses), (block, poses)) {
  for (int i = 0; i < LANES; i++) {
    float seconds = (float)(block->age[i] - block->anchor[i]), drag = block->drag[i];
    float slowed = decayed_share(drag * seconds) / drag;
    float distance = drag > 0 ? slowed : seconds;
    poses->x[i] = block->x[i] + block->vx[i] * distance;
    poses->y[i] = block->y[i] + block->vy[i] * distance;
  }
  for (int i = 0; i < LANES; i++) {
    float scale = scale_of(block, i);
    pose_set_axes(poses, i, fraction_of_turn(block->turn[i] + block->spin[i] * block->age[i]), scale, scale);
  }
  for (int i = 0; i < LANES; i++) {
    float progress = progress_of(block, i),
          opacity = fabsf((float)(block->end[i] - block->age[i]) * block->per_fade[i]);
    opacity = MIN(opacity, 1.F);
    Rgba from = block->color[i], to = block->end_color[i];
    poses->color[i] = mix_channel(from, to, progress, 1, 0) | mix_channel(from, to, progress, 1, 1) |
                      mix_channel(from, to, progress, 1, 2) | mix_channel(from, to, progress, opacity, 3);
  }
}

// Turns the art so that `facing` lies along the beam, and stretches the box of all its frames from end to end.
static void pose_beam(const Pool *pool, const Link *link, Poses *poses) {
  Effect effect = pool_effect(pool, link->effect);
  const Flipbook *book = &pool->art->library.entries.items[OF(effect, entry)].book;
  Direction facing = direction_of(fraction_of_turn(link->facing));
  Direction beam = direction_of(fraction_of_turn(motion_now(pool, link).angle));
  float extent = fabsf(facing.x) * (book->right - book->left) + fabsf(facing.y) * (book->bottom - book->top);
  float along = link->beam_length / extent, across = scale_of(effect.block, (int)effect.lane);
  uint32_t lane = effect.lane;
  poses->xx[lane] = beam.x * along * facing.x + beam.y * across * facing.y;
  poses->xy[lane] = beam.y * along * facing.x - beam.x * across * facing.y;
  poses->yx[lane] = beam.x * along * facing.y - beam.y * across * facing.x;
  poses->yy[lane] = beam.y * along * facing.y + beam.x * across * facing.x;
  float centre_x = (book->left + book->right) / 2, centre_y = (book->top + book->bottom) / 2;
  poses->x[lane] += beam.x * link->beam_length / 2 - poses->xx[lane] * centre_x - poses->yx[lane] * centre_y;
  poses->y[lane] += beam.y * link->beam_length / 2 - poses->xy[lane] * centre_x - poses->yy[lane] * centre_y;
}

static void pose_block(const void *owner, uint32_t index, Poses *poses) {
  const Pool *pool = owner;
  pose_effects(&pool->blocks[index], poses);
  FOR_EACH_LANE (lane, pool->blocks[index].marks[MARK_BEAM]) {
    pose_beam(pool, &pool->links[pool->origins[index * LANES + lane].link], poses);
  }
}

void look_build(Pool *pool, const Camera *camera) {
  follow_palette(pool);
  Sprites sprites = {
      pool, blocks_for(pool->used), pool->live - pool->additive, pool->additive, BLEND_ALPHA, cue_block, pose_block};
  quads_build(&pool->quads, &pool->art->library, &sprites, camera);
}
