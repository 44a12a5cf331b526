// Paints a frame of an Aseprite file. Cels are inflated a band of rows at a time, so their size takes no memory.
#define ZLIB_CONST
#include <zlib.h>

#include "core/base/platform.h"
#include "core/image/aseprite.h"

// A cel's row has at most 65,535.
enum { BAND_PIXELS = 1 << 16 };

typedef struct Scratch {
  Rgba band[BAND_PIXELS];
  uint8_t packed[BAND_PIXELS * 2]; // the band as a grey or indexed file has it
  Rgba canvases[];                 // one for the frame, and one for each level of groups
} Scratch;

typedef struct Painter {
  const Aseprite *sprite;
  const AseFrame *frame;
  uint32_t next_cel;
  Scratch *scratch;
  z_stream stream;
  int status; // zlib's
} Painter;

size_t aseprite_scratch_bytes(const Aseprite *sprite) {
  return sizeof(Scratch) + (size_t)sprite->w * sprite->h * sizeof(Rgba) * (sprite->depth + 1);
}

// The last band must also reach the stream's end, where its checksum is.
static bool inflate_band(Painter *painter, void *band, size_t size, bool is_last) {
  painter->stream.next_out = band;
  painter->stream.avail_out = (uInt)size;
  painter->status = inflate(&painter->stream, is_last ? Z_FINISH : Z_NO_FLUSH);
  return painter->status == (is_last ? Z_STREAM_END : Z_OK) && painter->stream.avail_out == 0;
}

static void unpack_band(const Painter *painter, const AseLayer *layer, int count) {
  const Aseprite *sprite = painter->sprite;
  const uint8_t *restrict packed = painter->scratch->packed;
  Rgba *restrict band = painter->scratch->band;
  if (sprite->pixel_bytes == 2) {
    for (int i = 0; i < count; i++) band[i] = packed[2 * i] * 0x010101U | (Rgba)packed[2 * i + 1] << 24;
  } else if (sprite->pixel_bytes == 1) {
    const Rgba *colors = sprite->palettes.items[painter->frame->palette].colors;
    unsigned clear = layer->flags & ASE_BACKGROUND ? 256 : sprite->clear_index;
    for (int i = 0; i < count; i++) band[i] = packed[i] == clear ? 0 : colors[packed[i]];
  }
}

static bool paint_cel(Painter *painter, const AseCel *cel, Image canvas) {
  int pixel_bytes = painter->sprite->pixel_bytes, band_rows = BAND_PIXELS / cel->box.w;
  int opacity = (int)byte_multiply((uint32_t)cel->opacity, cel->layer->opacity);
  void *stored = pixel_bytes == sizeof(Rgba) ? (void *)painter->scratch->band : painter->scratch->packed;
  size_t row_bytes = (size_t)cel->box.w * pixel_bytes;
  inflateReset(&painter->stream);
  painter->stream.next_in = cel->data;
  painter->stream.avail_in = cel->size;
  for (int y = 0; y < cel->box.h; y += band_rows) {
    Image band = {painter->scratch->band, cel->box.w, MIN(band_rows, cel->box.h - y), cel->box.w};
    if (cel->type == ASE_RAW_CEL) {
      memcpy(stored, cel->data + y * row_bytes, band.h * row_bytes);
    } else if (!inflate_band(painter, stored, band.h * row_bytes, y + band.h == cel->box.h)) {
      return false;
    }
    unpack_band(painter, cel->layer, band.w * band.h);
    composite(canvas, band, cel->box.x, cel->box.y + y, (LayerMode)cel->layer->mode, opacity);
  }
  return true;
}

static Image canvas_at(const Painter *painter, int depth) {
  int w = painter->sprite->w, h = painter->sprite->h;
  return (Image){painter->scratch->canvases + (size_t)depth * w * h, w, h, w};
}

// Paints the next cels, as long as they are inside the group, onto its canvas. NULL is the whole sprite.
static bool paint_group(Painter *painter, const AseLayer *group) { // NOLINT(misc-no-recursion): nesting has a limit
  int depth = group ? group->depth + 1 : 0;
  Image canvas = canvas_at(painter, depth);
  image_clear(canvas);
  while (painter->next_cel < painter->frame->cel_count) {
    const AseCel *cel = &painter->sprite->cels.items[painter->frame->first_cel + painter->next_cel];
    const AseLayer *child = cel->layer;
    while (child && child->group != group) child = child->group;
    if (!child) break;
    if (child == cel->layer) {
      if (!paint_cel(painter, cel, canvas)) return false;
      painter->next_cel++;
    } else {
      if (!paint_group(painter, child)) return false;
      composite(canvas, canvas_at(painter, depth + 1), 0, 0, (LayerMode)child->mode, (int)child->opacity);
    }
  }
  return true;
}

bool aseprite_paint(const Aseprite *sprite, uint32_t frame, void *scratch, Image *image, Error *error) {
  Painter painter = {.sprite = sprite, .frame = &sprite->frames.items[frame], .scratch = scratch};
  if (inflateInit(&painter.stream) != Z_OK) return FAIL_MEMORY(error);
  bool painted = paint_group(&painter, NULL);
  inflateEnd(&painter.stream);
  *image = canvas_at(&painter, 0);
  if (painted) return true;
  if (painter.status == Z_MEM_ERROR) return FAIL_MEMORY(error);
  return FAIL_DAMAGED(error, "the pixels of a cel in frame %u are invalid, or not of its size", (unsigned)frame + 1);
}
