/* ssfx for a C or C++ engine that embeds Lua.
 *
 * There is nothing to link. The functions come as a table from the Lua state, so the engine and its scripts use one
 * copy of ssfx and see one palette.
 *
 *     if (luaL_dostring(L, "require 'ssfx'")) ...
 *     const ssfx_Api *ssfx = ssfx_api(L);
 *     if (!ssfx) fprintf(stderr, "%s\n", lua_tostring(L, -1));
 *
 * Pages count from 1, as in Lua; C arrays and the indices into them count from 0. The palette functions are
 * thread-safe. The others belong to the thread that runs the Lua state. None allocates unless it raises a Lua error.
 */
#ifndef SSFX_H
#define SSFX_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#include <lua.h>

#define SSFX_VERSION "0.2.0"
/* Rises only if a type or a function below changes. A function added at the end of the table leaves it alone, so a
 * program keeps working with a later module. */
#define SSFX_API_VERSION 1
#define SSFX_API_REGISTRY_KEY "ssfx.api"
#define SSFX_API_SIZE_REGISTRY_KEY "ssfx.api.size"

typedef struct ssfx_Color {
  uint8_t r, g, b, a;
} ssfx_Color;

typedef enum ssfx_Slot {
  SSFX_SHADOW,
  SSFX_MIDTONE,
  SSFX_BG_DEEP,
  SSFX_BG_HAZE,
  SSFX_BG_STAR,
  SSFX_TERRAIN_BASE,
  SSFX_TERRAIN_EDGE,
  SSFX_SLOT_COUNT
} ssfx_Slot;

typedef struct ssfx_Palette {
  uint64_t revision;
  const char *id; /* holds for the life of the process */
  ssfx_Color slots[SSFX_SLOT_COUNT];
} ssfx_Palette;

/* The components and the atlas of one Lua state. It holds until lua_close. */
typedef struct ssfx_Art ssfx_Art;

/* The strings hold until the art revision moves. */
typedef struct ssfx_Component {
  const char *id, *category, *loop_mode;
  uint32_t frame_count;
  int width, height;
  double fps, duration, pivot_x, pivot_y;
} ssfx_Component;

/* What frameIndex, frameRegion and frameQuad return. */
typedef struct ssfx_Frame {
  uint32_t index, page;
  float u0, v0, u1, v1;
  double x, y, w, h;
} ssfx_Frame;

typedef struct ssfx_Rect {
  int x, y, w, h;
} ssfx_Rect;

typedef struct ssfx_Page {
  int width, height;
  const ssfx_Color *pixels; /* straight alpha, rows top down; holds until the art revision moves */
  uint64_t revision;        /* never 0, and never the same for two pages */
} ssfx_Page;

/* A quad is four of these, clockwise from the art's top left: the triangles 0 1 2 and 0 2 3. In a strip it can have any
 * shape, and a colour for each corner. */
typedef struct ssfx_Vertex {
  float x, y, u, v;
  ssfx_Color color;
} ssfx_Vertex;

typedef enum ssfx_Blend { SSFX_BLEND_ALPHA, SSFX_BLEND_ADD } ssfx_Blend;

/* One draw call. */
typedef struct ssfx_Run {
  uint32_t page, first_quad, quad_count;
  ssfx_Blend blend;
} ssfx_Run;

/* x, y is the world point at the top left corner of a view of width x height pixels. */
typedef struct ssfx_Camera {
  float x, y, zoom, width, height;
} ssfx_Camera;

/* The arrays hold until the next call on the batch or pool, and no longer than it does. */
typedef struct ssfx_Quads {
  const ssfx_Vertex *vertices;
  const ssfx_Run *runs;
  uint32_t quad_count, run_count;
} ssfx_Quads;

typedef struct ssfx_Api {
  uint32_t version; /* stays the first field in every version */

  ssfx_Palette (*palette)(void);
  uint64_t (*palette_revision)(void);
  /* False for an unknown preset. */
  bool (*set_palette)(const char *preset_id);
  /* The preset chosen, or NULL for an unknown biome or a seed that is not finite. */
  const char *(*set_biome)(const char *biome_id, double seed);

  ssfx_Art *(*art)(lua_State *L);
  uint64_t (*art_revision)(const ssfx_Art *art);
  uint32_t (*component_count)(const ssfx_Art *art);
  /* In load order; NULL past the end. */
  const char *(*component_id)(const ssfx_Art *art, uint32_t index);
  /* These two are false for an id that is not loaded. */
  bool (*component)(const ssfx_Art *art, const char *id, ssfx_Component *component);
  bool (*frame)(const ssfx_Art *art, const char *id, double seconds, ssfx_Frame *frame);

  uint32_t (*page_count)(const ssfx_Art *art);
  /* False if there is no such page. */
  bool (*page)(const ssfx_Art *art, uint32_t number, ssfx_Page *page);
  /* The part to upload again, given the revision last uploaded or 0. It has no area if nothing changed. */
  ssfx_Rect (*page_changes)(const ssfx_Art *art, uint32_t number, uint64_t since_revision);

  /* Builds the batch, pool or layers at a stack index, for a camera or, with NULL, in world space.
   * False if the value there is none of those. */
  bool (*build)(lua_State *L, int index, const ssfx_Camera *camera, ssfx_Quads *quads);
  /* Reads a colour argument in any of ssfx's forms, from a stack index on. Raises a Lua error for a bad one. */
  ssfx_Color (*check_color)(lua_State *L, int index);

  /* As ssfx.blendPalette; from_id may be NULL. False for an unknown preset, or if t is NaN. */
  bool (*blend_palette)(const char *from_id, const char *to_id, double t);
  /* What page_changes encloses, part by part. Start with *cursor = 0; false after the last. */
  bool (*next_page_change)(const ssfx_Art *art, uint32_t number, uint64_t since_revision, uint32_t *cursor,
                           ssfx_Rect *part);
  /* False for a page of whole sheets, which takes no memory until it is read. Upload that only if you draw from it. */
  bool (*page_holds_sprites)(const ssfx_Art *art, uint32_t number);
  /* As build, but in the caller's memory if the quads fit its `room`: quads->vertices says where they went. It reads
   * what it wrote, so map a GPU's buffer as readable too. `vertices` may be NULL. */
  bool (*build_into)(lua_State *L, int index, const ssfx_Camera *camera, ssfx_Vertex *vertices, uint32_t room,
                     ssfx_Quads *quads);
} ssfx_Api;

/* The table, which holds for the life of the process; or NULL, with the reason pushed on the stack. */
static inline const ssfx_Api *ssfx_api(lua_State *L) {
  lua_getfield(L, LUA_REGISTRYINDEX, SSFX_API_REGISTRY_KEY);
  const ssfx_Api *api = (const ssfx_Api *)lua_touserdata(L, -1);
  lua_getfield(L, LUA_REGISTRYINDEX, SSFX_API_SIZE_REGISTRY_KEY);
  size_t size = (size_t)lua_tointeger(L, -1);
  lua_pop(L, 2);
  if (!api) {
    lua_pushliteral(L, "ssfx is not loaded in this Lua state: require \"ssfx\" first");
  } else if (api->version != SSFX_API_VERSION) {
    lua_pushfstring(
        L, "this program was built against version %d of ssfx.h, but the ssfx module has version %d: rebuild it",
        SSFX_API_VERSION, (int)api->version);
  } else if (size < sizeof *api) {
    lua_pushliteral(L, "the ssfx module is too old for this program, which needs " SSFX_VERSION " or later");
  } else {
    return api;
  }
  return NULL;
}

#ifdef __cplusplus
}
#endif

#endif
