#include "core/effects/looks.h"

void looks_carve(Looks *looks, Carver *carver, uint32_t room, const Art *art) {
  uint32_t bucket_count = 16;
  while (bucket_count < room / 8) bucket_count *= 2;
  looks->items = carve(carver, room + 1, sizeof(Look));
  looks->buckets = carve(carver, bucket_count, sizeof(LookId));
  if (!carver->base) return;
  memset(looks->buckets, 0, bucket_count * sizeof(LookId));
  looks->bucket_mask = bucket_count - 1;
  looks->room = room;
  looks->art = art;
  looks->palette = palette_now();
  style_init(&looks->plain);
  looks->plain.is_visible = true;
  looks->items[0] = (Look){.playback.frame_count = 1, .frames = &BLANK_FRAME, .key.style = &looks->plain};
}

static EntryId find_entry(const Library *library, const LookKey *key) {
  if (key->art == OUTLINED_FONT) return library_loaded(library, ENTRY_OUTLINED_FONT);
  EntryId entry = key->style->names[NAME_COMPONENT].entry;
  if (!entry) entry = library_find_key(library, key->art);
  return entry ? entry : library_loaded(library, ENTRY_GLOW);
}

static Playback playback_of(const Style *style, const Flipbook *book) {
  Playback playback = {(float)book->count, 0, 1, style->plays_over_life};
  uint32_t from = loop_step(style, book);
  if (from > 0) {
    double start = book->ends ? book->ends[from - 1] / book->duration : (double)from / book->count;
    playback.loop_start = (float)start;
    playback.per_loop = (float)(1 / (1 - start));
  } else if (book->loop_mode == LOOP_ONESHOT && !style->loop_from) {
    playback.loop_start = 1 - 0x1p-20F;
    playback.per_loop = 0;
  }
  return playback;
}

static void find_art(const Looks *looks, Look *look) {
  static const Flipbook NOTHING = {.frames = (Frame *)&BLANK_FRAME, .count = 1, .duration = 1};
  Style *style = look->key.style;
  style_catch_up(style, looks->art);
  look->entry = find_entry(&looks->art->library, &look->key);
  const Flipbook *book = look->entry ? &look_entry(looks, look)->book : &NOTHING;
  look->frames = book->frames;
  look->pace = style->plays_over_life ? 0 : (range_varies(style->rate) ? 1 : style->rate.min) / book->duration;
  look->playback = playback_of(style, book);
  look->paint.is_uneven = book->ends != NULL;
  look->facing = style_facing(style, look->key.align);
  Direction facing = direction_at(look->facing);
  float extent = flipbook_extent(book, facing.x, facing.y);
  look->bearing =
      (Bearing){facing.x, facing.y, fraction_of_turn(look->facing), extent > 0 ? (float)style->stretch / extent : 0};
}

static Rgba resolve(const Palette *palette, Tint tint, double alpha, Wash wash) {
  Rgba color = palette_resolve(palette, tint_fade(tint, alpha));
  if (wash.rgba != RGBA_WHITE) color = rgba_multiply(color, wash.rgba);
  FOR_EACH_LANE (slot, wash.slots) color = rgba_multiply(color, palette->colors[slot]);
  return color;
}

static void find_colors(const Looks *looks, Look *look) {
  Style *style = look->key.style;
  double alpha = alpha_varies(style) ? 1 : style->alpha.min;
  double end_alpha = alpha_varies(style) || isnan(style->end_alpha.min) ? alpha : style->end_alpha.min;
  Tint color = style->colors[look->key.color];
  look->paint.color = resolve(&looks->palette, color, alpha, look->key.wash);
  look->paint.end_color =
      resolve(&looks->palette, style->has_end_color ? style->end_color : color, end_alpha, look->key.wash);
  // Pools share styles, and one that has not been drawn for a while must not take the stops back.
  if (style->palette_seen > looks->palette.revision) return;
  style->palette_seen = looks->palette.revision + 1;
  curve_resolve(&style->curves[CURVE_COLOR], style->color_stops, &looks->palette);
}

LookId look_create(Looks *looks, const LookKey *key) {
  LookId id = looks->first_free ? looks->first_free : ++looks->used, *bucket = look_bucket(looks, key);
  Look *look = &looks->items[id];
  if (looks->first_free) looks->first_free = look->next;
  look->key = *key;
  look->references = 1;
  look->next = *bucket;
  *bucket = id;
  style_retain(key->style);
  weapon_retain(key->weapon);
  look->paint.eases = 0;
  for (CurveKind kind = 0; kind < CURVE_COUNT; kind++) look->paint.eases |= key->style->curves[kind].ease << 2 * kind;
  find_art(looks, look);
  find_colors(looks, look);
  return id;
}

void look_destroy(Looks *looks, LookId id) {
  Look *look = &looks->items[id];
  LookId *incoming = look_bucket(looks, &look->key);
  while (*incoming != id) incoming = &looks->items[*incoming].next;
  *incoming = look->next;
  look->references = 0;
  look->next = looks->first_free;
  looks->first_free = id;
  style_release(look->key.style);
  weapon_release(look->key.weapon);
}

void looks_clear(Looks *looks) {
  for (LookId id = 1; id <= looks->used; id++) {
    if (looks->items[id].references) look_destroy(looks, id);
  }
  looks->used = looks->first_free = 0;
}

void looks_follow_art(Looks *looks) {
  for (LookId id = 1; id <= looks->used; id++) {
    if (looks->items[id].references) find_art(looks, &looks->items[id]);
  }
}

void looks_follow_palette(Looks *looks) {
  if (!palette_catch_up(&looks->palette)) return;
  for (LookId id = 1; id <= looks->used; id++) {
    if (looks->items[id].references) find_colors(looks, &looks->items[id]);
  }
}
