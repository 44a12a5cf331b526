// Bodies against their targets: sweeps, piercing and homing.
#ifndef SSFX_STRIKE_H
#define SSFX_STRIKE_H

#include "core/effects/pool.h"

// Gives an actor to each body of a block that came near a target in the last `seconds`, and wakes it.
void strike_wake_near(Pool *pool, RowBlock *block, double seconds);
// Sweeps the way that it has flown since `done`. If it strikes its last, its end is brought forward to that moment.
void strike_flight(Pool *pool, Actor *body);
// Moves are swept by the next update, by when the script has its targets in place.
void strike_note_stride(Pool *pool, const Actor *body, Way from, Way to);
void strike_strides(Pool *pool);
// Makes what the end of a body makes.
void strike_finish(Pool *pool, const Actor *body, Way way, double ago);
// Makes a weapon's stages from the impact up to `last`.
void strike_impact(Pool *pool, const Weapon *weapon, Stage last, Way way, double ago, Random seed);

#endif
