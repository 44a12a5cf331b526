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

// A stretch of a path, short or straight enough to be measured as one.
typedef struct Leg {
  double length;
  double ago, seconds; // it began `ago` seconds before now
  double drag;         // under which it was flown
  // A move by the script takes none of the actor's own time. This is the whole of it, or NULL.
  const struct Carry *carry;
  double first_share, last_share;
  bool spreads_moves; // if it was flown
} Leg;

// Distance covered in `seconds`, for each unit of starting speed.
static inline double glide(double drag, double seconds) {
  return drag > 0 ? -expm1(-drag * seconds) / drag : seconds;
}

// The inverse of glide.
static inline double glide_time(double drag, double distance) {
  return drag > 0 ? -log1p(-fmin(drag * distance, 1)) / drag : distance;
}

// How long ago a share of a leg's length had been covered.
static inline double leg_ago(const Leg *leg, double share) {
  return leg->ago - fmin(glide_time(leg->drag, share * glide(leg->drag, leg->seconds)), leg->seconds);
}

// The other way round, and clamped to 0..1.
static inline double leg_share(const Leg *leg, double ago) {
  double seconds = leg->ago - ago;
  return seconds <= 0 ? 0 : seconds >= leg->seconds ? 1 : glide(leg->drag, seconds) / glide(leg->drag, leg->seconds);
}

// A move from one way to another, around a pivot that moves in a straight line.
typedef struct Carry {
  Way from, to;
  Placement swing; // where the pivot ends, and the angle turned about it
} Carry;

Way carry_way(const Carry *carry, double share);

static inline double shortest_turn(double from, double to) {
  return fraction_of_turn(to - from) * TAU;
}

#endif
