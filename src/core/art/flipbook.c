#include "core/art/flipbook.h"

#include <stdlib.h>

const char *const LOOP_MODE_NAMES[] = {"oneshot", "loop", "parameterized", "pingpong", NULL};

const Frame BLANK_FRAME = {.half_w = NAN, .half_h = NAN};

static void carve_steps(Flipbook *book, Carver *carver, bool uneven) {
  book->frames = carve(carver, book->count, sizeof(Frame));
  book->storage = carve(carver, book->count, sizeof(Storage));
  if (uneven) book->ends = carve(carver, book->count, sizeof(double));
}

bool flipbook_create(Flipbook *book, uint32_t count, LoopMode loop_mode, double fps, const double *ends) {
  Flipbook made = {
      .fps = ends ? count / ends[count - 1] : fps,
      .quick_steps = ends ? 0 : UINT32_MAX,
      .wrap_multiplier = UINT64_MAX / count + 1,
      .last_step = loop_mode == LOOP_ONESHOT ? count - 1 : UINT32_MAX,
      .count = count,
      .duration = ends ? ends[count - 1] : count / fps,
      .loop_mode = loop_mode,
  };
  Carver size = {0};
  carve_steps(&made, &size, ends);
  made.memory = calloc(size.used, 1);
  if (!made.memory) return false;
  carve_steps(&made, &(Carver){made.memory, 0}, ends);
  if (ends) memcpy(made.ends, ends, count * sizeof *ends);
  *book = made;
  return true;
}

void flipbook_free(Flipbook *book) {
  free(book->memory);
  *book = (Flipbook){0};
}

void flipbook_measure(Flipbook *book) {
  // fminf and fmaxf pass over NaN, and so over blank frames.
  book->left = book->top = book->right = book->bottom = NAN;
  for (const Frame *frame = book->frames; frame < book->frames + book->count; frame++) {
    book->left = fminf(book->left, frame->centre_x - frame->half_w);
    book->top = fminf(book->top, frame->centre_y - frame->half_h);
    book->right = fmaxf(book->right, frame->centre_x + frame->half_w);
    book->bottom = fmaxf(book->bottom, frame->centre_y + frame->half_h);
  }
}

static uint32_t uneven_step(const Flipbook *book, double time) {
  uint32_t low = 0, high = book->count - 1;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (time < book->ends[middle]) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

static uint32_t step_at(const Flipbook *book, double time) {
  double position = book->ends ? time : floor(time * book->fps);
  double length = book->ends ? book->duration : book->count;
  if (!(position >= 0 && position < length)) {
    if (book->loop_mode == LOOP_ONESHOT) return position > 0 ? book->count - 1 : 0;
    if (!isfinite(position)) return 0;
    position = fmod(position, length);
    if (position < 0) position += length;
  }
  return book->ends ? uneven_step(book, position) : (uint32_t)position;
}

const Frame *flipbook_frame_slowly(const Flipbook *book, double time) {
  return book->count ? &book->frames[step_at(book, time)] : &BLANK_FRAME;
}
