#include "core/draw/batch_flash.h"

typedef struct Extents {
  _Alignas(64) float left[LANES];
  float top[LANES], right[LANES], bottom[LANES];
} Extents;

KERNEL(measure_all, (const Sprites *restrict sprites, Extents *restrict extents), (sprites, extents)) {
  _Alignas(64) float boxes[4][LANES];
  for (int i = 0; i < LANES; i += 4) {
    const Frame *const *frames = &sprites->frames[i];
    transpose4(boxes, i, load4(frames[0]), load4(frames[1]), load4(frames[2]), load4(frames[3]));
  }
  for (int i = 0; i < LANES; i++) {
    Pose pose = pose_at(&sprites->poses, i);
    float centre_x = boxes[0][i], centre_y = boxes[1][i], half_w = boxes[2][i], half_h = boxes[3][i];
    float x = pose.x + pose.xx * centre_x + pose.yx * centre_y, y = pose.y + pose.xy * centre_x + pose.yy * centre_y;
    float reach_x = fabsf(pose.xx) * half_w + fabsf(pose.yx) * half_h;
    float reach_y = fabsf(pose.xy) * half_w + fabsf(pose.yy) * half_h;
    extents->left[i] = x - reach_x;
    extents->top[i] = y - reach_y;
    extents->right[i] = x + reach_x;
    extents->bottom[i] = y + reach_y;
  }
}

// Adds to `lanes` those that overlap any of the `count` others.
KERNEL(find_overlaps, (const Extents *restrict all, const Extent *restrict others, uint32_t count, Mask *lanes),
       (all, others, count, lanes)) {
  uint8_t overlaps[LANES] = {0};
  for (const Extent *other = others; other < others + count; other++) {
    for (int i = 0; i < LANES; i++) {
      overlaps[i] |= (all->right[i] > other->left) & (all->left[i] < other->right) & (all->bottom[i] > other->top) &
                     (all->top[i] < other->bottom);
    }
  }
  *lanes |= mask_of(overlaps);
}

void flashes_finish(Builder *builder, Waiting *waiting) {
  for (uint32_t i = 0; i < waiting->count; i++) sprite_draw(builder, waiting->frames[i], waiting->poses[i], BLEND_ADD);
  waiting->count = 0;
}

// Returns whether it has left a silhouette waiting.
static bool flash_lane(Waiting *waiting, Sprites *sprites, const Flashes *flashes, size_t lane) {
  Pose pose = pose_at(&sprites->poses, lane);
  const Frame *silhouette = flashes->silhouettes[lane];
  Rgba flash = flashes->colors[lane], own = pose.color;
  pose.color = rgba_multiply(flash, own | ~RGBA_ALPHA);
  uint32_t kept = 255 - rgba_channel(flash, 3);
  // A full flash is the silhouette alone, which on the same page costs no draw call.
  if (kept == 0 && silhouette->page == sprites->frames[lane]->page) {
    sprites->frames[lane] = silhouette;
    sprites->poses.color[lane] = pose.color;
    return false;
  }
  sprites->poses.color[lane] = rgba_multiply(own, kept * 0x010101 | RGBA_ALPHA);
  waiting->frames[waiting->count] = silhouette;
  waiting->poses[waiting->count++] = pose;
  return true;
}

void flashes_draw(Builder *builder, Waiting *waiting, Sprites *sprites, const Flashes *flashes, Mask lanes,
                  Blend blend) {
  Extents all;
  measure_all(sprites, &all);
  Mask covering = 0, undrawn = 0;
  find_overlaps(&all, waiting->extents, waiting->count, &covering);
  FOR_EACH_LANE (lane, lanes) {
    if (covering & LANE_BIT(lane) || waiting->count == MOST_WAITING) {
      sprites_draw(builder, sprites, undrawn, blend);
      flashes_finish(builder, waiting);
      covering = undrawn = 0;
    }
    undrawn |= LANE_BIT(lane);
    if (!(flashes->lanes & LANE_BIT(lane)) || !flash_lane(waiting, sprites, flashes, lane)) continue;
    Extent *extent = &waiting->extents[waiting->count - 1];
    *extent = (Extent){all.left[lane], all.top[lane], all.right[lane], all.bottom[lane]};
    find_overlaps(&all, extent, 1, &covering);
  }
  sprites_draw(builder, sprites, undrawn, blend);
}
