#include "core/effects/strike.h"

#include "core/effects/birth.h"
#include "core/effects/pose.h"
#include "core/effects/update.h"
#include "core/effects/way.h"

// Up to this many strikes are found one by one, which in a crowd costs less than listing all contacts.
enum { FEW_STRIKES = 8 };

void strike_wake_near(Pool *pool, RowBlock *block, double seconds) {
  Sweeps sweeps;
  Mask lanes;
  pose_sweeps(block, seconds, &sweeps, &lanes);
  while (lanes) {
    const Look *looks = pool->looks.items;
    Targets *targets = looks[block->rows.look[__builtin_ctzll(lanes)]].key.weapon->targets;
    Mask same = 0;
    FOR_EACH_LANE (lane, lanes) {
      const Weapon *weapon = looks[block->rows.look[lane]].key.weapon;
      if (weapon->targets != targets) continue;
      same |= LANE_BIT(lane);
      sweeps.radius[lane] += (float)weapon->radius;
    }
    lanes &= ~same;
    FOR_EACH_LANE (lane, targets_may_touch(targets, &sweeps, same)) {
      Actor *body = actor_for(pool, block->rows.slot[lane]);
      body->done = fmax(body->age - seconds, 0);
      pool->awake[pool->awake_count++] = body->id;
    }
  }
}

void strike_impact(Pool *pool, const Weapon *weapon, Stage last, Way way, double ago, Random seed) {
  for (Stage stage = STAGE_IMPACT; stage <= last; stage++) {
    Brood brood = {weapon->made[stage], ROLE_PARTICLE,        way,       .dress = PLAIN_DRESS,
                   .age = ago,          .seed = seed + stage, .count = 1};
    if (brood.style) birth_make(pool, &brood, 0, 1);
  }
}

static void report(Pool *pool, const Actor *body, int32_t id, double x, double y) {
  hit_queue_add(&pool->hits, (Hit){body->weapon->targets->serial, pool_handle(pool, body->id), body->tag, x, y, id});
}

void strike_finish(Pool *pool, const Actor *body, Way way, double ago) {
  bool explodes = body->weapon->explodes && actor_ends_by_itself(body) && !body->has_struck_last;
  if (explodes && body->weapon->targets) report(pool, body, 0, way.x, way.y);
  if (explodes || body->has_struck_last) strike_impact(pool, body->weapon, STAGE_PERSISTENT, way, ago, ~body->seed);
}

// One body on one straight leg.
typedef struct Pass {
  Pool *pool;
  Actor *body;
  uint64_t handle;
  Sweep sweep;
  Leg leg;
} Pass;

static Struck *recall(const Pass *pass, int32_t id) {
  return pass->body->struck_ids >> id % 64 & 1 ? struck_find(&pass->pool->struck, pass->handle, id) : NULL;
}

// Of the same id twice in one update, only the first counts, so that `rehit` does not depend on the legs.
static bool may_strike_again(const Pass *pass, const Struck *struck) {
  double age = pass->body->age - (pass->leg.ago - pass->leg.seconds);
  // A leg's last moment belongs to the next.
  age += pass->leg.seconds > 0 ? -TIME_TOLERANCE : TIME_TOLERANCE;
  return !struck || (struck->struck_in != pass->pool->sweeps && age >= struck->again);
}

static bool is_strikable(const void *context, int32_t id) {
  const Pass *pass = context;
  return may_strike_again(pass, recall(pass, id));
}

static double pierce_of(const Actor *body) {
  const Weapon *weapon = body->weapon;
  return !isnan(weapon->pierce) ? weapon->pierce : body->is_spanned || !isinf(weapon->rehit) ? INFINITY : 0;
}

// Returns whether the body goes on.
static bool strike(const Pass *pass, Contact contact) {
  Pool *pool = pass->pool;
  Actor *body = pass->body;
  const Sweep *sweep = &pass->sweep;
  double x = sweep->x1 + (sweep->x2 - sweep->x1) * contact.share,
         y = sweep->y1 + (sweep->y2 - sweep->y1) * contact.share;
  double ago = fmax(leg_ago(&pass->leg, body->is_spanned ? 0 : contact.share), 0);
  if (body->strikes >= pierce_of(body)) {
    report(pool, body, contact.id, x, y);
    body->has_struck_last = true;
    body->is_cut_short = false;
    body->end = body->age - ago;
    body->last_x = x;
    body->last_y = y;
    return false;
  }
  const Struck *before = recall(pass, contact.id);
  // Strikes of a resting overlap keep their rhythm, whatever the steps.
  double age = before ? fmax(before->again, body->age - ago) : body->age - ago;
  Struck *struck = struck_note(pool, pass->handle, contact.id);
  if (!struck) return false;
  body->struck_ids |= UINT64_C(1) << contact.id % 64;
  *struck = (Struck){pass->handle, age + body->weapon->rehit, contact.id, body->strikes++, pool->sweeps, pool->sweeps};
  report(pool, body, contact.id, x, y);
  Way way = way_at(pool, body, body->age - age, false);
  way.x = x;
  way.y = y;
  strike_impact(pool, body->weapon, STAGE_IMPACT, way, fmax(body->age - age, 0),
                random_branch(~body->seed, body->strikes));
  return true;
}

static void sweep_leg(Pool *pool, Actor *body, Sweep sweep, Leg leg) {
  Pass pass = {pool, body, pool_handle(pool, body->id), sweep, leg};
  Targets *targets = body->weapon->targets;
  if (pierce_of(body) < FEW_STRIKES) {
    Contact contact;
    while (targets_first(targets, sweep, body->strikes ? is_strikable : NULL, &pass, &contact) &&
           strike(&pass, contact)) {
    }
    return;
  }
  const Contact *contacts;
  uint32_t count = targets_all(targets, sweep, &contacts);
  for (uint32_t i = 0; i < count; i++) {
    Struck *struck = recall(&pass, contacts[i].id);
    if (struck) struck->touched_in = pool->sweeps;
    if (may_strike_again(&pass, struck) && !strike(&pass, contacts[i])) return;
  }
}

// It turns at the start of the step, and then flies as it would.
static void home(Pool *pool, Actor *body, double from, double seconds) {
  Motion *motion = &body->motion;
  motion_anchor(motion, from);
  Way way = motion_way(motion, from);
  Pass pass = {pool, body, pool_handle(pool, body->id), .leg = {.ago = body->age - from}};
  const Weapon *weapon = body->weapon;
  Nearest target;
  if ((way.vx != 0 || way.vy != 0) && targets_nearest(weapon->targets, way.x, way.y, weapon->homing_range,
                                                      body->strikes ? is_strikable : NULL, &pass, &target)) {
    double dx = target.x - way.x, dy = target.y - way.y, most = weapon->homing * seconds;
    double ahead = way.vx * dx + way.vy * dy, aside = way.vx * dy - way.vy * dx;
    Direction by = direction_at(most);
    // Only the last of a turn needs the exact angle.
    bool is_far_off = most < TAU / 2 && fabs(aside) * by.x > ahead * by.y;
    double turn = is_far_off ? (aside < 0 ? -most : most) : atan2(aside, ahead);
    by = is_far_off ? (Direction){by.x, aside < 0 ? -by.y : by.y} : direction_at(turn);
    // Rounding must not change its speed, turn after turn.
    double unit = 1 / sqrt((double)by.x * by.x + (double)by.y * by.y), cosine = by.x * unit, sine = by.y * unit;
    motion_set_velocity(motion, (float)(way.vx * cosine - way.vy * sine), (float)(way.vx * sine + way.vy * cosine));
    if (body->align != ALIGN_NONE) motion->angle += turn;
  }
  way_restart(body);
}

void strike_flight(Pool *pool, Actor *body) {
  double from = MAX(body->done, 0), seconds = fmax(fmin(body->age, body->end) - from, 0), radius = body->weapon->radius;
  if (body->is_spanned) {
    Way way = way_at(pool, body, body->age - from - seconds, false);
    Sweep sweep = {way.x, way.y, way.x + cos(way.angle) * body->span, way.y + sin(way.angle) * body->span, radius};
    sweep_leg(pool, body, sweep, (Leg){.ago = body->age - from, .seconds = seconds});
    return;
  }
  if (body->weapon->homing > 0 && !body->parent && seconds > 0) home(pool, body, from, seconds);
  bool is_straight = way_is_straight(body);
  int count = is_straight ? 1 : ticks_due(seconds, tick_length(seconds)) + 1;
  Way start = way_at(pool, body, body->age - from, false);
  for (int i = 0; i < count && !body->has_struck_last; i++) {
    Leg leg = {.ago = body->age - from - seconds * i / count,
               .seconds = seconds / count,
               .drag = is_straight ? body->motion.drag : 0};
    Way end = way_at(pool, body, i + 1 == count ? body->age - from - seconds : leg.ago - leg.seconds, false);
    sweep_leg(pool, body, (Sweep){start.x, start.y, end.x, end.y, radius}, leg);
    start = end;
  }
}

void strike_note_stride(Pool *pool, const Actor *body, Way from, Way to) {
  if (pool->strides.count == MAX_UNREAD_HITS || !LIST_RESERVE(pool->strides, 1)) return;
  pool->strides.items[pool->strides.count++] = (Stride){pool_handle(pool, body->id), from.x, from.y, to.x, to.y};
}

void strike_strides(Pool *pool) {
  for (uint32_t i = 0; i < pool->strides.count; i++) {
    const Stride *stride = &pool->strides.items[i];
    SlotId id = pool_find(pool, stride->body);
    Actor *body = &pool->actors[id];
    if (!id || !actor_strikes(body)) continue;
    sweep_leg(pool, body, (Sweep){stride->x1, stride->y1, stride->x2, stride->y2, body->weapon->radius}, (Leg){0});
    if (body->has_struck_last) update_family(pool, body);
  }
  pool->strides.count = 0;
}
