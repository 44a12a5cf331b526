#ifndef SSFX_BIND_IMAGE_H
#define SSFX_BIND_IMAGE_H

#include "bind/arguments.h"
#include "core/image/image.h"

// A string argument as w x h pixels. Lua aligns the bytes of a string for any type.
Image check_pixels(Value value, int w, int h);
// The image's rows must be adjacent.
void push_pixels(lua_State *L, Image image);
// Pushes nil and the message, and returns 2.
int push_failure(lua_State *L, const Error *error);

#endif
