#include "core/effects/ticks.h"

typedef struct Ticks {
  _Alignas(CARVE_ALIGNMENT) float kept[LANES];
  float glide[LANES], fall[LANES], half_seconds[LANES], turns[4][LANES];
  int due[LANES]; // -1 for a row that has no ticks
} Ticks;

// Steers each row for its tick `number`, having first flown the one before. The rows with fewer due stay as they are.
ALWAYS_INLINE void take(RowBlock *restrict block, Courses *restrict courses, const Ticks *restrict ticks, int number,
                        bool flies, bool has_heading) {
  FOR_LANES (i) {
    Tick tick = {{ticks->kept[i], ticks->glide[i], ticks->fall[i]}, .half_seconds = ticks->half_seconds[i]};
    if (has_heading) tick.half_turn = (Direction){ticks->turns[0][i], ticks->turns[1][i]};
    if (has_heading) tick.swerve = (Direction){ticks->turns[2][i], ticks->turns[3][i]};
    Flight before = lane_flight(block, courses, i), after = flies ? flight_ticked(before, tick, has_heading) : before;
    after = flight_steered(after, lane_forces(courses, i), tick, has_heading);
#define KEEP_IF_DUE(arrays, name) (arrays).name[i] = choose(number <= ticks->due[i], after.name, before.name)
    KEEP_IF_DUE(block->rows, ax), KEEP_IF_DUE(block->rows, ay);
    if (flies) KEEP_IF_DUE(block->rows, vx), KEEP_IF_DUE(block->rows, vy);
    if (flies) KEEP_IF_DUE(*courses, dx), KEEP_IF_DUE(*courses, dy);
    if (has_heading) KEEP_IF_DUE(*courses, heading_x), KEEP_IF_DUE(*courses, heading_y);
  }
}

ALWAYS_INLINE void run(RowBlock *restrict block, Courses *restrict courses, bool has_heading) {
  Ticks ticks;
  int most = 0, any_long = 0;
  FOR_LANES (i) {
    double behind = block->rows.age[i] - courses->anchor[i], length = tick_length(behind);
    int count = ticks_due(behind, length), is_ticked = -((block->rows.traits[i] & TRAIT_TICKS) != 0);
    courses->anchor[i] += (count & is_ticked) * length;
    ticks.due[i] = count | ~is_ticked;
    ticks.half_seconds[i] = (float)length / 2;
    most = MAX(most, ticks.due[i]);
    any_long |= (ticks.half_seconds[i] > (float)TICK / 2) & is_ticked;
  }
  FOR_LANES (i) {
    Tick tick = tick_for(ticks.half_seconds[i] * 2, block->rows.drag[i], courses->turn[i]);
    ticks.kept[i] = tick.coast.kept, ticks.glide[i] = tick.coast.glide, ticks.fall[i] = tick.coast.fall;
    if (has_heading) ticks.turns[0][i] = tick.half_turn.x, ticks.turns[1][i] = tick.half_turn.y;
    if (has_heading) ticks.turns[2][i] = tick.swerve.x, ticks.turns[3][i] = tick.swerve.y;
  }
  if (any_long || !block->is_steered) take(block, courses, &ticks, 0, false, has_heading);
  for (int number = 1; number <= most; number++) take(block, courses, &ticks, number, true, has_heading);
  block->is_steered = !any_long;
}

KERNEL(tick_block, (RowBlock * block), (block)) {
  if (block->traits & TRAIT_HEADING) {
    run(block, block->courses, true);
  } else {
    run(block, block->courses, false);
  }
}

void ticks_run(RowBlock *block) {
  tick_block(block);
}
