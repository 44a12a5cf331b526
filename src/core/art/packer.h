// Finds places for rectangles on one page, two texels apart. The page fills from its top and from its bottom, and
// all that is remembered is how far each has come in every column. So a place that was given out once can be claimed
// again on an empty packer, in any order and at no loss of room.
#ifndef SSFX_PACKER_H
#define SSFX_PACKER_H

#include "core/image/image.h"

typedef struct Packer Packer;
typedef enum Edge { EDGE_TOP, EDGE_BOTTOM } Edge;

// NULL without memory.
Packer *packer_new(int w, int h);
Packer *packer_copy(const Packer *packer);
void packer_free(Packer *packer);

// Sets x and y of a box that has its size, as near to `edge` as it can. With `inset`, the texels around the box are
// on the page too. False if there is no room.
bool packer_place(Packer *packer, Box *box, Edge edge, bool inset);
// Takes a place that is already chosen, and all between it and `edge`.
void packer_claim(Packer *packer, Box box, Edge edge);

#endif
