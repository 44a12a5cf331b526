// Builds straight into the OpenGL buffer that is bound, for lua/ssfx/love/mapping.lua.
#include "bind/bindings.h"
#include "bind/drawable.h"

enum {
  GL_ARRAY_BUFFER = 0x8892,
  GL_MAP_WRITE_BIT = 0x2,
  GL_MAP_INVALIDATE_BUFFER_BIT = 0x8,
  GL_MAP_FLUSH_EXPLICIT_BIT = 0x10,
};

typedef struct BufferCalls {
  void *(*map_range)(unsigned target, ptrdiff_t offset, ptrdiff_t length, unsigned access);
  void (*flush_range)(unsigned target, ptrdiff_t offset, ptrdiff_t length);
  unsigned char (*unmap)(unsigned target);
} BufferCalls;

// buildMapped(drawable, pointer to BufferCalls, room) -> quads; or nil if they do not fit, or anything else is amiss
static int build_mapped(lua_State *L) {
  uint32_t room = (uint32_t)check_integer(ARG(3, "room"), 1, INT32_MAX);
  if (!lua_islightuserdata(L, 2)) raise_expected(ARG(2, "calls"), "a pointer");
  const BufferCalls *gl = lua_touserdata(L, 2);
  const unsigned ACCESS = GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT | GL_MAP_FLUSH_EXPLICIT_BIT;
  Quad *mapped = gl->map_range(GL_ARRAY_BUFFER, 0, (ptrdiff_t)(room * sizeof(Quad)), ACCESS), *items = mapped;
  if (!mapped) return 0;
  const Quads *quads = drawable_build_into(L, 1, NULL, &items, room);
  bool fits = quads && items == mapped;
  if (fits && quads->count) gl->flush_range(GL_ARRAY_BUFFER, 0, (ptrdiff_t)(quads->count * sizeof(Quad)));
  if (!gl->unmap(GL_ARRAY_BUFFER) || !fits) return 0;
  lua_pushinteger(L, quads->count);
  return 1;
}

void open_mapped(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"buildMapped", build_mapped}, {NULL, NULL}};
  add_functions(L, "internal", FUNCTIONS);
}
