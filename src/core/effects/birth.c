#include "core/effects/birth.h"

#include "core/effects/parts.h"
#include "core/effects/update.h"
#include "core/effects/way.h"

static Direction point_in_box(const Area *area, Random *random) {
  float w = (float)area->w, h = (float)area->h;
  float x = (float)random_unit(random) - 0.5F, y = (float)random_unit(random) - 0.5F;
  if (!area->edge) return (Direction){x * w, y * h};
  bool is_upright_side = random_unit(random) * (area->w + area->h) < area->h;
  return is_upright_side ? (Direction){copysignf(w / 2, x), y * h} : (Direction){x * w, copysignf(h / 2, y)};
}

static Direction point_in(const Area *area, Random *random) {
  if (area->shape == AREA_BOX) return point_in_box(area, random);
  Direction around = direction_of((float)random_unit(random));
  double radius = 0.5;
  if (area->shape == AREA_NORMAL) {
    radius = sqrt(-2 * log(1 - random_unit(random)));
  } else if (!area->edge) {
    radius *= sqrt(random_unit(random));
  } else {
    // Even angles would crowd the narrow ends.
    while (hypot(area->w * around.y, area->h * around.x) < random_unit(random) * fmax(area->w, area->h) * 0.999) {
      around = direction_of((float)random_unit(random));
    }
  }
  return (Direction){(float)(around.x * radius * area->w), (float)(around.y * radius * area->h)};
}

static double even_share(const Brood *brood, uint32_t number) {
  // Delays rise with the number, and must not sweep round with it. The factor is a prime above any count.
  uint32_t count = brood->count,
           place = range_varies(brood->style->timing.delay) ? number * UINT64_C(2654435761) % count : number;
  if (brood->style->spread >= 6.28) return (double)place / count;
  return count > 1 ? (double)place / (count - 1) - 0.5 : 0;
}

// Where it starts, from the given place. `outward` is the angle that it is sent at, from the given one.
static Direction scatter(const Brood *brood, float zoom, double *outward, Random *random) {
  const Style *style = brood->style;
  Direction point = style->area.shape == AREA_NONE ? (Direction){0, 0} : point_in(&style->area, random);
  if (style->area.angle != 0) point = turned(point, direction_at(style->area.angle));
  *outward = style->area.outward && (point.x != 0 || point.y != 0) ? atan2((double)point.y, (double)point.x) : 0;
  point = (Direction){point.x + (float)style->offset_x, point.y + (float)style->offset_y};
  return birth_offset(brood->way, point, zoom);
}

ALWAYS_INLINE void draw_forces(const Style *style, float zoom, float hand, Direction sent, Motion *motion,
                               Random *random) {
  Flight *flight = &motion->flight;
  flight->ax = (float)draw_from(random, style->gravity_x) * zoom;
  flight->ay = (float)draw_from(random, style->gravity_y) * zoom;
  if (style->wander_pixels > 0) {
    motion->wander =
        (Wander){(float)style->wander_pixels * zoom, (float)style->wander_hertz, (uint32_t)random_bits(random)};
  }
  if (!style->is_ticked) return;
  motion->is_ticked = true;
  motion->forces = (Forces){.gravity_x = flight->ax, .gravity_y = flight->ay};
  motion->forces.accel = (float)draw_from(random, style->accel) * zoom;
  motion->forces.turn = (float)draw_from(random, style->turn) * hand;
  motion->forces.radial = (float)draw_from(random, style->radial) * zoom;
  motion->forces.tangent = (float)draw_from(random, style->tangent) * zoom * hand;
  float unit = per_length((Direction){flight->vx, flight->vy});
  flight->heading_x = unit > 0 ? flight->vx * unit : sent.x;
  flight->heading_y = unit > 0 ? flight->vy * unit : sent.y;
}

ALWAYS_INLINE Motion send_off(const Brood *brood, uint32_t number, float zoom, Align align, Random *random) {
  const Style *style = brood->style;
  const Way *way = &brood->way;
  float hand = way->is_mirrored ? -1 : 1;
  Motion motion = {.x = way->x, .y = way->y};
  double angle = draw_from(random, style->angle);
  if (style->spread > 0) angle += style->spread * (brood->even ? even_share(brood, number) : random_unit(random) - 0.5);
  if (style->is_scattered) {
    double outward;
    Random branch = random_bits(random);
    Direction point = scatter(brood, zoom, &outward, &branch);
    angle += outward;
    // A row holds no offset from the given place unless a force needs it.
    if (style->is_ticked) motion.flight.dx = point.x, motion.flight.dy = point.y;
    if (!style->is_ticked) motion.x += point.x, motion.y += point.y;
  }
  angle = way->angle + angle * hand;
  motion.angle = align != ALIGN_NONE ? angle : way->is_mirrored ? TAU / 2 : 0;

  double speed = brood->speed ? *brood->speed : draw_from(random, style->speed) * zoom;
  Direction heading = speed != 0 || style->is_ticked ? direction_at(angle) : (Direction){0, 0};
  motion.flight.vx = (float)(heading.x * speed + brood->vx);
  motion.flight.vy = (float)(heading.y * speed + brood->vy);
  if (style->inherit != 0) {
    motion.flight.vx += (float)style->inherit * way->vx;
    motion.flight.vy += (float)style->inherit * way->vy;
  }
  motion.drag = (float)draw_from(random, style->drag);
  motion.spin = (float)draw_from(random, style->spin) * hand;
  if (style->is_pushed) draw_forces(style, zoom, hand, heading, &motion, random);
  return motion;
}

// What is the same for a whole brood.
typedef struct Mould {
  LookKey key;
  uint32_t list, traits;
  float zoom;
  bool is_shown, needs_actor;
} Mould;

ALWAYS_INLINE Mould mould_for(const Brood *brood) {
  Style *style = brood->style;
  const Weapon *weapon = brood->weapon;
  bool is_text = brood->role == ROLE_TEXT, strikes = weapon && weapon->targets;
  Align align = style->stretch > 0 ? ALIGN_PATH : is_text && !style->has_align ? ALIGN_NONE : style->align;
  uint64_t art = is_text && !style_has_font(style) ? OUTLINED_FONT : style->names[NAME_COMPONENT].key;
  Mould mould = {.key = {style, brood->weapon, art, brood->dress.wash, 0, align},
                 .list = list_for(style->layer + brood->dress.layer, style->blend, brood->strand),
                 .zoom = brood->leader ? 1 : dress_zoom(brood->dress),
                 .is_shown = style->is_visible || is_text};
  mould.needs_actor = !style->is_visible || style->part_count || is_text || brood->leader ||
                      (weapon && weapon->explodes) || (strikes && weapon->homing > 0);
  mould.traits = style->curve_kinds;
  bool is_dressed = brood->dress.scale_x != 1 || brood->dress.scale_y != 1 || brood->way.is_mirrored;
  if (style->is_varied || is_dressed) mould.traits |= TRAIT_VARIED;
  if (brood->strand) mould.traits |= TRAIT_POINT;
  if (align == ALIGN_PATH) mould.traits |= TRAIT_PATH;
  if (is_text || style->crossfade) mould.traits |= is_text ? TRAIT_TEXT : TRAIT_CROSSFADE;
  mould.traits |= mould.needs_actor ? TRAIT_HAS_ACTOR : strikes ? TRAIT_STRIKES : 0;
  return mould;
}

ALWAYS_INLINE uint32_t draw_color(const Style *style, Random *random) {
  return style->color_count > 1 ? (uint32_t)(random_unit(random) * style->color_count) : 0;
}

static Variety draw_variety(const Brood *brood, double rate, Random seed) {
  Random *random = &seed;
  const Style *style = brood->style;
  float hand = brood->way.is_mirrored ? -1 : 1;
  Variety variety = NO_VARIETY;
  if (alpha_varies(style)) {
    variety.alpha = (float)draw_from(random, style->alpha);
    variety.end_alpha = isnan(style->end_alpha.min) ? variety.alpha : (float)draw_from(random, style->end_alpha);
  }
  if (range_varies(style->rate)) variety.rate = (float)rate;
  variety.aspect = (float)draw_from(random, style->aspect) * hand;
  variety.scale_x = brood->dress.scale_x;
  variety.scale_y = brood->dress.scale_y;
  variety.phase = (float)draw_from(random, style->phase);
  variety.rotation = fraction_of_turn(draw_from(random, style->rotation)) * hand;
  return variety;
}

// So that it has ended when the steps add up to its life.
ALWAYS_INLINE float rounded_down(double life) {
  float rounded = (float)life;
  return float_from_bits(float_bits(rounded) - (rounded > life));
}

ALWAYS_INLINE Row add_row(Pool *pool, const Brood *brood, const Mould *mould, const Motion *motion, Life life,
                          Random *random) {
  const Style *style = brood->style;
  Row row = rows_append(&pool->rows, mould->list, role_has_handle(brood->role) || mould->needs_actor);
  LookKey key = mould->key;
  key.color = draw_color(style, random);
  ROW(row, look) = look_acquire(&pool->looks, key);
  ROW(row, age) = brood->age;
  ROW(row, life) = rounded_down(life.seconds);
  float scale = ROW(row, scale) = (float)draw_from(random, style->scale);
  ROW(row, end_scale) = isnan(style->end_scale.min) ? scale : (float)draw_from(random, style->end_scale);
  row_set_motion(row, motion, style_facing(style, key.align), mould->traits);
  if (row.block->traits & TRAIT_VARIED) {
    row_set_variety(row,
                    mould->traits & TRAIT_VARIED ? draw_variety(brood, life.rate, random_bits(random)) : NO_VARIETY);
  }
  if (brood->strand) pool->strands.items[row.block->strands[row.lane] = brood->strand].references++;
  return row;
}

static Dress draw_own_dress(const Style *style, Random *random) {
  Tint color = style->colors[draw_color(style, random)];
  Wash wash = wash_of(tint_fade(color, draw_from(random, style->alpha)));
  float scale = (float)draw_from(random, style->scale);
  return (Dress){wash, scale, scale, style->layer};
}

// It needs no place in the pool.
static void pass_through(Pool *pool, const Brood *brood, Align align, Motion motion, Random seed, Random random) {
  Brood given = *brood;
  given.dress = dress_passed_on(brood->dress, draw_own_dress(brood->style, &random));
  if (!brood->style->is_wrapper) {
    given.way = motion_way(&motion, 0);
    given.way.is_mirrored = brood->way.is_mirrored;
    given.way = way_aligned(given.way, align, 0);
    given.vx = given.vy = 0;
  }
  parts_make_at_once(pool, brood->style, seed, &given);
}

static void cast(Pool *pool, const Brood *brood, SlotId id, Casting casting, Motion motion, Random random) {
  Actor *actor = actor_create(pool, id, casting);
  if (brood->style->is_wrapper) {
    actor->passed_vx = brood->vx;
    actor->passed_vy = brood->vy;
    motion.flight.vx = motion.flight.vy = 0;
  }
  actor->motion = motion;
  actor->repeat_limit = repeat_limit(brood->style, brood->role);
  actor->now.is_mirrored = casting.is_mirrored;
  actor->dress = brood->dress;
  if (!pool->rows.slots[id].row) actor->own = draw_own_dress(brood->style, &random);
  actor_set_dress(pool, actor, brood->dress);
  if (brood->text) actor->text = *brood->text;
  actor->follows = brood->leader;
  if (brood->leader) actor_adopt(pool, &pool->actors[brood->leader], actor);
  if (role_has_handle(brood->role) && pool->unstarted_count < MOST_UNSTARTED) {
    pool->unstarted[pool->unstarted_count++] = actor->id;
  } else {
    update_family(pool, actor);
  }
}

// Far from the origin, a float is too coarse for what the script can look up and what strikes.
ALWAYS_INLINE void keep_remainder(Motion *motion) {
  double x = (float)motion->x, y = (float)motion->y;
  if (LIKELY(!(fabs(motion->x - x) + fabs(motion->y - y) > 0x1p-8) || isinf(x + y))) return;
  motion->flight.dx += (float)(motion->x - x);
  motion->flight.dy += (float)(motion->y - y);
}

ALWAYS_INLINE bool make_one(Pool *pool, const Brood *brood, const Mould *mould, uint32_t number, SlotId *id) {
  Style *style = brood->style;
  bool has_handle = role_has_handle(brood->role);
  Random seed = random_branch(brood->seed, number), random = seed;
  Life life = life_draw(pool, style, brood->role, &random, has_handle || style->needs_end);
  if (brood->leader && isinf(life.seconds) && isnan(style->life.min)) {
    const Actor *leader = &pool->actors[brood->leader];
    life.seconds = fmax(leader->end - leader->age + brood->age, 0);
  }
  if (brood->age > 0 && brood->age + TIME_TOLERANCE >= life.seconds && !style->part_count &&
      !(brood->strand && pool->is_updating))
    return true;
  Motion motion = send_off(brood, number, mould->zoom, mould->key.align, &random);
  if (style->is_fleeting && brood->role == ROLE_PARTICLE) {
    pass_through(pool, brood, mould->key.align, motion, seed, random);
    return true;
  }
  if ((pool->live == pool->capacity && !pool_evict(pool)) || looks_are_full(&pool->looks)) return false;
  if ((has_handle || mould->needs_actor) && !(*id = pool_take_slot(pool, has_handle))) return false;
  pool->live++;
  if (!mould->needs_actor && has_handle) keep_remainder(&motion);
  if (!mould->needs_actor && motion.is_ticked && !pool->is_updating) {
    Motion ticked = motion;
    motion_tick(&ticked, brood->age, tick_length(brood->age));
    motion = ticked;
  }
  if (mould->is_shown) {
    Row row = add_row(pool, brood, mould, &motion, life, &random);
    ROW(row, slot) = *id;
    if (*id) pool->rows.slots[*id].row = rows_id(&pool->rows, row);
  }
  if (!mould->needs_actor) return true;
  Casting casting = {style, brood->weapon, seed, brood->age, life.seconds, mould->key.align, brood->way.is_mirrored};
  cast(pool, brood, *id, casting, motion, random);
  return true;
}

Born birth_make(Pool *pool, const Brood *brood, uint32_t first, uint32_t end) {
  if (brood->style != &pool->looks.plain) style_catch_up(brood->style, pool->art);
  Mould mould = mould_for(brood);
  Born born = {0, 0};
  for (uint32_t number = first; number < end && pool->births_left > 0; number++) {
    SlotId id = 0;
    pool->births_left--;
    born.count += make_one(pool, brood, &mould, number, &id);
    if (number == first) born.first = id;
  }
  if (born.count < end - first) pool_count_dropped(pool, end - first - born.count);
  return born;
}
