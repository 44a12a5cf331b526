// Moves by the script, and the carrying of all that is attached.
//
// A move only marks the descendants as stale. Each is carried when it is next needed, so moving every link of a chain
// takes time in line with its length.
#ifndef SSFX_CARRY_H
#define SSFX_CARRY_H

#include "core/effects/pool.h"

// Unless `turns`, the angle is left as it is.
void carry_to(Pool *pool, Actor *actor, Placement to, bool turns, Passage passage);
// A new scale may mirror or stretch the frame that it gives its children.
void carry_redress(Pool *pool, Actor *actor, Dress dress);
// Brings its `now` up to date.
void carry_settle(Pool *pool, Actor *actor);
void carry_settle_all(Pool *pool);
// Call before changing the motion of one that may have slept through some of its path.
void carry_catch_up(Pool *pool, Actor *actor);

#endif
