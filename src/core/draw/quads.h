// The one quad builder. It writes where its caller says, and groups the quads into draw calls.
#ifndef SSFX_QUADS_H
#define SSFX_QUADS_H

#include <float.h>

#include "core/base/color.h"
#include "core/base/memory.h"
#include "core/base/simd.h"

typedef enum Blend { BLEND_ALPHA, BLEND_ADD } Blend;
extern const char *const BLEND_NAMES[];

typedef struct Vertex {
  float x, y, u, v;
  Rgba color;
} Vertex;

typedef struct Quad {
  Vertex corners[4];
} Quad;

typedef struct Run {
  uint32_t page_number; // from 1
  uint32_t first, count;
  Blend blend;
} Run;

// What a build leaves behind. `items` is for callers that bring no memory of their own.
typedef struct Quads {
  Quad *items;
  Run *runs;
  uint32_t room, count, run_count;
} Quads;

typedef struct Camera {
  float x, y, zoom, w, h;
} Camera;

typedef struct View {
  float x, y, zoom;
  float left, top, right, bottom;
} View;

typedef struct Builder {
  View view;
  Quads *quads;
  Quad *items;
  uint32_t room;
  uint32_t page_number; // these two are of the open run
  Blend blend;
  uint64_t left_out; // for want of room
} Builder;

void quads_carve(Quads *quads, Carver *carver, uint32_t room);

// With no camera, it builds every quad in world space. It writes to `items`, which has room for `room`.
Builder builder_start(Quads *quads, const Camera *camera, Quad *items, uint32_t room);
void builder_finish(Builder *builder);
// Reorders the additive quads from `first` on, so that each page takes one draw call.
void builder_group_by_page(Builder *builder, uint32_t first);

// The quad at `index` is the next one, and shows that page.
ALWAYS_INLINE void builder_use(Builder *builder, uint32_t index, uint32_t page, Blend blend) {
  if (LIKELY(page + 1 == builder->page_number && blend == builder->blend)) return;
  builder->page_number = page + 1;
  builder->blend = blend;
  builder->quads->runs[builder->quads->run_count++] = (Run){page + 1, index, 0, blend};
}

// The next quad, for the caller to fill; NULL if there is no room.
ALWAYS_INLINE Quad *builder_next(Builder *builder, uint32_t page, Blend blend) {
  if (!LIKELY(builder->quads->count < builder->room)) {
    builder->left_out++;
    return NULL;
  }
  builder_use(builder, builder->quads->count, page, blend);
  return &builder->items[builder->quads->count++];
}

ALWAYS_INLINE void write_vertex(Vertex *vertex, Float4 position_and_uv, Rgba color) {
  store4(vertex, position_and_uv);
  vertex->color = color;
}

// Of a box on screen. The comparisons fail for NaN and infinity too.
ALWAYS_INLINE bool view_sees(const View *view, float left, float top, float right, float bottom) {
  return (right > view->left) & (left < view->right) & (bottom > view->top) & (top < view->bottom) &
         ((right - left) + (bottom - top) < FLT_MAX / 2);
}

#endif
