// Frames and their timing. All is worked out at load, so a lookup is a multiply, a wrap and a table read.
#ifndef SSFX_FLIPBOOK_H
#define SSFX_FLIPBOOK_H

#include "core/art/atlas.h"
#include "core/base/platform.h"

// Only LOOP_ONESHOT plays differently: a ping-pong's way back is already among its steps.
typedef enum LoopMode { LOOP_ONESHOT, LOOP_REPEAT, LOOP_PARAMETERIZED, LOOP_PINGPONG } LoopMode;
extern const char *const LOOP_MODE_NAMES[];

// All that drawing and frameRegion read, in one cache line.
typedef struct Frame {
  // What a sprite draws: the visible box, relative to the pivot. NaN for a blank frame, so that sprites skip it.
  _Alignas(CARVE_ALIGNMENT) float centre_x;
  float centre_y, half_w, half_h;
  float uv[4];
  uint32_t page;
  // Storage.tile, pulled in by half a texel.
  uint32_t tile_page;
  float tile_uv[4];
} Frame;

extern const Frame BLANK_FRAME;

// Where a frame's texels are kept. Sprites draw a tight copy of the visible ones. The lookups report the tile, which
// is the whole of the frame, or with `trim` that same copy.
typedef struct Storage {
  double x, y; // of the tile, relative to the pivot
  Spot tile;
  Box visible;       // within the tile; one transparent texel if the frame is blank
  Spot room;         // where the frame may write its tight copy; empty while it shares one
  uint32_t cell;     // equal for the frames of a load that share a tile
  uint32_t same_as;  // the first frame of the book that shares its tile
  bool tile_is_copy; // the tile is the tight copy itself
  bool fills_tile;   // it is not, and this frame is the one to paint it
} Storage;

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
  Storage *storage;               // one for each frame
  void *memory;
} Flipbook;

// `ends`, which may be NULL, is copied. The frames are left for the caller to fill. False without memory.
bool flipbook_create(Flipbook *book, uint32_t count, LoopMode loop_mode, double fps, const double *ends);
void flipbook_free(Flipbook *book);
void flipbook_measure(Flipbook *book);

// The length of the box around all of a flipbook's frames, along a direction.
static inline float flipbook_extent(const Flipbook *book, float x, float y) {
  return fabsf(x) * (book->right - book->left) + fabsf(y) * (book->bottom - book->top);
}

static inline const Storage *flipbook_storage(const Flipbook *book, const Frame *frame) {
  return &book->storage[frame - book->frames];
}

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
