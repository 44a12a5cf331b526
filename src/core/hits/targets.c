#include "core/hits/targets.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "core/base/fastmath.h"

// A script that searches between its adds would otherwise sort the whole set for each.
enum { MAX_UNSORTED = 64, SIZE_SAMPLES = 64 };

static size_t lay_out(Targets *targets, void *memory, uint32_t capacity) {
  Carver carver = {memory, 0};
  *targets = (Targets){.capacity = capacity, .references = 1};
  tree_carve(&targets->tree, &carver, capacity);
  occupancy_carve(&targets->occupancy, &carver, capacity);
  targets->shapes = carve(&carver, capacity, sizeof(Shape));
  targets->contacts = carve(&carver, capacity, sizeof(Contact));
  targets->spare_contacts = carve(&carver, capacity, sizeof(Contact));
  return carver.used;
}

size_t targets_size(uint32_t capacity) {
  return sizeof(Targets) + lay_out(&(Targets){0}, NULL, capacity);
}

Targets *targets_create(uint32_t capacity) {
  static _Atomic uint64_t last_serial;
  Targets *targets = malloc(targets_size(capacity));
  if (!targets) return NULL;
  lay_out(targets, targets + 1, capacity);
  targets->serial = atomic_fetch_add(&last_serial, 1) + 1;
  return targets;
}

Targets *targets_retain(Targets *targets) {
  if (targets) targets->references++;
  return targets;
}

void targets_release(Targets *targets) {
  if (targets && --targets->references == 0) free(targets);
}

// Close to the geometric mean, since a float's bits are close to its logarithm. A few walls hardly move it.
static float typical_size(const Targets *targets) {
  uint64_t sum = 0;
  for (uint32_t i = 0; i < SIZE_SAMPLES; i++) {
    double size = shape_size(&targets->shapes[i * targets->count / SIZE_SAMPLES]);
    sum += float_bits((float)MIN(size + 1, FLT_MAX));
  }
  return float_from_bits((uint32_t)(sum / SIZE_SAMPLES));
}

void targets_prepare(Targets *targets) {
  uint32_t first = targets->indexed, count = targets->count;
  if (first == count) return;
  if (first > 0 && count - targets->sorted <= MIN(MAX_UNSORTED, targets->sorted)) {
    tree_append(&targets->tree, targets->shapes, first, count);
  } else {
    float size = typical_size(targets);
    tree_build(&targets->tree, targets->shapes, count, size);
    occupancy_reset(&targets->occupancy, count, size);
    targets->sorted = count;
    first = 0;
  }
  occupancy_mark(&targets->occupancy, &targets->tree, first, count);
  targets->indexed = count;
}
