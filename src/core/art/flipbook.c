#include "core/art/flipbook.h"

#include <stdlib.h>

const char *const LOOP_MODE_NAMES[] = {"oneshot", "loop", "parameterized", "pingpong", NULL};

const Frame BLANK_FRAME = {.half_w = NAN, .half_h = NAN};

static void set_uv(float uv[4], Image page, Box box, unsigned inset_sides) {
  uv[0] = ((float)box.x + (inset_sides & SIDE_LEFT ? 0.5F : 0)) / (float)page.w;
  uv[1] = ((float)box.y + (inset_sides & SIDE_TOP ? 0.5F : 0)) / (float)page.h;
  uv[2] = ((float)(box.x + box.w) - (inset_sides & SIDE_RIGHT ? 0.5F : 0)) / (float)page.w;
  uv[3] = ((float)(box.y + box.h) - (inset_sides & SIDE_BOTTOM ? 0.5F : 0)) / (float)page.h;
}

void frame_set_texels(Frame *frame, Image page, Box visible, unsigned inset_sides) {
  set_uv(frame->region_uv, page, frame->stored, SIDE_LEFT | SIDE_TOP | SIDE_RIGHT | SIDE_BOTTOM);
  set_uv(frame->uv, page, visible, inset_sides);
  frame->centre_x = (float)(frame->x + (visible.x - frame->stored.x) + visible.w / 2.0);
  frame->centre_y = (float)(frame->y + (visible.y - frame->stored.y) + visible.h / 2.0);
  frame->half_w = box_is_empty(visible) ? NAN : (float)visible.w / 2;
  frame->half_h = box_is_empty(visible) ? NAN : (float)visible.h / 2;
}

bool flipbook_create(Flipbook *book, uint32_t count, LoopMode loop_mode, double fps, const double *ends) {
  Frame *frames = calloc(count, sizeof(Frame) + (ends ? sizeof *ends : 0));
  if (!frames) return false;
  *book = (Flipbook){
      .fps = ends ? count / ends[count - 1] : fps,
      .quick_steps = ends ? 0 : UINT32_MAX,
      .wrap_multiplier = UINT64_MAX / count + 1,
      .last_step = loop_mode == LOOP_ONESHOT ? count - 1 : UINT32_MAX,
      .count = count,
      .frames = frames,
      .ends = ends ? memcpy(frames + count, ends, count * sizeof *ends) : NULL,
      .duration = ends ? ends[count - 1] : count / fps,
      .loop_mode = loop_mode,
  };
  return true;
}

void flipbook_free(Flipbook *book) {
  free(book->frames);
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
