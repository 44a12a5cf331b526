// An actor is the rest of an effect that a row cannot run alone: one that is invisible, has parts, is attached, has
// been steered by the script, or has begun to strike. It holds the true motion, and shows its row where to be.
#ifndef SSFX_ACTOR_H
#define SSFX_ACTOR_H

#include "core/base/random.h"
#include "core/effects/rows.h"

typedef struct Pool Pool;

// What setColor and setScale have made of an effect, or of the one that made it.
typedef struct Dress {
  Wash wash;
  float scale_x, scale_y;
  int layer; // added to the style's
} Dress;

#define PLAIN_DRESS ((Dress){{RGBA_WHITE, 0}, 1, 1, 0})

// Each number is a frame of the font.
typedef struct Text {
  uint8_t length, glyphs[MAX_TEXT];
} Text;

typedef enum ActorState {
  ACTOR_FREE,
  ACTOR_LIVING,
  ACTOR_ENDING, // until its family has been stepped
  ACTOR_GHOST,  // it has ended, but has delayed parts still to make
} ActorState;

// What every step needs comes first, and the rest in groups by who needs it.
typedef struct Actor {
  _Alignas(CARVE_ALIGNMENT) double age;
  double wake; // an update has nothing to do for it before this age
  double done; // the age that it was last stepped to; below 0 before the first step
  double end;
  ActorState state;
  bool is_listed; // in the pool's cast, perhaps from an earlier use
  SlotId slot;
  ActorId id, parent, first_child, previous_sibling;
  ActorId next_sibling; // in a free one, the next free
  Style *style;         // these two hold references
  Weapon *weapon;       // of a fired body
  Way now;              // in the world; kept up to date only in a family, and for trails and strikes
  double facing;
  uint64_t moved_in; // the pool's step in which the script last moved it
  Align align;
  bool follows;     // it is a part that moves in its parent's frame
  bool is_mirrored; // against its parent's frame
  bool mirrors;     // setScale has mirrored it, and so the frame that it gives
  bool is_shown_mirrored, is_spanned, is_stopped, is_fading, has_struck_last, has_more_to_make;
  bool is_cut_short;        // it ends with the parent that the script attached it to
  bool is_stale, is_queued; // an ancestor has moved since `now` was set; it is among the pool's stale
  Motion motion;            // in its parent's frame

  Placement lag;         // from where the script moved it back to where it was, in its parent's frame
  Placement swing;       // what it was last carried around, and by which angle
  double lag_seconds;    // the step before that move
  uint64_t deferred_in;  // the step after which its trail was left for the next update to lay
  uint64_t carried_in;   // a step
  uint64_t unsettled_in; // a settling

  Dress dress, parts_dress;
  Dress own;  // an invisible effect's colour, scale and layer are for its parts
  float zoom; // of its parts' distances
  StrandId first_strand;
  Random seed;
  double repeat_limit; // for parts that have no duration
  double travelled;    // pixels, by `done`
  double pace, pace_until;
  double travelled_until;     // the age at which its last leg ended; minus infinity after a jump
  float passed_vx, passed_vy; // by a wrapper to its part

  double fade_end, per_fade;
  double tag, last_x, last_y; // where it struck last
  uint64_t struck_ids;        // a bit for each id that it has struck, modulo 64
  uint32_t strikes;
  float span, span_scale; // its length; what its thickness takes from the spans that it follows
  // Of lightning. Strips that follow a span have these from it, and so take the same shape.
  Random shape_seed;
  float shape_scale;
  Text text;

  // A ticked motion stays as it was before the step, for lookups to start again from. This is as of the last lookup.
  Motion ahead;
} Actor;

// What a new actor is made from.
typedef struct Casting {
  Style *style;
  Weapon *weapon;
  Random seed;
  double age, life;
  Align align;
  bool is_mirrored;
} Casting;

// The caller sets its motion.
Actor *actor_create(Pool *pool, SlotId id, Casting casting);
// Gives an effect that has a handle its actor, if it has none yet.
Actor *actor_for(Pool *pool, SlotId id);
// Of one that has no row and no children left. It frees the slot too.
void actor_destroy(Pool *pool, Actor *actor);

void actor_adopt(Pool *pool, Actor *parent, Actor *child);
void actor_disown(Pool *pool, Actor *child);
// The family of `root` in turn, parents first. NULL after the last. It may pass over the descendants of `current`.
Actor *actor_next(const Pool *pool, const Actor *root, const Actor *current, bool descends);

void actor_set_dress(Pool *pool, Actor *actor, Dress dress);
// Hands its motion to its row. One that is asleep may be left to run on by itself.
void actor_show(Pool *pool, Actor *actor);

static inline float dress_zoom(Dress dress) {
  return sqrtf(fabsf(dress.scale_x * dress.scale_y));
}

static inline bool dress_mirrors(Dress dress) {
  return (dress.scale_x < 0) != (dress.scale_y < 0);
}

// What parts get of a dress. A mirror is left out, as it is in the frame that they are given.
static inline Dress dress_passed_on(Dress dress, Dress own) {
  if (dress_mirrors(dress)) dress.scale_x = fabsf(dress.scale_x), dress.scale_y = fabsf(dress.scale_y);
  return (Dress){wash_times(dress.wash, own.wash), dress.scale_x * own.scale_x, dress.scale_y * own.scale_y,
                 dress.layer + own.layer};
}

static inline bool actor_has_family(const Actor *actor) {
  return actor->parent || actor->first_child;
}

static inline bool actor_has_ended(const Actor *actor) {
  return actor->age + TIME_TOLERANCE >= actor->end;
}

static inline bool actor_ends_by_itself(const Actor *actor) {
  return !actor->is_stopped && !actor->is_cut_short;
}

static inline bool actor_strikes(const Actor *actor) {
  return actor->weapon && actor->weapon->targets && !actor->is_stopped && !actor->has_struck_last;
}

static inline double actor_opacity(const Actor *actor) {
  return !actor->is_fading ? 1 : fmax(fmin((actor->fade_end - actor->age) * actor->per_fade, 1), 0);
}

#endif
