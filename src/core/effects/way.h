// Where an actor is in the world, at any moment of the step that is being taken.
#ifndef SSFX_WAY_H
#define SSFX_WAY_H

#include "core/effects/pool.h"

// `ago` is in seconds. With `spreads_moves`, the script's moves before this step seem to happen during it.
// The `now` of its ancestors must be up to date.
Way way_at(const Pool *pool, Actor *actor, double ago, bool spreads_moves);
// Sets its `now`.
void way_update(const Pool *pool, Actor *actor);
// Call this when its motion has been changed.
void way_restart(Actor *actor);
// Call this before the first lookup of a step, if it is ticked.
void way_begin_step(Actor *actor);

// The frame that an actor gives to its parts and to what is attached: its way, mirrored by setScale.
ALWAYS_INLINE Way way_frame(const Actor *actor, Way way) {
  if (LIKELY(!actor->mirrors)) return way;
  double turn = (actor->dress.scale_x < 0 ? TAU / 2 : 0) - 2 * actor->facing;
  way.angle += way.is_mirrored ? -turn : turn;
  way.is_mirrored = !way.is_mirrored;
  return way;
}

// A placement in the world as a child of `parent` has it.
Placement way_local(const Actor *parent, Placement world);

// Turns a way as its art is turned. `spun` is the angle that its spin has added.
ALWAYS_INLINE Way way_aligned(Way way, Align align, double spun) {
  if (align == ALIGN_NONE) way.angle = (way.is_mirrored ? TAU / 2 : 0) + spun;
  if (align == ALIGN_PATH && (way.vx != 0 || way.vy != 0)) way.angle = atan2((double)way.vy, (double)way.vx) + spun;
  return way;
}

// Its spin as it is in the world, when it is at `way`.
static inline float way_own_spin(const Actor *actor, Way way) {
  return way.is_mirrored == actor->is_mirrored ? actor->motion.spin : -actor->motion.spin;
}

// Whether the script has moved it in this step, or just before it.
static inline bool way_was_moved(const Pool *pool, const Actor *actor) {
  return pool->steps - actor->moved_in <= 1 && pool->last_step > 0;
}

static inline bool way_turns_with_moves(const Pool *pool, const Actor *actor) {
  return actor->align == ALIGN_PATH && way_was_moved(pool, actor);
}

static inline bool way_is_straight(const Actor *actor) {
  const Motion *motion = &actor->motion;
  return !actor->parent && !motion->is_ticked && motion->wander.pixels == 0 && motion->flight.ax == 0 &&
         motion->flight.ay == 0;
}

#endif
