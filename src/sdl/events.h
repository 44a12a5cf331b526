#ifndef SSFX_EVENTS_H
#define SSFX_EVENTS_H

#include "ssfx.h"

// Pushes the next event that screen:poll reports, or nil. Returns the number of values.
int push_next_event(lua_State *L);

#endif
