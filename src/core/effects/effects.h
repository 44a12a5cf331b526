// What a script can do with a pool.
#ifndef SSFX_EFFECTS_H
#define SSFX_EFFECTS_H

#include "core/effects/birth.h"

typedef struct Shot {
  Link *body, *muzzle; // either may be NULL
} Shot;

uint32_t effects_burst(Pool *pool, Style *style, uint32_t count, const Birth *birth);
Shot effects_fire(Pool *pool, Weapon *weapon, const Birth *birth);
void effects_impact(Pool *pool, const Weapon *weapon, Placement placement);
void effects_hit(Pool *pool, Link *link, Placement placement);

void effects_move(Pool *pool, Link *link, Placement placement);
void effects_set_velocity(Pool *pool, Link *link, double vx, double vy);
void effects_set_scale(Pool *pool, Link *link, double factor);
void effects_set_tint(Pool *pool, Link *link, Tint tint);
// False if the parent is the effect itself or attached to it, or if either is nowhere (NaN).
bool effects_attach(Pool *pool, Link *link, Link *parent);
void effects_span(Pool *pool, Link *link, double x1, double y1, double x2, double y2);
void effects_stop(Pool *pool, Link *link, double fade_seconds);

// `seconds` is finite and not negative.
void effects_update(Pool *pool, double seconds);

#endif
