#include "core/effects/life.h"

// Raises `end` to the latest end among a volley's effects. Past the call's budget it assumes the longest life.
static double volley_end(Pool *pool, const Part *part, Volley volley, double end) {
  Role role = part->timing.follow ? ROLE_FOLLOWER : ROLE_PARTICLE;
  for (uint32_t number = volley.count; number-- > 0 && !isinf(end);) {
    double due = volley_delay(&volley, number);
    if (pool->foresight_left == 0) return fmax(end, due + part->style->longest_life);
    pool->foresight_left--;
    Random random = random_branch(volley.seed, number);
    end = fmax(end, due + life_draw(pool, part->style, role, &random, true).seconds);
    if (due + part->style->longest_life <= end) break;
  }
  return end;
}

static double part_end(Pool *pool, const Part *part, Random seed, double limit) {
  const Timing *timing = &part->timing;
  if (timing->cue == CUE_END || timing->count.max == 0) return 0;
  if (timing->cue == CUE_ONCE) return volley_end(pool, part, volley_of(timing, seed), 0);
  Range window = repeat_window(timing, seed, limit);
  double longest = part->style->longest_life, end = 0, number = repeat_count(timing, window);
  if (timing->cue == CUE_SPACING || isinf(window.max)) return window.max + longest;
  while (number-- > 0) {
    double due = repeat_age(timing, window, number);
    if (pool->foresight_left == 0 || due + longest <= end) return fmax(end, due + longest);
    pool->foresight_left--;
    Volley volley = volley_of(timing, repeat_seed(seed, number));
    volley.delay = (Range){due, due};
    end = volley_end(pool, part, volley, end);
  }
  return end;
}

double life_of_parts(Pool *pool, const Style *style, Role role, Random seed) {
  double limit = repeat_limit(style, role), life = 0;
  for (uint32_t i = 0; i < style->part_count; i++) {
    const Part *part = &style->parts[i];
    double end = part_end(pool, part, random_branch(seed, i), limit);
    // A follower that would last as long as its parent is like a part that repeats.
    life = fmax(life, part->timing.follow && isinf(end) ? part->timing.delay.max + limit : end);
  }
  return life;
}
