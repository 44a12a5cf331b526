// Which ids each piercing body has struck: one table for a whole pool, cleared of what may be forgotten as it fills.
#ifndef SSFX_STRUCK_H
#define SSFX_STRUCK_H

#include "core/effects/actor.h"

// A body remembers this many of its latest strikes, and all that it still touches.
enum { REMEMBERED_STRIKES = 64 };

typedef struct Struck {
  uint64_t body; // its handle; 0 in an empty place
  double again;  // the age from which it may strike the id once more
  int32_t id;
  uint32_t number;                // among the body's strikes
  uint32_t struck_in, touched_in; // the pool's updates
} Struck;

typedef struct StruckTable {
  Struck *places; // `size` of them, and as many spare
  uint32_t size, count;
} StruckTable;

Struck *struck_find(const StruckTable *table, uint64_t body, int32_t id);
// Finds or adds it. NULL without memory.
Struck *struck_note(Pool *pool, uint64_t body, int32_t id);

#endif
