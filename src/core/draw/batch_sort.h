// Puts a batch's sprites in order of y.
#ifndef SSFX_BATCH_SORT_H
#define SSFX_BATCH_SORT_H

#include "core/draw/batch.h"

// Fills batch->order with the sprites' indices, by rising y and then by index. The time is linear for any input.
void batch_sort(Batch *batch);

#endif
