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

ALWAYS_INLINE void draw_crossfade(SpriteQueue *queue, const Style *style, const Flipbook *book, const Frame *frame,
                                  float played, Pose pose) {
  uint32_t step = (uint32_t)(frame - book->frames);
  double start = book->ends && step ? book->ends[step - 1] : 0;
  float share = book->ends ? (float)((played * book->duration - start) / (book->ends[step] - start))
                           : played * (float)book->count - (float)step;
  share = MIN(share, 1);
  const Frame *next = step + 1 < book->count ? frame + 1 : style->loops ? book->frames + loop_step(style, book) : frame;
  if (next == frame || share < 0.5F / 255) {
    queue_add(queue, frame, pose);
    return;
  }
  // The next frame hides some of this one, which has to be that much stronger for the two to cover as one would.
  float hidden = style->blend == BLEND_ADD ? 0 : MIN(style->solidity, 0.98F) * share * (float)(pose.color >> 24) / 255;
  queue_add(queue, frame, faded(pose, (1 - share) / (1 - hidden)));
  queue_add(queue, next, faded(pose, share));
}

static void draw_one(Pool *pool, SpriteQueue *queue, const RowBlock *block, const Posed *posed, size_t lane) {
  const Look *look = &pool->looks.items[block->rows.look[lane]];
  if (!look->entry) return;
  const Entry *entry = look_entry(&pool->looks, look);
  const Frame *frame = posed->sprites.frames[lane];
  const Poses *poses = &posed->sprites.poses;
  uint32_t traits = block->rows.traits[lane];
  // A font that is not loaded is a glow, like any other art.
  if (traits & TRAIT_TEXT && look->entry != ENTRY_GLOW && entry->kind != KIND_REGION) {
    text_draw(queue, &pool_actor(pool, block->rows.slot[lane])->text, entry, poses, lane);
  } else if (traits & TRAIT_SPAN) {
    span_draw(pool, queue, pool_actor(pool, block->rows.slot[lane]), look, frame, posed->width[lane],
              poses->color[lane]);
  } else if (traits & TRAIT_CROSSFADE) {
    draw_crossfade(queue, look->key.style, &entry->book, frame, posed->played[lane], pose_at(poses, lane));
  } else {
    queue_add(queue, frame, pose_at(poses, lane));
  }
}

static void draw_sprites(Pool *pool, Builder *builder, const RowList *list, Blend blend) {
  SpriteQueue queue;
  queue.builder = builder, queue.blend = blend, queue.count = 0;
  for (const RowBlock *block = &pool->rows.blocks[list->first]; block != pool->rows.blocks;) {
    const RowBlock *next = &pool->rows.blocks[block->next];
    // A block's many short arrays defeat the processor's own prefetching.
    if (outgrows_cache(pool->rows.used)) prefetch(next, 0, offsetof(RowBlock, rows.slot));
    Posed posed;
    pose_sprites(&pool->looks, block, &posed);
    if (lanes_with(block, TRAIT_TEXT | TRAIT_SPAN | TRAIT_CROSSFADE)) {
      FOR_EACH_LANE (lane, block->live) draw_one(pool, &queue, block, &posed, lane);
    } else {
      queue_flush(&queue);
      sprites_draw(builder, &posed.sprites, block->live, blend);
    }
    block = next;
  }
  queue_flush(&queue);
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
