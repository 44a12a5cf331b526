// Reading PNG files: the checks that stb_image leaves out, then stb_image in memory sized from the header.
#ifndef SSFX_PNG_H
#define SSFX_PNG_H

#include "core/base/error.h"
#include "core/image/image.h"

typedef struct Png {
  const uint8_t *bytes;
  size_t size;
  int w, h;
  size_t palette_at;    // offset of the PLTE chunk of an indexed image, or 0
  size_t clearness_at;  // of a tRNS chunk that counts, or 0
  size_t scratch_bytes; // all that decoding may use
} Png;

// Checks the signature, the chunks and the limits, forgiving what libpng does. Takes no memory; `bytes` must
// outlive `png`.
bool png_inspect(const void *bytes, size_t size, Png *png, Error *error);

// The image lies inside `scratch`, which has png->scratch_bytes.
bool png_decode(const Png *png, void *scratch, Image *image, Error *error);

#endif
