// The art of one Lua state: the library in use, and the one that a load has made ready to take its place.
#ifndef SSFX_ART_H
#define SSFX_ART_H

#include "core/art/library.h"

typedef struct Art {
  Library library;
  uint64_t revision;
  uint64_t shutdowns; // batches and pools empty themselves when this has moved
  Library staged;
} Art;

// None of these can fail.
void art_commit(Art *art);
void art_discard(Art *art);
void art_shutdown(Art *art);

#endif
