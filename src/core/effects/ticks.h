// motion_tick for a block of rows at a time.
#ifndef SSFX_TICKS_H
#define SSFX_TICKS_H

#include "core/effects/rows.h"

void ticks_run(RowBlock *block);

#endif
