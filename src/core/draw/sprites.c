#include "core/draw/sprites.h"

// Turns a pose into the centre and the half axes of a frame's box on screen.
ALWAYS_INLINE Pose on_screen(Pose pose, const View *view, float centre_x, float centre_y, float half_w, float half_h) {
  half_w *= view->zoom;
  half_h *= view->zoom;
  return (Pose){.x = (pose.x - view->x + pose.xx * centre_x + pose.yx * centre_y) * view->zoom,
                .y = (pose.y - view->y + pose.xy * centre_x + pose.yy * centre_y) * view->zoom,
                .xx = pose.xx * half_w,
                .xy = pose.xy * half_w,
                .yx = pose.yx * half_h,
                .yy = pose.yy * half_h,
                .color = pose.color};
}

ALWAYS_INLINE bool is_seen(Pose box, const View *view) {
  float reach_x = fabsf(box.xx) + fabsf(box.yx), reach_y = fabsf(box.xy) + fabsf(box.yy);
  return view_sees(view, box.x - reach_x, box.y - reach_y, box.x + reach_x, box.y + reach_y);
}

ALWAYS_INLINE void write_quad(Quad *quad, Pose box, const Frame *frame) {
  const Float4 ACROSS = {-1, 1, 1, -1}, DOWN = {-1, -1, 1, 1};
  Float4 x = box.x + ACROSS * box.xx + DOWN * box.yx, y = box.y + ACROSS * box.xy + DOWN * box.yy;
  Float4 top = SHUFFLE4(x, y, 0, 4, 1, 5), bottom = SHUFFLE4(x, y, 2, 6, 3, 7), uv = load4(frame->uv);
  write_vertex(&quad->corners[0], SHUFFLE4(top, uv, 0, 1, 4, 5), box.color);
  write_vertex(&quad->corners[1], SHUFFLE4(top, uv, 2, 3, 6, 5), box.color);
  write_vertex(&quad->corners[2], SHUFFLE4(bottom, uv, 0, 1, 6, 7), box.color);
  write_vertex(&quad->corners[3], SHUFFLE4(bottom, uv, 2, 3, 4, 7), box.color);
}

void sprite_draw(Builder *builder, const Frame *frame, Pose pose, Blend blend) {
  Pose box = on_screen(pose, &builder->view, frame->centre_x, frame->centre_y, frame->half_w, frame->half_h);
  Quad *quad = is_seen(box, &builder->view) ? builder_next(builder, frame->page, blend) : NULL;
  if (quad) write_quad(quad, box, frame);
}

ALWAYS_INLINE Mask place_all(const Sprites *restrict sprites, View view, Poses *restrict boxes) {
  _Alignas(64) float sizes[4][LANES];
  uint8_t seen[LANES];
  for (int i = 0; i < LANES; i += 4) {
    const Frame *const *frames = sprites->frames + i;
    transpose4(sizes, i, load4(frames[0]), load4(frames[1]), load4(frames[2]), load4(frames[3]));
  }
  for (int i = 0; i < LANES; i++) {
    Pose box = on_screen(pose_at(&sprites->poses, i), &view, sizes[0][i], sizes[1][i], sizes[2][i], sizes[3][i]);
    boxes->x[i] = box.x;
    boxes->y[i] = box.y;
    boxes->xx[i] = box.xx;
    boxes->xy[i] = box.xy;
    boxes->yx[i] = box.yx;
    boxes->yy[i] = box.yy;
    boxes->color[i] = box.color;
    seen[i] = is_seen(box, &view);
  }
  return mask_of(seen);
}

KERNEL(draw_block, (Builder *restrict builder, const Sprites *restrict sprites, Mask lanes, Blend blend),
       (builder, sprites, lanes, blend)) {
  Poses boxes;
  lanes &= place_all(sprites, builder->view, &boxes);
  uint32_t count = builder->quads->count, page = UINT32_MAX;
  for (; (uint32_t)__builtin_popcountll(lanes) > builder->room - count; builder->left_out++) {
    lanes &= ~LANE_BIT(LANES - 1 - __builtin_clzll(lanes));
  }
  Quad *items = builder->items, *quad = items + count;
  FOR_EACH_LANE (lane, lanes) {
    const Frame *frame = sprites->frames[lane];
    if (!LIKELY(frame->page == page)) builder_use(builder, (uint32_t)(quad - items), page = frame->page, blend);
    write_quad(quad++, pose_at(&boxes, lane), frame);
  }
  builder->quads->count = (uint32_t)(quad - items);
}

void sprites_draw(Builder *builder, const Sprites *sprites, Mask lanes, Blend blend) {
  enum { WORTH_A_BLOCK = 8 };
  if (__builtin_popcountll(lanes) >= WORTH_A_BLOCK) {
    draw_block(builder, sprites, lanes, blend);
    return;
  }
  FOR_EACH_LANE (lane, lanes) sprite_draw(builder, sprites->frames[lane], pose_at(&sprites->poses, lane), blend);
}

void queue_flush(SpriteQueue *queue) {
  if (queue->count == 0) return;
  for (int lane = queue->count; lane < LANES; lane++) queue->sprites.frames[lane] = &BLANK_FRAME;
  sprites_draw(queue->builder, &queue->sprites, UINT64_MAX >> (LANES - queue->count), queue->blend);
  queue->count = 0;
}
