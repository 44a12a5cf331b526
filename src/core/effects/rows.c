#include "core/effects/rows.h"

void rows_carve(Rows *rows, Carver *carver, uint32_t capacity, uint32_t slot_count) {
  // Each list may end in a part of a block. The spare quarter is for holes, so that a full pool seldom squeezes.
  rows->room = blocks_for(capacity + capacity / 4) + MIN(capacity, LIST_COUNT) + 1;
  rows->blocks = carve(carver, rows->room + 1, sizeof(RowBlock));
  rows->courses = carve(carver, rows->room + 1, sizeof(Courses));
  rows->varieties = carve(carver, rows->room + 1, sizeof(Varieties));
  rows->strands = carve(carver, rows->room + 1, LANES * sizeof(StrandId));
  rows->slots = carve(carver, slot_count + 1, sizeof(Slot));
  // Block 0 is the last of every empty list. It is full, so appending needs no other test.
  if (carver->base) rows->blocks[0].used = LANES;
}

void rows_clear(Rows *rows) {
  memset(rows->lists, 0, sizeof rows->lists);
  rows->used = rows->first_free = rows->open_count = 0;
}

void block_add_traits(RowBlock *block, uint32_t traits) {
  uint32_t fresh = traits & ~block->traits;
  block->traits |= traits;
  if (fresh & TRAIT_COURSE) memset(block->courses, 0, sizeof(Courses));
  for (uint32_t lane = 0; fresh & TRAIT_VARIED && lane < LANES; lane++) row_set_variety((Row){block, lane}, NO_VARIETY);
}

static void move_row(Row to, Row from) {
  uint32_t traits = ROW(from, traits);
  row_set_traits(to, traits);
  row_set_variety(to, row_variety(from));
#define MOVE_FIELD(Type, name) ROW(to, name) = ROW(from, name);
  ROW_FIELDS(MOVE_FIELD)
  if (traits & TRAIT_POINT) to.block->strands[to.lane] = from.block->strands[from.lane];
  if (!(to.block->traits & TRAIT_COURSE)) return;
#define MOVE_COURSE(Type, name) \
  to.block->courses->name[to.lane] = traits & TRAIT_COURSE ? from.block->courses->name[from.lane] : 0;
  COURSE_FIELDS(MOVE_COURSE)
}

static void close_block(RowBlock *block, uint32_t used, Mask pinned) {
  block->used = used;
  block->is_steered = false;
  block->live = UINT64_MAX >> (LANES - used);
  block->pinned = pinned;
  for (uint32_t lane = used; lane < LANES; lane++) block->rows.look[lane] = block->rows.traits[lane] = 0;
  block->traits = 0;
  for (uint32_t lane = 0; lane < LANES; lane++) block->traits |= block->rows.traits[lane];
}

// Moves the live rows together, keeping their order. The blocks that are left over are empty.
static void squeeze(Rows *rows, const RowList *list) {
  Row to = {&rows->blocks[list->first], 0};
  Mask to_pinned = 0;
  for (RowBlock *block = to.block; block != rows->blocks; block = &rows->blocks[block->next]) {
    Mask live = block->live, pinned = block->pinned;
    if (to.block == block && live == UINT64_MAX) {
      to.block = &rows->blocks[block->next];
      continue;
    }
    if (outgrows_cache(rows->used)) prefetch(&rows->blocks[block->next], 0, sizeof *block);
    block->live = 0;
    FOR_EACH_LANE (lane, live) {
      move_row(to, (Row){block, (uint32_t)lane});
      if (ROW(to, slot)) rows->slots[ROW(to, slot)].row = rows_id(rows, to);
      to_pinned |= (pinned >> lane & 1) << to.lane;
      if (++to.lane < LANES) continue;
      close_block(to.block, LANES, to_pinned);
      to = (Row){&rows->blocks[to.block->next], 0};
      to_pinned = 0;
    }
  }
  if (to.lane) close_block(to.block, to.lane, to_pinned);
}

// Returns the holes in the blocks that remain.
static uint32_t free_empty_blocks(Rows *rows, RowList *list) {
  uint32_t used = 0;
  list->last = 0;
  for (BlockId *incoming = &list->first, id; (id = *incoming);) {
    RowBlock *block = &rows->blocks[id];
    if (block->live) {
      used += block->used;
      list->last = id;
      incoming = &block->next;
    } else {
      *incoming = block->next;
      block->next = rows->first_free;
      rows->first_free = id;
    }
  }
  list->first_unpinned = list->first;
  return used - list->live;
}

static void tidy(Rows *rows, bool is_thorough) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < rows->open_count; i++) {
    RowList *list = &rows->lists[rows->open_lists[i]];
    if (free_empty_blocks(rows, list) > (is_thorough ? 0 : list->live / 5 + LANES / 4)) {
      squeeze(rows, list);
      free_empty_blocks(rows, list);
    }
    if (list->first) rows->open_lists[kept++] = rows->open_lists[i];
  }
  rows->open_count = kept;
}

void rows_tidy(Rows *rows) {
  tidy(rows, false);
}

static bool has_spare_block(const Rows *rows) {
  return rows->first_free || rows->used < rows->room;
}

RowBlock *rows_extend(Rows *rows, uint32_t number) {
  RowList *list = &rows->lists[number];
  if (!has_spare_block(rows)) tidy(rows, false);
  if (!has_spare_block(rows)) tidy(rows, true);
  if (rows->blocks[list->last].used < LANES) return &rows->blocks[list->last];

  BlockId id = rows->first_free ? rows->first_free : ++rows->used;
  RowBlock *block = &rows->blocks[id];
  if (rows->first_free) {
    rows->first_free = block->next;
    memset(block->rows.look, 0, sizeof block->rows.look);
    memset(block->rows.traits, 0, sizeof block->rows.traits);
  } else {
    *block = (RowBlock){
        .courses = &rows->courses[id], .varieties = &rows->varieties[id], .strands = &rows->strands[id * LANES]};
  }
  block->pinned = block->traits = block->used = block->next = 0;
  block->list = number;
  if (list->last) {
    rows->blocks[list->last].next = id;
  } else {
    list->first = list->first_unpinned = id;
    rows->open_lists[rows->open_count++] = (uint8_t)number;
  }
  list->last = id;
  return block;
}

void rows_unpin(Rows *rows, Row row) {
  if (!(row.block->pinned & LANE_BIT(row.lane))) return;
  row.block->pinned &= ~LANE_BIT(row.lane);
  rows->lists[row.block->list].first_unpinned = rows->lists[row.block->list].first;
}

RowId rows_oldest(Rows *rows) {
  RowId oldest = 0;
  uint32_t most_born_since = 0;
  for (uint32_t i = 0; i < rows->open_count; i++) {
    RowList *list = &rows->lists[rows->open_lists[i]];
    RowBlock *block = &rows->blocks[list->first_unpinned];
    while (!(block->live & ~block->pinned) && block->next) block = &rows->blocks[list->first_unpinned = block->next];
    Mask lanes = block->live & ~block->pinned;
    if (!lanes) continue;
    Row row = {block, (uint32_t)__builtin_ctzll(lanes)};
    uint32_t born_since = rows->serial - ROW(row, serial);
    if (born_since < most_born_since) continue;
    most_born_since = born_since;
    oldest = rows_id(rows, row);
  }
  return oldest;
}
