// The keys of a style's table, but for `base` and its parts.
#ifndef SSFX_STYLE_KEYS_H
#define SSFX_STYLE_KEYS_H

#include "bind/fields.h"

// With `base`.
extern const char *const STYLE_KEYS[];
extern const Bounds SPACING;

// Overrides what the style has with the keys that are given.
void read_style_keys(Value table, Style *style);

#endif
