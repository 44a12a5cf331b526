#include "core/effects/pool.h"

#include <stdlib.h>

// For what is held a moment longer than its effect, at each depth of parts.
enum { SPARE = 64 };

// No two pools have the same stamp, so none knows another's handles.
static uint32_t fresh_stamp(void) {
  static _Atomic uint32_t latest;
  return atomic_fetch_add_explicit(&latest, 1, memory_order_relaxed) + 1;
}

static size_t lay_out(Pool *pool, void *memory) {
  Carver carver = {memory, 0};
  uint32_t room = pool->slot_room, most_points = pool->capacity + MAX_SPAN_PIECES;
  pool->strands.room = MIN(room, MAX_STRANDS);
  rows_carve(&pool->rows, &carver, pool->capacity, room);
  looks_carve(&pool->looks, &carver, MIN(room, MAX_LOOKS), pool->art);
  pool->actors = carve(&carver, room + 1, sizeof(Actor));
  ActorId **lists[] = {&pool->cast, &pool->awake, &pool->ending, &pool->stale, &pool->lineage};
  for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) *lists[i] = carve(&carver, room, sizeof(ActorId));
  pool->strands.items = carve(&carver, pool->strands.room + 1, sizeof(Strand));
  // Each strand has a head besides its rows.
  points_carve(&pool->points, &carver, most_points + pool->strands.room);
  strip_scratch_carve(&pool->strip_scratch, &carver, most_points);
  quads_carve(&pool->quads, &carver, MIN(4 * pool->capacity + 4096, MAX_QUADS));
  return carver.used;
}

bool pool_create(Pool *pool, Art *art, uint32_t capacity, uint64_t seed) {
  pool->art = art;
  pool->art_epoch = art_epoch(art);
  pool->shutdowns_seen = art->shutdowns;
  pool->capacity = capacity;
  pool->slot_room = MIN(capacity, MAX_SLOTS) + SPARE;
  pool->random = seed;
  pool->stamp = fresh_stamp();
  // An actor starts with zeros for when it was last moved, and those must be long ago.
  pool->steps = pool->settlings = 2;
  pool->memory_size = lay_out(pool, NULL);
  pool->memory = malloc(pool->memory_size);
  if (pool->memory) lay_out(pool, pool->memory);
  return pool->memory;
}

void pool_clear(Pool *pool) {
  for (uint32_t i = 0; i < pool->cast_count; i++) {
    Actor *actor = &pool->actors[pool->cast[i]];
    if (actor->state == ACTOR_FREE) continue;
    style_release(actor->style);
    weapon_release(actor->weapon);
  }
  looks_clear(&pool->looks);
  rows_clear(&pool->rows);
  hit_queue_clear(&pool->hits);
  pool->strands.used = pool->strands.first_free = 0;
  pool->slots_used = pool->first_free_slot = pool->actors_used = pool->first_free_actor = 0;
  pool->cast_count = pool->stale_count = pool->unstarted_count = pool->strides.count = 0;
  pool->live = pool->quads.count = pool->quads.run_count = 0;
  pool->dropped = 0;
  pool->stamp = fresh_stamp();
}

void pool_destroy(Pool *pool) {
  pool_clear(pool);
  free(pool->hits.hits.items);
  free(pool->struck.places);
  free(pool->strides.items);
  free(pool->memory);
}

void pool_follow_art(Pool *pool) {
  if (pool->shutdowns_seen != pool->art->shutdowns) pool_clear(pool);
  pool->shutdowns_seen = pool->art->shutdowns;
  pool->art_epoch = art_epoch(pool->art);
  looks_follow_art(&pool->looks);
}

SlotId pool_take_slot(Pool *pool, bool with_handle) {
  SlotId id = pool->first_free_slot;
  if (id) {
    pool->first_free_slot = pool->rows.slots[id].row;
    if (with_handle && pool->rows.slots[id].stamp == pool->stamp) pool->stamp = fresh_stamp();
  } else if (pool->slots_used < pool->slot_room) {
    id = ++pool->slots_used;
    pool->rows.slots[id] = (Slot){0};
  } else {
    return 0;
  }
  Slot *slot = &pool->rows.slots[id];
  slot->row = 0;
  slot->has_handle = with_handle;
  if (with_handle) slot->stamp = pool->stamp;
  return id;
}

bool pool_evict(Pool *pool) {
  RowId oldest = rows_oldest(&pool->rows);
  if (!oldest) return false;
  Row row = rows_at(&pool->rows, oldest);
  if (ROW(row, traits) & TRAIT_HAS_ACTOR) actor_destroy(pool, pool_actor(pool, ROW(row, slot)));
  pool_end_row(pool, row);
  return true;
}

void pool_wash_row(Pool *pool, Row row, Wash wash) {
  if (looks_are_full(&pool->looks)) return;
  LookId before = ROW(row, look);
  LookKey key = pool->looks.items[before].key;
  key.wash = wash;
  ROW(row, look) = look_acquire(&pool->looks, key);
  look_release(&pool->looks, before);
}
