// Making one effect from a style.
#ifndef SSFX_BIRTH_H
#define SSFX_BIRTH_H

#include "core/effects/motion.h"

// Who makes it, which sets its default life and whether it may take another's place.
typedef enum Role { ROLE_PARTICLE, ROLE_SPAWNED, ROLE_BODY } Role;

typedef struct Birth {
  Placement placement;
  double vx, vy;
  double age;
  const double *speed; // replaces the style's, unless NULL
} Birth;

#define NOT_BORN UINT32_MAX

Range birth_life(const Pool *pool, Style *style, Role role);
// The new effect's index, or NOT_BORN: it was dropped and counted, or is already older than its life.
uint32_t birth_make(Pool *pool, Style *style, Role role, const Birth *birth, Random *random);
// The same, for an effect with a handle. NULL if it was dropped.
Link *birth_make_linked(Pool *pool, Style *style, Role role, const Birth *birth);

#endif
