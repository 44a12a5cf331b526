#include "core/effects/ribbons.h"

#include "core/effects/birth.h"
#include "core/effects/pose.h"
#include "core/effects/way.h"

static bool is_in(const Strand *strand, uint32_t list) {
  return strand->references > 0 && strand->list == list;
}

// The last point is at the maker, and looks as the newest row did at birth.
static void add_head(Pool *pool, Strand *strand, const Posed *newborn, size_t lane) {
  const Actor *maker = &pool->actors[strand->maker];
  const Style *style = maker->style->parts[strand->part].style;
  Direction offset = {(float)style->offset_x, (float)style->offset_y};
  if (offset.x != 0 || offset.y != 0) offset = birth_offset(way_frame(maker, maker->now), offset, maker->zoom);
  points_set(pool->points, strand->next_point++, (float)(maker->now.x + offset.x), (float)(maker->now.y + offset.y),
             newborn->width[lane], newborn->sprites.poses.color[lane]);
  strand->travelled = maker->travelled;
}

static void gather_points(Pool *pool, const RowBlock *block) {
  Posed posed;
  pose_points(&pool->looks, block, false, &posed);
  const Poses *poses = &posed.sprites.poses;
  Points points = pool->points;
  Strand *strands = pool->strands.items;
  Mask newest = 0;
  FOR_EACH_LANE (lane, block->live) {
    Strand *strand = &strands[block->strands[lane]];
    uint32_t at = strand->next_point++;
    points_set(points, at, poses->x[lane], poses->y[lane], posed.width[lane], poses->color[lane]);
    newest |= (Mask)(at + 1 == strand->first_point + strand->references) << lane;
  }
  if (newest) pose_points(&pool->looks, block, true, &posed);
  FOR_EACH_LANE (lane, newest) {
    Strand *strand = &strands[block->strands[lane]];
    strand->look = block->rows.look[lane];
    strand->newest_age = block->rows.age[lane];
    if (strand->maker) add_head(pool, strand, &posed, lane);
  }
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
