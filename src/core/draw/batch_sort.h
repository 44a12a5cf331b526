// Sorts a batch's sprites by y.
#ifndef SSFX_BATCH_SORT_H
#define SSFX_BATCH_SORT_H

#include <stdint.h>

typedef struct Height {
  float y; // finite
  uint32_t item;
} Height;

// Equal ones keep their order. `spare` has room for as many.
void heights_sort(Height *heights, Height *spare, uint32_t count);

#endif
