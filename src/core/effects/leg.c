#include "core/effects/leg.h"

Way carry_way(const Carry *carry, double share) {
  const Placement *swing = &carry->swing;
  Direction arm = {(float)(carry->to.x - swing->x), (float)(carry->to.y - swing->y)};
  Direction first = turned(arm, direction_at(-swing->angle));
  Direction between = turned(arm, direction_at((share - 1) * swing->angle));
  Way way = carry->to;
  way.x = carry->from.x + (way.x - carry->from.x - (arm.x - first.x)) * share + (between.x - first.x);
  way.y = carry->from.y + (way.y - carry->from.y - (arm.y - first.y)) * share + (between.y - first.y);
  way.angle -= shortest_turn(carry->from.angle, way.angle) * (1 - share);
  return way;
}
