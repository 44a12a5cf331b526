#include "core/effects/birth.h"

#include <float.h>

#include "core/effects/look.h"

#define STILL_LIFE 0.25
#define BODY_LIFE 10.0

Range birth_life(const Pool *pool, Style *style, Role role) {
  if (!isnan(style->life.min)) return style->life;
  EntryId entry = style_entry(style, pool->art);
  const Flipbook *book = entry ? &pool->art->library.entries.items[entry].book : NULL;
  double life = book && book->count > 1 && style->rate > 0 ? book->duration / style->rate : STILL_LIFE;
  if (role == ROLE_SPAWNED && book && book->loop_mode != LOOP_ONESHOT) life = INFINITY;
  if (role == ROLE_BODY) life = BODY_LIFE;
  return (Range){life, life};
}

static double pick(Random *random, Range range) {
  return random_between(random, range.min, range.max);
}

uint32_t birth_make(Pool *pool, Style *style, Role role, const Birth *birth, Random *random) {
  double life = pick(random, birth_life(pool, style, role));
  if (birth->age > 0 && birth->age + TIME_TOLERANCE >= life) return NOT_BORN;
  if (pool->live == pool->capacity && (role == ROLE_PARTICLE || !pool_evict(pool))) {
    pool_count_dropped(pool, 1);
    return NOT_BORN;
  }
  double angle = birth->placement.angle + random_between(random, -style->spread / 2, style->spread / 2);
  double speed = birth->speed ? *birth->speed : pick(random, style->speed), scale = pick(random, style->scale);
  Direction heading = speed != 0 ? direction_of(fraction_of_turn(angle)) : (Direction){0, 0};
  uint32_t index = pool_append(pool, style->blend);
  Effect effect = pool_effect(pool, index);
  FIELD_OF(effect, age) = birth->age;
  FIELD_OF(effect, end) = life;
  FIELD_OF(effect, anchor) = 0;
  FIELD_OF(effect, turn) = angle - style->facing;
  FIELD_OF(effect, x) = (float)birth->placement.x;
  FIELD_OF(effect, y) = (float)birth->placement.y;
  FIELD_OF(effect, vx) = (float)(heading.x * speed + birth->vx);
  FIELD_OF(effect, vy) = (float)(heading.y * speed + birth->vy);
  FIELD_OF(effect, drag) = (float)style->drag;
  FIELD_OF(effect, spin) = (float)pick(random, style->spin);
  FIELD_OF(effect, per_life) = (float)MIN(1 / life, FLT_MAX);
  FIELD_OF(effect, per_fade) = INFINITY;
  FIELD_OF(effect, scale) = (float)scale;
  FIELD_OF(effect, end_scale) = (float)(isnan(style->end_scale) ? scale : style->end_scale);
  pool->origins[index] = (Origin){.key = style->key,
                                  .rate = style->rate,
                                  .color = style->color.rgba,
                                  .end_color = style->end_color.rgba,
                                  .slot = (uint8_t)style->color.slot,
                                  .end_slot = (uint8_t)style->end_color.slot};
  look_set_art(pool, index, style_entry(style, pool->art));
  look_recolor(pool, index);
  return index;
}

Link *birth_make_linked(Pool *pool, Style *style, Role role, const Birth *birth) {
  uint32_t index = birth_make(pool, style, role, birth, &pool->random);
  if (index == NOT_BORN) return NULL;
  Link *link = pool_link(pool, index);
  if (!link) {
    pool_remove(pool, index);
    pool_count_dropped(pool, 1);
    return NULL;
  }
  link->scale = FIELD_OF(pool_effect(pool, index), scale);
  link->end_scale = FIELD_OF(pool_effect(pool, index), end_scale);
  link->facing = style->facing;
  return link;
}
