// What a script can do with a pool. An effect is named by its slot, which effects_find gives for a live handle.
#ifndef SSFX_EFFECTS_H
#define SSFX_EFFECTS_H

#include "core/effects/way.h"

// A style, or with NULL a bare id.
typedef struct Subject {
  Style *style;
  uint64_t key;
  EntryId entry;
} Subject;

typedef struct Launch {
  Placement placement;
  double vx, vy;
} Launch;

// Handles, or 0.
typedef struct Shot {
  uint64_t body, muzzle;
} Shot;

void effects_start_waiting(Pool *pool);

// For a call that only changes what the newest effects will hand to their first parts.
ALWAYS_INLINE void effects_catch_up_to_dress(Pool *pool) {
  if (!LIKELY(pool->art_epoch == art_epoch(pool->art))) pool_follow_art(pool);
  pool->births_left = pool->foresight_left = 4 * pool->capacity;
}

// Before each other call.
ALWAYS_INLINE void effects_catch_up(Pool *pool) {
  effects_catch_up_to_dress(pool);
  if (pool->unstarted_count) effects_start_waiting(pool);
}

// 0 for a number that is no live effect's handle.
ALWAYS_INLINE SlotId effects_find(const Pool *pool, double handle) {
  bool is_whole = handle > 0 && handle < 0x1p53 && handle == (double)(int64_t)handle;
  return is_whole ? pool_find(pool, (uint64_t)(int64_t)handle) : 0;
}

uint64_t effects_spawn(Pool *pool, Subject subject, Launch launch);
uint32_t effects_burst(Pool *pool, Subject subject, uint32_t count, Launch launch);
// `speed` replaces the body's, unless it is NULL.
Shot effects_fire(Pool *pool, Weapon *weapon, Placement placement, const double *speed);
void effects_impact(Pool *pool, const Weapon *weapon, Placement placement);
// `style` is as it was written, without an invisible parent.
void effects_text(Pool *pool, Style *style, const char *text, size_t length, double x, double y);
void effects_number(Pool *pool, Style *style, double number, double x, double y);

Way effects_way(Pool *pool, SlotId id);
// With NULL, it hits where it is.
void effects_hit(Pool *pool, SlotId id, const Placement *at);
// Unless `turns`, the angle is left as it is.
void effects_move(Pool *pool, SlotId id, Placement placement, bool turns, Passage passage);
void effects_set_velocity(Pool *pool, SlotId id, double vx, double vy);
void effects_set_scale(Pool *pool, SlotId id, double scale_x, double scale_y);
void effects_set_tint(Pool *pool, SlotId id, Tint tint);
void effects_set_tag(Pool *pool, SlotId id, double tag);
// False if the parent is the effect itself or attached to it, or if either is nowhere (NaN).
bool effects_attach(Pool *pool, SlotId id, SlotId parent_id);
void effects_span(Pool *pool, SlotId id, double x1, double y1, double x2, double y2);
void effects_stop(Pool *pool, SlotId id, double fade_seconds);

#endif
