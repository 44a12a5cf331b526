#include "core/effects/way.h"

// Ancestors further up than this count as going straight, which keeps long chains linear.
enum { EXACT_ANCESTORS = 12 };

static double step_tick(const Actor *actor) {
  return tick_length(actor->age - actor->motion.anchor);
}

void way_restart(Actor *actor) {
  if (!actor->motion.is_ticked) return;
  actor->ahead = actor->motion;
  motion_tick(&actor->ahead, actor->ahead.anchor, step_tick(actor));
}

void way_begin_step(Actor *actor) {
  motion_tick(&actor->motion, actor->done, tick_length(actor->done - actor->motion.anchor));
  way_restart(actor);
}

static const Motion *ticked_to(Actor *actor, double age) {
  if (age < actor->ahead.anchor) way_restart(actor);
  double length = step_tick(actor);
  if (age - actor->ahead.anchor - TIME_TOLERANCE >= length) motion_tick(&actor->ahead, age, length);
  return &actor->ahead;
}

ALWAYS_INLINE Way own_way(const Pool *pool, Actor *actor, double ago, bool spreads_moves) {
  double age = MAX(actor->age - ago, actor->motion.anchor);
  Way way = motion_way(actor->motion.is_ticked ? ticked_to(actor, age) : &actor->motion, age);
  way.is_mirrored = actor->is_mirrored;
  if (!way_was_moved(pool, actor)) return way;
  // A script may move before its update or after it. Taking the longer step keeps a hitch from flinging its parts.
  double per_step = 1 / MAX(pool->last_step, actor->lag_seconds),
         share = spreads_moves ? MIN(ago / pool->last_step, 1) : 0;
  // A move of something that flies is a correction, and no part of its velocity.
  if (way.vx == 0 && way.vy == 0) {
    way.vx = (float)(-actor->lag.x * per_step);
    way.vy = (float)(-actor->lag.y * per_step);
  }
  way.spin -= (float)(actor->lag.angle * per_step);
  way.x += actor->lag.x * share;
  way.y += actor->lag.y * share;
  way.angle += actor->lag.angle * share;
  return way;
}

Placement way_local(const Actor *parent, Placement world) {
  Way frame = way_frame(parent, parent->now);
  Direction axis = direction_at(frame.angle);
  double dx = world.x - frame.x, dy = world.y - frame.y, hand = frame.is_mirrored ? -1 : 1;
  // The axis is only nearly of unit length, and a round trip must not creep.
  double per_square = 1 / ((double)axis.x * axis.x + (double)axis.y * axis.y);
  return (Placement){(dx * axis.x + dy * axis.y) * per_square, (dy * axis.x - dx * axis.y) * per_square * hand,
                     (world.angle - frame.angle) * hand};
}

ALWAYS_INLINE Way in_frame(Way frame, Way own, float zoom) {
  Direction axis = direction_at(frame.angle);
  float hand = frame.is_mirrored ? -1 : 1;
  double x = own.x * zoom, y = own.y * (zoom * hand), arm_x = x * axis.x - y * axis.y, arm_y = x * axis.y + y * axis.x;
  Direction velocity = turned((Direction){own.vx * zoom, own.vy * zoom * hand}, axis);
  return (Way){frame.x + arm_x,
               frame.y + arm_y,
               frame.angle + own.angle * hand,
               frame.vx - frame.spin * (float)arm_y + velocity.x,
               frame.vy + frame.spin * (float)arm_x + velocity.y,
               frame.spin + own.spin * hand,
               frame.is_mirrored != own.is_mirrored};
}

// `above` is its parent's way, if it has one.
ALWAYS_INLINE Way in_world(const Pool *pool, const Actor *actor, Way way, const Way *above, double ago) {
  const Actor *parent = &pool->actors[actor->parent];
  if (actor->parent) way = in_frame(way_frame(parent, *above), way, actor->follows ? parent->zoom : 1);
  if (LIKELY(actor->align == ALIGN_BIRTH)) return way;
  double spun = way_own_spin(actor, way) * (actor->age - ago);
  // At rest, it points where it last did. The motion's angle holds that, as it is in the world.
  way.angle = actor->motion.angle + spun;
  return way_aligned(way, actor->align, spun);
}

static Way find_way(const Pool *pool, Actor *actor, double ago, bool spreads_moves, int ancestors_left) {
  if (actor->state == ACTOR_GHOST) return actor->now;
  Actor *parent = &pool->actors[actor->parent];
  Way above = {0};
  if (actor->parent && ago != 0 && ancestors_left > 0) {
    above = find_way(pool, parent, ago, spreads_moves, ancestors_left - 1);
  } else if (actor->parent) {
    above = parent->now;
    above.x -= ago != 0 ? above.vx * ago : 0;
    above.y -= ago != 0 ? above.vy * ago : 0;
    above.angle -= ago != 0 ? above.spin * ago : 0;
  }
  return in_world(pool, actor, own_way(pool, actor, ago, spreads_moves), &above, ago);
}

Way way_at(const Pool *pool, Actor *actor, double ago, bool spreads_moves) {
  return find_way(pool, actor, ago, spreads_moves, EXACT_ANCESTORS);
}

void way_update(const Pool *pool, Actor *actor) {
  Way way = in_world(pool, actor, own_way(pool, actor, 0, false), &pool->actors[actor->parent].now, 0);
  actor->now = way;
  if (actor->align == ALIGN_PATH) actor->motion.angle = way.angle - way_own_spin(actor, way) * actor->age;
}
