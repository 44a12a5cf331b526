// Each part of the module. They are called with the module's table and its two upvalues on top of the stack.
#ifndef SSFX_BINDINGS_H
#define SSFX_BINDINGS_H

#include "bind/compat.h"

void open_palette(lua_State *L);
void open_components(lua_State *L);
void open_recolor(lua_State *L);
void open_load(lua_State *L);
void open_atlas(lua_State *L);
void open_image(lua_State *L);
void open_aseprite(lua_State *L);
void open_files(lua_State *L);
void open_drawable(lua_State *L);
void open_mapped(lua_State *L);
void open_batch(lua_State *L);
void open_targets(lua_State *L);
void open_style(lua_State *L);
void open_weapon(lua_State *L);
void open_pool(lua_State *L);
void open_missing(lua_State *L);
void open_fast(lua_State *L);
void open_host(lua_State *L);

#endif
