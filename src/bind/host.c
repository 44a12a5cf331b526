// The table of functions that ssfx.h describes.
#include "bind/bindings.h"
#include "bind/drawable.h"
#include "core/art/recolor.h"
#include "ssfx.h"

// The core knows nothing of ssfx.h, so these pairs are kept alike by hand.
_Static_assert(sizeof(ssfx_Vertex) == sizeof(Vertex) && offsetof(ssfx_Vertex, color) == offsetof(Vertex, color),
               "vertex");
_Static_assert(sizeof(ssfx_Run) == sizeof(Run) && offsetof(ssfx_Run, blend) == offsetof(Run, blend), "run");
_Static_assert((int)SSFX_SLOT_COUNT == SLOT_COUNT && (int)SSFX_BLEND_ADD == BLEND_ADD, "enumerations");

static const Library *library_of(const ssfx_Art *art) {
  return &((const Art *)art)->library;
}

static ssfx_Color to_color(Rgba rgba) {
  ssfx_Color color;
  memcpy(&color, &rgba, sizeof color);
  return color;
}

static ssfx_Palette palette(void) {
  Palette now = palette_now();
  ssfx_Palette copy = {.revision = now.revision, .id = now.id};
  for (int slot = 0; slot < SLOT_COUNT; slot++) copy.slots[slot] = to_color(now.colors[slot]);
  return copy;
}

static const char *activate(const Preset *preset) {
  if (preset) palette_activate(preset);
  return preset ? preset->id : NULL;
}

static bool set_palette(const char *preset_id) {
  return activate(preset_find(preset_id));
}

static const char *set_biome(const char *biome_id, double seed) {
  return isfinite(seed) ? activate(biome_pick(biome_id, 0, seed)) : NULL;
}

static bool blend_palette(const char *from_id, const char *to_id, double t) {
  const Preset *from = from_id ? preset_find(from_id) : NULL, *to = preset_find(to_id);
  if ((from_id && !from) || !to || isnan(t)) return false;
  palette_blend(from, to, t);
  return true;
}

static ssfx_Art *art_of(lua_State *L) {
  return (ssfx_Art *)context_of(L);
}

static uint64_t art_revision(const ssfx_Art *art) {
  return ((const Art *)art)->revision;
}

static uint32_t component_count(const ssfx_Art *art) {
  return library_of(art)->components.count;
}

static const char *component_id(const ssfx_Art *art, uint32_t index) {
  const Library *library = library_of(art);
  return index < library->components.count ? library->entries.items[library->components.items[index]].name : NULL;
}

static const Entry *find_component(const ssfx_Art *art, const char *id) {
  EntryId entry = library_find(library_of(art), KIND_COMPONENT, id, strlen(id));
  return entry ? &library_of(art)->entries.items[entry] : NULL;
}

static bool component(const ssfx_Art *art, const char *id, ssfx_Component *out) {
  const Entry *entry = find_component(art, id);
  if (!entry) return false;
  *out = (ssfx_Component){.id = entry->name,
                          .category = entry->info.category,
                          .loop_mode = LOOP_MODE_NAMES[entry->book.loop_mode],
                          .frame_count = entry->book.count,
                          .width = entry->info.w,
                          .height = entry->info.h,
                          .fps = entry->book.fps,
                          .duration = entry->book.duration,
                          .pivot_x = entry->info.pivot_x,
                          .pivot_y = entry->info.pivot_y};
  return true;
}

static bool frame(const ssfx_Art *art, const char *id, double seconds, ssfx_Frame *out) {
  const Entry *entry = find_component(art, id);
  if (!entry) return false;
  const Frame *found = flipbook_frame(&entry->book, seconds);
  const Storage *storage = flipbook_storage(&entry->book, found);
  const float *uv = found->tile_uv;
  *out = (ssfx_Frame){(uint32_t)(found - entry->book.frames) + 1,
                      found->tile_page + 1,
                      uv[0],
                      uv[1],
                      uv[2],
                      uv[3],
                      storage->x,
                      storage->y,
                      storage->tile.box.w,
                      storage->tile.box.h};
  return true;
}

static uint32_t page_count(const ssfx_Art *art) {
  return library_of(art)->atlas.pages.count;
}

static bool has_page(const ssfx_Art *art, uint32_t number) {
  return number >= 1 && number <= page_count(art);
}

static bool page_holds_sprites(const ssfx_Art *art, uint32_t number) {
  return has_page(art, number) && library_of(art)->atlas.pages.items[number - 1].use == PAGE_FOR_SPRITES;
}

static const Page *find_page(const ssfx_Art *art, uint32_t number) {
  return has_page(art, number) ? library_page((Library *)library_of(art), number - 1) : NULL;
}

static bool page(const ssfx_Art *art, uint32_t number, ssfx_Page *out) {
  const Page *found = find_page(art, number);
  if (found)
    *out = (ssfx_Page){found->image.w, found->image.h, (const ssfx_Color *)found->image.pixels, found->revision};
  return found;
}

static ssfx_Rect page_changes(const ssfx_Art *art, uint32_t number, uint64_t since_revision) {
  const Page *found = find_page(art, number);
  Box box = found ? page_changes_since(found, since_revision) : (Box){0};
  return (ssfx_Rect){box.x, box.y, box.w, box.h};
}

static bool next_page_change(const ssfx_Art *art, uint32_t number, uint64_t since_revision, uint32_t *cursor,
                             ssfx_Rect *part) {
  const Page *found = find_page(art, number);
  Box box = found ? page_next_change(found, since_revision, cursor) : (Box){0};
  *part = (ssfx_Rect){box.x, box.y, box.w, box.h};
  return !box_is_empty(box);
}

static bool build_into(lua_State *L, int index, const ssfx_Camera *view, ssfx_Vertex *vertices, uint32_t room,
                       ssfx_Quads *out) {
  const Camera *camera = view ? &(Camera){view->x, view->y, view->zoom, view->width, view->height} : NULL;
  Quad *items = (Quad *)vertices;
  const Quads *quads = drawable_build_into(L, index, camera, &items, room);
  *out = quads ? (ssfx_Quads){(const ssfx_Vertex *)items, (const ssfx_Run *)quads->runs, quads->count, quads->run_count}
               : (ssfx_Quads){0};
  return quads;
}

static bool build(lua_State *L, int index, const ssfx_Camera *view, ssfx_Quads *out) {
  return build_into(L, index, view, NULL, 0, out);
}

static ssfx_Color check_color(lua_State *L, int index) {
  if (index < 0) index += lua_gettop(L) + 1;
  Palette now = palette_now();
  return to_color(palette_resolve(&now, check_tint(ARG(index, "colour"))));
}

void open_host(lua_State *L) {
  static const ssfx_Api API = {
      .version = SSFX_API_VERSION,
      .palette = palette,
      .palette_revision = palette_revision,
      .set_palette = set_palette,
      .set_biome = set_biome,
      .art = art_of,
      .art_revision = art_revision,
      .component_count = component_count,
      .component_id = component_id,
      .component = component,
      .frame = frame,
      .page_count = page_count,
      .page = page,
      .page_changes = page_changes,
      .build = build,
      .check_color = check_color,
      .blend_palette = blend_palette,
      .next_page_change = next_page_change,
      .page_holds_sprites = page_holds_sprites,
      .build_into = build_into,
  };
  lua_pushlightuserdata(L, (void *)&API);
  lua_setfield(L, LUA_REGISTRYINDEX, SSFX_API_REGISTRY_KEY);
  lua_pushinteger(L, sizeof API);
  lua_setfield(L, LUA_REGISTRYINDEX, SSFX_API_SIZE_REGISTRY_KEY);
}
