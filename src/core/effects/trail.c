#include "core/effects/trail.h"

#include "core/effects/birth.h"

// Of a spacing: a crossing that a leg misses by rounding alone belongs to it.
#define CROSSING_TOLERANCE 1e-6

// The share of the leg's length that is covered in its first `seconds`.
static double share_after(Leg leg, double seconds) {
  return glide(leg.drag, seconds) / glide(leg.drag, leg.seconds);
}

static Birth crossing_at(Leg leg, double share) {
  double seconds = fmin(glide_time(leg.drag, share * glide(leg.drag, leg.seconds)), leg.seconds);
  double turned = leg.seconds > 0 ? seconds / leg.seconds : 1;
  return (Birth){.placement = {leg.from.x + (leg.to.x - leg.from.x) * share,
                               leg.from.y + (leg.to.y - leg.from.y) * share,
                               leg.to.angle - (leg.to.angle - leg.from.angle) * (1 - turned)},
                 .age = leg.ended_ago + leg.seconds - seconds};
}

void trail_lay(Pool *pool, Link *body, Leg leg) {
  Trail *trail = &body->trail;
  double dx = leg.to.x - leg.from.x, dy = leg.to.y - leg.from.y, length = sqrt(dx * dx + dy * dy);
  if (!(length > 0 && isfinite(length))) return;
  double spacing = body->weapon->trail_spacing, first_at = trail->until_next, first_number = trail->laid;
  double count = floor((length - first_at) / spacing + CROSSING_TOLERANCE) + 1;
  trail->until_next = fmin(fmax(first_at + count * spacing - length, 0), spacing * (1 + CROSSING_TOLERANCE));
  if (count < 1) return;
  trail->laid += count;

  // Crossings whose effects would have ended by now are never made, nor the oldest of those that would not fit.
  Style *style = body->weapon->parts[PART_TRAIL];
  double outlived = leg.ended_ago + leg.seconds - birth_life(pool, style, ROLE_PARTICLE).max;
  if (outlived > 0 && outlived >= leg.seconds) return;
  double ended = outlived > 0 ? fmax(ceil((share_after(leg, outlived) * length - first_at) / spacing), 0) : 0;
  double wanted = fmax(count - ended, 0);
  uint32_t made = (uint32_t)fmin(wanted, pool->capacity - pool->live);
  if (wanted > made) pool_count_dropped(pool, wanted - made);
  for (; made > 0; made--) {
    double number = count - made;
    Birth birth = crossing_at(leg, fmin((first_at + number * spacing) / length, 1));
    // Seeded by its number, so that it does not matter how time was cut into steps.
    Random random = trail->seed + (uint64_t)fmin(first_number + number, 0x1p53);
    random = random_bits(&random);
    birth_make(pool, style, ROLE_PARTICLE, &birth, &random);
  }
}
