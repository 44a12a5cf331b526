// The file's header, frames and chunks.
#include "core/image/aseprite.h"

#include <stdlib.h>

#include "core/base/limits.h"
#include "core/base/platform.h"
#include "core/image/signature.h"

enum { FILE_MAGIC = 0xa5e0, FRAME_MAGIC = 0xf1fa, HEADER_BYTES = 128, DEFAULT_MILLISECONDS = 100 };
enum { HAS_LAYER_OPACITY = 1, HAS_GROUP_MODES = 2 };
enum {
  OLD_PALETTE = 4,
  SIX_BIT_PALETTE = 0x11,
  LAYER = 0x2004,
  CEL = 0x2005,
  TAGS = 0x2018,
  PALETTE = 0x2019,
  SLICE = 0x2022
};

// Past its end it gives zeros, and remembers that.
typedef struct Cursor {
  const uint8_t *at;
  size_t left;
  bool overran;
} Cursor;

typedef struct Reader {
  Aseprite *sprite;
  uint32_t flags;
  int default_milliseconds;
  bool has_new_palette;
  uint32_t palette_frame; // in which the last palette began
  Error *error;
} Reader;

static Cursor take(Cursor *cursor, size_t size) {
  cursor->overran |= size > cursor->left;
  Cursor part = {cursor->at, MIN(size, cursor->left), false};
  cursor->at += part.left;
  cursor->left -= part.left;
  return part;
}

static uint32_t take_number(Cursor *cursor, size_t size) {
  Cursor part = take(cursor, size);
  uint32_t number = 0;
  memcpy(&number, part.at, part.left);
  return number;
}

static AseName take_name(Cursor *cursor) {
  Cursor part = take(cursor, take_number(cursor, 2));
  return (AseName){(const char *)part.at, (int)part.left};
}

// A frame or a chunk, which starts with its whole length.
static Cursor take_record(Cursor *cursor) {
  uint32_t size = take_number(cursor, 4);
  return take(cursor, size < 4 ? 0 : size - 4);
}

static bool read_layer(Reader *reader, Cursor *chunk) {
  AseLayer layer = {0};
  layer.flags = take_number(chunk, 2);
  layer.type = take_number(chunk, 2);
  layer.level = take_number(chunk, 2);
  take(chunk, 4);
  layer.mode = take_number(chunk, 2);
  layer.opacity = take_number(chunk, 1);
  take(chunk, 3);
  layer.name = take_name(chunk);
  if (!(reader->flags & HAS_LAYER_OPACITY)) layer.opacity = 255;
  if (layer.flags & ASE_BACKGROUND || (layer.type == ASE_GROUP_LAYER && !reader->sprite->groups_apart)) {
    layer.mode = LAYER_NORMAL;
    layer.opacity = 255;
  }
  if (reader->sprite->layers.count > UINT16_MAX) return FAIL_DAMAGED(reader->error, "it has too many layers");
  if (!LIST_RESERVE(reader->sprite->layers, 1)) return FAIL_MEMORY(reader->error);
  reader->sprite->layers.items[reader->sprite->layers.count++] = layer;
  return true;
}

static bool read_cel(Reader *reader, Cursor *chunk) {
  Aseprite *sprite = reader->sprite;
  AseCel cel = {.frame = sprite->frames.count};
  cel.layer_index = take_number(chunk, 2);
  cel.box.x = (int16_t)take_number(chunk, 2);
  cel.box.y = (int16_t)take_number(chunk, 2);
  cel.opacity = (int)take_number(chunk, 1);
  cel.type = take_number(chunk, 2);
  cel.z = (int16_t)take_number(chunk, 2);
  take(chunk, 5);
  if (cel.type == ASE_LINKED_CEL) {
    cel.linked_frame = take_number(chunk, 2);
  } else {
    cel.box.w = (int)take_number(chunk, 2);
    cel.box.h = (int)take_number(chunk, 2);
    cel.data = chunk->at;
    cel.size = (uint32_t)chunk->left;
  }
  if (!LIST_RESERVE(sprite->cels, 1)) return FAIL_MEMORY(reader->error);
  sprite->cels.items[sprite->cels.count++] = cel;
  return true;
}

static bool read_tags(Reader *reader, Cursor *chunk) {
  Aseprite *sprite = reader->sprite;
  uint32_t count = take_number(chunk, 2);
  take(chunk, 8);
  for (uint32_t i = 0; i < count && !chunk->overran; i++) {
    AseTag tag;
    tag.from = (int)take_number(chunk, 2);
    tag.to = (int)take_number(chunk, 2);
    tag.direction = (int)take_number(chunk, 1);
    tag.repeat = (int)take_number(chunk, 2);
    take(chunk, 10);
    tag.name = take_name(chunk);
    if (sprite->tags.count == MAX_COMPONENTS) {
      return FAIL(reader->error, "too many tags: the limit is %d", MAX_COMPONENTS);
    }
    if (!LIST_RESERVE(sprite->tags, 1)) return FAIL_MEMORY(reader->error);
    sprite->tags.items[sprite->tags.count++] = tag;
  }
  return true;
}

static bool read_slice(Reader *reader, Cursor *chunk) {
  enum { HAS_CENTER = 1, HAS_PIVOT = 2 };
  Aseprite *sprite = reader->sprite;
  uint32_t count = take_number(chunk, 4), flags = take_number(chunk, 4);
  if (sprite->pivots.count || !(flags & HAS_PIVOT)) return true;
  if (count > MAX_STEPS) return FAIL_DAMAGED(reader->error, "a slice has more keys than there can be frames");
  take(chunk, 4);
  take_name(chunk);
  for (uint32_t i = 0; i < count && !chunk->overran; i++) {
    AsePivot pivot = {.frame = take_number(chunk, 4)};
    pivot.x = (int32_t)take_number(chunk, 4);
    pivot.y = (int32_t)take_number(chunk, 4);
    take(chunk, flags & HAS_CENTER ? 24 : 8);
    pivot.x += (int32_t)take_number(chunk, 4);
    pivot.y += (int32_t)take_number(chunk, 4);
    if (!LIST_RESERVE(sprite->pivots, 1)) return FAIL_MEMORY(reader->error);
    sprite->pivots.items[sprite->pivots.count++] = pivot;
  }
  return true;
}

static void read_new_colors(Cursor *chunk, Rgba *colors) {
  take(chunk, 4);
  uint32_t first = take_number(chunk, 4), last = take_number(chunk, 4);
  take(chunk, 8);
  for (uint32_t i = first; i <= MIN(last, 255); i++) {
    bool is_named = take_number(chunk, 2) & 1;
    colors[i] = take_number(chunk, 4);
    if (is_named) take_name(chunk);
  }
}

static void read_old_colors(Cursor *chunk, Rgba *colors, bool six_bits) {
  uint32_t index = 0;
  for (uint32_t packets = take_number(chunk, 2); packets && !chunk->overran; packets--) {
    index += take_number(chunk, 1);
    for (uint32_t count = (uint8_t)(take_number(chunk, 1) - 1) + 1U; count; count--, index++) {
      Rgba color = take_number(chunk, 3);
      if (six_bits) color = (color & 0x3f3f3f) << 2 | (color >> 4 & 0x030303);
      if (index < 256) colors[index] = color | RGBA_ALPHA;
    }
  }
}

// It changes the palette from this frame on.
static bool read_palette(Reader *reader, Cursor *chunk, unsigned type) {
  Aseprite *sprite = reader->sprite;
  if (sprite->pixel_bytes != 1 || (type != PALETTE && reader->has_new_palette)) return true;
  if (reader->palette_frame != sprite->frames.count) {
    if (!LIST_RESERVE(sprite->palettes, 1)) return FAIL_MEMORY(reader->error);
    sprite->palettes.items[sprite->palettes.count] = sprite->palettes.items[sprite->palettes.count - 1];
    sprite->palettes.count++;
    reader->palette_frame = sprite->frames.count;
  }
  Rgba *colors = sprite->palettes.items[sprite->palettes.count - 1].colors;
  if (type == PALETTE) {
    reader->has_new_palette = true;
    read_new_colors(chunk, colors);
  } else {
    read_old_colors(chunk, colors, type == SIX_BIT_PALETTE);
  }
  return true;
}

static bool read_chunk(Reader *reader, Cursor *chunk) {
  unsigned type = take_number(chunk, 2);
  switch (type) {
  case LAYER:
    return read_layer(reader, chunk);
  case CEL:
    return read_cel(reader, chunk);
  case TAGS:
    return read_tags(reader, chunk);
  case SLICE:
    return read_slice(reader, chunk);
  case OLD_PALETTE:
  case SIX_BIT_PALETTE:
  case PALETTE:
    return read_palette(reader, chunk, type);
  default:
    return true;
  }
}

static bool read_frame(Reader *reader, Cursor *file) {
  Aseprite *sprite = reader->sprite;
  unsigned number = sprite->frames.count + 1;
  Cursor frame = take_record(file);
  if (file->overran)
    return FAIL(reader->error, "the Aseprite file is cut off or damaged: it ends before frame %u does", number);
  uint32_t magic = take_number(&frame, 2), short_count = take_number(&frame, 2);
  int milliseconds = (int)take_number(&frame, 2);
  take(&frame, 2);
  uint32_t long_count = take_number(&frame, 4);
  if (magic != FRAME_MAGIC || frame.overran) return FAIL_DAMAGED(reader->error, "frame %u has no header", number);
  for (uint32_t left = long_count ? long_count : short_count; left; left--) {
    Cursor chunk = take_record(&frame);
    if (!frame.overran && !read_chunk(reader, &chunk)) return false;
    if (frame.overran || chunk.overran) {
      return FAIL_DAMAGED(reader->error, "a count or a size in frame %u is more than the frame holds", number);
    }
  }
  if (!LIST_RESERVE(sprite->frames, 1)) return FAIL_MEMORY(reader->error);
  sprite->frames.items[sprite->frames.count++] =
      (AseFrame){.milliseconds = milliseconds ? milliseconds : reader->default_milliseconds,
                 .palette = sprite->palettes.count - 1};
  return true;
}

static bool read_header(Reader *reader, Cursor *file, uint32_t *frame_count) {
  Aseprite *sprite = reader->sprite;
  Error *error = reader->error;
  const Cursor whole = *file;
  Cursor header = take(file, HEADER_BYTES);
  take(&header, 4);
  if (take_number(&header, 2) != FILE_MAGIC) return fail_wrong_kind(whole.at, whole.left, "an Aseprite file", error);
  if (file->overran) return FAIL(error, "the Aseprite file is cut off: it ends inside its header");
  *frame_count = take_number(&header, 2);
  sprite->w = (int)take_number(&header, 2);
  sprite->h = (int)take_number(&header, 2);
  uint32_t bits = take_number(&header, 2);
  sprite->pixel_bytes = (int)bits / 8;
  reader->flags = take_number(&header, 4);
  sprite->groups_apart = reader->flags & HAS_GROUP_MODES;
  int milliseconds = (int)take_number(&header, 2);
  reader->default_milliseconds = milliseconds ? milliseconds : DEFAULT_MILLISECONDS;
  take(&header, 8);
  sprite->clear_index = take_number(&header, 1);
  if (!*frame_count || !sprite->w || !sprite->h || (bits != 8 && bits != 16 && bits != 32)) {
    return FAIL_DAMAGED(error, "its header has an invalid size, colour depth or count of frames");
  }
  if (MAX(sprite->w, sprite->h) > MAX_IMAGE_SIDE) {
    return FAIL(error, "the sprite is %dx%d: the limit is %d px a side", sprite->w, sprite->h, MAX_IMAGE_SIDE);
  }
  if ((uint64_t)*frame_count * sprite->w * sprite->h * sizeof(Rgba) > MAX_DECODE_BYTES) {
    return FAIL(error, "its %u frames of %dx%d decode to more than the limit of 1 GiB", (unsigned)*frame_count,
                sprite->w, sprite->h);
  }
  return true;
}

bool aseprite_read(const void *bytes, size_t size, Aseprite *sprite, Error *error) {
  *sprite = (Aseprite){0};
  Reader reader = {.sprite = sprite, .error = error};
  Cursor file = {bytes, size, false};
  uint32_t frame_count = 0;
  if (!read_header(&reader, &file, &frame_count)) return false;
  if (sprite->pixel_bytes == 1) {
    if (!LIST_RESERVE(sprite->palettes, 1)) return FAIL_MEMORY(error);
    sprite->palettes.items[sprite->palettes.count++] = (AsePalette){0};
  }
  while (sprite->frames.count < frame_count) {
    if (!read_frame(&reader, &file)) return false;
  }
  return aseprite_arrange(sprite, error);
}

void aseprite_free(Aseprite *sprite) {
  free(sprite->layers.items);
  free(sprite->cels.items);
  free(sprite->frames.items);
  free(sprite->palettes.items);
  free(sprite->tags.items);
  free(sprite->pivots.items);
  *sprite = (Aseprite){0};
}
