#include "core/effects/ribbons.h"

#include "core/effects/birth.h"
#include "core/effects/pose.h"
#include "core/effects/way.h"

static bool is_in(const Strand *strand, uint32_t list) {
  return strand->references > 0 && strand->list == list;
}

// The last point is at the maker, and looks as the newest row did at that age.
static void add_head(Pool *pool, Strand *strand, const Posed *posed, double age, size_t lane) {
  const Actor *maker = &pool->actors[strand->maker];
  const Style *style = maker->style->parts[strand->part].style;
  Direction offset = {(float)style->offset_x, (float)style->offset_y};
  if (offset.x != 0 || offset.y != 0) offset = birth_offset(way_frame(maker, maker->now), offset, maker->zoom);
  if (strand->references == 1) strand->first_ages[1] = (float)age;
  points_set(pool->points, strand->next_point++, (float)(maker->now.x + offset.x), (float)(maker->now.y + offset.y),
             posed->width[lane], posed->sprites.poses.color[lane]);
}

static void gather_points(Pool *pool, const RowBlock *block) {
  Posed posed;
  pose_points(&pool->looks, block, block->rows.age, &posed);
  const Poses *poses = &posed.sprites.poses;
  Points points = pool->points;
  Strand *strands = pool->strands.items;
  _Alignas(CARVE_ALIGNMENT) double head_ages[LANES] = {0};
  Mask heads = 0;
  FOR_EACH_LANE (lane, block->live) {
    Strand *strand = &strands[block->strands[lane]];
    uint32_t at = strand->next_point++, number = at - strand->first_point;
    points_set(points, at, poses->x[lane], poses->y[lane], posed.width[lane], poses->color[lane]);
    if (number == 0) strand->first_life = block->rows.life[lane];
    if (number < 2) strand->first_ages[number] = (float)block->rows.age[lane];
    if (number + 1 < strand->references) continue;
    strand->look = block->rows.look[lane];
    strand->newest_age = block->rows.age[lane];
    if (!strand->maker) continue;
    heads |= LANE_BIT(lane);
    head_ages[lane] = fmin(strand_rest(pool, strand), strand->newest_age);
  }
  if (heads) pose_points(&pool->looks, block, head_ages, &posed);
  FOR_EACH_LANE (lane, heads) add_head(pool, &strands[block->strands[lane]], &posed, head_ages[lane], lane);
}

// A first point that has outlived its life slides up to where the ribbon is just that old, so the tail never jumps.
static void draw_in_tail(const Strand *strand, Points points) {
  float over = strand->first_ages[0] - strand->first_life, apart = strand->first_ages[0] - strand->first_ages[1];
  if (points.count < 2 || !(over > 0)) return;
  float left = over < apart ? 1 - over / apart : 0;
  points.x[0] = points.x[1] + (points.x[0] - points.x[1]) * left;
  points.y[0] = points.y[1] + (points.y[0] - points.y[1]) * left;
}

static void draw_strand(Pool *pool, Builder *builder, const Strand *strand) {
  const Look *look = &pool->looks.items[strand->look];
  if (!look->entry) return;
  const Style *style = look->key.style;
  const Entry *entry = look_entry(&pool->looks, look);
  // A loop plays all along, and anything else once the ribbon has been left behind.
  double time = (style->loops ? pool->clock : strand->newest_age) + TIME_TOLERANCE;
  StripArt art = strip_art(style, entry, flipbook_frame(&entry->book, time * style->rate.max),
                           style->scroll * pool->clock - strand->travelled);
  Points points = points_from(pool->points, strand->first_point);
  points.count = strand->next_point - strand->first_point;
  draw_in_tail(strand, points);
  art.tiles_from_end = true;
  art.most_pieces = points.count + MAX_SPAN_PIECES;
  strip_draw(builder, &art, points, &pool->strip_scratch);
}

void ribbons_draw(Pool *pool, Builder *builder, uint32_t list) {
  Strand *first = pool->strands.items + 1, *end = first + pool->strands.used;
  uint32_t used = 0;
  for (Strand *strand = first; strand < end; strand++) {
    if (!is_in(strand, list)) continue;
    strand->first_point = strand->next_point = used;
    used += strand->references + 1;
  }
  for (BlockId id = pool->rows.lists[list].first; id; id = pool->rows.blocks[id].next)
    gather_points(pool, &pool->rows.blocks[id]);
  for (const Strand *strand = first; strand < end; strand++) {
    if (is_in(strand, list)) draw_strand(pool, builder, strand);
  }
}
