#include "core/effects/strike.h"

#include "core/effects/parts.h"
#include "core/effects/pose.h"
#include "core/effects/update.h"
#include "core/effects/way.h"

// Up to this many strikes are found one by one, which in a crowd costs less than listing all contacts.
enum { FEW_STRIKES = 32 };
// In one update.
enum { MOST_TURNS = 16 };

// Takes the lanes that have the same targets as the first, and adds their radius to their sweeps.
static Mask take_alike(const Look *looks, const RowBlock *block, Mask lanes, Sweeps *sweeps, Targets **targets) {
  LookId first = block->rows.look[__builtin_ctzll(lanes)];
  const Weapon *weapon = looks[first].key.weapon;
  *targets = weapon->targets;
  uint8_t is_first[LANES];
  FOR_LANES (i) is_first[i] = block->rows.look[i] == first;
  if (!(lanes & ~mask_of(is_first))) {
    FOR_LANES (i) sweeps->radius[i] += (float)weapon->radius;
    return lanes;
  }
  Mask alike = 0;
  FOR_EACH_LANE (lane, lanes) {
    weapon = looks[block->rows.look[lane]].key.weapon;
    if (weapon->targets != *targets) continue;
    alike |= LANE_BIT(lane);
    sweeps->radius[lane] += (float)weapon->radius;
  }
  return alike;
}

void strike_wake_near(Pool *pool, RowBlock *block, double seconds) {
  Sweeps sweeps;
  Mask lanes;
  pose_sweeps(block, seconds, &sweeps, &lanes);
  while (lanes) {
    Targets *targets;
    Mask alike = take_alike(pool->looks.items, block, lanes, &sweeps, &targets);
    lanes &= ~alike;
    FOR_EACH_LANE (lane, targets_may_touch(targets, &sweeps, alike)) {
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
  hit_queue_add(&pool->hits, (Hit){body->weapon->targets->serial, pool_handle(pool, body->slot), body->tag, x, y, id});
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
  bool stops_on_the_way; // at a strike, to turn there
  double stopped_ago;
} Pass;

static Struck *recall(const Pass *pass, int32_t id) {
  return pass->body->struck_ids >> id % 64 & 1 ? struck_find(&pass->pool->struck, pass->handle, id) : NULL;
}

// Of the same id twice in one update, only the first counts, so that `rehit` does not depend on the legs.
static bool may_strike_again(const Pass *pass, const Struck *struck) {
  double age = pass->body->age - (pass->leg.ago - pass->leg.seconds);
  // A leg's last moment belongs to the next.
  age += pass->leg.seconds > 0 ? -TIME_TOLERANCE : TIME_TOLERANCE;
  return !struck || (struck->struck_in != pass->pool->updates && age >= struck->again);
}

static bool is_strikable(const void *context, int32_t id) {
  const Pass *pass = context;
  return may_strike_again(pass, recall(pass, id));
}

static double pierce_of(const Actor *body) {
  const Weapon *weapon = body->weapon;
  return !isnan(weapon->pierce) ? weapon->pierce : body->is_spanned || !isinf(weapon->rehit) ? INFINITY : 0;
}

// Returns whether the body goes on along the leg.
static bool strike(Pass *pass, Contact contact) {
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
  *struck =
      (Struck){pass->handle, age + body->weapon->rehit, contact.id, body->strikes++, pool->updates, pool->updates};
  report(pool, body, contact.id, x, y);
  Way way = way_at(pool, body, body->age - age, false);
  way.x = x;
  way.y = y;
  strike_impact(pool, body->weapon, STAGE_IMPACT, way, fmax(body->age - age, 0),
                random_branch(~body->seed, body->strikes));
  if (!pass->stops_on_the_way || contact.share == 0) return true;
  pass->stopped_ago = ago;
  return false;
}

static Pass pass_of(Pool *pool, Actor *body, Sweep sweep, Leg leg) {
  sweep.radius = body->weapon->radius;
  return (Pass){pool, body, pool_handle(pool, body->slot), sweep, leg, .stopped_ago = NAN};
}

static void sweep_leg(Pass *pass) {
  Actor *body = pass->body;
  Targets *targets = body->weapon->targets;
  if (pierce_of(body) < FEW_STRIKES) {
    Contact contact;
    while (targets_first(targets, pass->sweep, body->strikes ? is_strikable : NULL, pass, &contact)) {
      if (!strike(pass, contact)) return;
    }
    return;
  }
  const Contact *contacts;
  uint32_t count = targets_all(targets, pass->sweep, &contacts);
  for (uint32_t i = 0; i < count; i++) {
    Struck *struck = recall(pass, contacts[i].id);
    if (struck) struck->touched_in = pass->pool->updates;
    if (may_strike_again(pass, struck) && !strike(pass, contacts[i])) return;
  }
}

// Turns at once, by no more than `most`. Returns what is left of that.
static double home(Pool *pool, Actor *body, double age, double most) {
  Motion *motion = &body->motion;
  motion_anchor(motion, age);
  Way way = motion_way(motion, age);
  Pass pass = pass_of(pool, body, (Sweep){0}, (Leg){.ago = body->age - age});
  const Weapon *weapon = body->weapon;
  Nearest target;
  if ((way.vx != 0 || way.vy != 0) && targets_nearest(weapon->targets, way.x, way.y, weapon->homing_range,
                                                      body->strikes ? is_strikable : NULL, &pass, &target)) {
    double dx = target.x - way.x, dy = target.y - way.y;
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
    most -= fabs(turn);
  }
  way_restart(body);
  return most;
}

// Returns the age at which it stopped to turn, or NaN.
static double fly(Pool *pool, Actor *body, double from, double until, bool stops_on_the_way) {
  bool is_straight = way_is_straight(body);
  double seconds = until - from, drag = is_straight ? body->motion.drag : 0;
  int count = is_straight ? 1 : ticks_due(seconds, tick_length(seconds)) + 1;
  Way start = way_at(pool, body, body->age - from, false);
  for (int i = 0; i < count && !body->has_struck_last; i++) {
    Leg leg = {.ago = body->age - from - seconds * i / count, .seconds = seconds / count, .drag = drag};
    Way end = way_at(pool, body, i + 1 == count ? body->age - until : leg.ago - leg.seconds, false);
    Pass pass = pass_of(pool, body, (Sweep){start.x, start.y, end.x, end.y, 0}, leg);
    pass.stops_on_the_way = stops_on_the_way;
    sweep_leg(&pass);
    if (!isnan(pass.stopped_ago)) return fmin(fmax(body->age - pass.stopped_ago, from), until);
    start = end;
  }
  return NAN;
}

void strike_flight(Pool *pool, Actor *body) {
  double from = MAX(body->done, 0), until = fmax(fmin(body->age, body->end), from);
  if (body->is_spanned) {
    Way way = way_at(pool, body, body->age - until, false);
    Sweep sweep = {way.x, way.y, way.x + cos(way.angle) * body->span, way.y + sin(way.angle) * body->span, 0};
    sweep_leg((Pass[]){pass_of(pool, body, sweep, (Leg){.ago = body->age - from, .seconds = until - from})});
    return;
  }
  // It turns at the start of the step, and with what it has left, after each strike.
  double turn_left = body->parent || from == until ? 0 : body->weapon->homing * (until - from);
  for (int turns = 1; !isnan(from); turns++) {
    if (turns > 1) parts_travel(pool, body, from);
    if (turn_left > 0) turn_left = home(pool, body, from, turn_left);
    from = fly(pool, body, from, until, turn_left > 0 && turns < MOST_TURNS);
  }
}

void strike_note_stride(Pool *pool, const Actor *body, Way from, Way to) {
  if (pool->strides.count == MAX_UNREAD_HITS || !LIST_RESERVE(pool->strides, 1)) return;
  pool->strides.items[pool->strides.count++] = (Stride){pool_handle(pool, body->slot), from.x, from.y, to.x, to.y};
}

void strike_strides(Pool *pool) {
  for (uint32_t i = 0; i < pool->strides.count; i++) {
    const Stride *stride = &pool->strides.items[i];
    SlotId id = pool_find(pool, stride->body);
    Actor *body = id ? pool_actor(pool, id) : NULL;
    if (!body || !actor_strikes(body)) continue;
    sweep_leg((Pass[]){pass_of(pool, body, (Sweep){stride->x1, stride->y1, stride->x2, stride->y2, 0}, (Leg){0})});
    if (body->has_struck_last) update_family(pool, body);
  }
  pool->strides.count = 0;
}
