#include "core/effects/effects.h"

#include <stdio.h>

#include "core/effects/carry.h"
#include "core/effects/parts.h"
#include "core/effects/strike.h"
#include "core/effects/text.h"
#include "core/effects/update.h"

void effects_start_waiting(Pool *pool) {
  for (uint32_t i = 0; i < pool->unstarted_count; i++) update_family(pool, &pool->actors[pool->unstarted[i]]);
  pool->unstarted_count = 0;
  effects_catch_up_to_dress(pool);
}

ALWAYS_INLINE Brood brood_of(Pool *pool, Style *style, Role role, Placement placement) {
  return (Brood){.style = style,
                 .role = role,
                 .way = {.x = placement.x, .y = placement.y, .angle = placement.angle},
                 .dress = PLAIN_DRESS,
                 .seed = random_bits(&pool->random),
                 .count = 1};
}

static Born launch_all(Pool *pool, Subject subject, Role role, uint32_t count, Launch launch) {
  Style *plain = &pool->looks.plain;
  if (!subject.style) {
    plain->names[NAME_COMPONENT].key = subject.key;
    style_play(plain, &pool->art->library, subject.entry);
  }
  Brood brood = brood_of(pool, subject.style ? subject.style : plain, role, launch.placement);
  brood.vx = (float)launch.vx;
  brood.vy = (float)launch.vy;
  return birth_make(pool, &brood, 0, count);
}

static uint64_t handle_of(const Pool *pool, Born born) {
  return born.first ? pool_handle(pool, born.first) : 0;
}

uint64_t effects_spawn(Pool *pool, Subject subject, Launch launch) {
  return handle_of(pool, launch_all(pool, subject, ROLE_SPAWNED, 1, launch));
}

uint32_t effects_burst(Pool *pool, Subject subject, uint32_t count, Launch launch) {
  return launch_all(pool, subject, ROLE_PARTICLE, count, launch).count;
}

// Whether a new effect would take the last place that there is for a body.
static bool has_one_place(Pool *pool) {
  uint32_t places = pool->capacity - pool->live;
  if (places > 1) return false;
  FOR_EACH_BLOCK (block, &pool->rows) {
    places += (uint32_t)__builtin_popcountll(block->live & ~block->pinned);
    if (places > 1) return false;
  }
  return true;
}

Shot effects_fire(Pool *pool, Weapon *weapon, Placement placement, const double *speed) {
  Shot shot = {0, 0};
  if (weapon->made[STAGE_MUZZLE] && has_one_place(pool)) {
    pool_count_dropped(pool, 1);
  } else if (weapon->made[STAGE_MUZZLE]) {
    Brood muzzle = brood_of(pool, weapon->made[STAGE_MUZZLE], ROLE_MUZZLE, placement);
    shot.muzzle = handle_of(pool, birth_make(pool, &muzzle, 0, 1));
  }
  Brood bodies = brood_of(pool, weapon->made[STAGE_BODY], ROLE_BODY, placement);
  const Timing *timing = &weapon->given[STAGE_BODY]->timing;
  bodies.count = volley_of(timing, bodies.seed).count;
  bodies.even = timing->even;
  bodies.weapon = weapon;
  bodies.speed = speed;
  shot.body = handle_of(pool, birth_make(pool, &bodies, 0, bodies.count));
  return shot;
}

void effects_impact(Pool *pool, const Weapon *weapon, Placement placement) {
  Way way = {.x = placement.x, .y = placement.y, .angle = placement.angle};
  strike_impact(pool, weapon, STAGE_PERSISTENT, way, 0, random_bits(&pool->random));
}

void effects_text(Pool *pool, Style *style, const char *text, size_t length, double x, double y) {
  Text glyphs = text_of(style, text, length);
  Brood brood = brood_of(pool, style, ROLE_TEXT, (Placement){x, y, 0});
  brood.text = &glyphs;
  if (glyphs.length) birth_make(pool, &brood, 0, 1);
}

void effects_number(Pool *pool, Style *style, double number, double x, double y) {
  char digits[MAX_TEXT + 1];
  number = isnan(number) ? NAN : round(number);
  // The C library prints an integer several times as fast, and with no sign on a zero.
  (void)(fabs(number) < 1e9 ? snprintf(digits, sizeof digits, "%d", (int)number)
                            : snprintf(digits, sizeof digits, "%.0f", number));
  effects_text(pool, style, digits, strlen(digits), x, y);
}

Way effects_way(Pool *pool, SlotId id) {
  const Slot *slot = &pool->rows.slots[id];
  if (slot->actor) {
    Actor *actor = pool_actor(pool, id);
    carry_settle(pool, actor);
    way_update(pool, actor);
    return actor->now;
  }
  Row row = rows_at(&pool->rows, slot->row);
  const Look *look = &pool->looks.items[ROW(row, look)];
  Motion motion = row_motion(row, look->facing);
  return way_aligned(motion_way(&motion, ROW(row, age)), look->key.align, motion.spin * ROW(row, age));
}

void effects_hit(Pool *pool, SlotId id, const Placement *at) {
  Way way = effects_way(pool, id);
  way.x = at ? at->x : way.x;
  way.y = at ? at->y : way.y;
  const Slot *slot = &pool->rows.slots[id];
  if (!slot->actor) {
    Row row = rows_at(&pool->rows, slot->row);
    Weapon *weapon = weapon_retain(pool->looks.items[ROW(row, look)].key.weapon);
    pool_end_row(pool, row);
    if (weapon) strike_impact(pool, weapon, STAGE_PERSISTENT, way, 0, random_bits(&pool->random));
    weapon_release(weapon);
    return;
  }
  Actor *actor = pool_actor(pool, id);
  if (actor_has_family(actor)) carry_settle_all(pool);
  actor->has_struck_last = true;
  actor->end = actor->age;
  actor->last_x = way.x;
  actor->last_y = way.y;
  update_family(pool, actor);
}

void effects_move(Pool *pool, SlotId id, Placement placement, bool turns, Passage passage) {
  carry_to(pool, actor_for(pool, id), placement, turns, passage);
}

void effects_set_velocity(Pool *pool, SlotId id, double vx, double vy) {
  Actor *actor = actor_for(pool, id);
  if (actor->parent) return;
  carry_catch_up(pool, actor);
  if (actor->align == ALIGN_PATH) way_update(pool, actor);
  motion_anchor(&actor->motion, actor->age);
  motion_set_velocity(&actor->motion, (float)vx, (float)vy);
  way_restart(actor);
  way_update(pool, actor);
  if (actor->style->has_trail) actor->wake = 0;
  actor_show(pool, actor);
}

void effects_set_scale(Pool *pool, SlotId id, double scale_x, double scale_y) {
  Actor *actor = actor_for(pool, id);
  carry_redress(pool, actor, (Dress){actor->dress.wash, (float)scale_x, (float)scale_y, 0});
}

void effects_set_tint(Pool *pool, SlotId id, Tint tint) {
  const Slot *slot = &pool->rows.slots[id];
  if (!slot->actor) {
    pool_wash_row(pool, rows_at(&pool->rows, slot->row), wash_of(tint));
    return;
  }
  Actor *actor = pool_actor(pool, id);
  actor_set_dress(pool, actor, (Dress){wash_of(tint), actor->dress.scale_x, actor->dress.scale_y, 0});
}

void effects_set_tag(Pool *pool, SlotId id, double tag) {
  actor_for(pool, id)->tag = tag;
}

// Fades an actor and all that is attached, from the opacity that an earlier stop has brought each to.
static void stop_family(Pool *pool, Actor *root, double seconds) {
  for (Actor *actor = root; actor;) {
    bool is_sooner = actor->age + seconds + TIME_TOLERANCE < actor->fade_end;
    if (is_sooner) {
      carry_catch_up(pool, actor);
      actor->is_stopped = true;
      actor->has_more_to_make = false;
      parts_end_ribbons(pool, actor, actor->now, 0);
      actor->per_fade = actor_opacity(actor) / seconds;
      actor->is_fading = true;
      actor->fade_end = actor->age + seconds;
      actor->end = fmin(actor->end, actor->fade_end);
      actor->wake = 0;
    }
    actor = actor_next(pool, root, actor, is_sooner);
  }
}

void effects_stop(Pool *pool, SlotId id, double fade_seconds) {
  const Slot *slot = &pool->rows.slots[id];
  if (!slot->actor && fade_seconds <= TIME_TOLERANCE) {
    pool_end_row(pool, rows_at(&pool->rows, slot->row));
    return;
  }
  Actor *actor = actor_for(pool, id);
  if (actor_has_family(actor)) carry_settle_all(pool);
  stop_family(pool, actor, fmin(actor->end - actor->age, fade_seconds));
  if (actor_has_ended(actor)) update_family(pool, actor);
}

bool effects_attach(Pool *pool, SlotId id, SlotId parent_id) {
  Actor *actor = actor_for(pool, id), *parent = actor_for(pool, parent_id);
  if (actor_has_family(actor)) carry_settle_all(pool);
  carry_settle(pool, parent);
  const Actor *ancestor = parent;
  while (actor->first_child && ancestor != actor && ancestor->parent) ancestor = &pool->actors[ancestor->parent];
  if (ancestor == actor) return false;
  carry_catch_up(pool, actor);
  carry_catch_up(pool, parent);
  way_update(pool, parent);
  way_update(pool, actor);
  Way way = actor->now;
  Placement own = way_local(parent, (Placement){way.x, way.y, way.angle});
  if (!isfinite(own.x + own.y + own.angle)) return false;
  motion_halt(&actor->motion, actor->age);
  motion_set_place(&actor->motion, own.x, own.y);
  if (actor->align == ALIGN_BIRTH) actor->motion.angle = own.angle - actor->motion.spin * actor->age;
  actor->is_mirrored = way.is_mirrored != way_frame(parent, parent->now).is_mirrored;
  actor->moved_in = 0;
  actor->done = actor->age;
  actor_adopt(pool, parent, actor);
  way_update(pool, actor);
  actor_show(pool, actor);
  if (parent->is_fading) stop_family(pool, actor, parent->fade_end - parent->age);
  return true;
}

void effects_span(Pool *pool, SlotId id, double x1, double y1, double x2, double y2) {
  Actor *actor = actor_for(pool, id);
  carry_catch_up(pool, actor);
  motion_halt(&actor->motion, actor->age);
  actor->motion.spin = 0;
  actor->motion.wander.pixels = 0;
  actor->align = ALIGN_BIRTH;
  actor->is_spanned = true;
  actor->span_scale = 1;
  actor->shape_scale = (float)actor->style->scale.max;
  actor->span = (float)hypot(x2 - x1, y2 - y1);
  carry_to(pool, actor, (Placement){x1, y1, atan2(y2 - y1, x2 - x1)}, true, PASSAGE_JUMP);
}
