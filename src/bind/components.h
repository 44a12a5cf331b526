#ifndef SSFX_BIND_COMPONENTS_H
#define SSFX_BIND_COMPONENTS_H

#include "bind/context.h"

// Pushes x, y, w and h, and returns their number.
int push_box(lua_State *L, Box box);

// Pushes the table for ANCHOR_COMPONENTS that goes with a library.
void push_component_tables(lua_State *L, const Library *library);

// Adds one more component to the table in use, unless that has it already and it is not `renewed`.
void publish_component(Value name, EntryId id, bool renewed);

#endif
