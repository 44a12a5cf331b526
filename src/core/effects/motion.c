#include "core/effects/motion.h"

void motion_tick(Motion *motion, double age, double length) {
  Tick tick = tick_for(length, motion->drag, motion->forces.turn);
  int due = ticks_due(age - motion->anchor, length);
  motion->anchor += due * length;
  Flight flight = flight_steered(motion->flight, motion->forces, tick, true);
  while (due-- > 0) flight = flight_steered(flight_ticked(flight, tick, true), motion->forces, tick, true);
  motion->flight = flight;
}

// Otherwise the distance flown is moved into the place, where it has double precision.
static bool keeps_its_centre(const Motion *motion) {
  return motion->is_ticked && (motion->forces.radial != 0 || motion->forces.tangent != 0);
}

void motion_anchor(Motion *motion, double age) {
  if (motion->is_ticked) motion_tick(motion, age, tick_length(age - motion->anchor));
  motion->flight = motion_flight(motion, age);
  motion->anchor = age;
  if (keeps_its_centre(motion)) return;
  motion->x += motion->flight.dx;
  motion->y += motion->flight.dy;
  motion->flight.dx = motion->flight.dy = 0;
}

void motion_set_place(Motion *motion, double x, double y) {
  motion->x = motion->y = 0;
  Way offset = motion_way(motion, motion->anchor);
  motion->x = x - offset.x;
  motion->y = y - offset.y;
}

void motion_set_velocity(Motion *motion, float vx, float vy) {
  motion->flight.vx = vx;
  motion->flight.vy = vy;
  float unit = motion->is_ticked ? per_length((Direction){vx, vy}) : 0;
  if (unit == 0) return;
  motion->flight.heading_x = vx * unit;
  motion->flight.heading_y = vy * unit;
}

void motion_halt(Motion *motion, double age) {
  motion_anchor(motion, age);
  motion->flight = (Flight){.dx = motion->flight.dx, .dy = motion->flight.dy};
  motion->is_ticked = false;
}
