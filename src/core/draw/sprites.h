// Frames at poses become quads, a block at a time or one by one.
#ifndef SSFX_SPRITES_H
#define SSFX_SPRITES_H

#include "core/art/flipbook.h"
#include "core/base/fastmath.h"
#include "core/draw/quads.h"

// Where a sprite is: its pivot, and the directions of the art's x and y axes, scaled.
typedef struct Pose {
  float x, y, xx, xy, yx, yy;
  Rgba color;
} Pose;

typedef struct Poses {
  _Alignas(CARVE_ALIGNMENT) float x[LANES];
  float y[LANES], xx[LANES], xy[LANES], yx[LANES], yy[LANES];
  Rgba color[LANES];
} Poses;

typedef struct Sprites {
  Poses poses;
  const Frame *frames[LANES]; // unused lanes have one too
} Sprites;

ALWAYS_INLINE Pose pose_at(const Poses *poses, size_t lane) {
  return (Pose){poses->x[lane],  poses->y[lane],  poses->xx[lane],   poses->xy[lane],
                poses->yx[lane], poses->yy[lane], poses->color[lane]};
}

ALWAYS_INLINE void pose_set_axes(Poses *poses, int lane, float turns, float scale_x, float scale_y) {
  Direction direction = direction_of(turns);
  poses->xx[lane] = direction.x * scale_x;
  poses->xy[lane] = direction.y * scale_x;
  poses->yx[lane] = -direction.y * scale_y;
  poses->yy[lane] = direction.x * scale_y;
}

// Both skip what the camera cannot see, and blank frames.
void sprites_draw(Builder *builder, const Sprites *sprites, Mask lanes, Blend blend);
void sprite_draw(Builder *builder, const Frame *frame, Pose pose, Blend blend);

// Sprites that come one by one, and are drawn a block at a time. `sprites` need not be set.
typedef struct SpriteQueue {
  Sprites sprites;
  Builder *builder;
  Blend blend;
  int count;
} SpriteQueue;

// Call it before drawing anything else.
void queue_flush(SpriteQueue *queue);

ALWAYS_INLINE void queue_add(SpriteQueue *queue, const Frame *frame, Pose pose) {
  Poses *poses = &queue->sprites.poses;
  int lane = queue->count++;
  poses->x[lane] = pose.x, poses->xx[lane] = pose.xx, poses->yx[lane] = pose.yx;
  poses->y[lane] = pose.y, poses->xy[lane] = pose.xy, poses->yy[lane] = pose.yy;
  poses->color[lane] = pose.color;
  queue->sprites.frames[lane] = frame;
  if (queue->count == LANES) queue_flush(queue);
}

#endif
