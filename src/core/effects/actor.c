#include "core/effects/pool.h"
#include "core/effects/way.h"

Actor *actor_create(Pool *pool, SlotId id, Casting casting) {
  ActorId number = pool->first_free_actor ? pool->first_free_actor : ++pool->actors_used;
  Actor *actor = &pool->actors[number];
  if (!pool->first_free_actor || !actor->is_listed) pool->cast[pool->cast_count++] = number;
  if (pool->first_free_actor) pool->first_free_actor = actor->next_sibling;
  pool->rows.slots[id].actor = number;
  *actor = (Actor){.age = casting.age,
                   .done = -1,
                   .end = casting.life,
                   .state = ACTOR_LIVING,
                   .is_listed = true,
                   .slot = id,
                   .id = number,
                   .style = style_retain(casting.style),
                   .weapon = weapon_retain(casting.weapon),
                   .align = casting.align,
                   .is_mirrored = casting.is_mirrored,
                   .is_shown_mirrored = casting.is_mirrored,
                   .dress = PLAIN_DRESS,
                   .parts_dress = PLAIN_DRESS,
                   .zoom = 1,
                   .facing = style_facing(casting.style, casting.align),
                   .seed = casting.seed,
                   .repeat_limit = INFINITY,
                   .travelled_until = -INFINITY,
                   .own = PLAIN_DRESS,
                   .fade_end = INFINITY,
                   .tag = casting.weapon ? casting.weapon->tag : 0,
                   .shape_seed = casting.seed};
  return actor;
}

Actor *actor_for(Pool *pool, SlotId id) {
  const Slot *slot = &pool->rows.slots[id];
  if (slot->actor) return pool_actor(pool, id);
  Row row = rows_at(&pool->rows, slot->row);
  const Look *look = &pool->looks.items[ROW(row, look)];
  Actor *actor = actor_create(pool, id,
                              (Casting){look->key.style, look->key.weapon, random_branch(pool->random, id),
                                        ROW(row, age), ROW(row, life), look->key.align, false});
  actor->done = actor->age;
  actor->dress.wash = actor->parts_dress.wash = look->key.wash;
  actor->motion = row_motion(row, look->facing);
  way_restart(actor);
  way_update(pool, actor);
  row_set_traits(row, (ROW(row, traits) | TRAIT_HAS_ACTOR) & ~TRAIT_STRIKES);
  return actor;
}

void actor_destroy(Pool *pool, Actor *actor) {
  actor_disown(pool, actor);
  style_release(actor->style);
  weapon_release(actor->weapon);
  actor->state = ACTOR_FREE;
  actor->next_sibling = pool->first_free_actor;
  pool->first_free_actor = actor->id;
  pool_free_slot(pool, actor->slot);
}

void actor_disown(Pool *pool, Actor *child) {
  if (!child->parent) return;
  ActorId *incoming = child->previous_sibling ? &pool->actors[child->previous_sibling].next_sibling
                                              : &pool->actors[child->parent].first_child;
  *incoming = child->next_sibling;
  if (child->next_sibling) pool->actors[child->next_sibling].previous_sibling = child->previous_sibling;
  child->parent = child->next_sibling = child->previous_sibling = 0;
}

void actor_adopt(Pool *pool, Actor *parent, Actor *child) {
  actor_disown(pool, child);
  child->parent = parent->id;
  child->next_sibling = parent->first_child;
  if (parent->first_child) pool->actors[parent->first_child].previous_sibling = child->id;
  parent->first_child = child->id;
  parent->wake = 0;
}

// Without recursion: a chain of attachments can be as long as the pool.
Actor *actor_next(const Pool *pool, const Actor *root, const Actor *current, bool descends) {
  if (descends && current->first_child) return &pool->actors[current->first_child];
  while (current != root && !current->next_sibling) current = &pool->actors[current->parent];
  return current == root ? NULL : &pool->actors[current->next_sibling];
}

static void show_variety(Actor *actor, Row row) {
  Variety variety = row_variety(row);
  if (actor->is_shown_mirrored != actor->now.is_mirrored) {
    variety.aspect = -variety.aspect;
    variety.rotation = -variety.rotation;
    actor->is_shown_mirrored = actor->now.is_mirrored;
  }
  variety.opacity = (float)actor_opacity(actor);
  variety.scale_x = actor->dress.scale_x;
  variety.scale_y = actor->dress.scale_y;
  row_set_traits(row, ROW(row, traits) | TRAIT_VARIED);
  row_set_variety(row, variety);
}

void actor_set_dress(Pool *pool, Actor *actor, Dress dress) {
  bool is_washed = dress.wash.rgba != actor->dress.wash.rgba || dress.wash.slots != actor->dress.wash.slots;
  bool is_resized = dress.scale_x != actor->dress.scale_x || dress.scale_y != actor->dress.scale_y;
  actor->dress = dress;
  actor->mirrors = dress_mirrors(dress);
  actor->parts_dress = dress_passed_on(dress, actor->own);
  actor->zoom = dress_zoom(actor->parts_dress);
  RowId id = pool->rows.slots[actor->slot].row;
  if (id && is_washed) pool_wash_row(pool, rows_at(&pool->rows, id), dress.wash);
  if (id && is_resized) show_variety(actor, rows_at(&pool->rows, id));
  for (ActorId child = actor->style->needs_end ? actor->first_child : 0; child;
       child = pool->actors[child].next_sibling) {
    if (pool->actors[child].follows) actor_set_dress(pool, &pool->actors[child], actor->parts_dress);
  }
}

// A strip that follows a span lies along it, and is in proportion to it.
static void share_span(const Pool *pool, Actor *actor, const Actor *parent) {
  if (!parent->is_spanned || (actor->style->is_visible && !actor->style->is_strip)) return;
  actor->is_spanned = true;
  actor->span = parent->span;
  RowId row = pool->rows.slots[parent->slot].row;
  actor->span_scale = row ? parent->span_scale * ROW(rows_at(&pool->rows, row), scale) : parent->span_scale;
  actor->shape_seed = parent->shape_seed;
  actor->shape_scale = parent->shape_scale;
}

void actor_show(Pool *pool, Actor *actor) {
  if (actor->follows) share_span(pool, actor, &pool->actors[actor->parent]);
  RowId id = pool->rows.slots[actor->slot].row;
  if (!id) return;
  Row row = rows_at(&pool->rows, id);
  uint32_t traits = ROW(row, traits) & ~MOTION_TRAITS;
  if (actor->is_spanned) traits |= TRAIT_SPAN;
  if (actor->parent || actor->motion.is_ticked || way_turns_with_moves(pool, actor)) {
    const Way *now = &actor->now;
    float spin = way_own_spin(actor, *now);
    Motion posed = {now->x,      now->y, now->angle - spin * actor->age, actor->age, {.vx = now->vx, .vy = now->vy},
                    .spin = spin};
    row_set_motion(row, &posed, actor->facing, traits);
  } else {
    row_set_motion(row, &actor->motion, actor->facing, traits);
  }
  if (actor->is_shown_mirrored != actor->now.is_mirrored || actor->is_fading) show_variety(actor, row);
}
