#include "bind/drawable.h"
#include "bind/fast.h"

ALWAYS_INLINE Batch *ready_batch(BatchObject *self) {
  batch_catch_up(&self->batch);
  return &self->batch;
}

FAST_CALL(int, add_sprite,
          (void *self, const char *id, double time, double x, double y, double angle, double sx, double sy)) {
  EntryId entry = find_component(((Object *)self)->context, id);
  return LIKELY(entry) ? batch_add(ready_batch(self), (Sprite){entry, time, x, y, angle, sx, sy}) : DECLINED;
}

FAST_CALL(int, add_region,
          (void *self, const char *name, size_t length, double x, double y, double w, double h, double angle)) {
  Batch *batch = ready_batch(self);
  EntryId region = library_find(&batch->art->library, KIND_REGION, name, length);
  return region ? batch_add_region(batch, region, x, y, w, h, angle) : DECLINED;
}

FAST_CALL(double, add_text, (void *self, const char *text, size_t length, double x, double y, double scale)) {
  return batch_add_text(ready_batch(self), text, length, x, y, scale);
}

FAST_CALL(void, tint_batch, (void *self, const void *tint)) {
  batch_set_tint(ready_batch(self), *(const Tint *)tint);
}

FAST_CALL(void, flash_batch, (void *self, double amount, const void *tint)) {
  batch_set_flash(ready_batch(self), amount, tint ? *(const Tint *)tint : TINT_WHITE);
}

const FastCall FAST_BATCH[] = {LISTED(add_sprite), LISTED(add_region),  LISTED(add_text),
                               LISTED(tint_batch), LISTED(flash_batch), {0}};
