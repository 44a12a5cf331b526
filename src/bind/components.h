#ifndef SSFX_BIND_COMPONENTS_H
#define SSFX_BIND_COMPONENTS_H

#include "bind/context.h"

// Pushes the table for ANCHOR_COMPONENTS that goes with a library.
void push_component_tables(lua_State *L, const Library *library);

#endif
