// A C++ host with no SDL. It prints what ssfx.h tells it about the art that the script in argv[1] loads and returns.
#include <cstdio>
#include <lua.hpp>
#include <ssfx.h>

int main(int, char **argv) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  if (!ssfx_api(L)) std::puts(lua_tostring(L, -1));
  lua_settop(L, 0);
  const ssfx_Api *ssfx = luaL_dostring(L, argv[1]) ? nullptr : ssfx_api(L);
  if (!ssfx) return std::puts(lua_tostring(L, -1)), 1;

  std::printf("biome %s, unknown %d\n", ssfx->set_biome("obsidian_spire", 1), ssfx->set_palette("nope"));
  ssfx->set_palette("own");
  ssfx_Palette palette = ssfx->palette();
  std::printf("palette %s %d %d\n", palette.id, int(ssfx->palette_revision()), palette.slots[SSFX_BG_STAR].g);

  const ssfx_Art *art = ssfx->art(L);
  ssfx_Component component;
  ssfx_Frame frame;
  ssfx_Page page;
  const char *id = ssfx->component_id(art, ssfx->component_count(art) - 1);
  if (!ssfx->component(art, id, &component) || !ssfx->frame(art, id, 0.15, &frame)) return 1;
  if (!ssfx->page(art, frame.page, &page) || ssfx->page(art, ssfx->page_count(art) + 1, &page)) return 1;
  ssfx_Color texel = page.pixels[int(frame.v0 * page.height) * page.width + int(frame.u0 * page.width)];
  std::printf("%s %s %u, frame %u is %d %d %d\n", id, component.loop_mode, component.frame_count, frame.index, texel.r,
              texel.g, texel.b);

  ssfx_Quads quads;
  ssfx_Camera camera = {10, 0, 2, 100, 100};
  for (int index = 1; index <= 4; index++) {
    if (ssfx->build(L, index, &camera, &quads)) {
      std::printf("%u quad at %g, blend %d\n", quads.quad_count, quads.vertices->x, quads.runs->blend);
    } else {
      std::puts("not drawable");
    }
  }
#ifndef FIRST_FUNCTIONS_ONLY
  bool blended = ssfx->blend_palette(nullptr, "noir", 0.75);
  std::printf("blended %d to %s, unknown %d\n", blended, ssfx->palette().id, ssfx->blend_palette("nope", "noir", 0));
  ssfx_Vertex own[4] = {};
  for (uint32_t room = 0; room <= 1; room++) {
    ssfx->build_into(L, 1, &camera, own, room, &quads);
    std::printf("room %u: at %g, own %d %g\n", room, quads.vertices->x, quads.vertices == own, own->x);
  }
#endif
  lua_close(L);
}
