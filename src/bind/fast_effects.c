#include "bind/fast.h"
#include "bind/pool.h"
#include "bind/style.h"
#include "bind/targets.h"

ALWAYS_INLINE Pool *caught_up(PoolObject *self) {
  effects_catch_up(&self->pool);
  return &self->pool;
}

// Whether both are open, and the style or weapon has no missing art to warn of.
#define IS_QUIET(self, made) \
  (is_open(self) && is_open(&(made)->object) && (made)->quiet_epoch == art_epoch(&(made)->object.context->art))

// `given` is a style or an id.
ALWAYS_INLINE bool find_subject(const Object *self, const void *given, bool is_id, Subject *subject) {
  if (is_id) {
    EntryId entry = is_open(self) ? find_component(self->context, given) : NO_ENTRY;
    if (entry) *subject = (Subject){NULL, self->context->art.library.entries.items[entry].key, entry};
    return entry;
  }
  const StyleObject *style = given;
  *subject = (Subject){.style = style->root};
  return IS_QUIET(self, style);
}

// A handle is given as a number, and 0 is none.
FAST_CALL(double, spawn,
          (void *self, const void *given, int is_id, double x, double y, double angle, double vx, double vy)) {
  Subject subject;
  if (!find_subject(self, given, is_id, &subject)) return DECLINED;
  return (double)effects_spawn(caught_up(self), subject, (Launch){{x, y, angle}, vx, vy});
}

FAST_CALL(int, burst,
          (void *self, const void *given, int is_id, double count, double x, double y, double angle, double vx,
           double vy)) {
  Subject subject;
  if (!is_whole(count, 0, MAX_CAPACITY) || !find_subject(self, given, is_id, &subject)) return DECLINED;
  return (int)effects_burst(caught_up(self), subject, (uint32_t)count, (Launch){{x, y, angle}, vx, vy});
}

FAST_CALL(int, fire,
          (void *self, const void *given, double x, double y, double angle, int has_speed, double speed, double *out)) {
  const WeaponObject *weapon = given;
  if (!IS_QUIET(self, weapon)) return DECLINED;
  Shot shot = effects_fire(caught_up(self), weapon->weapon, (Placement){x, y, angle}, has_speed ? &speed : NULL);
  return answer(out, 2, (double[]){(double)shot.body, (double)shot.muzzle});
}

FAST_CALL(int, impact, (void *self, const void *given, double x, double y, double angle)) {
  const WeaponObject *weapon = given;
  if (!IS_QUIET(self, weapon)) return DECLINED;
  effects_impact(caught_up(self), weapon->weapon, (Placement){x, y, angle});
  return true;
}

FAST_CALL(int, show_text, (void *self, const void *given, const char *text, size_t length, double x, double y)) {
  const StyleObject *style = given;
  if (!IS_QUIET(self, style)) return DECLINED;
  effects_text(caught_up(self), style->style, text, length, x, y);
  return true;
}

FAST_CALL(int, show_number, (void *self, const void *given, double number, double x, double y)) {
  const StyleObject *style = given;
  if (!IS_QUIET(self, style)) return DECLINED;
  effects_number(caught_up(self), style->style, number, x, y);
  return true;
}

// Opens a call on `self` and `handle`. If the effect has ended, the call gives false.
#define WITH_EFFECT(catch_up)               \
  if (!is_open(self)) return DECLINED;      \
  Pool *pool = &((PoolObject *)self)->pool; \
  catch_up(pool);                           \
  SlotId id = effects_find(pool, handle);   \
  if (!id) return false

FAST_CALL(int, hit, (void *self, double handle, int has_place, double x, double y)) {
  WITH_EFFECT(effects_catch_up);
  effects_hit(pool, id, has_place ? &(Placement){x, y, 0} : NULL);
  return true;
}

FAST_CALL(int, move, (void *self, double handle, double x, double y, int turns, double angle, int jumps)) {
  WITH_EFFECT(effects_catch_up);
  effects_move(pool, id, (Placement){x, y, angle}, turns, jumps ? PASSAGE_JUMP : PASSAGE_MOVE);
  return true;
}

FAST_CALL(int, attach, (void *self, double handle, double parent_handle)) {
  WITH_EFFECT(effects_catch_up);
  SlotId parent = effects_find(pool, parent_handle);
  return parent && effects_attach(pool, id, parent);
}

FAST_CALL(int, span, (void *self, double handle, double x1, double y1, double x2, double y2)) {
  WITH_EFFECT(effects_catch_up);
  effects_span(pool, id, x1, y1, x2, y2);
  return true;
}

FAST_CALL(int, set_velocity, (void *self, double handle, double vx, double vy)) {
  WITH_EFFECT(effects_catch_up);
  effects_set_velocity(pool, id, vx, vy);
  return true;
}

FAST_CALL(int, set_scale, (void *self, double handle, double sx, double sy)) {
  WITH_EFFECT(effects_catch_up_to_dress);
  effects_set_scale(pool, id, sx, sy);
  return true;
}

FAST_CALL(int, set_tint, (void *self, double handle, const void *tint)) {
  WITH_EFFECT(effects_catch_up_to_dress);
  effects_set_tint(pool, id, *(const Tint *)tint);
  return true;
}

FAST_CALL(int, set_tag, (void *self, double handle, double tag)) {
  WITH_EFFECT(effects_catch_up_to_dress);
  effects_set_tag(pool, id, tag);
  return true;
}

FAST_CALL(int, stop, (void *self, double handle, double fade)) {
  if (!is_within(fade, NOT_NEGATIVE)) return DECLINED;
  WITH_EFFECT(effects_catch_up);
  effects_stop(pool, id, fade);
  return true;
}

FAST_CALL(int, alive, (void *self, double handle)) {
  WITH_EFFECT(effects_catch_up);
  return true;
}

FAST_CALL(int, find_way, (void *self, double handle, double *out)) {
  WITH_EFFECT(effects_catch_up);
  Way way = effects_way(pool, id);
  return answer(out, 5, (double[]){way.x, way.y, way.angle, way.vx, way.vy});
}

// In these two, `targets` may be NULL.
FAST_CALL(int, begin_hits, (void *self, const void *targets)) {
  if (!is_open(self) || (targets && !is_open(targets))) return DECLINED;
  caught_up(self);
  return true;
}

FAST_CALL(int, take_hit, (void *self, const void *targets, double *out)) {
  if (!is_open(self) || (targets && !is_open(targets))) return DECLINED;
  uint64_t set = targets ? ((const TargetsObject *)targets)->targets->serial : ANY_SET;
  Hit taken;
  if (!hit_queue_take(&((PoolObject *)self)->pool.hits, set, &taken)) return 0;
  return answer(out, 5, (double[]){taken.id, taken.tag, taken.x, taken.y, (double)taken.body});
}

const FastCall FAST_EFFECTS[] = {
    LISTED(spawn),        LISTED(burst),     LISTED(fire),       LISTED(impact),   LISTED(show_text),
    LISTED(show_number),  LISTED(hit),       LISTED(move),       LISTED(attach),   LISTED(span),
    LISTED(set_velocity), LISTED(set_scale), LISTED(set_tint),   LISTED(set_tag),  LISTED(stop),
    LISTED(alive),        LISTED(find_way),  LISTED(begin_hits), LISTED(take_hit), {0},
};
