// The hits that a script has not read yet, in order. It may read those of one target set and leave the others.
#ifndef SSFX_HIT_QUEUE_H
#define SSFX_HIT_QUEUE_H

#include "core/base/memory.h"

typedef struct Hit {
  uint64_t set; // the serial of its targets; 0 once it has been read
  uint64_t body;
  double tag, x, y;
  int32_t id;
} Hit;

// No hit on the set lies before `index`, so the unread hits of other sets are passed over only once.
typedef struct HitCursor {
  uint64_t set;
  uint32_t index;
} HitCursor;

enum { HIT_CURSORS = 16, ANY_SET = 0 };

typedef struct HitQueue {
  LIST(Hit) hits;
  uint32_t first_unread, unread;
  HitCursor cursors[HIT_CURSORS];
  bool has_overflowed;
} HitQueue;

// Past MAX_UNREAD_HITS, or without memory, the oldest goes.
void hit_queue_add(HitQueue *queue, Hit hit);
bool hit_queue_take(HitQueue *queue, uint64_t set, Hit *hit);
void hit_queue_clear(HitQueue *queue);

#endif
