// PNG bytes to pixels and back. Files are the Lua side's business.
#include "bind/image.h"

#include <stdlib.h>

#include "bind/bindings.h"
#include "bind/object.h"
#include "core/base/limits.h"
#include "core/image/png.h"
#include "core/image/stb.h"

// C memory that the collector frees if an error comes first.
typedef struct Buffer {
  Object object;
  void *memory;
} Buffer;

static void close_buffer(Object *object) {
  free(((Buffer *)object)->memory);
}

static const Class BUFFER_CLASS = {"ssfx.Buffer", "a buffer", close_buffer};

static Buffer *push_buffer(lua_State *L) {
  Buffer *buffer = object_push_new(L, &BUFFER_CLASS, sizeof *buffer, 0);
  buffer->object.class = &BUFFER_CLASS;
  return buffer;
}

Image check_pixels(Value value, int w, int h) {
  size_t size;
  const char *bytes = check_string(value, &size);
  if (size != (size_t)w * (size_t)h * sizeof(Rgba)) {
    raise_expected(value, lua_pushfstring(value.L, "%d bytes for %dx%d pixels", w * h * 4, w, h));
  }
  return (Image){(Rgba *)bytes, w, h, w};
}

void push_pixels(lua_State *L, Image image) {
  lua_pushlstring(L, (const char *)image.pixels, (size_t)image.w * (size_t)image.h * sizeof(Rgba));
}

int push_failure(lua_State *L, const Error *error) {
  lua_pushnil(L);
  lua_pushstring(L, error->message);
  return 2;
}

// inspectPng(bytes) -> width, height or nil, message
static int inspect_png(lua_State *L) {
  size_t size;
  const char *bytes = check_string(ARG(1, "bytes"), &size);
  Png png;
  Error error;
  if (!png_inspect(bytes, size, &png, &error)) return push_failure(L, &error);
  lua_pushinteger(L, png.w);
  lua_pushinteger(L, png.h);
  return 2;
}

// decodePng(bytes) -> pixels, width, height or nil, message
static int decode_png(lua_State *L) {
  size_t size;
  const char *bytes = check_string(ARG(1, "bytes"), &size);
  Png png;
  Image image;
  Error error;
  if (!png_inspect(bytes, size, &png, &error)) return push_failure(L, &error);
  Buffer *scratch = push_buffer(L);
  scratch->memory = malloc(png.scratch_bytes);
  bool decoded = scratch->memory ? png_decode(&png, scratch->memory, &image, &error) : FAIL_MEMORY(&error);
  if (decoded) push_pixels(L, image);
  object_close(&scratch->object);
  if (!decoded) return push_failure(L, &error);
  lua_pushinteger(L, png.w);
  lua_pushinteger(L, png.h);
  return 3;
}

// encodePng(width, height, pixels) -> bytes
static int encode_png(lua_State *L) {
  int w = check_integer(ARG(1, "width"), 1, MAX_IMAGE_SIDE), h = check_integer(ARG(2, "height"), 1, MAX_IMAGE_SIDE);
  Image image = check_pixels(ARG(3, "rgbaBytes"), w, h);
  Buffer *file = push_buffer(L);
  size_t size;
  file->memory = stb_encode(image, &size);
  if (!file->memory) raise_no_memory(L);
  lua_pushlstring(L, file->memory, size);
  object_close(&file->object);
  return 1;
}

// decodeBase64(text) -> bytes. It passes over all but the digits; the checksums of the PNG inside catch any damage.
static int decode_base64(lua_State *L) {
  static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  size_t size, length = 0;
  const char *text = check_string(ARG(1, "text"), &size);
  uint8_t *bytes = lua_newuserdatauv(L, size, 0);
  unsigned bits = 0, bit_count = 0;
  for (size_t i = 0; i < size; i++) {
    const char *digit = memchr(DIGITS, text[i], sizeof DIGITS - 1);
    if (!digit) continue;
    bits = bits << 6 | (unsigned)(digit - DIGITS);
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    bytes[length++] = (uint8_t)(bits >> bit_count);
  }
  lua_pushlstring(L, (const char *)bytes, length);
  return 1;
}

void open_image(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"inspectPng", inspect_png},
                                       {"decodePng", decode_png},
                                       {"encodePng", encode_png},
                                       {"decodeBase64", decode_base64},
                                       {NULL, NULL}};
  class_register(L, &BUFFER_CLASS, NULL, NULL);
  add_functions(L, "internal", FUNCTIONS);
}
