#include "core/effects/carry.h"

#include "core/effects/parts.h"
#include "core/effects/strike.h"
#include "core/effects/update.h"

// An arc is cut into chords of about this many radians.
#define CHORD_ANGLE 0.1

// Moves and flight in turns would lay a staircase, as for a sword swung by a walking player. The next update can lay
// the two as one curve.
static bool defers_trail(const Pool *pool, Actor *actor) {
  if (actor->carried_in == pool->steps) return actor->deferred_in == pool->steps;
  if (!actor->parent && actor->carried_in + 1 != pool->steps) return false;
  if (way_is_straight(actor)) return actor->motion.flight.vx != 0 || actor->motion.flight.vy != 0;
  Way soon = way_at(pool, actor, -TICK, false);
  return soon.x != actor->now.x || soon.y != actor->now.y;
}

static void go_along(Pool *pool, Actor *actor, const Carry *carry) {
  bool lays = actor->style->has_trail && !defers_trail(pool, actor);
  if (actor->style->has_trail && !lays) actor->deferred_in = pool->steps, actor->pace_until = 0;
  // A second move between two updates has no time left to take.
  double seconds = actor->carried_in == pool->steps ? 0 : fmin(pool->last_step, actor->age);
  actor->carried_in = pool->steps;
  bool is_arc = carry->swing.x != carry->to.x || carry->swing.y != carry->to.y;
  int count = is_arc && isfinite(carry->swing.angle) ? (int)(fabs(carry->swing.angle) / CHORD_ANGLE) + 1 : 1;
  Way from = carry->from;
  for (int i = 1; i <= count; i++) {
    double first = (double)(i - 1) / count, last = (double)i / count;
    Way to = i == count ? carry->to : carry_way(carry, last);
    double length = chord_length(from, to);
    if (lays)
      parts_lay(pool, actor, &(Leg){length, seconds * (1 - first), seconds / count, 0, carry, first, last, false});
    if (actor_strikes(actor) && !actor->is_spanned && length > 0) strike_note_stride(pool, actor, from, to);
    from = to;
  }
}

// `swing` is that of the ancestor that was moved, or NULL if the actor itself was.
static void arrive(Pool *pool, Actor *actor, const Placement *swing, Passage passage) {
  Way from = actor->now;
  way_update(pool, actor);
  Way to = actor->now;
  actor->is_stale = false;
  actor->swing = swing ? *swing : (Placement){to.x, to.y, shortest_turn(from.angle, to.angle)};
  if (passage == PASSAGE_JUMP) {
    parts_end_ribbons(pool, actor, from, 0);
  } else if (actor->style->has_trail || actor_strikes(actor)) {
    go_along(pool, actor, &(Carry){from, to, actor->swing});
  }
  actor_show(pool, actor);
}

void carry_settle(Pool *pool, Actor *actor) {
  uint32_t count = 0;
  for (; actor->is_stale; actor = &pool->actors[actor->parent]) pool->lineage[count++] = actor->id;
  while (count > 0) {
    actor = &pool->actors[pool->lineage[--count]];
    arrive(pool, actor, &pool->actors[actor->parent].swing, pool->passage);
  }
}

void carry_settle_all(Pool *pool) {
  for (uint32_t i = 0; i < pool->stale_count; i++) {
    Actor *actor = &pool->actors[pool->stale[i]];
    actor->is_queued = false;
    carry_settle(pool, actor);
  }
  pool->stale_count = 0;
  pool->has_stale_parts = false;
  pool->settlings++;
}

void carry_catch_up(Pool *pool, Actor *actor) {
  if (actor->style->has_trail && actor->done < actor->age) update_family(pool, actor);
  actor->pace_until = 0;
}

// What is stale waits for one kind of passage, and for one move of each ancestor.
ALWAYS_INLINE void begin(Pool *pool, Actor *actor, Passage passage) {
  if (!actor_has_family(actor)) return;
  if (pool->passage != passage || actor->unsettled_in == pool->settlings) carry_settle_all(pool);
  pool->passage = passage;
  if (actor->parent) carry_settle(pool, &pool->actors[actor->parent]);
  if (!actor->first_child) return;
  actor->unsettled_in = pool->settlings;
  // The descendants of a stale actor are stale already.
  for (Actor *below = actor_next(pool, actor, actor, true); below;) {
    bool was_fresh = !below->is_stale;
    if (!below->is_queued) pool->stale[pool->stale_count++] = below->id;
    below->is_stale = below->is_queued = true;
    pool->has_stale_parts |= below->style->part_count > 0;
    below = actor_next(pool, actor, below, was_fresh);
  }
}

static void add_lag(Pool *pool, Actor *actor, Placement lag) {
  if (actor->moved_in != pool->steps) actor->lag = (Placement){0, 0, 0};
  actor->moved_in = pool->steps;
  actor->lag_seconds = pool->last_step;
  if (!isfinite(lag.x + lag.y + lag.angle)) return;
  actor->lag = (Placement){actor->lag.x + lag.x, actor->lag.y + lag.y, actor->lag.angle + lag.angle};
}

static bool needs_its_way(const Actor *actor) {
  return actor->first_child || actor->style->part_count || actor->motion.is_ticked || actor->align == ALIGN_PATH ||
         actor_strikes(actor);
}

void carry_to(Pool *pool, Actor *actor, Placement to, bool turns, Passage passage) {
  carry_catch_up(pool, actor);
  begin(pool, actor, passage);
  Placement own = actor->parent ? way_local(&pool->actors[actor->parent], to) : to;
  Motion *motion = &actor->motion;
  motion_anchor(motion, actor->age);
  Placement before = motion_set_place(motion, own.x, own.y);
  double spun = motion->spin * actor->age;
  bool turns_frame = turns && actor->align == ALIGN_BIRTH;
  if (turns && actor->align != ALIGN_NONE) motion->angle = (turns_frame ? own.angle : to.angle) - spun;
  if (motion->is_ticked) way_restart(actor);
  if (passage == PASSAGE_MOVE) {
    add_lag(pool, actor,
            (Placement){before.x - own.x, before.y - own.y, turns_frame ? shortest_turn(own.angle, before.angle) : 0});
  } else {
    actor->moved_in = 0;
  }
  if (actor->style->has_trail || actor->align == ALIGN_PATH) actor->wake = 0;
  // Most moves concern nothing else, and need not look up where they have led.
  if (actor->parent || needs_its_way(actor)) {
    arrive(pool, actor, NULL, passage);
  } else {
    actor_show(pool, actor);
  }
}

void carry_redress(Pool *pool, Actor *actor, Dress dress) {
  bool flips = dress_mirrors(dress) != actor->mirrors ||
               (dress_mirrors(dress) && (dress.scale_x < 0) != (actor->dress.scale_x < 0));
  if (actor->first_child && (flips || actor->style->needs_end)) {
    carry_settle(pool, actor);
    begin(pool, actor, flips ? PASSAGE_JUMP : PASSAGE_MOVE);
    actor->swing = (Placement){actor->now.x, actor->now.y, 0};
  }
  actor_set_dress(pool, actor, dress);
}
