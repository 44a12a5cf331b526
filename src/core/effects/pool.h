// A pool of effects: its memory, its room, and the handles that point into it.
#ifndef SSFX_POOL_H
#define SSFX_POOL_H

#include "core/draw/strips.h"
#include "core/effects/hit_queue.h"
#include "core/effects/strands.h"
#include "core/effects/struck.h"

// How the script has put something elsewhere.
typedef enum Passage { PASSAGE_MOVE, PASSAGE_JUMP } Passage;

// A move by the script, which the next update sweeps.
typedef struct Stride {
  uint64_t body;
  double x1, y1, x2, y2;
} Stride;

enum { MOST_UNSTARTED = 2 };

struct Pool {
  Art *art;
  uint64_t art_epoch, shutdowns_seen;
  // These wait for the next call to make their first parts, so that a setColor or setScale at once reaches those.
  ActorId unstarted[MOST_UNSTARTED];
  uint32_t unstarted_count;
  uint32_t capacity, live;
  uint32_t births_left, foresight_left; // in this call
  uint64_t dropped;
  Random random;
  uint32_t stamp;
  SlotId slot_room, slots_used, first_free_slot;

  uint64_t steps; // updates in which time has passed
  uint32_t updates;
  double last_step, clock;
  bool is_updating;

  Actor *actors; // room for one in each slot
  ActorId actors_used, first_free_actor;
  // Lists of actors: all; those that an update has work for; that are ending; that are stale; and a line of ancestors.
  ActorId *cast, *awake, *ending, *stale, *lineage;
  uint32_t cast_count, awake_count, ending_count, stale_count;
  Passage passage;      // of the stale
  bool has_stale_parts; // settling may make effects
  uint64_t settlings;

  HitQueue hits;
  StruckTable struck;
  LIST(Stride) strides;

  Strands strands;
  Points points;
  StripScratch strip_scratch;
  Quads quads;
  void *memory;
  size_t memory_size;
  Rows rows;
  Looks looks;
};

// `pool` is all zeros. The memory is reserved now, and touched as effects need it. False if there is none.
bool pool_create(Pool *pool, Art *art, uint32_t capacity, uint64_t seed);
void pool_destroy(Pool *pool);
// Ends every effect, and forgets the hits.
void pool_clear(Pool *pool);
void pool_follow_art(Pool *pool);

// Ends the oldest effect that can give way, if there is one.
bool pool_evict(Pool *pool);
void pool_wash_row(Pool *pool, Row row, Wash wash);

// 0 if there is none left.
SlotId pool_take_slot(Pool *pool, bool with_handle);

// Of a slot that has one.
static inline Actor *pool_actor(const Pool *pool, SlotId id) {
  return &pool->actors[pool->rows.slots[id].actor];
}

static inline void pool_free_slot(Pool *pool, SlotId id) {
  Slot *slot = &pool->rows.slots[id];
  slot->has_handle = slot->actor = 0;
  slot->row = pool->first_free_slot;
  pool->first_free_slot = id;
}

// Its slot and its actor, if it has them, are left to the caller.
ALWAYS_INLINE void pool_remove_row(Pool *pool, Row row) {
  if (ROW(row, traits) & TRAIT_POINT) strand_release(pool, row.block->strands[row.lane]);
  look_release(&pool->looks, ROW(row, look));
  rows_remove(&pool->rows, row);
}

// Of an effect that has no actor, and so is pinned only if it has a handle.
ALWAYS_INLINE void pool_end_row(Pool *pool, Row row) {
  if (row.block->pinned & LANE_BIT(row.lane)) pool_free_slot(pool, ROW(row, slot));
  pool_remove_row(pool, row);
  pool->live--;
}

// A handle stays below 2^53, where a LuaJIT number is still exact.
enum { HANDLE_SLOT_BITS = 21 };

static inline uint64_t pool_handle(const Pool *pool, SlotId id) {
  return (uint64_t)pool->rows.slots[id].stamp << HANDLE_SLOT_BITS | id;
}

// 0 unless the effect is alive.
static inline SlotId pool_find(const Pool *pool, uint64_t handle) {
  SlotId id = (SlotId)(handle & ((1U << HANDLE_SLOT_BITS) - 1));
  return id - 1 < pool->slots_used && pool->rows.slots[id].has_handle && pool_handle(pool, id) == handle ? id : 0;
}

static inline void pool_count_dropped(Pool *pool, double count) {
  pool->dropped = (uint64_t)fmin((double)pool->dropped + count, 0x1p53 - 1);
}

#endif
