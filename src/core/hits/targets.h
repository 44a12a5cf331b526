// A set of shapes that a script fills, and the searches through it. Touching counts as a hit, and ties go to the lower
// id. A search with NaN in it, a negative radius or a place beyond the range of a float finds nothing.
#ifndef SSFX_TARGETS_H
#define SSFX_TARGETS_H

#include <float.h>

#include "core/hits/occupancy.h"
#include "core/hits/tree.h"

typedef struct Contact {
  double share; // 0..1 along the sweep at first touch; 0 for resting overlap
  int32_t id;
} Contact;

typedef struct Nearest {
  int32_t id;
  double x, y; // the shape's centre
} Nearest;

// It may be asked about any id, in any order, and more than once.
typedef bool Strikable(const void *context, int32_t id);

typedef struct Targets {
  uint32_t capacity, count;
  uint32_t indexed, sorted; // the shapes that searches see; those of them that the tree has in their best place
  uint64_t references;
  uint64_t serial; // from 1, and never given twice in a process
  Shape *shapes;
  Tree tree;
  Occupancy occupancy;
  Contact *contacts, *spare_contacts;
} Targets;

size_t targets_size(uint32_t capacity);
// With one reference, or NULL if there is no memory.
Targets *targets_create(uint32_t capacity);
// Both take NULL too.
Targets *targets_retain(Targets *targets);
void targets_release(Targets *targets);

static inline void targets_clear(Targets *targets) {
  targets->count = targets->indexed = targets->sorted = 0;
}

// False if the set is full, or the shape has a negative size or a number that is not finite as a float.
ALWAYS_INLINE bool targets_add(Targets *targets, Shape shape) {
  bool is_sound = shape.half_w >= 0 && shape.half_h >= 0 && shape.radius >= 0 &&
                  fabs(shape.x) + fabs(shape.y) + shape.half_w + shape.half_h + shape.radius <= FLT_MAX;
  if (!LIKELY(is_sound && targets->count < targets->capacity)) return false;
  targets->shapes[targets->count++] = shape;
  return true;
}

// Indexes the set if it has changed. Every search does this for itself.
void targets_prepare(Targets *targets);

// Of `lanes`, all whose sweep touches a shape before its numbers were rounded to floats, and hardly any others.
Mask targets_may_touch(Targets *targets, const Sweeps *sweeps, Mask lanes);
// `strikable` may be NULL.
bool targets_first(Targets *targets, Sweep sweep, Strikable *strikable, const void *context, Contact *contact);
// One contact for each id, in order. They last until the next call of this function on the set.
uint32_t targets_all(Targets *targets, Sweep sweep, const Contact **contacts);
// By the distance to a shape's edge, which is at most `range`. That may be infinite.
bool targets_nearest(Targets *targets, double x, double y, double range, Strikable *strikable, const void *context,
                     Nearest *nearest);

#endif
