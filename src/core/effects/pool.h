// The storage of live effects: parallel arrays in order of birth, and the handles that point into them.
//
// An ended effect leaves a hole, and the holes are squeezed out together once there are enough of them. Motion is
// not stepped: an effect keeps where it was at its anchor time, and the rest is a closed form of its age.
#ifndef SSFX_POOL_H
#define SSFX_POOL_H

#include "core/base/random.h"
#include "core/effects/style.h"
#include "core/palette/palette.h"

typedef enum Mark {
  MARK_LIVE,
  MARK_ADDITIVE,
  MARK_BEAM,
  MARK_UNEVEN, // its steps differ in length
  MARK_LEADER, // it lays a trail or has had children, so each update has work to do for it
  MARK_COUNT
} Mark;

typedef const Frame *FramePointer;

// All that update and build read.
#define EFFECT_FIELDS(FIELD)                                                  \
  FIELD(double, age)                                                          \
  FIELD(double, end)    /* the age at which it ends */                        \
  FIELD(double, anchor) /* the age at which x, y, vx and vy held */           \
  FIELD(double, turn)   /* the art's rotation at age 0: angle less facing */  \
  FIELD(double, pace)   /* plays of its flipbook each second */               \
  FIELD(FramePointer, frames)                                                 \
  FIELD(int, frame_count)                                                     \
  FIELD(float, holds_from) /* in plays; infinite for a loop */                \
  FIELD(float, x)                                                             \
  FIELD(float, y)                                                             \
  FIELD(float, vx)                                                            \
  FIELD(float, vy)                                                            \
  FIELD(float, drag)                                                          \
  FIELD(float, spin)                                                          \
  FIELD(float, per_life) /* 1 / life */                                       \
  FIELD(float, per_fade) /* opacity per second left; infinite until a stop */ \
  FIELD(float, scale)                                                         \
  FIELD(float, end_scale)                                                     \
  FIELD(Rgba, color)                                                          \
  FIELD(Rgba, end_color)

#define DECLARE_LANES(Type, name) Type name[LANES];
typedef struct EffectBlock {
  _Alignas(64) Mask marks[8];
  EFFECT_FIELDS(DECLARE_LANES)
} EffectBlock;

// Links count from 1.
typedef uint32_t LinkId;
enum { NO_LINK };

// What is needed when the palette or the art changes.
typedef struct Origin {
  uint64_t key;
  double rate;
  EntryId entry; // what is drawn
  Rgba color, end_color;
  uint8_t slot, end_slot;
  LinkId link;
} Origin;

typedef struct Trail {
  Random seed;
  double laid;       // crossings so far
  double until_next; // pixels
} Trail;

// The rest of an effect that has a handle.
typedef struct Link {
  uint64_t handle; // 0 while free
  uint64_t generation;
  uint32_t effect; // its index; while free, the next free link
  LinkId parent, first_child, next_sibling, previous_sibling;
  Tint tint;
  float scale, end_scale; // before setScale
  float beam_length;
  double facing;
  double offset_x, offset_y, offset_turn; // in the parent's frame
  Weapon *weapon;                         // of a fired body
  Trail trail;
} Link;

typedef struct Pool {
  Art *art;
  uint64_t art_revision, shutdowns_seen;
  Palette palette; // the one that the colours are resolved with
  Random random;
  uint32_t capacity, live, additive, linked;
  uint64_t dropped;
  uint32_t used, room;      // indices, holes included
  uint32_t blocks_cleared;  // every lane of these has frames that can be read
  uint32_t oldest_unlinked; // no effect without a handle lies before this index
  EffectBlock *blocks;
  Origin *origins;
  Link *links;
  LinkId links_used, free_link;
  LinkId *leaders; // scratch for an update
  Quads quads;
} Pool;

// One effect's place in the arrays. It holds until the next effect is added.
typedef struct Effect {
  EffectBlock *block;
  uint32_t lane;
} Effect;

#define FIELD_OF(effect, field) ((effect).block->field[(effect).lane])

static inline Effect pool_effect(const Pool *pool, uint32_t index) {
  return (Effect){&pool->blocks[index / LANES], index % LANES};
}

// A block's many short arrays defeat the processor's own prefetching.
ALWAYS_INLINE void pool_prefetch_after(const Pool *pool, const EffectBlock *block) {
  if (outgrows_cache(blocks_for(pool->used))) prefetch(block, sizeof *block, sizeof *block);
}

static inline bool effect_has(Effect effect, Mark mark) {
  return effect.block->marks[mark] >> effect.lane & 1;
}

static inline void effect_mark(Effect effect, Mark mark) {
  effect.block->marks[mark] |= LANE_BIT(effect.lane);
}

static inline void effect_unmark(Effect effect, Mark mark) {
  effect.block->marks[mark] &= ~LANE_BIT(effect.lane);
}

// The pool's arrays go into `memory`. Returns the bytes that they need; with NULL, it only measures.
size_t pool_create(Pool *pool, void *memory, Art *art, uint32_t capacity, uint64_t seed);
// Ends every effect and lets go of their weapons.
void pool_clear(Pool *pool);

// Appends a live effect, whose fields the caller sets. The pool must not be full.
uint32_t pool_append(Pool *pool, Blend blend);
// Gives an effect a handle. NULL if every handle has been used up.
Link *pool_link(Pool *pool, uint32_t index);
// Ends an effect and all that is attached to it.
void pool_remove(Pool *pool, uint32_t index);
// Ends the oldest effect that has no handle, if there is one.
bool pool_evict(Pool *pool);
// Squeezes the holes out, and forgets the frames that ended effects pointed to.
void pool_forget_the_dead(Pool *pool);
void pool_tidy(Pool *pool);

void pool_adopt(Pool *pool, Link *parent, Link *child);
// The links below `root` in turn, parents first, starting from `root` itself. NULL after the last.
Link *pool_next_descendant(const Pool *pool, const Link *root, const Link *current);

enum { HANDLE_INDEX_BITS = 20 };

static inline Link *pool_find(const Pool *pool, uint64_t handle) {
  LinkId id = (LinkId)(handle & ((1U << HANDLE_INDEX_BITS) - 1)) + 1;
  return handle && id <= pool->links_used && pool->links[id].handle == handle ? &pool->links[id] : NULL;
}

static inline void pool_count_dropped(Pool *pool, double count) {
  pool->dropped = (uint64_t)fmin((double)pool->dropped + count, 0x1p53 - 1);
}

#endif
