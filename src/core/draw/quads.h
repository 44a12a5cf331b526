// The one quad builder. Batches and pools hand it sprites, a block at a time; it applies the camera,
// culls, and groups the quads into draw calls.
#ifndef SSFX_QUADS_H
#define SSFX_QUADS_H

#include "core/art/library.h"
#include "core/base/fastmath.h"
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

typedef struct Camera {
  float x, y, zoom, w, h;
} Camera;

// What each sprite of a block shows. Unused lanes have a frame too.
typedef struct Cues {
  const Frame *frames[LANES];
  Mask ordered; // drawn first, in order
  Mask loose;   // additive, and free to be grouped by page
} Cues;

// Where each one is: its pivot, and the directions of the art's x and y axes, scaled.
typedef struct Poses {
  _Alignas(64) float x[LANES];
  float y[LANES], xx[LANES], xy[LANES], yx[LANES], yy[LANES];
  Rgba color[LANES];
} Poses;

ALWAYS_INLINE void pose_set_axes(Poses *poses, int lane, float turns, float scale_x, float scale_y) {
  Direction direction = direction_of(turns);
  poses->xx[lane] = direction.x * scale_x;
  poses->xy[lane] = direction.y * scale_x;
  poses->yx[lane] = -direction.y * scale_y;
  poses->yy[lane] = direction.x * scale_y;
}

typedef struct Sprites {
  const void *owner;
  uint32_t block_count, ordered_count, loose_count;
  Blend ordered_blend;
  void (*cue)(const void *owner, uint32_t block, Cues *cues);
  void (*pose)(const void *owner, uint32_t block, Poses *poses);
} Sprites;

typedef struct Quads {
  Quad *items;
  uint32_t *pages; // of each ordered quad
  Run *runs;
  uint32_t count, run_count;
} Quads;

void quads_carve(Quads *quads, Carver *carver, uint32_t capacity);
// With no camera, builds every quad in world space.
void quads_build(Quads *quads, Atlas *atlas, const Sprites *sprites, const Camera *camera);

#endif
