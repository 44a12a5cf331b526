#include "core/image/png.h"

#include <string.h>
#include <zlib.h>

#include "core/base/limits.h"
#include "core/image/stb.h"

enum { SIGNATURE_BYTES = 8, CHUNK_OVERHEAD = 12, HEADER_BYTES = 13, PALETTE_BYTES = 256 * 3 };
enum { TYPE_INDEXED = 3, TYPE_RGBA = 6 };

static uint32_t read_u32(const uint8_t *bytes) {
  return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool has_type(const uint8_t *chunk, const char *type) {
  return memcmp(chunk + 4, type, 4) == 0;
}

static bool check_signature(const uint8_t *bytes, size_t size, Error *error) {
  static const struct {
    const char *start, *name;
  } OTHERS[] = {{"\xff\xd8\xff", "a JPEG"},
                {"GIF8", "a GIF"},
                {"BM", "a BMP"},
                {"RIFF", "a WebP or other RIFF file"},
                {"version https://git-lfs", "a Git LFS pointer"}};
  if (size == 0) return FAIL(error, "the file is empty, expected a PNG");
  if (memcmp(bytes, "\x89PNG\r\n\x1a\n", size < SIGNATURE_BYTES ? size : SIGNATURE_BYTES) == 0) return true;
  for (size_t i = 0; i < sizeof OTHERS / sizeof *OTHERS; i++) {
    size_t length = strlen(OTHERS[i].start);
    if (size >= length && memcmp(bytes, OTHERS[i].start, length) == 0) {
      return FAIL(error, "the file is %s, expected a PNG", OTHERS[i].name);
    }
  }
  return FAIL(error, "the file is not a PNG: its signature is wrong");
}

static bool check_chunk(const Png *png, size_t at, Error *error) {
  if (png->size < at + CHUNK_OVERHEAD || read_u32(png->bytes + at) > png->size - at - CHUNK_OVERHEAD) {
    return FAIL(error, "the PNG is cut off: it is truncated at %lu bytes, before IEND", (unsigned long)png->size);
  }
  const uint8_t *chunk = png->bytes + at;
  uint32_t length = read_u32(chunk);
  if (crc32(0, chunk + 4, length + 4) != read_u32(chunk + 8 + length)) {
    return FAIL(error, "the PNG is damaged: wrong CRC in the chunk at byte %lu", (unsigned long)at);
  }
  if (has_type(chunk, "IHDR") != (at == SIGNATURE_BYTES) || (at == SIGNATURE_BYTES && length != HEADER_BYTES)) {
    return FAIL(error, "the PNG is damaged: it must start with its only IHDR chunk");
  }
  // stb_image reports these through a static buffer, which threads would share.
  bool critical = !(chunk[4] & 0x20);
  if (critical && at > SIGNATURE_BYTES && !has_type(chunk, "PLTE") && !has_type(chunk, "IDAT") &&
      !has_type(chunk, "IEND")) {
    return FAIL(error, "the PNG has an unknown critical chunk at byte %lu", (unsigned long)at);
  }
  return true;
}

// Sets the size, and the scratch memory that the header calls for.
static bool read_header(Png *png, Error *error) {
  static const uint8_t CHANNELS[] = {1, 0, 3, 1, 2, 0, 4};
  const uint8_t *header = png->bytes + SIGNATURE_BYTES + 8;
  uint64_t w = read_u32(header), h = read_u32(header + 4);
  unsigned depth = header[8], type = header[9], passes = header[12] ? 2 : 1;
  if (w > MAX_IMAGE_SIDE || h > MAX_IMAGE_SIDE) {
    return FAIL(error, "the image is %lux%lu: the limit is %d px a side", (unsigned long)w, (unsigned long)h,
                MAX_IMAGE_SIDE);
  }
  bool depth_fits = depth == 8 || depth == 16 || ((type == 0 || type == TYPE_INDEXED) && depth < 8);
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
  if (type != TYPE_INDEXED) png->palette_at = 0;
  return true;
}

bool png_inspect(const void *bytes, size_t size, Png *png, Error *error) {
  *png = (Png){.bytes = bytes, .size = size};
  if (size > MAX_PNG_BYTES) return FAIL(error, "the file is larger than the limit of 256 MiB for a PNG");
  if (!check_signature(bytes, size, error)) return false;
  for (size_t at = SIGNATURE_BYTES;; at += CHUNK_OVERHEAD + read_u32(png->bytes + at)) {
    if (!check_chunk(png, at, error)) return false;
    const uint8_t *chunk = png->bytes + at;
    if (has_type(chunk, "IEND")) return read_header(png, error);
    if (!has_type(chunk, "PLTE")) continue;
    uint32_t length = read_u32(chunk);
    if (png->palette_at || length == 0 || length > PALETTE_BYTES || length % 3) {
      return FAIL(error, "the PNG is damaged: its palette is invalid");
    }
    png->palette_at = at;
  }
}

// For an index past the palette, stb_image reads uninitialised memory. So it gets a copy of the file whose palette is
// filled up with a colour that is not in it, which is returned.
static Rgba copy_with_full_palette(const Png *png, uint8_t *copy, size_t *size) {
  size_t length = read_u32(png->bytes + png->palette_at), start = png->palette_at + 8;
  bool red_used[256] = {false};
  for (size_t i = 0; i < length; i += 3) red_used[png->bytes[start + i]] = true;
  uint8_t unused = 0;
  while (red_used[unused]) unused++;
  memcpy(copy, png->bytes, start + length);
  memcpy(copy + png->palette_at, (uint8_t[]){0, 0, PALETTE_BYTES / 256, 0}, 4);
  memset(copy + start + length, unused, PALETTE_BYTES - length);
  memcpy(copy + start + PALETTE_BYTES, png->bytes + start + length, png->size - start - length);
  *size = png->size + PALETTE_BYTES - length;
  return unused * 0x010101U;
}

bool png_decode(const Png *png, void *scratch, Image *image, Error *error) {
  bool padded = png->palette_at && read_u32(png->bytes + png->palette_at) < PALETTE_BYTES;
  size_t size = png->size;
  Rgba filler = padded ? copy_with_full_palette(png, scratch, &size) : 0;
  size_t taken = padded ? size : 0;
  const char *reason;
  Rgba *pixels =
      stb_decode(padded ? scratch : png->bytes, size, (char *)scratch + taken, png->scratch_bytes - taken, &reason);
  if (!pixels) return FAIL(error, "the PNG is damaged: %s", reason);
  for (size_t i = 0; padded && i < (size_t)png->w * (size_t)png->h; i++) {
    if ((pixels[i] & ~RGBA_ALPHA) == filler) return FAIL(error, "the PNG is damaged: an index is outside its palette");
  }
  *image = (Image){pixels, png->w, png->h, png->w};
  return true;
}
