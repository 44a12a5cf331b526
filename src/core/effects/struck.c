#include <stdlib.h>

#include "core/effects/pool.h"

// Where it is, or would go.
static Struck *probe(const StruckTable *table, uint64_t body, int32_t id) {
  for (uint64_t at = random_branch(body, (uint64_t)id);; at++) {
    Struck *place = &table->places[at & (table->size - 1)];
    if (!place->body || (place->body == body && place->id == id)) return place;
  }
}

Struck *struck_find(const StruckTable *table, uint64_t body, int32_t id) {
  Struck *place = table->count ? probe(table, body, id) : NULL;
  return place && place->body ? place : NULL;
}

static bool is_needed(const Pool *pool, const Struck *struck) {
  SlotId id = pool_find(pool, struck->body);
  if (!id) return false;
  const Actor *body = pool_actor(pool, id);
  return body->strikes - struck->number <= REMEMBERED_STRIKES || pool->updates - struck->touched_in <= 1;
}

static bool make_room(Pool *pool) {
  StruckTable *table = &pool->struck;
  uint32_t kept = 0, size = MAX(table->size, 256);
  for (uint32_t i = 0; i < table->size; i++) kept += is_needed(pool, &table->places[i]);
  while (kept > size / 4 && size < 1U << 30) size *= 2;
  Struck *places = size == table->size ? table->places : realloc(table->places, 2 * (size_t)size * sizeof *places);
  if (!places || kept >= size / 2) return false;
  Struck *spare = places + size;
  for (uint32_t i = 0, count = 0; i < table->size; i++) {
    if (is_needed(pool, &places[i])) spare[count++] = places[i];
  }
  *table = (StruckTable){memset(places, 0, size * sizeof *places), size, kept};
  for (uint32_t i = 0; i < kept; i++) *probe(table, spare[i].body, spare[i].id) = spare[i];
  return true;
}

Struck *struck_note(Pool *pool, uint64_t body, int32_t id) {
  StruckTable *table = &pool->struck;
  if (table->count >= table->size / 2 && !make_room(pool)) return NULL;
  Struck *place = probe(table, body, id);
  table->count += !place->body;
  place->body = body;
  place->id = id;
  return place;
}
