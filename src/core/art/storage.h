// Where the texels of frames lie: the tight copies that sprites draw, and the tiles that the lookups report.
#ifndef SSFX_STORAGE_H
#define SSFX_STORAGE_H

#include "core/art/library.h"

// Makes a frame draw the texels at the corner of `copy`. Its storage has its place, its tile and its visible box.
void frame_show(const Atlas *atlas, Flipbook *book, uint32_t index, const Spot *copy, bool blank);

// The texels of its page that a frame draws.
Box frame_box(const Atlas *atlas, const Frame *frame);

static inline bool frame_is_blank(const Frame *frame) {
  return isnan(frame->half_w);
}

// Makes sure that a frame has a watched room for a copy of `size`, on the page `preferred` if it can. Until
// frame_show, the frame draws what it did.
bool storage_make_room(Atlas *atlas, Storage *storage, Box size, uint32_t preferred, Error *error);

// A colour for each lightness, without alpha.
typedef struct Ramp {
  Rgba colors[256];
} Ramp;

// Copies what a frame draws, with its border, to x, y of `target`, within `clip`. `ramp`, unless NULL, recolours it.
void frame_copy_texels(const Atlas *atlas, const Frame *frame, Image target, int x, int y, Box clip, const Ramp *ramp);

// Copies an entry's frames into their tiles, which are transparent elsewhere. Those that nobody reads yet wait.
void tiles_paint(Library *library, EntryId id);
void tiles_clear(Library *library, EntryId id);
// Call before reading the pixels of a page that may hold tiles. From then on, none wait.
void tiles_catch_up(Library *library, uint32_t page);

#endif
