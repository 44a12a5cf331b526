#include "core/effects/hit_queue.h"

#include <string.h>

#include "core/base/limits.h"

static void close_up(HitQueue *queue) {
  uint32_t kept = 0;
  for (uint32_t i = queue->first_unread; i < queue->hits.count; i++) {
    if (queue->hits.items[i].set) queue->hits.items[kept++] = queue->hits.items[i];
  }
  queue->hits.count = kept;
  queue->first_unread = 0;
  memset(queue->cursors, 0, sizeof queue->cursors);
}

void hit_queue_clear(HitQueue *queue) {
  queue->unread = queue->hits.count = 0;
  close_up(queue);
}

void hit_queue_add(HitQueue *queue, Hit hit) {
  if (queue->unread == 0 && queue->hits.count > 0) hit_queue_clear(queue);
  bool has_room = queue->unread < MAX_UNREAD_HITS;
  if (queue->hits.count == queue->hits.room) {
    close_up(queue);
    has_room &= LIST_RESERVE(queue->hits, queue->unread / 8 + 1) || queue->hits.count < queue->hits.room;
  }
  if (!has_room) {
    queue->has_overflowed = true;
    if (!hit_queue_take(queue, ANY_SET, &(Hit){0})) return;
    if (queue->hits.count == queue->hits.room) close_up(queue);
  }
  queue->hits.items[queue->hits.count++] = hit;
  queue->unread++;
}

bool hit_queue_take(HitQueue *queue, uint64_t set, Hit *hit) {
  Hit *hits = queue->hits.items;
  while (queue->first_unread < queue->hits.count && !hits[queue->first_unread].set) queue->first_unread++;
  uint32_t index = queue->first_unread;
  if (set != ANY_SET) {
    HitCursor *cursor = &queue->cursors[set % HIT_CURSORS];
    if (cursor->set == set && cursor->index > index) index = cursor->index;
    while (index < queue->hits.count && hits[index].set != set) index++;
    *cursor = (HitCursor){set, index};
  }
  if (index == queue->hits.count) return false;
  *hit = hits[index];
  hits[index].set = 0;
  queue->unread--;
  return true;
}
