// The system's stb headers, compiled here so that ssfx decides where their memory comes from.
#ifndef SSFX_STB_H
#define SSFX_STB_H

#include <stb/stb_rect_pack.h>

#include "core/image/image.h"

// Allocates from `scratch` alone. NULL, with a reason, on failure.
Rgba *stb_decode(const uint8_t *bytes, size_t size, void *scratch, size_t scratch_bytes, const char **reason);

// A PNG file to release with free(), or NULL without memory.
uint8_t *stb_encode(Image image, size_t *size);

#endif
