// A cut is the visible part of one frame, upright, with a one-texel border that makes filtering safe.
// Every pixel enters the atlas as part of a cut.
#ifndef SSFX_CUTOUT_H
#define SSFX_CUTOUT_H

#include "core/image/image.h"

// Where a frame lies in its image.
typedef struct Cell {
  Box box;
  bool rotated;  // the image holds it turned 90° clockwise
  bool bordered; // the texels around it are already its border, as on an atlas page
} Cell;

typedef struct Cut {
  int w, h;    // of the upright cell
  Box visible; // within the upright cell; one transparent texel if `blank`
  bool blank;
  Image image; // `visible` and its border
} Cut;

// Finds the visible box. Takes no memory.
Cut cut_measure(Image image, Cell cell);
size_t cut_bytes(const Cut *cut);
// Copies the pixels of a measured cut. False without memory.
bool cut_copy(Cut *cut, Image image, Cell cell);
// Writes the visible box at x, y, with its border, within `clip`.
void cut_paste(const Cut *cut, Image target, int x, int y, Box clip);
void cut_free(Cut *cut);

#endif
