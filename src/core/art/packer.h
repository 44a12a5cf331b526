// Finds places for rectangles on one page, two texels apart, with stb_rect_pack.
#ifndef SSFX_PACKER_H
#define SSFX_PACKER_H

#include "core/image/image.h"

typedef struct Packer Packer;

// NULL without memory.
Packer *packer_new(int w, int h);
void packer_free(Packer *packer);

// Sets x and y of a box that has its size. False if there is no room.
bool packer_place(Packer *packer, Box *box);
// Keeps later boxes away from one that is already on the page. False without memory.
bool packer_avoid(Packer *packer, Box box);

#endif
