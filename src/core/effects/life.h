// How long a new effect lives, and when its parts are due.
//
// Every draw comes from a seed that depends on which part, which time and which of the count it is, and on nothing
// else. So it does not matter how time is cut into steps, and an invisible effect can know at birth when its last part
// ends.
#ifndef SSFX_LIFE_H
#define SSFX_LIFE_H

#include "core/effects/pool.h"

#define BODY_LIFE 10.0
#define TEXT_LIFE 1.0

// Who makes it, which sets its default life. The last three have handles.
typedef enum Role { ROLE_PARTICLE, ROLE_FOLLOWER, ROLE_TEXT, ROLE_MUZZLE, ROLE_SPAWNED, ROLE_BODY } Role;

static inline bool role_has_handle(Role role) {
  return role >= ROLE_MUZZLE;
}

ALWAYS_INLINE double draw_from(Random *random, Range range) {
  return random_between(random, range.min, range.max);
}

static inline uint32_t draw_count(Random *random, const Timing *timing) {
  Range count = timing->count;
  return (uint32_t)(range_varies(count) ? random_between(random, count.min, count.max + 1) : count.min);
}

typedef struct Life {
  double seconds, rate;
} Life;

// For how long an effect's parts repeat if they have no duration.
static inline double repeat_limit(const Style *style, Role role) {
  bool is_unheld = role == ROLE_PARTICLE || role == ROLE_MUZZLE;
  return is_unheld && !style->is_visible && isnan(style->life.min) ? UNHELD_REPEAT : INFINITY;
}

// The age at which the last part of an invisible effect ends, those at its own end aside.
double life_of_parts(Pool *pool, const Style *style, Role role, Random seed);

// The first draws of the effect with that seed. An invisible one is endless if `needs_end` is false.
ALWAYS_INLINE Life life_draw(Pool *pool, const Style *style, Role role, Random *random, bool needs_end) {
  Random seed = *random;
  double rate = draw_from(random, style->rate);
  if (!isnan(style->life.min)) return (Life){draw_from(random, style->life), rate};
  if (role == ROLE_BODY || role == ROLE_TEXT) return (Life){role == ROLE_BODY ? BODY_LIFE : TEXT_LIFE, rate};
  double longest = role == ROLE_FOLLOWER && style->timing.cue == CUE_ONCE ? style->timing.duration : INFINITY;
  if (!style->is_visible)
    return (Life){needs_end ? fmin(life_of_parts(pool, style, role, seed), longest) : longest, rate};
  bool plays = style->play_seconds > 0 && rate > 0;
  bool lasts = role == ROLE_SPAWNED ? style->loops : role == ROLE_FOLLOWER && (style->loops || !plays);
  return (Life){lasts ? longest : plays ? style->play_seconds / rate : STILL_LIFE, rate};
}

// When a part that is made once has each of its effects. Their delays are spread evenly through the range, each at
// random within its share, so that they come in order.
typedef struct Volley {
  Random seed;
  uint32_t count;
  Range delay;
} Volley;

static inline Volley volley_of(const Timing *timing, Random seed) {
  Random random = seed;
  return (Volley){seed, draw_count(&random, timing), timing->delay};
}

static inline double volley_delay(const Volley *volley, uint32_t number) {
  if (!range_varies(volley->delay)) return volley->delay.min;
  Random random = ~random_branch(volley->seed, number);
  return volley->delay.min + (volley->delay.max - volley->delay.min) * (number + random_unit(&random)) / volley->count;
}

// The ages between which a part repeats.
static inline Range repeat_window(const Timing *timing, Random seed, double limit) {
  double start = draw_from(&seed, timing->delay);
  return (Range){start, start + (isinf(timing->duration) ? limit : timing->duration)};
}

// For `every`: the age at which repeat `number` is due, and how many there are.
static inline double repeat_age(const Timing *timing, Range window, double number) {
  return window.min - timing->prewarm + number * timing->period;
}

static inline double repeat_count(const Timing *timing, Range window) {
  double open = window.max - window.min - TIME_TOLERANCE;
  return open > 0 ? ceil((open + timing->prewarm) / timing->period) : 0;
}

static inline Random repeat_seed(Random seed, double number) {
  return random_branch(seed, (uint64_t)(int64_t)fmin(number, 0x1p62));
}

#endif
