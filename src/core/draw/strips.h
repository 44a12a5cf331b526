// A line through points becomes a strip of quads that share their edges, with art stretched or tiled along it.
#ifndef SSFX_STRIPS_H
#define SSFX_STRIPS_H

#include "core/art/library.h"
#include "core/draw/sprites.h"

typedef struct Points {
  float *x, *y;
  float *width; // the scale of the art across the strip
  Rgba *color;
  uint32_t count;
} Points;

// The two sides of a strip, left and right of the way that it runs.
typedef struct StripScratch {
  float *along_x, *along_y, *length; // of the segment after each point
  float *side_x[2], *side_y[2];
  uint32_t *outside; // a bit for each edge of the view that a point's sides are beyond
} StripScratch;

typedef struct StripArt {
  const Entry *entry;
  const Frame *frame;
  double facing; // to the nearest quarter turn
  Blend blend;
  bool is_tiled;
  bool tiles_from_end;  // and not from the first point
  double shift;         // of the tiles, in pixels
  uint32_t most_pieces; // more than the points; tiles are lengthened to keep within it
} StripArt;

void points_carve(Points *points, Carver *carver, uint32_t room);
void strip_scratch_carve(StripScratch *scratch, Carver *carver, uint32_t room);

static inline Points points_from(Points points, uint32_t first) {
  return (Points){points.x + first, points.y + first, points.width + first, points.color + first, 0};
}

ALWAYS_INLINE void points_set(Points points, uint32_t index, float x, float y, float width, Rgba color) {
  points.x[index] = x;
  points.y[index] = y;
  points.width[index] = width;
  points.color[index] = color;
}

// It may change the points.
void strip_draw(Builder *builder, const StripArt *art, Points points, const StripScratch *scratch);

#endif
