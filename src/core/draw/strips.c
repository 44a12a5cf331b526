#include "core/draw/strips.h"

#define SHORTEST_SEGMENT 1e-3F
// The cosine of a turn whose mitre would be 3 times the width. A sharper one starts a new run.
#define SHARPEST_TURN (-0.78F)

// Strips are short, so the loops run on to the end of a vector and have no remainder. The arrays have room for that.
enum { OVERRUN = 16 };
#define FOR_WHOLE_VECTORS(i, count) \
  for (size_t i = 0, end = ((size_t)(count) + OVERRUN - 1) / OVERRUN * OVERRUN; i < end; i++)

void points_carve(Points *points, Carver *carver, uint32_t room) {
  room += OVERRUN + 1;
  float **arrays[] = {&points->x, &points->y, &points->width};
  for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) *arrays[i] = carve(carver, room, sizeof(float));
  points->color = carve(carver, room, sizeof(Rgba));
}

void strip_scratch_carve(StripScratch *scratch, Carver *carver, uint32_t room) {
  room += OVERRUN + 1;
  float **arrays[] = {&scratch->along_x,   &scratch->along_y,   &scratch->length,   &scratch->side_x[0],
                      &scratch->side_x[1], &scratch->side_y[0], &scratch->side_y[1]};
  for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) *arrays[i] = carve(carver, room, sizeof(float));
  scratch->outside = carve(carver, room, sizeof(uint32_t));
}

// How the art lies on a strip. A frame shows only its visible box, which may be a part of a tile.
typedef struct Tiling {
  float sides[2];           // from the middle line, for a width of 1
  double start, end;        // of the visible box, in pixels from the start of its tile
  double period;            // infinite if the art is stretched
  double position;          // of the next point, in pixels from the start of a tile
  Float4 first_uv, last_uv; // left and right, at the start and at the end
  uint32_t page;
  Blend blend;
  double per_visible;
} Tiling;

ALWAYS_INLINE Tiling tiling_of(const StripArt *art, double length, uint32_t point_count) {
  static const Direction AXES[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  const Frame *frame = art->frame;
  const Flipbook *book = &art->entry->book;
  const ComponentInfo *info = &art->entry->info;
  uint32_t quarter = float_bits(fraction_of_turn(art->facing) * 4 + FLOAT_ROUNDER) % 4;
  Direction axis = AXES[quarter], back = {axis.x, -axis.y};
  bool is_upright = quarter % 2;
  Direction middle = {(book->left + book->right) / 2, (book->top + book->bottom) / 2};
  Direction centre = turned((Direction){frame->centre_x - middle.x, frame->centre_y - middle.y}, back);
  float half_along = is_upright ? frame->half_h : frame->half_w,
        half_across = is_upright ? frame->half_w : frame->half_h;

  // Stretched, the box of all frames fills the length. Tiled, each tile is the whole of the art.
  double size = is_upright ? book->bottom - book->top : book->right - book->left, along = centre.x;
  if (art->is_tiled && art->entry->kind == KIND_COMPONENT) {
    size = is_upright ? info->h : info->w;
    along = (frame->centre_x + info->pivot_x - info->w / 2.0) * axis.x +
            (frame->centre_y + info->pivot_y - info->h / 2.0) * axis.y;
  }
  double period = art->is_tiled ? fmax(size, length / (art->most_pieces - point_count)) : length;
  const float *uv = frame->uv;
  const Direction CORNERS[] = {{uv[0], uv[1]}, {uv[2], uv[1]}, {uv[2], uv[3]}, {uv[0], uv[3]}};
#define RUNG_UV(left, right) \
  {CORNERS[(left) % 4].x, CORNERS[(left) % 4].y, CORNERS[(right) % 4].x, CORNERS[(right) % 4].y}
  Tiling tiling = {{centre.y - half_across, centre.y + half_across},
                   fmax(size / 2 + along - half_along, 0) / size * period,
                   fmin(size / 2 + along + half_along, size) / size * period,
                   art->is_tiled ? period : INFINITY,
                   0,
                   RUNG_UV(quarter, quarter + 3),
                   RUNG_UV(quarter + 1, quarter + 2),
                   frame->page,
                   art->blend,
                   0};
  tiling.per_visible = 1 / (tiling.end - tiling.start);
  if (!art->is_tiled) return tiling;
  tiling.position = fmod(-art->shift - (art->tiles_from_end ? length : 0), period);
  tiling.position += tiling.position < 0 ? period : 0;
  return tiling;
}

ALWAYS_INLINE bool is_segment(float length) {
  return (length >= SHORTEST_SEGMENT) & (length < FLT_MAX);
}

// False if one is too short to have a direction, or is nowhere.
ALWAYS_INLINE bool measure_segments(const float *restrict x, const float *restrict y, uint32_t count,
                                    float *restrict along_x, float *restrict along_y, float *restrict lengths) {
  uint32_t unsound = 0;
  FOR_WHOLE_VECTORS (i, count - 1) {
    float dx = x[i + 1] - x[i], dy = y[i + 1] - y[i], length = sqrtf(dx * dx + dy * dy), per_length = 1 / length;
    along_x[i] = dx * per_length;
    along_y[i] = dy * per_length;
    lengths[i] = length;
    unsound |= ((uint32_t)i < count - 1) & !is_segment(length);
  }
  return !unsound;
}

// Of points that lie together, the last is kept.
static uint32_t drop_unsound(Points points) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < points.count; i++) {
    if (!(fabsf(points.x[i]) + fabsf(points.y[i]) < 1e18F)) continue;
    while (kept && hypotf(points.x[i] - points.x[kept - 1], points.y[i] - points.y[kept - 1]) < 2 * SHORTEST_SEGMENT)
      kept--;
    points_set(points, kept++, points.x[i], points.y[i], points.width[i], points.color[i]);
  }
  return kept;
}

// One side of a run of points, with the directions of its segments.
typedef struct Side {
  float *restrict x, *restrict y;
  const float *restrict along_x, *restrict along_y;
  size_t last;
} Side;

// From a point to its side for a width of 1, between segments that run along `before` and `after`.
ALWAYS_INLINE Direction mitre(Direction before, Direction after) {
  float reach = 1 / (1 + before.x * after.x + before.y * after.y);
  return (Direction){-(before.y + after.y) * reach, (before.x + after.x) * reach};
}

ALWAYS_INLINE bool runs_backwards(Side side, size_t segment, float dx, float dy) {
  return dx * side.along_x[segment] + dy * side.along_y[segment] < 0;
}

// Where the side's line before point `a` meets its line after point `b`; failing that, between the two.
static Direction meeting(Side side, size_t a, size_t b) {
  float dx = side.x[b] - side.x[a], dy = side.y[b] - side.y[a];
  if (a == 0 || b == side.last) return (Direction){side.x[a == 0 ? a : b], side.y[a == 0 ? a : b]};
  float sine = side.along_x[a - 1] * side.along_y[b] - side.along_y[a - 1] * side.along_x[b];
  if (fabsf(sine) < 0.3F) return (Direction){side.x[a] + dx / 2, side.y[a] + dy / 2};
  float distance = (dx * side.along_y[b] - dy * side.along_x[b]) / sine;
  return (Direction){side.x[a] + side.along_x[a - 1] * distance, side.y[a] + side.along_y[a - 1] * distance};
}

// Inside a tight bend a side doubles back, and the strip would cover itself. Those points are drawn together.
static void unfold(Side side) {
  enum { WIDEST_FOLD = 64 };
  for (size_t i = 0; i < side.last; i++) {
    if (!runs_backwards(side, i, side.x[i + 1] - side.x[i], side.y[i + 1] - side.y[i])) continue;
    size_t a = i, b = i + 1;
    Direction at = meeting(side, a, b);
    while (b - a < WIDEST_FOLD) {
      bool passes_a = a > 0 && runs_backwards(side, a - 1, at.x - side.x[a - 1], at.y - side.y[a - 1]);
      bool passes_b = b < side.last && runs_backwards(side, b, side.x[b + 1] - at.x, side.y[b + 1] - at.y);
      if (!passes_a && !passes_b) break;
      a -= passes_a;
      b += passes_b;
      at = meeting(side, a, b);
    }
    for (i = a; i <= b; i++) side.x[i] = at.x, side.y[i] = at.y;
    i = b - 1;
  }
}

ALWAYS_INLINE void mitre_inner_points(const float *restrict x, const float *restrict y, const float *restrict width,
                                      const float *restrict along_x, const float *restrict along_y, size_t last,
                                      float offset, float *restrict side_x, float *restrict side_y) {
  FOR_WHOLE_VECTORS (i, last - 1) {
    Direction out = mitre((Direction){along_x[i], along_y[i]}, (Direction){along_x[i + 1], along_y[i + 1]});
    side_x[i + 1] = x[i + 1] + out.x * (offset * width[i + 1]);
    side_y[i + 1] = y[i + 1] + out.y * (offset * width[i + 1]);
  }
}

ALWAYS_INLINE void find_side(Side side, Points points, float offset) {
  mitre_inner_points(points.x, points.y, points.width, side.along_x, side.along_y, side.last, offset, side.x, side.y);
  for (size_t i = 0; i <= side.last; i += side.last) {
    size_t segment = i ? i - 1 : 0;
    side.x[i] = points.x[i] - side.along_y[segment] * (offset * points.width[i]);
    side.y[i] = points.y[i] + side.along_x[segment] * (offset * points.width[i]);
  }
  uint32_t folds = 0;
  FOR_WHOLE_VECTORS (i, side.last) {
    folds |= ((uint32_t)i < (uint32_t)side.last) &
             runs_backwards(side, i, side.x[i + 1] - side.x[i], side.y[i + 1] - side.y[i]);
  }
  if (folds) unfold(side);
}

ALWAYS_INLINE bool turns_sharply(const float *along_x, const float *along_y, size_t segment) {
  return along_x[segment] * along_x[segment + 1] + along_y[segment] * along_y[segment + 1] <= SHARPEST_TURN;
}

enum { NOWHERE = 16 };

ALWAYS_INLINE void put_on_screen(View view, uint32_t count, float *restrict left_x, float *restrict left_y,
                                 float *restrict right_x, float *restrict right_y, uint32_t *restrict outside) {
  FOR_WHOLE_VECTORS (i, count) {
    float lx = left_x[i] = (left_x[i] - view.x) * view.zoom, ly = left_y[i] = (left_y[i] - view.y) * view.zoom;
    float rx = right_x[i] = (right_x[i] - view.x) * view.zoom, ry = right_y[i] = (right_y[i] - view.y) * view.zoom;
    uint32_t is_sound = fabsf(lx) + fabsf(ly) + fabsf(rx) + fabsf(ry) < FLT_MAX / 2;
    outside[i] = (MAX(lx, rx) <= view.left) | (MIN(lx, rx) >= view.right) << 1 | (MAX(ly, ry) <= view.top) << 2 |
                 (MIN(ly, ry) >= view.bottom) << 3 | (1 - is_sound) * NOWHERE;
  }
}

// A line across the strip: left and right.
typedef struct Rung {
  Float4 places, uv;
  Rgba color;
} Rung;

ALWAYS_INLINE void write_piece(Quad *quad, Rung from, Rung to) {
  write_vertex(&quad->corners[0], SHUFFLE4(from.places, from.uv, 0, 1, 4, 5), from.color);
  write_vertex(&quad->corners[1], SHUFFLE4(to.places, to.uv, 0, 1, 4, 5), to.color);
  write_vertex(&quad->corners[2], SHUFFLE4(to.places, to.uv, 2, 3, 6, 7), to.color);
  write_vertex(&quad->corners[3], SHUFFLE4(from.places, from.uv, 2, 3, 6, 7), from.color);
}

ALWAYS_INLINE Float4 uv_at(const Tiling *tiling, double position) {
  float share = (float)((position - tiling->start) * tiling->per_visible);
  return tiling->first_uv + (tiling->last_uv - tiling->first_uv) * share;
}

// A segment that is not all within one visible box.
static void cut_segment(Builder *builder, const Tiling *tiling, Rung from, Rung to, double length) {
  double tile = -tiling->position;
  while (tile + tiling->start < length) {
    double ends[2] = {fmax(tile + tiling->start, 0), fmin(tile + tiling->end, length)};
    Rung rungs[2];
    for (int i = 0; i < 2; i++) {
      float share = (float)(ends[i] / length);
      rungs[i] =
          (Rung){share < 1 ? from.places + (to.places - from.places) * share : to.places, uv_at(tiling, ends[i] - tile),
                 rgba_mix(from.color, to.color, (uint32_t)(MIN(MAX(share, 0), 1) * 256 + 0.5F))};
    }
    Quad *quad = ends[1] - ends[0] > SHORTEST_SEGMENT / 4 ? builder_next(builder, tiling->page, tiling->blend) : NULL;
    if (quad) write_piece(quad, rungs[0], rungs[1]);
    tile += tiling->period;
  }
}

ALWAYS_INLINE Rung rung_at(const StripScratch *sides, const Rgba *colors, size_t i, Float4 uv) {
  return (Rung){{sides->side_x[0][i], sides->side_y[0][i], sides->side_x[1][i], sides->side_y[1][i]}, uv, colors[i]};
}

ALWAYS_INLINE bool is_seen(const uint32_t *outside, size_t segment) {
  return !(outside[segment] & outside[segment + 1]) & ((outside[segment] | outside[segment + 1]) < NOWHERE);
}

// Writes the segments from `first` on for as long as each is one whole piece, and returns the next.
// It works on copies, which the compiler would otherwise read again after each vertex.
ALWAYS_INLINE size_t write_whole_pieces(Builder *builder, Tiling *shared, Points points, StripScratch sides,
                                        const float *lengths, size_t first) {
  Tiling tiling = *shared;
  uint32_t count = builder->quads->count;
  size_t i = first, end = MIN(points.count - 1, first + (builder->room - count));
  if (tiling.position < tiling.start) return first;
  Quad *quad = builder->items + count;
  Rung from = rung_at(&sides, points.color, i, uv_at(&tiling, tiling.position));
  for (; i < end && tiling.position + lengths[i] <= tiling.end && is_seen(sides.outside, i); i++) {
    tiling.position += lengths[i];
    Rung to = rung_at(&sides, points.color, i + 1, uv_at(&tiling, tiling.position));
    write_piece(quad++, from, to);
    from = to;
  }
  if (i > first) builder_use(builder, count, tiling.page, tiling.blend);
  builder->quads->count += (uint32_t)(i - first);
  shared->position = tiling.position;
  return i;
}

ALWAYS_INLINE void write_run(Builder *builder, Tiling *tiling, Points points, const StripScratch *sides,
                             const float *lengths) {
  for (size_t i = 0; (i = write_whole_pieces(builder, tiling, points, *sides, lengths, i)) + 1 < points.count; i++) {
    if (is_seen(sides->outside, i)) {
      cut_segment(builder, tiling, rung_at(sides, points.color, i, (Float4){0}),
                  rung_at(sides, points.color, i + 1, (Float4){0}), lengths[i]);
    }
    tiling->position += lengths[i];
    if (tiling->position >= tiling->period) tiling->position = fmod(tiling->position, tiling->period);
  }
}

KERNEL(draw_points, (Builder * builder, const StripArt *art, Points points, const StripScratch *scratch),
       (builder, art, points, scratch)) {
  float *along_x = scratch->along_x, *along_y = scratch->along_y;
  for (int tries = 0;
       points.count > 1 && !measure_segments(points.x, points.y, points.count, along_x, along_y, scratch->length);
       tries++) {
    points.count = tries == 0 ? drop_unsound(points) : 0;
  }
  if (points.count < 2) return;
  double length = 0;
  for (size_t i = 0; i + 1 < points.count; i++) length += scratch->length[i];
  Tiling tiling = tiling_of(art, length, points.count);
  uint32_t any_sharp = 0;
  FOR_WHOLE_VECTORS (i, points.count - 2)
    any_sharp |= ((uint32_t)i < points.count - 2) & turns_sharply(along_x, along_y, i);
  for (uint32_t first = 0, last; first + 1 < points.count; first = last) {
    last = any_sharp ? first + 1 : points.count - 1;
    while (last + 1 < points.count && !turns_sharply(along_x, along_y, last - 1)) last++;
    Points run = points_from(points, first);
    run.count = last - first + 1;
    for (int side = 0; side < 2; side++) {
      find_side((Side){scratch->side_x[side], scratch->side_y[side], along_x + first, along_y + first, last - first},
                run, tiling.sides[side]);
    }
    put_on_screen(builder->view, run.count, scratch->side_x[0], scratch->side_y[0], scratch->side_x[1],
                  scratch->side_y[1], scratch->outside);
    write_run(builder, &tiling, run, scratch, scratch->length + first);
  }
}

void strip_draw(Builder *builder, const StripArt *art, Points points, const StripScratch *scratch) {
  if (!isnan(art->frame->half_w)) draw_points(builder, art, points, scratch);
}
