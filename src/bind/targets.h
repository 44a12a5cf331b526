// ssfx.newTargets and its methods.
#ifndef SSFX_BIND_TARGETS_H
#define SSFX_BIND_TARGETS_H

#include "bind/object.h"
#include "core/hits/targets.h"

typedef struct TargetsObject {
  Object object;
  Targets *targets;
} TargetsObject;

extern const Class TARGETS_CLASS;

// Retain it to keep it past the script's object.
ALWAYS_INLINE Targets *check_targets(Value value) {
  return ((TargetsObject *)check_object(value, &TARGETS_CLASS))->targets;
}

ALWAYS_INLINE bool is_target_id(double number) {
  return is_whole(number, 1, INT32_MAX);
}

// `except` is an id, or 0 for none.
bool nearest_but_one(Targets *targets, double x, double y, double range, int32_t except, Nearest *found);

#endif
