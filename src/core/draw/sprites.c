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

// Clockwise from the art's top left.
ALWAYS_INLINE Direction corner_of(Pose box, int corner) {
  bool is_right = corner == 1 || corner == 2, is_low = corner >= 2;
  float x = is_right ? box.x + box.xx : box.x - box.xx, y = is_right ? box.y + box.xy : box.y - box.xy;
  return (Direction){is_low ? x + box.yx : x - box.yx, is_low ? y + box.yy : y - box.yy};
}

// Only the first two numbers of each corner count.
ALWAYS_INLINE void write_quad(Quad *quad, const Float4 corners[4], const Frame *frame, Rgba color) {
  Float4 uv = load4(frame->uv);
  write_vertex(&quad->corners[0], SHUFFLE4(corners[0], uv, 0, 1, 4, 5), color);
  write_vertex(&quad->corners[1], SHUFFLE4(corners[1], uv, 0, 1, 6, 5), color);
  write_vertex(&quad->corners[2], SHUFFLE4(corners[2], uv, 0, 1, 6, 7), color);
  write_vertex(&quad->corners[3], SHUFFLE4(corners[3], uv, 0, 1, 4, 7), color);
}

void sprite_draw(Builder *builder, const Frame *frame, Pose pose, Blend blend) {
  Pose box = on_screen(pose, &builder->view, frame->centre_x, frame->centre_y, frame->half_w, frame->half_h);
  Quad *quad = is_seen(box, &builder->view) ? builder_next(builder, frame->page, blend) : NULL;
  Float4 corners[4];
  for (int k = 0; k < 4; k++) corners[k] = (Float4){corner_of(box, k).x, corner_of(box, k).y};
  if (quad) write_quad(quad, corners, frame, box.color);
}

// x and y in turn, with room to load the last pair as a whole vector.
typedef float Corners[4][2 * LANES + 16];

ALWAYS_INLINE Mask place_all(const Sprites *restrict sprites, View view, Corners corners) {
  _Alignas(CARVE_ALIGNMENT) float sizes[4][LANES];
  uint8_t seen[LANES];
  for (int i = 0; i < LANES; i += 4) {
    const Frame *const *frames = sprites->frames + i;
    transpose4(sizes, i, load4(frames[0]), load4(frames[1]), load4(frames[2]), load4(frames[3]));
  }
  FOR_LANES (i) {
    Pose box = on_screen(pose_at(&sprites->poses, i), &view, sizes[0][i], sizes[1][i], sizes[2][i], sizes[3][i]);
    for (int k = 0; k < 4; k++) corners[k][2 * i] = corner_of(box, k).x, corners[k][2 * i + 1] = corner_of(box, k).y;
    seen[i] = is_seen(box, &view);
  }
  return mask_of(seen);
}

KERNEL(draw_block, (Builder *restrict builder, const Sprites *restrict sprites, Mask lanes, Blend blend),
       (builder, sprites, lanes, blend)) {
  _Alignas(CARVE_ALIGNMENT) Corners corners;
  lanes &= place_all(sprites, builder->view, corners);
  uint32_t count = builder->quads->count, page = UINT32_MAX;
  for (; (uint32_t)__builtin_popcountll(lanes) > builder->room - count; builder->left_out++) {
    lanes &= ~LANE_BIT(LANES - 1 - __builtin_clzll(lanes));
  }
  Quad *items = builder->items, *quad = items + count;
  FOR_EACH_LANE (lane, lanes) {
    const Frame *frame = sprites->frames[lane];
    if (!LIKELY(frame->page == page)) builder_use(builder, (uint32_t)(quad - items), page = frame->page, blend);
    prefetch(quad, LANES * sizeof *quad, sizeof *quad);
    Float4 own[4];
    for (int k = 0; k < 4; k++) own[k] = load4(&corners[k][2 * lane]);
    write_quad(quad++, own, frame, sprites->poses.color[lane]);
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
