#include "core/effects/effects.h"

#include "core/effects/look.h"
#include "core/effects/trail.h"

// A longer step would leave the ages of endless effects too coarse to count frames with.
#define LONGEST_STEP 1e12

uint32_t effects_burst(Pool *pool, Style *style, uint32_t count, const Birth *birth) {
  uint32_t made = MIN(count, pool->capacity - pool->live);
  for (uint32_t i = 0; i < made; i++) birth_make(pool, style, ROLE_PARTICLE, birth, &pool->random);
  if (made < count) pool_count_dropped(pool, count - made);
  return made;
}

Shot effects_fire(Pool *pool, Weapon *weapon, const Birth *birth) {
  Shot shot = {NULL, NULL};
  bool last_place = pool->linked + 1 == pool->capacity; // it is the body's
  if (weapon->parts[PART_MUZZLE] && last_place) {
    pool_count_dropped(pool, 1);
  } else if (weapon->parts[PART_MUZZLE]) {
    shot.muzzle =
        birth_make_linked(pool, weapon->parts[PART_MUZZLE], ROLE_PARTICLE, &(Birth){.placement = birth->placement});
  }
  shot.body = birth_make_linked(pool, weapon->parts[PART_BODY], ROLE_BODY, birth);
  if (!shot.body) return shot;
  shot.body->weapon = weapon;
  weapon->references++;
  if (has_trail(shot.body)) {
    shot.body->trail = (Trail){.seed = random_bits(&pool->random), .until_next = weapon->trail_spacing};
    effect_mark(pool_effect(pool, shot.body->effect), MARK_LEADER);
  }
  return shot;
}

void effects_impact(Pool *pool, const Weapon *weapon, Placement placement) {
  for (Part part = PART_IMPACT; part <= PART_PERSISTENT; part++) {
    if (weapon->parts[part]) effects_burst(pool, weapon->parts[part], 1, &(Birth){.placement = placement});
  }
}

void effects_hit(Pool *pool, Link *link, Placement placement) {
  // The body goes first, so that its impact has room. Its reference to the weapon is kept until then.
  Weapon *weapon = link->weapon;
  link->weapon = NULL;
  pool_remove(pool, link->effect);
  if (weapon) effects_impact(pool, weapon, placement);
  weapon_release(weapon);
}

// Moves an effect that got there in a straight line over the last `seconds`.
static void carry(Pool *pool, Link *link, Placement to, double seconds) {
  if (has_trail(link)) trail_lay(pool, link, (Leg){.from = motion_now(pool, link), .to = to, .seconds = seconds});
  motion_place(pool, link, to);
}

static double spun(const Pool *pool, const Link *link) {
  return FIELD_OF(pool_effect(pool, link->effect), spin) * motion_age(pool, link);
}

static void carry_descendants(Pool *pool, const Link *root, double seconds) {
  for (Link *link = pool_next_descendant(pool, root, root); link; link = pool_next_descendant(pool, root, link)) {
    Placement parent = motion_now(pool, &pool->links[link->parent]);
    double cosine = cos(parent.angle), sine = sin(parent.angle);
    carry(pool, link,
          (Placement){parent.x + link->offset_x * cosine - link->offset_y * sine,
                      parent.y + link->offset_x * sine + link->offset_y * cosine,
                      parent.angle + link->offset_turn + spun(pool, link)},
          seconds);
  }
}

// False, and the offset stays, if either is nowhere.
static bool measure_offset(const Pool *pool, Link *link, const Link *parent_link) {
  Placement own = motion_now(pool, link), parent = motion_now(pool, parent_link);
  double dx = own.x - parent.x, dy = own.y - parent.y, cosine = cos(parent.angle), sine = sin(parent.angle);
  if (!isfinite(dx + dy + own.angle + parent.angle)) return false;
  link->offset_x = dx * cosine + dy * sine;
  link->offset_y = dy * cosine - dx * sine;
  link->offset_turn = own.angle - parent.angle - spun(pool, link);
  return true;
}

static void settle_relatives(Pool *pool, Link *link) {
  if (link->parent) measure_offset(pool, link, &pool->links[link->parent]);
  if (link->first_child) carry_descendants(pool, link, 0);
}

void effects_move(Pool *pool, Link *link, Placement placement) {
  carry(pool, link, placement, 0);
  settle_relatives(pool, link);
}

void effects_set_velocity(Pool *pool, Link *link, double vx, double vy) {
  if (link->parent) return;
  motion_place(pool, link, motion_now(pool, link));
  Effect effect = pool_effect(pool, link->effect);
  FIELD_OF(effect, vx) = (float)vx;
  FIELD_OF(effect, vy) = (float)vy;
}

void effects_set_scale(Pool *pool, Link *link, double factor) {
  Effect effect = pool_effect(pool, link->effect);
  FIELD_OF(effect, scale) = (float)(link->scale * factor);
  FIELD_OF(effect, end_scale) = (float)(link->end_scale * factor);
}

void effects_set_tint(Pool *pool, Link *link, Tint tint) {
  link->tint = tint;
  look_recolor(pool, link->effect);
}

bool effects_attach(Pool *pool, Link *link, Link *parent) {
  const Link *ancestor = parent;
  while (link->first_child && ancestor != link && ancestor->parent) ancestor = &pool->links[ancestor->parent];
  if (ancestor == link || !measure_offset(pool, link, parent)) return false;
  effects_set_velocity(pool, link, 0, 0);
  pool_adopt(pool, parent, link);
  return true;
}

void effects_span(Pool *pool, Link *link, double x1, double y1, double x2, double y2) {
  Effect effect = pool_effect(pool, link->effect);
  FIELD_OF(effect, vx) = FIELD_OF(effect, vy) = FIELD_OF(effect, spin) = 0;
  effect_mark(effect, MARK_BEAM);
  link->beam_length = (float)hypot(x2 - x1, y2 - y1);
  motion_place(pool, link, (Placement){x1, y1, atan2(y2 - y1, x2 - x1)});
  settle_relatives(pool, link);
}

void effects_stop(Pool *pool, Link *link, double fade_seconds) {
  Effect effect = pool_effect(pool, link->effect);
  double left = FIELD_OF(effect, end) - FIELD_OF(effect, age), fade = fmin(left, fade_seconds);
  if (fade <= TIME_TOLERANCE) {
    pool_remove(pool, link->effect);
    return;
  }
  // From the opacity that an earlier stop has brought it to.
  FIELD_OF(effect, per_fade) = (float)(fmin(left * FIELD_OF(effect, per_fade), 1) / fade);
  FIELD_OF(effect, end) = FIELD_OF(effect, age) + fade;
}

ALWAYS_INLINE bool has_ended(const EffectBlock *block, uint32_t lane) {
  return block->age[lane] + TIME_TOLERANCE >= block->end[lane];
}

KERNEL(age_block, (EffectBlock * block, double seconds, Mask *ended), (block, seconds, ended)) {
  uint8_t flags[LANES];
  for (uint32_t i = 0; i < LANES; i++) {
    block->age[i] += seconds;
    flags[i] = has_ended(block, i);
  }
  *ended = mask_of(flags);
}

static void lead(Pool *pool, Link *link, double seconds) {
  Effect effect = pool_effect(pool, link->effect);
  bool ended = has_ended(effect.block, effect.lane);
  if (has_trail(link)) {
    double now = FIELD_OF(effect, age), until = fmin(now, FIELD_OF(effect, end));
    double since = fmin(fmax(now - seconds, FIELD_OF(effect, anchor)), until);
    trail_lay(pool, link,
              (Leg){motion_at(pool, link, since), motion_at(pool, link, until), until - since, FIELD_OF(effect, drag),
                    now - until});
  }
  if (ended) {
    pool_remove(pool, link->effect);
  } else {
    carry_descendants(pool, link, seconds);
  }
}

void effects_update(Pool *pool, double seconds) {
  seconds = MIN(seconds, LONGEST_STEP);
  uint32_t leader_count = 0;
  for (uint32_t first = 0; first < pool->used; first += LANES) {
    EffectBlock *block = &pool->blocks[first / LANES];
    Mask ended;
    age_block(block, seconds, &ended);
    FOR_EACH_LANE (lane, block->marks[MARK_LEADER]) {
      LinkId id = pool->origins[first + lane].link;
      if (pool->links[id].parent) continue;
      pool->leaders[leader_count++] = id;
      ended &= ~LANE_BIT(lane);
    }
    FOR_EACH_LANE (lane, ended & block->marks[MARK_LIVE]) {
      // It may just have gone with its parent.
      if (effect_has((Effect){block, lane}, MARK_LIVE)) pool_remove(pool, first + lane);
    }
  }
  // Leaders go last, so that their trails find the room that this step has freed.
  for (uint32_t i = 0; i < leader_count; i++) lead(pool, &pool->links[pool->leaders[i]], seconds);
  pool_tidy(pool);
}
