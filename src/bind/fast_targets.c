#include "bind/fast.h"
#include "bind/targets.h"

ALWAYS_INLINE int add_shape(TargetsObject *self, double id, Shape shape) {
  if (!LIKELY(is_open(&self->object) && is_target_id(id))) return DECLINED;
  shape.id = (int32_t)id;
  return targets_add(self->targets, shape);
}

FAST_CALL(int, add_circle, (void *self, double id, double x, double y, double radius)) {
  return add_shape(self, id, (Shape){.x = x, .y = y, .radius = radius});
}

FAST_CALL(int, add_box, (void *self, double id, double x, double y, double w, double h)) {
  return add_shape(self, id, (Shape){.x = x, .y = y, .half_w = w / 2, .half_h = h / 2});
}

FAST_CALL(int, nearest, (void *self, double x, double y, double range, double except, double *out)) {
  if (!is_open(self) || !(except == 0 || is_target_id(except))) return DECLINED;
  Nearest found;
  if (!nearest_but_one(((TargetsObject *)self)->targets, x, y, range, (int32_t)except, &found)) return 0;
  return answer(out, 3, (double[]){found.id, found.x, found.y});
}

const FastCall FAST_TARGETS[] = {LISTED(add_circle), LISTED(add_box), LISTED(nearest), {0}};
