// How effects move, written once for the kernels and for single lookups.
//
// Motion is not stepped with the game. An effect keeps its state at an anchor age, and the rest is a closed form: drag
// under a steady acceleration. Forces with no closed form set that acceleration anew on each tick of its own age.
#ifndef SSFX_MOTION_H
#define SSFX_MOTION_H

#include "core/style/style.h"

#define TICK (1.0 / 120)

// What some seconds of drag make of a velocity and of an acceleration.
typedef struct Coast {
  float kept;  // velocity, from velocity
  float glide; // distance from velocity, and velocity from acceleration
  float fall;  // distance from acceleration
} Coast;

ALWAYS_INLINE Coast coast_for(float drag, float seconds) {
  float z = drag * seconds, decayed = decayed_share(z), per_drag = 1 / drag;
  // The closed forms cancel themselves out near 0.
  float series =
      seconds * seconds * ((0.5F - z * (1.F / 6)) + z * z * ((1.F / 24 - z * (1.F / 120)) + z * z * (1.F / 720)));
  float slight_glide = seconds - drag * series, glide = decayed * per_drag, fall = (seconds - glide) * per_drag;
  // A trace of velocity is kept, so that the art still knows which way to point.
  float kept = 1 - decayed;
  return (Coast){MAX(kept, 0x1p-40F), z < 0.25F ? slight_glide : glide, z < 0.25F ? series : fall};
}

// `dx` and `dy` are from the place that the effect was given.
#define FLIGHT_FIELDS(FIELD) \
  FIELD(dx) FIELD(dy) FIELD(vx) FIELD(vy) FIELD(ax) FIELD(ay) FIELD(heading_x) FIELD(heading_y)
#define FORCE_FIELDS(FIELD) FIELD(gravity_x) FIELD(gravity_y) FIELD(accel) FIELD(turn) FIELD(radial) FIELD(tangent)
#define DECLARE_FLOAT(name) float name;

typedef struct Flight {
  FLIGHT_FIELDS(DECLARE_FLOAT)
} Flight;

typedef struct Forces {
  FORCE_FIELDS(DECLARE_FLOAT)
} Forces;

ALWAYS_INLINE Flight flight_after(Flight flight, Coast coast) {
  flight.dx += flight.vx * coast.glide + flight.ax * coast.fall;
  flight.dy += flight.vy * coast.glide + flight.ay * coast.fall;
  flight.vx = flight.vx * coast.kept + flight.ax * coast.glide;
  flight.vy = flight.vy * coast.kept + flight.ay * coast.glide;
  return flight;
}

typedef struct Tick {
  Coast coast;
  float half_seconds;
  Direction half_turn;
  Direction swerve; // times a velocity, the acceleration that turns it exactly and keeps its speed
} Tick;

ALWAYS_INLINE double tick_length(double seconds_behind) {
  double lengthened = seconds_behind * (1.0 / MAX_TICKS);
  return MAX(lengthened, TICK);
}

// A tick's closed form serves up to its very end.
ALWAYS_INLINE int ticks_due(double seconds_behind, double length) {
  double due = (seconds_behind - TIME_TOLERANCE) / length;
  due = MAX(due, 0);
  return (int)MIN(due, MAX_TICKS);
}

ALWAYS_INLINE Tick tick_for(double length, float drag, float turn) {
  Coast coast = coast_for(drag, (float)length);
  Direction half = direction_at(turn * length / 2);
  float gain = 2 * half.y * coast.kept / coast.glide;
  return (Tick){coast, (float)length / 2, half, {-half.y * gain, half.x * gain}};
}

ALWAYS_INLINE float per_length(Direction vector) {
  float squared = vector.x * vector.x + vector.y * vector.y, inverse = 1 / sqrtf(squared);
  return squared > 0 ? inverse : 0;
}

// The flight with its acceleration for the tick that starts now. Doing it again changes nothing.
// Taking the forces at the middle of the tick makes this a leapfrog, under which orbits do not decay.
// `has_heading` may be false if there is neither accel nor turn.
ALWAYS_INLINE Flight flight_steered(Flight flight, Forces forces, Tick tick, bool has_heading) {
  Direction velocity = {flight.vx, flight.vy};
  Direction outward = {flight.dx + flight.vx * tick.half_seconds, flight.dy + flight.vy * tick.half_seconds};
  float unit = per_length(outward);
  Direction push = turned((Direction){outward.x * unit, outward.y * unit}, (Direction){forces.radial, forces.tangent});
  flight.ax = push.x + forces.gravity_x;
  flight.ay = push.y + forces.gravity_y;
  if (!has_heading) return flight;

  // The heading never swings right round, so that braking goes on into reverse.
  Direction ahead = turned(velocity, tick.half_turn);
  ahead = (Direction){ahead.x + flight.ax * tick.half_seconds, ahead.y + flight.ay * tick.half_seconds};
  unit = per_length(ahead);
  unit = ahead.x * flight.heading_x + ahead.y * flight.heading_y < 0 ? -unit : unit;
  flight.heading_x = choose(unit != 0, ahead.x * unit, flight.heading_x);
  flight.heading_y = choose(unit != 0, ahead.y * unit, flight.heading_y);

  push = (Direction){flight.ax + forces.accel * flight.heading_x, flight.ay + forces.accel * flight.heading_y};
  push = turned(push, tick.half_turn);
  Direction swerve = turned(velocity, tick.swerve);
  flight.ax = push.x + swerve.x;
  flight.ay = push.y + swerve.y;
  return flight;
}

// From the start of one tick, for which it has been steered, to the start of the next.
ALWAYS_INLINE Flight flight_ticked(Flight flight, Tick tick, bool has_heading) {
  flight = flight_after(flight, tick.coast);
  if (!has_heading) return flight;
  Direction heading = turned((Direction){flight.heading_x, flight.heading_y}, turned(tick.half_turn, tick.half_turn));
  flight.heading_x = heading.x;
  flight.heading_y = heading.y;
  return flight;
}

typedef struct Wander {
  float pixels, hertz;
  uint32_t seed;
} Wander;

// A random point of the unit disc; the centre for number 0.
ALWAYS_INLINE Direction waypoint(uint32_t seed, uint32_t number) {
  uint32_t bits = seed + number * 0x9e3779b9;
  bits = (bits ^ bits >> 16) * 0x7feb352d;
  bits = (bits ^ bits >> 15) * 0x846ca68b;
  bits = (bits ^ bits >> 16) & -(uint32_t)(number != 0);
  float x = (float)((int32_t)bits >> 16) * 0x1p-15F, y = (float)((int32_t)(bits << 16) >> 16) * 0x1p-15F;
  return (Direction){x * (1 - 0.3F * y * y), y * (1 - 0.3F * x * x)};
}

ALWAYS_INLINE Direction wander_at(Wander wander, double age) {
  uint32_t number;
  float t = split_number(age * wander.hertz, &number), share = t * t * (3 - 2 * t);
  Direction from = waypoint(wander.seed, number), to = waypoint(wander.seed, number + 1);
  return (Direction){(from.x + (to.x - from.x) * share) * wander.pixels,
                     (from.y + (to.y - from.y) * share) * wander.pixels};
}

// One effect's motion.
typedef struct Motion {
  double x, y;
  double angle; // at age 0
  double anchor;
  Flight flight; // at the anchor
  float drag, spin;
  Wander wander;
  bool is_ticked;
  Forces forces; // if it is
} Motion;

typedef struct Placement {
  double x, y, angle;
} Placement;

// Where an effect is at some moment, and how that is changing.
typedef struct Way {
  double x, y, angle;
  float vx, vy, spin;
  bool is_mirrored;
} Way;

// The ticks up to `age` must have been run.
ALWAYS_INLINE Flight motion_flight(const Motion *motion, double age) {
  float seconds = (float)(age - motion->anchor);
  Coast undragged = {1, seconds, seconds * seconds / 2};
  return flight_after(motion->flight, motion->drag > 0 ? coast_for(motion->drag, seconds) : undragged);
}

ALWAYS_INLINE Direction motion_drift(const Motion *motion, double age) {
  return motion->wander.pixels > 0 ? wander_at(motion->wander, age) : (Direction){0, 0};
}

ALWAYS_INLINE Way motion_way(const Motion *motion, double age) {
  Flight flight = motion_flight(motion, age);
  Direction drift = motion_drift(motion, age);
  return (Way){motion->x + (flight.dx + drift.x),
               motion->y + (flight.dy + drift.y),
               motion->angle + motion->spin * age,
               flight.vx,
               flight.vy,
               motion->spin,
               false};
}

// Runs the ticks of `length` that are due by `age`, and steers for the next.
void motion_tick(Motion *motion, double age, double length);

// Makes `age` the anchor, after which the place and the velocity can be set.
ALWAYS_INLINE void motion_anchor(Motion *motion, double age) {
  if (motion->is_ticked) motion_tick(motion, age, tick_length(age - motion->anchor));
  Flight flight = motion_flight(motion, age);
  // Unless a force needs its centre, the distance flown goes into the place, where it has double precision.
  if (!motion->is_ticked || (motion->forces.radial == 0 && motion->forces.tangent == 0)) {
    motion->x += flight.dx, motion->y += flight.dy;
    flight.dx = flight.dy = 0;
  }
  motion->flight = flight;
  motion->anchor = age;
}

// These two are for an effect at its anchor. This one returns the place that it had.
ALWAYS_INLINE Placement motion_set_place(Motion *motion, double x, double y) {
  Direction drift = motion_drift(motion, motion->anchor);
  float dx = motion->flight.dx + drift.x, dy = motion->flight.dy + drift.y;
  Placement before = {motion->x + dx, motion->y + dy, motion->angle + motion->spin * motion->anchor};
  motion->x = x - dx, motion->y = y - dy;
  return before;
}

void motion_set_velocity(Motion *motion, float vx, float vy);
// It stays where it is, under no force.
void motion_halt(Motion *motion, double age);

#endif
