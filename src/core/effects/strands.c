#include "core/effects/pool.h"

StrandId strand_find(const Pool *pool, const Actor *maker, uint32_t part) {
  StrandId id = maker->first_strand;
  while (id && pool->strands.items[id].part != part) id = pool->strands.items[id].next;
  return id;
}

StrandId strand_acquire(Pool *pool, Actor *maker, uint32_t part) {
  Strands *strands = &pool->strands;
  StrandId id = strand_find(pool, maker, part);
  if (!id && !strands->first_free && strands->used == strands->room) return 0;
  if (!id) {
    id = strands->first_free ? strands->first_free : ++strands->used;
    if (strands->first_free) strands->first_free = strands->items[id].next;
    const Style *style = maker->style->parts[part].style;
    strands->items[id] = (Strand){.list = list_for(style->layer + maker->parts_dress.layer, style->blend, true),
                                  .maker = maker->id,
                                  .part = part,
                                  .next = maker->first_strand};
    maker->first_strand = id;
  }
  strands->items[id].references++;
  return id;
}

void strand_let_go(Pool *pool, StrandId id) {
  Strand *strand = &pool->strands.items[id];
  if (!strand->maker) return;
  Actor *maker = &pool->actors[strand->maker];
  StrandId *incoming = &maker->first_strand;
  while (*incoming != id) incoming = &pool->strands.items[*incoming].next;
  *incoming = strand->next;
  strand->maker = 0;
}

void strand_release(Pool *pool, StrandId id) {
  Strand *strand = &pool->strands.items[id];
  if (--strand->references) return;
  strand_let_go(pool, id);
  strand->next = pool->strands.first_free;
  pool->strands.first_free = id;
}

double strand_rest(const Pool *pool, const Strand *strand) {
  const Actor *maker = &pool->actors[strand->maker];
  return maker->style->parts[strand->part].timing.cue == CUE_SPACING ? maker->age - maker->travelled_until : 0;
}

void strands_drop_expired(Pool *pool, RowBlock *block, Mask expired) {
  FOR_EACH_LANE (lane, expired) {
    Row row = {block, (uint32_t)lane};
    Strand *strand = &pool->strands.items[block->strands[lane]];
    if (strand->expired_in == pool->updates) pool_end_row(pool, rows_at(&pool->rows, strand->expired));
    strand->expired = rows_id(&pool->rows, row);
    strand->expired_in = pool->updates;
    if (strand->references > 1) continue;
    if (!strand->maker || strand_rest(pool, strand) + TIME_TOLERANCE >= ROW(row, life)) pool_end_row(pool, row);
  }
}
