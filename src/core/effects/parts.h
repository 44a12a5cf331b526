// Making an actor's parts as they fall due. Trails, emitters and delayed parts are all this.
#ifndef SSFX_PARTS_H
#define SSFX_PARTS_H

#include "core/effects/birth.h"
#include "core/effects/leg.h"
#include "core/effects/way.h"

// Makes what is due from `done` to its age. Returns the age at which it next has something to make, at the earliest.
double parts_make_due(Pool *pool, Actor *actor);
// Lays the trails of its flight up to an age.
void parts_travel(Pool *pool, Actor *actor, double until);
// Lays the trails of one leg of its path.
void parts_lay(Pool *pool, Actor *actor, const Leg *leg);
void parts_make_at_end(Pool *pool, Actor *actor, Way way, double ago);
// Ends its ribbons at a way, as it was `ago`.
void parts_end_ribbons(Pool *pool, Actor *actor, Way way, double ago);
// All the parts of a fleeting style. `given` has their way, velocity, dress and age.
void parts_make_at_once(Pool *pool, const Style *style, Random seed, const Brood *given);

#endif
