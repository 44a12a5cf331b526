// Telling what a file is by its first bytes, for a message about one that is not what its name says.
#ifndef SSFX_SIGNATURE_H
#define SSFX_SIGNATURE_H

#include <stddef.h>
#include <stdint.h>

#include "core/base/error.h"

// Always false. `expected` is such as "a PNG".
bool fail_wrong_kind(const uint8_t *bytes, size_t size, const char *expected, Error *error);

#endif
