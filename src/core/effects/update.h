// Letting time pass.
#ifndef SSFX_UPDATE_H
#define SSFX_UPDATE_H

#include "core/effects/pool.h"

// `seconds` is finite and not negative.
void update_pool(Pool *pool, double seconds);
// Brings an actor and all that is attached to it up to their ages, and removes those that have ended.
void update_family(Pool *pool, Actor *root);

#endif
