#include "core/image/signature.h"

#include <string.h>

bool fail_wrong_kind(const uint8_t *bytes, size_t size, const char *expected, Error *error) {
  static const struct {
    size_t at;
    const char *mark, *name;
  } KINDS[] = {{0, "\x89PNG\r\n\x1a\n", "a PNG"},
               {4, "\xe0\xa5", "an Aseprite file"},
               {0, "\xff\xd8\xff", "a JPEG"},
               {0, "GIF8", "a GIF"},
               {0, "BM", "a BMP"},
               {0, "RIFF", "a WebP or other RIFF file"},
               {0, "ASEF", "a set of Adobe swatches"},
               {0, "version https://git-lfs", "a Git LFS pointer"}};
  if (size == 0) return FAIL(error, "the file is empty, expected %s", expected);
  for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; i++) {
    size_t length = strlen(KINDS[i].mark);
    if (size >= KINDS[i].at + length && memcmp(bytes + KINDS[i].at, KINDS[i].mark, length) == 0) {
      return FAIL(error, "the file is %s, expected %s", KINDS[i].name, expected);
    }
  }
  return FAIL(error, "the file is not %s: its signature is wrong", expected);
}
