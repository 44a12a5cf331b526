// Converts the request that lua/ssfx/load/request.lua builds into a plan.
#ifndef SSFX_REQUEST_H
#define SSFX_REQUEST_H

#include "bind/compat.h"
#include "core/load/plan.h"

// The plan borrows the request's strings.
void read_request(lua_State *L, int request, Plan *plan);

#endif
