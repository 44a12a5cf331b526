#include "core/image/stb.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

// A stack of allocations. The newest can grow in place, which is the only kind that stb_image grows.
typedef struct Arena {
  char *newest, *next, *end;
  bool exhausted;
} Arena;

static _Thread_local Arena arena;

static void *arena_resize(void *block, size_t size) {
  char *start = block ? block : arena.next + -(uintptr_t)arena.next % 32;
  if ((block && block != arena.newest) || start > arena.end || size > (size_t)(arena.end - start)) {
    arena.exhausted = true;
    return NULL;
  }
  arena.newest = start;
  arena.next = start + size;
  return start;
}

// stb_image_write forgets this block when its last allocation fails.
static _Thread_local unsigned char *deflated;

static void free_for_writer(void *block) {
  if (block != deflated) free(block);
}

// stb_image_write's own deflate packs worse than zlib, and aborts without memory.
static unsigned char *deflate_with_zlib(const unsigned char *data, int size, int *packed_size, int quality) {
  (void)quality;
  uLongf room = compressBound((uLong)size);
  deflated = malloc(room);
  if (!deflated || compress(deflated, &room, data, (uLong)size) != Z_OK) return NULL;
  *packed_size = (int)room;
  return deflated;
}

// For an empty first IDAT chunk, which is legal, stb_image copies nothing to a null pointer, which is not.
#undef memcpy
#define memcpy(to, from, size) ((size) ? (void)__builtin_memcpy(to, from, size) : (void)0)

#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_MAX_DIMENSIONS 16384
#define STBI_MALLOC(size) arena_resize(NULL, size)
#define STBI_REALLOC(block, size) arena_resize(block, size)
#define STBI_FREE(block) ((void)(block))
#define STBI_WRITE_NO_STDIO
#define STBIW_MALLOC malloc
#define STBIW_REALLOC realloc
#define STBIW_FREE free_for_writer
#define STBIW_ZLIB_COMPRESS deflate_with_zlib
#define STBIW_CRC32(bytes, size) ((unsigned)crc32(0, bytes, (uInt)(size)))

// The static analyser is for this project's code.
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_RECT_PACK_IMPLEMENTATION
#endif
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <stb/stb_rect_pack.h>

#ifdef __clang_analyzer__
extern const char *stbi__g_failure_reason;
unsigned char *stbi_write_png_to_mem(const unsigned char *pixels, int stride, int w, int h, int channels, int *size);
#endif

Rgba *stb_decode(const uint8_t *bytes, size_t size, void *scratch, size_t scratch_bytes, const char **reason) {
  arena = (Arena){.next = scratch, .end = (char *)scratch + scratch_bytes};
  // Some failures set no reason, and would show the last one.
  stbi__g_failure_reason = "its compressed data is invalid";
  int w, h, channels;
  void *pixels = stbi_load_from_memory(bytes, (int)size, &w, &h, &channels, 4);
  *reason = arena.exhausted ? "it holds more data than its size needs" : stbi_failure_reason();
  return pixels;
}

uint8_t *stb_encode(Image image, size_t *size) {
  int length = 0;
  uint8_t *file = stbi_write_png_to_mem((const uint8_t *)image.pixels, image.stride * 4, image.w, image.h, 4, &length);
  free(deflated);
  deflated = NULL;
  *size = (size_t)length;
  return file;
}
