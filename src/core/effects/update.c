#include "core/effects/update.h"

#include "core/effects/carry.h"
#include "core/effects/parts.h"
#include "core/effects/strike.h"
#include "core/effects/ticks.h"

// A longer step would leave the ages of endless effects too coarse to count frames with.
#define LONGEST_STEP 1e12
// The clock only slides tiles, and this keeps it fine enough.
#define CLOCK_PERIOD 1e9

static double ended_ago(const Actor *actor) {
  return fmax(actor->age - actor->end, 0);
}

static void end_with_parent(Actor *actor, const Actor *parent) {
  double end = actor->age - ended_ago(parent);
  if (end >= actor->end) return;
  actor->end = end;
  actor->is_cut_short = !actor->follows;
}

static Way last_way(Pool *pool, Actor *actor) {
  Way way = way_at(pool, actor, ended_ago(actor), false);
  way.x = actor->has_struck_last ? actor->last_x : way.x;
  way.y = actor->has_struck_last ? actor->last_y : way.y;
  return way;
}

// It gives up its place first, so that its impact has room.
static void finish(Pool *pool, Actor *actor) {
  Slot *slot = &pool->rows.slots[actor->slot];
  if (slot->row) pool_remove_row(pool, rows_at(&pool->rows, slot->row));
  slot->row = 0;
  slot->has_handle = false;
  pool->live -= !actor->has_more_to_make;
  actor->state = ACTOR_ENDING;
  pool->ending[pool->ending_count++] = actor->id;
  if (!actor->style->part_count && !actor->weapon) return;
  Way way = last_way(pool, actor);
  double ago = ended_ago(actor);
  parts_end_ribbons(pool, actor, way, ago);
  if (actor_ends_by_itself(actor)) parts_make_at_end(pool, actor, way, ago);
  if (actor->weapon) strike_finish(pool, actor, way, ago);
}

static void haunt(Pool *pool, Actor *ghost) {
  ghost->wake = parts_make_due(pool, ghost);
  ghost->done = ghost->age;
  if (ghost->has_more_to_make) return;
  pool->live--;
  actor_destroy(pool, ghost);
}

static bool needs_every_step(const Pool *pool, const Actor *actor) {
  return actor->first_child || actor->motion.is_ticked || actor_strikes(actor) || actor->is_fading ||
         way_turns_with_moves(pool, actor);
}

static void step(Pool *pool, Actor *actor) {
  if (actor->parent && actor_has_ended(&pool->actors[actor->parent]))
    end_with_parent(actor, &pool->actors[actor->parent]);
  if (actor->motion.is_ticked) way_begin_step(actor);
  if (pool->is_updating && actor_strikes(actor)) strike_flight(pool, actor);
  way_update(pool, actor);
  double next = actor->style->part_count ? parts_make_due(pool, actor) : INFINITY;
  actor->done = actor->age;
  actor->wake = needs_every_step(pool, actor) ? 0 : MIN(next, actor->end);
  const Slot *slot = &pool->rows.slots[actor->slot];
  bool is_idle = !actor->has_more_to_make && !actor->first_child && !slot->has_handle;
  if (actor_has_ended(actor) || (is_idle && !slot->row)) {
    finish(pool, actor);
    return;
  }
  actor_show(pool, actor);
  if (is_idle && !actor->follows) rows_unpin(&pool->rows, rows_at(&pool->rows, slot->row));
}

void update_family(Pool *pool, Actor *root) {
  uint32_t first = pool->ending_count;
  for (Actor *actor = root; actor; actor = actor_next(pool, root, actor, true)) step(pool, actor);
  // Children first, since they look up their parents.
  while (pool->ending_count > first) {
    Actor *actor = &pool->actors[pool->ending[--pool->ending_count]];
    if (!actor->has_more_to_make) {
      actor_destroy(pool, actor);
      continue;
    }
    actor->now = last_way(pool, actor);
    actor->state = ACTOR_GHOST;
    actor_disown(pool, actor);
    actor->wake = 0;
  }
}

static void age_actors(Pool *pool, double seconds) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < pool->cast_count; i++) {
    ActorId id = pool->cast[i];
    Actor *actor = &pool->actors[id];
    if (actor->state == ACTOR_FREE) {
      actor->is_listed = false;
      continue;
    }
    pool->cast[kept++] = id;
    actor->age += seconds;
    if (!actor->parent && actor->age + TIME_TOLERANCE >= actor->wake) pool->awake[pool->awake_count++] = id;
  }
  pool->cast_count = kept;
}

KERNEL(age_block, (RowBlock * block, double seconds, Mask *ended), (block, seconds, ended)) {
  uint8_t flags[LANES];
  for (uint32_t i = 0; i < LANES; i++) {
    block->rows.age[i] += seconds;
    flags[i] = block->rows.age[i] + TIME_TOLERANCE >= block->rows.life[i];
  }
  *ended = mask_of(flags) & block->live;
}

static void age_rows(Pool *pool, double seconds) {
  FOR_EACH_BLOCK (block, &pool->rows) {
    Mask ended;
    // The next block is likely to need what this one does.
    size_t needed = block->traits & TRAIT_STRIKES ? offsetof(RowBlock, rows.drag) : offsetof(RowBlock, rows.art_angle);
    if (outgrows_cache(pool->rows.used)) prefetch(&pool->rows.blocks[block->next], 0, (ptrdiff_t)needed);
    age_block(block, seconds, &ended);
    if (block->traits & TRAIT_STRIKES) strike_wake_near(pool, block, seconds);
    FOR_EACH_LANE (lane, ended) {
      if (!(block->rows.traits[lane] & (TRAIT_HAS_ACTOR | TRAIT_POINT)))
        pool_end_row(pool, (Row){block, (uint32_t)lane});
    }
  }
}

void update_pool(Pool *pool, double seconds) {
  seconds = MIN(seconds, LONGEST_STEP);
  carry_settle_all(pool);
  pool->updates++;
  strike_strides(pool);
  if (seconds > 0) {
    pool->steps++;
    pool->last_step = seconds;
    pool->clock = fmod(pool->clock + seconds, CLOCK_PERIOD);
  }
  pool->is_updating = true;
  pool->awake_count = 0;
  age_actors(pool, seconds);
  age_rows(pool, seconds);
  rows_tidy(&pool->rows);
  // Actors go last, so that their parts find the room that this step has freed.
  for (uint32_t i = 0; i < pool->awake_count; i++) {
    Actor *actor = &pool->actors[pool->awake[i]];
    if (actor->state == ACTOR_GHOST) {
      haunt(pool, actor);
    } else if (actor->state == ACTOR_LIVING && !actor->parent) {
      update_family(pool, actor);
    }
  }
  FOR_EACH_BLOCK (block, &pool->rows) {
    if (block->traits & TRAIT_TICKS) ticks_run(block);
    if (!(block->traits & TRAIT_POINT)) continue;
    Mask ended;
    age_block(block, 0, &ended);
    strands_drop_expired(pool, block, ended & ~lanes_with(block, TRAIT_HAS_ACTOR));
  }
  pool->is_updating = false;
}
