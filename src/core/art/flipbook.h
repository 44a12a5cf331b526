// Frames and their timing. All is worked out at load, so a lookup is a multiply, a wrap and a table read.
#ifndef SSFX_FLIPBOOK_H
#define SSFX_FLIPBOOK_H

#include "core/base/platform.h"
#include "core/image/image.h"

// Only LOOP_ONESHOT plays differently: a ping-pong's way back is already among its steps.
typedef enum LoopMode { LOOP_ONESHOT, LOOP_REPEAT, LOOP_PARAMETERIZED, LOOP_PINGPONG } LoopMode;
extern const char *const LOOP_MODE_NAMES[];

enum { SIDE_LEFT = 1, SIDE_TOP = 2, SIDE_RIGHT = 4, SIDE_BOTTOM = 8 };

typedef struct Frame {
  // What a sprite draws: the visible box, relative to the pivot. NaN for a blank frame, so that sprites skip it.
  float centre_x, centre_y, half_w, half_h;
  float uv[4];
  uint32_t page;
  // What the lookups report: all that is stored of the frame.
  uint32_t cell; // equal for frames that share texels
  float region_uv[4];
  Box stored;  // on the page
  double x, y; // of `stored`, relative to the pivot
} Frame;

extern const Frame BLANK_FRAME;

// `visible` is on the page, and may be empty. `inset_sides` are pulled in by half a texel.
void frame_set_texels(Frame *frame, Image page, Box visible, unsigned inset_sides);

typedef struct Flipbook {
  double fps;
  double quick_steps; // below this, a step is found without a call
  uint64_t wrap_multiplier;
  uint32_t last_step; // where a one-shot holds
  uint32_t count;     // 0: not loaded
  Frame *frames;
  double *ends; // when each step ends; NULL if all last 1 / fps
  double duration;
  LoopMode loop_mode;
  float left, top, right, bottom; // the visible box of all frames, relative to the pivot
} Flipbook;

// `ends`, which may be NULL, is copied. The frames are left for the caller to fill. False without memory.
bool flipbook_create(Flipbook *book, uint32_t count, LoopMode loop_mode, double fps, const double *ends);
void flipbook_free(Flipbook *book);
void flipbook_measure(Flipbook *book);

const Frame *flipbook_frame_slowly(const Flipbook *book, double time);

// One of the book's frames for any time, or a blank one if it has none.
ALWAYS_INLINE const Frame *flipbook_frame(const Flipbook *book, double time) {
  double position = time * book->fps;
  if (!LIKELY(position >= 0 && position < book->quick_steps)) return flipbook_frame_slowly(book, time);
  uint64_t step = MIN((uint32_t)position, book->last_step);
  // step % count without a division: the product's top bits are the fraction of step / count.
  return &book->frames[(((step * book->wrap_multiplier >> 32) + 1) * book->count) >> 32];
}

#endif
