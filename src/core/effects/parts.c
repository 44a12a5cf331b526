#include "core/effects/parts.h"

// A crossing that a leg misses by rounding alone belongs to it.
#define SHORT_SPACING (1 - 0x1p-21)

// One part of one actor.
typedef struct Maker {
  Pool *pool;
  Actor *actor;
  uint32_t index;
  const Timing *timing;
  Style *style;
  Random seed;
  bool is_ribbon;
} Maker;

static Maker maker_of(Pool *pool, Actor *actor, uint32_t index) {
  const Part *part = &actor->style->parts[index];
  style_catch_up(part->style, pool->art);
  return (Maker){
      pool, actor, index, &part->timing, part->style, random_branch(actor->seed, index), part_is_ribbon(part)};
}

// Makes some of a volley, `ago` seconds back, when the actor was at `way`.
static void make(const Maker *maker, Volley volley, uint32_t first, uint32_t end, Way way, double ago) {
  Actor *actor = maker->actor;
  bool follows = maker->timing->follow;
  Brood brood = {.style = maker->style,
                 .role = follows ? ROLE_FOLLOWER : ROLE_PARTICLE,
                 .way = follows ? (Way){0} : way_frame(actor, way),
                 .vx = actor->passed_vx,
                 .vy = actor->passed_vy,
                 .dress = actor->parts_dress,
                 .age = MAX(ago, 0),
                 .seed = volley.seed,
                 .count = volley.count,
                 .even = maker->timing->even,
                 .leader = follows ? actor->id : 0,
                 .strand = maker->is_ribbon ? strand_acquire(maker->pool, actor, maker->index) : 0};
  if (maker->is_ribbon && !brood.strand) {
    pool_count_dropped(maker->pool, 1);
    return;
  }
  birth_make(maker->pool, &brood, first, brood.strand ? MIN(end, 1) : end);
  if (brood.strand) strand_release(maker->pool, brood.strand);
}

static void make_all(const Maker *maker, Random seed, Way way, double ago) {
  Volley volley = volley_of(maker->timing, seed);
  make(maker, volley, 0, volley.count, way, ago);
}

// Where the actor was at an age, or at its end if that came first.
static Way way_at_age(const Maker *maker, double age) {
  return way_at(maker->pool, maker->actor, maker->actor->age - MIN(age, maker->actor->end), true);
}

// An effect made longer ago than this has ended, with all that it made.
static double reach_of(const Maker *maker) {
  bool may_last = maker->timing->follow && isnan(maker->style->life.min);
  return may_last ? INFINITY : maker->style->reach;
}

// Of many repeats, the newest that the call has the budget for. The rest are counted as dropped.
static uint32_t affordable(const Maker *maker, double repeats) {
  const Range *count = &maker->timing->count;
  double most = ceil(maker->pool->births_left / count->max);
  if (repeats > most) pool_count_dropped(maker->pool, (repeats - most) * (count->min + count->max) / 2);
  return repeats > 0 ? (uint32_t)MIN(repeats, most) : 0;
}

static uint32_t volley_due_by(const Volley *volley, double age) {
  age += TIME_TOLERANCE;
  if (age < volley->delay.min || age >= volley->delay.max) return age < volley->delay.min ? 0 : volley->count;
  double number = (age - volley->delay.min) / (volley->delay.max - volley->delay.min) * volley->count;
  uint32_t whole = MIN((uint32_t)number, volley->count - 1);
  return volley->count ? whole + (volley_delay(volley, whole) <= age) : 0;
}

static double make_once(const Maker *maker) {
  const Actor *actor = maker->actor;
  Volley volley = volley_of(maker->timing, maker->seed);
  bool needs_life = maker->timing->follow || actor->is_cut_short;
  uint32_t total = needs_life ? volley_due_by(&volley, actor->end - 2 * TIME_TOLERANCE) : volley.count;
  uint32_t end = MIN(volley_due_by(&volley, actor->age), total);
  uint32_t first = volley_due_by(&volley, MAX(actor->done, actor->age - reach_of(maker) - 2 * TIME_TOLERANCE));
  while (first < end) {
    uint32_t next = range_varies(volley.delay) && maker->pool->births_left ? first + 1 : end;
    double due = volley_delay(&volley, first);
    make(maker, volley, first, next, way_at_age(maker, due), actor->age - due);
    first = next;
  }
  return end < total ? volley_delay(&volley, end) : INFINITY;
}

static Range window_of(const Maker *maker) {
  Range window = repeat_window(maker->timing, maker->seed, maker->actor->repeat_limit);
  return (Range){window.min, MIN(window.max, maker->actor->end)};
}

static double repeats_due_by(const Timing *timing, Range window, double age) {
  double open = age + TIME_TOLERANCE - window.min;
  return open < 0 ? 0 : floor((open + timing->prewarm) / timing->period) + 1;
}

static double make_every(const Maker *maker, Range window) {
  const Timing *timing = maker->timing;
  double age = maker->actor->age, total = repeat_count(timing, window);
  double end = fmin(repeats_due_by(timing, window, age), total);
  double outlived = floor((age - reach_of(maker) - repeat_age(timing, window, 0)) / timing->period);
  double first = fmax(repeats_due_by(timing, window, maker->actor->done), outlived);
  for (uint32_t left = affordable(maker, end - first); left > 0; left--) {
    double due = repeat_age(timing, window, end - left);
    make_all(maker, repeat_seed(maker->seed, end - left), way_at_age(maker, MAX(due, window.min)), age - due);
  }
  return end < total ? fmax(repeat_age(timing, window, end), window.min) : INFINITY;
}

static void lay_at(const Maker *maker, const Leg *leg, double share, double number) {
  double ago = leg_ago(leg, share);
  Way way = leg->carry ? carry_way(leg->carry, leg->first_share + (leg->last_share - leg->first_share) * share)
                       : way_at(maker->pool, maker->actor, ago, leg->spreads_moves);
  make_all(maker, repeat_seed(maker->seed, number), way, ago);
}

// The shares of a leg in which a part is due.
static Range open_shares(const Actor *actor, const Leg *leg, Range window) {
  double age = actor->age + TIME_TOLERANCE;
  if (leg->carry) return (Range){0, age >= window.min && age < window.max};
  return (Range){leg_share(leg, actor->age - window.min),
                 window.max < actor->end ? leg_share(leg, actor->age - window.max) : 1};
}

static void lay(const Maker *maker, const Leg *leg) {
  const Actor *actor = maker->actor;
  double spacing = maker->timing->period * SHORT_SPACING, start = actor->travelled;
  if (!maker->is_ribbon && floor(start / spacing) == floor((start + leg->length) / spacing)) return;
  Range window = window_of(maker), shares = open_shares(actor, leg, window);
  if (shares.min >= shares.max) return;
  double before = floor((start + shares.min * leg->length) / spacing), end = start + shares.max * leg->length;
  // A ribbon has a point wherever its parent sets off.
  double began = actor->age - leg->ago - TIME_TOLERANCE;
  if (maker->is_ribbon && (began > actor->travelled_until || (began <= window.min && !leg->carry)))
    lay_at(maker, leg, shares.min, before);
  // Its tail reaches back toward the last point that has ended.
  double outlived = floor((start + leg_share(leg, reach_of(maker)) * leg->length) / spacing) - maker->is_ribbon;
  double last = floor(end / spacing);
  for (uint32_t left = affordable(maker, last - fmax(before, outlived)); left > 0; left--) {
    double number = last - left + 1;
    lay_at(maker, leg, fmin((number * maker->timing->period - start) / leg->length, 1), number);
  }
  StrandId strand = strand_find(maker->pool, actor, maker->index);
  if (strand) maker->pool->strands.items[strand].travelled = end;
}

void parts_lay(Pool *pool, Actor *actor, const Leg *leg) {
  if (!(leg->length > 0 && leg->length < INFINITY) || actor->is_stopped) return;
  for (uint32_t i = 0; i < actor->style->part_count; i++) {
    const Timing *timing = &actor->style->parts[i].timing;
    if (timing->cue != CUE_SPACING || timing->count.max == 0) continue;
    Maker maker = maker_of(pool, actor, i);
    lay(&maker, leg);
  }
  actor->travelled_until = actor->age - (leg->ago - leg->seconds);
  // Any further, and short legs would be lost in the rounding.
  actor->travelled = actor->travelled + leg->length < 1e12 ? actor->travelled + leg->length : 0;
}

static double speed_at(const Actor *actor, double age) {
  Flight flight = motion_flight(&actor->motion, age);
  return sqrt((double)flight.vx * flight.vx + (double)flight.vy * flight.vy);
}

// A curved path is measured by its chords between ticks, so that its length does not depend on the steps.
void parts_travel(Pool *pool, Actor *actor, double until) {
  // Homing may have laid some of this step already.
  double from = MAX(actor->done, actor->motion.anchor);
  if (!actor->style->has_trail || from >= until) return;
  bool spreads = actor->deferred_in + 1 == pool->steps;
  if (!spreads && way_is_straight(actor)) {
    double drag = actor->motion.drag, seconds = until - from;
    parts_lay(pool, actor,
              &(Leg){speed_at(actor, from) * glide(drag, seconds), actor->age - from, seconds, .drag = drag});
    return;
  }
  double length = pool->births_left ? tick_length(until - from) : fmax(until - from, TICK);
  for (int legs = 0; from < until && legs <= MAX_TICKS + 1; legs++) {
    if (from + TIME_TOLERANCE >= actor->pace_until) {
      Way a = way_at(pool, actor, actor->age - from, spreads),
          b = way_at(pool, actor, actor->age - from - length, spreads);
      actor->pace = chord_length(a, b) / length;
      actor->pace_until = from + length;
    }
    double to = MIN(actor->pace_until, until);
    parts_lay(pool, actor,
              &(Leg){actor->pace * (to - from), actor->age - from, .seconds = to - from, .spreads_moves = spreads});
    from = to;
  }
}

static double next_crossing(const Maker *maker) {
  const Actor *actor = maker->actor;
  if (!way_is_straight(actor)) return actor->age;
  double spacing = maker->timing->period * SHORT_SPACING, speed = speed_at(actor, actor->age);
  double distance = (floor(actor->travelled / spacing) + 1) * spacing - actor->travelled;
  return speed > 0 ? actor->age + glide_time(actor->motion.drag, distance / speed) * SHORT_SPACING : INFINITY;
}

static void end_ribbon(const Maker *maker, Way way, double ago) {
  StrandId strand = strand_find(maker->pool, maker->actor, maker->index);
  if (!strand) return;
  strand_acquire(maker->pool, maker->actor, maker->index);
  make_all(maker, ~maker->seed, way, ago);
  strand_let_go(maker->pool, strand);
  strand_release(maker->pool, strand);
}

static double make_repeats(const Maker *maker) {
  Actor *actor = maker->actor;
  Range window = window_of(maker);
  bool is_over = actor->age + TIME_TOLERANCE >= window.max || window.min >= window.max;
  double next = maker->timing->cue == CUE_EVERY ? make_every(maker, window)
                : is_over                       ? INFINITY
                                                : fmin(next_crossing(maker), window.max);
  actor->has_more_to_make |= !is_over && (maker->timing->cue == CUE_SPACING || maker->is_ribbon);
  if (!maker->is_ribbon) return next;
  // A ribbon is drawn up to where the actor is now.
  if (!is_over) return actor->age;
  if (window.max < actor->end) end_ribbon(maker, way_at_age(maker, window.max), actor->age - window.max);
  return next;
}

double parts_make_due(Pool *pool, Actor *actor) {
  actor->has_more_to_make = false;
  if (actor->is_stopped) return INFINITY;
  parts_travel(pool, actor, MIN(actor->age, actor->end));
  double next = INFINITY;
  for (uint32_t i = 0; i < actor->style->part_count; i++) {
    const Timing *timing = &actor->style->parts[i].timing;
    if (timing->count.max == 0 || (timing->cue == CUE_ONCE && actor->done >= timing->delay.max)) continue;
    if (timing->cue == CUE_END) {
      actor->has_more_to_make |= !actor_has_ended(actor);
      continue;
    }
    Maker maker = maker_of(pool, actor, i);
    double due = timing->cue == CUE_ONCE ? make_once(&maker) : make_repeats(&maker);
    next = MIN(next, due);
  }
  actor->has_more_to_make |= next < INFINITY;
  return next;
}

void parts_make_at_end(Pool *pool, Actor *actor, Way way, double ago) {
  for (uint32_t i = 0; i < actor->style->part_count; i++) {
    if (actor->style->parts[i].timing.cue != CUE_END) continue;
    Maker maker = maker_of(pool, actor, i);
    if (ago <= reach_of(&maker)) make_all(&maker, maker.seed, way, ago);
  }
}

void parts_end_ribbons(Pool *pool, Actor *actor, Way way, double ago) {
  actor->travelled_until = -INFINITY;
  while (actor->first_strand) {
    Maker maker = maker_of(pool, actor, pool->strands.items[actor->first_strand].part);
    end_ribbon(&maker, way, ago);
  }
}

void parts_make_at_once(Pool *pool, const Style *style, Random seed, const Brood *given) {
  Brood brood = *given;
  for (uint32_t i = 0; i < style->part_count; i++) {
    const Part *part = &style->parts[i];
    Volley volley = volley_of(&part->timing, random_branch(seed, i));
    brood.style = part->style;
    brood.seed = volley.seed;
    brood.count = volley.count;
    brood.even = part->timing.even;
    birth_make(pool, &brood, 0, volley.count);
  }
}
