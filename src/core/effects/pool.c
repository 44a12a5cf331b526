#include "core/effects/pool.h"

// Handles stay below 2^53, where a LuaJIT number is still exact.
#define LAST_GENERATION ((UINT64_C(1) << (53 - HANDLE_INDEX_BITS)) - 1)

size_t pool_create(Pool *pool, void *memory, Art *art, uint32_t capacity, uint64_t seed) {
  Carver carver = {memory, 0};
  // The spare quarter is for holes: even a full pool then squeezes once for many births.
  uint32_t blocks = blocks_for(capacity + capacity / 4) + 1;
  *pool = (Pool){.art = art,
                 .art_revision = art->revision,
                 .shutdowns_seen = art->shutdowns,
                 .palette = palette_now(),
                 .random = seed,
                 .capacity = capacity,
                 .room = blocks * LANES};
  pool->blocks = carve(&carver, blocks, sizeof(EffectBlock));
  pool->origins = carve(&carver, pool->room, sizeof(Origin));
  pool->links = carve(&carver, capacity + 1, sizeof(Link));
  pool->leaders = carve(&carver, capacity, sizeof(LinkId));
  quads_carve(&pool->quads, &carver, capacity);
  expect_bulk_use(memory, carver.used);
  return carver.used;
}

void pool_clear(Pool *pool) {
  for (uint32_t index = 0; index < pool->used; index++) {
    if (effect_has(pool_effect(pool, index), MARK_LIVE)) pool_remove(pool, index);
  }
  pool->used = pool->oldest_unlinked = pool->quads.count = pool->quads.run_count = 0;
  pool->dropped = 0;
}

// Moves the live effects together, keeping their order.
static void squeeze(Pool *pool) {
  uint32_t kept = 0;
  for (uint32_t from_block = 0; from_block < blocks_for(pool->used); from_block++) {
    EffectBlock *block = &pool->blocks[from_block];
    Mask marks[MARK_COUNT];
    memcpy(marks, block->marks, sizeof marks);
    if (kept == from_block * LANES && marks[MARK_LIVE] == UINT64_MAX) {
      kept += LANES;
      continue;
    }
    pool_prefetch_after(pool, block);
    memset(block->marks, 0, sizeof block->marks);
    FOR_EACH_LANE (lane, marks[MARK_LIVE]) {
      Effect to = pool_effect(pool, kept);
#define MOVE_LANE(Type, name) FIELD_OF(to, name) = block->name[lane];
      EFFECT_FIELDS(MOVE_LANE)
      for (int mark = 0; mark < MARK_COUNT; mark++) to.block->marks[mark] |= (marks[mark] >> lane & 1) << to.lane;
      Origin origin = pool->origins[kept] = pool->origins[from_block * LANES + lane];
      pool->links[origin.link].effect = kept++;
    }
  }
  pool->used = kept;
  pool->oldest_unlinked = 0;
}

static void blank_unused_lanes(Pool *pool) {
  for (uint32_t index = pool->used; index < pool->blocks_cleared * LANES; index++) {
    FIELD_OF(pool_effect(pool, index), frames) = &BLANK_FRAME;
    FIELD_OF(pool_effect(pool, index), frame_count) = 1;
  }
}

void pool_forget_the_dead(Pool *pool) {
  squeeze(pool);
  pool->blocks_cleared = blocks_for(pool->used);
  blank_unused_lanes(pool);
}

void pool_tidy(Pool *pool) {
  if (pool->used - pool->live > pool->live / 4 + 8) squeeze(pool);
}

uint32_t pool_append(Pool *pool, Blend blend) {
  if (pool->used == pool->room) squeeze(pool);
  if (pool->used / LANES == pool->blocks_cleared) {
    memset(&pool->blocks[pool->blocks_cleared++], 0, sizeof(EffectBlock));
    blank_unused_lanes(pool);
  }
  Effect effect = pool_effect(pool, pool->used);
  effect_mark(effect, MARK_LIVE);
  effect.block->marks[MARK_ADDITIVE] |= (Mask)(blend == BLEND_ADD) << effect.lane;
  pool->live++;
  pool->additive += blend == BLEND_ADD;
  return pool->used++;
}

Link *pool_link(Pool *pool, uint32_t index) {
  LinkId id = pool->free_link;
  uint64_t generation = id ? pool->links[id].generation + 1 : 1;
  if (id) {
    pool->free_link = pool->links[id].effect;
  } else if (pool->links_used < pool->capacity) {
    id = ++pool->links_used;
  } else {
    return NULL;
  }
  pool->links[id] = (Link){.handle = generation << HANDLE_INDEX_BITS | (id - 1),
                           .generation = generation,
                           .effect = index,
                           .tint = TINT_WHITE};
  pool->origins[index].link = id;
  pool->linked++;
  return &pool->links[id];
}

static void disown(Pool *pool, Link *child) {
  if (child->parent == NO_LINK) return;
  LinkId *incoming = child->previous_sibling ? &pool->links[child->previous_sibling].next_sibling
                                             : &pool->links[child->parent].first_child;
  *incoming = child->next_sibling;
  if (child->next_sibling) pool->links[child->next_sibling].previous_sibling = child->previous_sibling;
  child->parent = child->next_sibling = child->previous_sibling = NO_LINK;
}

void pool_adopt(Pool *pool, Link *parent, Link *child) {
  disown(pool, child);
  LinkId id = (LinkId)(child - pool->links);
  child->parent = (LinkId)(parent - pool->links);
  child->next_sibling = parent->first_child;
  if (parent->first_child) pool->links[parent->first_child].previous_sibling = id;
  parent->first_child = id;
  effect_mark(pool_effect(pool, parent->effect), MARK_LEADER);
}

Link *pool_next_descendant(const Pool *pool, const Link *root, const Link *current) {
  if (current->first_child) return &pool->links[current->first_child];
  while (current != root && !current->next_sibling) current = &pool->links[current->parent];
  return current == root ? NULL : &pool->links[current->next_sibling];
}

static void make_hole(Pool *pool, uint32_t index) {
  Effect effect = pool_effect(pool, index);
  pool->live--;
  pool->additive -= effect_has(effect, MARK_ADDITIVE);
  for (int mark = 0; mark < MARK_COUNT; mark++) effect_unmark(effect, mark);
}

static void remove_childless(Pool *pool, Link *link) {
  make_hole(pool, link->effect);
  disown(pool, link);
  weapon_release(link->weapon);
  link->handle = 0;
  pool->linked--;
  if (link->generation == LAST_GENERATION) return;
  link->effect = pool->free_link;
  pool->free_link = (LinkId)(link - pool->links);
}

void pool_remove(Pool *pool, uint32_t index) {
  if (pool->origins[index].link == NO_LINK) {
    make_hole(pool, index);
    return;
  }
  // Leaves first, and without recursion: a chain of attachments can be as long as the pool.
  Link *root = &pool->links[pool->origins[index].link], *link = root;
  while (root->handle) {
    while (link->first_child) link = &pool->links[link->first_child];
    Link *parent = &pool->links[link->parent];
    remove_childless(pool, link);
    link = parent;
  }
}

bool pool_evict(Pool *pool) {
  if (pool->linked == pool->live) return false;
  uint32_t *index = &pool->oldest_unlinked;
  while (!effect_has(pool_effect(pool, *index), MARK_LIVE) || pool->origins[*index].link) ++*index;
  make_hole(pool, *index);
  return true;
}
