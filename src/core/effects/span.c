#include "core/effects/span.h"

#include "core/effects/way.h"

// A quarter of the pieces each for the bolt and for its forks leaves half for the cuts between tiles.
enum { MOST_KINKS = MAX_SPAN_PIECES / 4, KINKS_PER_BEND = 4 };
// For art that has no frame rate.
#define SHAPES_PER_SECOND 20

typedef struct Line {
  double x, y;
  Direction along;
  float length;
} Line;

// Turns the art so that `facing` lies along the line, and stretches the box of all its frames from end to end.
static Pose stretched(Line line, const Flipbook *book, double facing_angle, float across, Rgba color) {
  Direction facing = direction_at(facing_angle), beam = line.along;
  float along = line.length / flipbook_extent(book, facing.x, facing.y);
  Direction x = turned((Direction){along * facing.x, -across * facing.y}, beam);
  Direction y = turned((Direction){along * facing.y, across * facing.x}, beam);
  float centre_x = (book->left + book->right) / 2, centre_y = (book->top + book->bottom) / 2;
  return (Pose){(float)line.x + (beam.x * line.length / 2 - x.x * centre_x - y.x * centre_y),
                (float)line.y + (beam.y * line.length / 2 - x.y * centre_x - y.y * centre_y),
                x.x,
                x.y,
                y.x,
                y.y,
                color};
}

typedef struct Bolt {
  Line line;
  float jitter, width, end_width;
  Rgba color;
  float shortest_piece; // or a wide strip grows spikes
  uint32_t pieces;
} Bolt;

static float signed_unit(Random *random) {
  return (float)random_unit(random) * 2 - 1;
}

// Wide bends with small kinks on them, which together stray no further than the jitter.
static Points shape_bolt(Points points, const Bolt *bolt, Random *random) {
  const Line *line = &bolt->line;
  float bend = 0, next_bend = 0;
  for (uint32_t i = 0; i <= bolt->pieces; i++) {
    uint32_t into_bend = i % KINKS_PER_BEND, bend_pieces = MIN(KINKS_PER_BEND, bolt->pieces - (i - into_bend));
    if (into_bend == 0) {
      bend = next_bend;
      next_bend = i + KINKS_PER_BEND < bolt->pieces ? signed_unit(random) : 0;
    }
    float share = (float)i, stray = 0;
    if (i > 0 && i < bolt->pieces) {
      float wide = bend + (next_bend - bend) * (float)into_bend / (float)bend_pieces;
      float kink =
          (0.15F + 0.85F * (float)random_unit(random)) * (random_unit(random) < (i % 2 ? 0.7 : 0.3) ? 1.F : -1.F);
      stray = bolt->jitter * (0.65F * wide + 0.35F * kink);
      share += 0.35F * signed_unit(random);
    }
    share /= (float)bolt->pieces;
    Direction offset = turned((Direction){line->length * share, stray}, line->along);
    points_set(points, i, (float)(line->x + offset.x), (float)(line->y + offset.y),
               bolt->width + (bolt->end_width - bolt->width) * share, bolt->color);
  }
  points.count = bolt->pieces + 1;
  return points;
}

static uint32_t pieces_for(const Bolt *bolt, uint32_t most) {
  float pieces = bolt->line.length / fmaxf(bolt->jitter * 0.6F, bolt->shortest_piece);
  return pieces > 4 ? (uint32_t)MIN(pieces, (float)most) : MIN(4, most);
}

static void draw_lightning(Pool *pool, Builder *builder, StripArt art, Bolt bolt, int forks, Random random) {
  bolt.pieces = pieces_for(&bolt, MOST_KINKS);
  Points trunk = shape_bolt(pool->points, &bolt, &random);
  StripArt fork_art = art;
  fork_art.is_tiled = false;
  float side = random_unit(&random) < 0.5 ? 1 : -1;
  for (int i = 0; i < forks; i++) {
    uint32_t root = 1 + (uint32_t)((i + random_unit(&random)) / forks * 0.8 * (bolt.pieces - 1));
    float turns = (0.05F + 0.07F * (float)random_unit(&random)) * (i % 2 ? side : -side);
    float length =
        MIN(bolt.line.length * 0.3F, 10 * MAX(bolt.jitter, 6.F)) * (0.5F + 0.5F * (float)random_unit(&random));
    Bolt fork = {{trunk.x[root], trunk.y[root], turned(bolt.line.along, direction_of(turns)), length},
                 MIN(bolt.jitter * 0.6F, length / 6),
                 bolt.width * 0.65F,
                 bolt.width * 0.1F,
                 bolt.color,
                 bolt.shortest_piece,
                 0};
    fork.pieces = pieces_for(&fork, MOST_KINKS / (uint32_t)forks);
    strip_draw(builder, &fork_art, shape_bolt(points_from(pool->points, trunk.count), &fork, &random),
               &pool->strip_scratch);
  }
  strip_draw(builder, &art, trunk, &pool->strip_scratch);
}

static void draw_caps(const Pool *pool, SpriteQueue *queue, const Actor *actor, Line line, float width, Rgba color) {
  const Style *style = actor->style;
  for (int end = 0; end < 2; end++) {
    const ArtName *name = &style->names[NAME_START_CAP + end];
    EntryId entry = name->entry || !name->is_given ? name->entry : library_loaded(&pool->art->library, ENTRY_GLOW);
    if (!entry) continue;
    Direction facing = direction_at(-style->facing);
    Direction x = turned((Direction){facing.x * fabsf(width), facing.y * width}, line.along);
    Direction y = turned((Direction){-facing.y * fabsf(width), facing.x * width}, line.along);
    float distance = end ? line.length : 0;
    Pose pose = {(float)(line.x + line.along.x * distance),
                 (float)(line.y + line.along.y * distance),
                 x.x,
                 x.y,
                 y.x,
                 y.y,
                 color};
    double time = (actor->age + TIME_TOLERANCE) * style->rate.max;
    queue_add(queue, library_frame(&pool->art->library, entry, time), pose);
  }
}

void span_draw(Pool *pool, SpriteQueue *queue, Actor *actor, const Look *look, const Frame *frame, float width,
               Rgba color) {
  const Style *style = actor->style;
  const Entry *entry = look_entry(&pool->looks, look);
  width *= actor->span_scale;
  Way way = way_at(pool, actor, 0, false);
  Line line = {way.x, way.y, direction_at(way.angle), actor->span};
  StripArt art = strip_art(style, entry, frame, style->scroll * actor->age);
  art.most_pieces = MAX_SPAN_PIECES - 2;
  Bolt bolt = {line, (float)style->jitter, width, width, color, 8 * fmaxf(actor->shape_scale, 1), 1};
  if (style->jitter > 0 || style->forks > 0) {
    double rate = entry->kind == KIND_COMPONENT ? entry->book.fps : SHAPES_PER_SECOND;
    double shape = fmin((actor->age + TIME_TOLERANCE) * rate * style->rate.max, 0x1p62);
    art.most_pieces -= MOST_KINKS;
    queue_flush(queue);
    draw_lightning(pool, queue->builder, art, bolt, style->forks, random_branch(actor->shape_seed, (uint64_t)shape));
  } else if (art.is_tiled) {
    queue_flush(queue);
    strip_draw(queue->builder, &art, shape_bolt(pool->points, &bolt, &(Random){0}), &pool->strip_scratch);
  } else {
    queue_add(queue, frame, stretched(line, &entry->book, style->facing, width, color));
  }
  draw_caps(pool, queue, actor, line, width, color);
}
