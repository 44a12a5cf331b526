#include "core/effects/build.h"

#include "core/effects/carry.h"
#include "core/effects/pose.h"
#include "core/effects/ribbons.h"
#include "core/effects/span.h"
#include "core/effects/text.h"

static Pose faded(Pose pose, float share) {
  pose.color = (pose.color & ~RGBA_ALPHA) | (uint32_t)((float)(pose.color >> 24) * share + 0.5F) << 24;
  return pose;
}

static void draw_crossfade(Builder *builder, const Look *look, const Flipbook *book, const Frame *frame, float played,
                           Pose pose) {
  const Style *style = look->key.style;
  uint32_t step = (uint32_t)(frame - book->frames);
  double start = !book->ends ? step / book->fps : step ? book->ends[step - 1] : 0;
  double end = book->ends ? book->ends[step] : (step + 1) / book->fps;
  float share = (float)fmin(fmax((played * book->duration - start) / (end - start), 0), 1);
  const Frame *next = step + 1 < book->count ? frame + 1 : style->loops ? book->frames + loop_step(style, book) : frame;
  if (next == frame || share < 0.5F / 255) {
    sprite_draw(builder, frame, pose, style->blend);
    return;
  }
  // The next frame hides some of this one, which has to be that much stronger for the two to cover as one would.
  float hidden = style->blend == BLEND_ADD ? 0 : MIN(style->solidity, 0.98F) * share * (float)(pose.color >> 24) / 255;
  sprite_draw(builder, frame, faded(pose, (1 - share) / (1 - hidden)), style->blend);
  sprite_draw(builder, next, faded(pose, share), style->blend);
}

static void draw_compound(Pool *pool, Builder *builder, const RowBlock *block, const Posed *posed, size_t lane) {
  const Look *look = &pool->looks.items[block->rows.look[lane]];
  if (!look->entry) return;
  const Entry *entry = look_entry(&pool->looks, look);
  const Frame *frame = posed->sprites.frames[lane];
  Pose pose = pose_at(&posed->sprites.poses, lane);
  Actor *actor = block->rows.traits[lane] & TRAIT_HAS_ACTOR ? &pool->actors[block->rows.slot[lane]] : NULL;
  if (actor && actor->text.length) {
    // A font that is not loaded is a glow, like any other art.
    if (look->entry == ENTRY_GLOW || entry->kind == KIND_REGION) {
      sprite_draw(builder, frame, pose, actor->style->blend);
    } else {
      text_draw(builder, &actor->text, entry, pose, actor->style->blend);
    }
  } else if (actor && actor->is_spanned) {
    span_draw(pool, builder, actor, look, frame, posed->width[lane], pose.color);
  } else {
    draw_crossfade(builder, look, &entry->book, frame, posed->played[lane], pose);
  }
}

static void draw_sprites(Pool *pool, Builder *builder, const RowList *list, Blend blend) {
  bool prefetches = outgrows_cache(pool->rows.used);
  for (const RowBlock *block = &pool->rows.blocks[list->first]; block != pool->rows.blocks;) {
    const RowBlock *next = &pool->rows.blocks[block->next];
    // A block's many short arrays defeat the processor's own prefetching.
    if (prefetches) prefetch(next, 0, offsetof(RowBlock, rows.slot));
    Posed posed;
    pose_sprites(&pool->looks, block, &posed);
    Mask left = block->live;
    FOR_EACH_LANE (lane, lanes_with(block, TRAIT_COMPOUND)) {
      Mask before = left & (LANE_BIT(lane) - 1);
      if (before) sprites_draw(builder, &posed.sprites, before, blend);
      draw_compound(pool, builder, block, &posed, lane);
      left &= ~(before | LANE_BIT(lane));
    }
    sprites_draw(builder, &posed.sprites, left, blend);
    block = next;
  }
}

void effects_build(Pool *pool, Layers layers, Builder *builder) {
  carry_settle_all(pool);
  looks_follow_palette(&pool->looks);
  for (int layer = layers.first; layer <= layers.last; layer++) {
    for (Blend blend = BLEND_ALPHA; blend <= BLEND_ADD; blend++) {
      uint32_t first = builder->quads->count, ribbons = list_for(layer, blend, true);
      const RowList *sprites = &pool->rows.lists[list_for(layer, blend, false)];
      if (pool->rows.lists[ribbons].live) ribbons_draw(pool, builder, ribbons);
      if (sprites->live) draw_sprites(pool, builder, sprites, blend);
      if (blend == BLEND_ADD && builder->quads->count > first) builder_group_by_page(builder, first);
    }
  }
}
