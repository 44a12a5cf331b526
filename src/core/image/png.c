#include "core/image/png.h"

#include <string.h>
#include <zlib.h>

#include "core/base/limits.h"
#include "core/image/signature.h"
#include "core/image/stb.h"

enum { SIGNATURE_BYTES = 8, CHUNK_OVERHEAD = 12, HEADER_BYTES = 13, PALETTE_BYTES = 256 * 3 };
enum { TYPE_GREY = 0, TYPE_RGB = 2, TYPE_INDEXED = 3, TYPE_RGBA = 6 };

static uint32_t read_u32(const uint8_t *bytes) {
  return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool has_type(const uint8_t *chunk, const char *type) {
  return memcmp(chunk + 4, type, 4) == 0;
}

static size_t chunk_size(const uint8_t *chunk) {
  return CHUNK_OVERHEAD + (size_t)read_u32(chunk);
}

static bool is_intact(const uint8_t *chunk) {
  uint32_t length = read_u32(chunk);
  return crc32(0, chunk + 4, length + 4) == read_u32(chunk + 8 + length);
}

static unsigned color_type(const Png *png) {
  return png->bytes[SIGNATURE_BYTES + 8 + 9];
}

static bool check_chunk(const Png *png, size_t at, Error *error) {
  if (png->size < at + CHUNK_OVERHEAD || read_u32(png->bytes + at) > png->size - at - CHUNK_OVERHEAD) {
    return FAIL(error, "the PNG is cut off: it is truncated at %lu bytes, before IEND", (unsigned long)png->size);
  }
  const uint8_t *chunk = png->bytes + at;
  uint32_t length = read_u32(chunk);
  if (has_type(chunk, "CgBI")) {
    return FAIL(error, "the file is Apple's CgBI variant of PNG, as Xcode packs into apps: use the original PNG");
  }
  bool critical = !(chunk[4] & 0x20);
  if (critical && !is_intact(chunk)) {
    return FAIL(error, "the PNG is damaged: wrong CRC in the chunk at byte %lu", (unsigned long)at);
  }
  if (has_type(chunk, "IHDR") != (at == SIGNATURE_BYTES) || (at == SIGNATURE_BYTES && length != HEADER_BYTES)) {
    return FAIL(error, "the PNG is damaged: it must start with its only IHDR chunk");
  }
  if (critical && at > SIGNATURE_BYTES && !has_type(chunk, "PLTE") && !has_type(chunk, "IDAT") &&
      !has_type(chunk, "IEND")) {
    return FAIL(error, "the PNG has an unknown critical chunk at byte %lu", (unsigned long)at);
  }
  return true;
}

static bool clearness_fits(const Png *png, uint32_t length) {
  unsigned type = color_type(png);
  if (type == TYPE_INDEXED) return png->palette_at && length <= read_u32(png->bytes + png->palette_at) / 3;
  return (type == TYPE_GREY && length == 2) || (type == TYPE_RGB && length == 6);
}

// Takes note of a chunk that comes before the pixels.
static bool read_chunk(Png *png, size_t at, Error *error) {
  const uint8_t *chunk = png->bytes + at;
  uint32_t length = read_u32(chunk);
  if (has_type(chunk, "PLTE") && color_type(png) == TYPE_INDEXED) {
    if (png->palette_at || length == 0 || length > PALETTE_BYTES || length % 3) {
      return FAIL(error, "the PNG is damaged: its palette is invalid");
    }
    png->palette_at = at;
  } else if (has_type(chunk, "tRNS") && !png->clearness_at && clearness_fits(png, length) && is_intact(chunk)) {
    png->clearness_at = at;
  } else if (has_type(chunk, "acTL") && length == 8 && read_u32(chunk + 8) > 1 && is_intact(chunk)) {
    return FAIL(error,
                "the file is an animated PNG (APNG) of %lu frames: save it as a sheet, or as a PNG for each frame",
                (unsigned long)read_u32(chunk + 8));
  }
  return true;
}

// Sets the size, and the scratch memory that the header calls for.
static bool read_header(Png *png, Error *error) {
  static const uint8_t CHANNELS[] = {1, 0, 3, 1, 2, 0, 4};
  const uint8_t *header = png->bytes + SIGNATURE_BYTES + 8;
  uint64_t w = read_u32(header), h = read_u32(header + 4);
  unsigned depth = header[8], type = color_type(png), passes = header[12] ? 2 : 1;
  if (w > MAX_IMAGE_SIDE || h > MAX_IMAGE_SIDE) {
    return FAIL(error, "the image is %lux%lu: the limit is %d px a side", (unsigned long)w, (unsigned long)h,
                MAX_IMAGE_SIDE);
  }
  bool depth_fits = depth == 8 || depth == 16 || ((type == TYPE_GREY || type == TYPE_INDEXED) && depth < 8);
  if (!w || !h || type > TYPE_RGBA || !CHANNELS[type] || !depth_fits) {
    return FAIL(error, "the PNG is damaged: its header has an invalid size, depth or colour type");
  }
  uint64_t decoded = w * h * (depth == 16 ? 8 : 4);
  if (decoded > MAX_DECODE_BYTES) return FAIL(error, "the image decodes to more than the limit of 1 GiB");
  uint64_t row = (w * CHANNELS[type] * depth + 7) / 8 + 1;
  // Inflate may double its buffer once: interlaced files need that, and some writers pad their data.
  uint64_t inflating = 2 * row * h + 16 * (row + h);
  uint64_t converting = type == TYPE_RGBA && depth == 8 ? 0 : 2 * decoded;
  uint64_t total = inflating + passes * decoded + converting + 3 * (uint64_t)png->size + 16384;
  if (total > SIZE_MAX) return FAIL_MEMORY(error);
  png->w = (int)w;
  png->h = (int)h;
  png->scratch_bytes = (size_t)total;
  return true;
}

bool png_inspect(const void *bytes, size_t size, Png *png, Error *error) {
  *png = (Png){.bytes = bytes, .size = size};
  if (size > MAX_PNG_BYTES) return FAIL(error, "the file is larger than the limit of 256 MiB for a PNG");
  if (size == 0 || memcmp(bytes, "\x89PNG\r\n\x1a\n", size < SIGNATURE_BYTES ? size : SIGNATURE_BYTES) != 0) {
    return fail_wrong_kind(bytes, size, "a PNG", error);
  }
  bool has_pixels = false;
  for (size_t at = SIGNATURE_BYTES;; at += chunk_size(png->bytes + at)) {
    if (!check_chunk(png, at, error)) return false;
    if (has_type(png->bytes + at, "IEND")) break;
    has_pixels |= has_type(png->bytes + at, "IDAT");
    if (!has_pixels && !read_chunk(png, at, error)) return false;
  }
  return (has_pixels || FAIL(error, "the PNG is damaged: it has no IDAT chunk")) && read_header(png, error);
}

// stb_image refuses some chunks that libpng passes over, and reads uninitialised memory for an index past the
// palette. So it gets a copy with only the chunks that count, and a palette filled up with black, as libpng's is.
static size_t copy_what_counts(const Png *png, uint8_t *copy) {
  size_t size = SIGNATURE_BYTES;
  memcpy(copy, png->bytes, size);
  for (size_t at = SIGNATURE_BYTES;; at += chunk_size(png->bytes + at)) {
    const uint8_t *chunk = png->bytes + at;
    if (at == png->palette_at) {
      memset(copy + size, 0, CHUNK_OVERHEAD + PALETTE_BYTES);
      copy[size + 2] = PALETTE_BYTES / 256;
      memcpy(copy + size + 4, chunk + 4, read_u32(chunk) + 4);
      size += CHUNK_OVERHEAD + PALETTE_BYTES;
    } else if (at == SIGNATURE_BYTES || at == png->clearness_at || has_type(chunk, "IDAT") || has_type(chunk, "IEND")) {
      memcpy(copy + size, chunk, chunk_size(chunk));
      size += chunk_size(chunk);
    }
    if (has_type(chunk, "IEND")) return size;
  }
}

bool png_decode(const Png *png, void *scratch, Image *image, Error *error) {
  size_t size = copy_what_counts(png, scratch);
  const char *reason;
  Rgba *pixels = stb_decode(scratch, size, (char *)scratch + size, png->scratch_bytes - size, &reason);
  if (!pixels) return FAIL(error, "the PNG is damaged: %s", reason);
  *image = (Image){pixels, png->w, png->h, png->w};
  return true;
}
