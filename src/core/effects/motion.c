#include "core/effects/motion.h"

void motion_tick(Motion *motion, double age, double length) {
  Tick tick = tick_for(length, motion->drag, motion->forces.turn);
  int due = ticks_due(age - motion->anchor, length);
  motion->anchor += due * length;
  Flight flight = flight_steered(motion->flight, motion->forces, tick, true);
  while (due-- > 0) flight = flight_steered(flight_ticked(flight, tick, true), motion->forces, tick, true);
  motion->flight = flight;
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
