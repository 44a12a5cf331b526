#include "core/base/color.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const SLOT_NAMES[SLOT_COUNT + 1] = {"shadow",  "midtone",      "bg_deep",      "bg_haze",
                                                "bg_star", "terrain_base", "terrain_edge", NULL};

static uint32_t to_byte(double unit) {
  return unit >= 1 ? 255 : unit > 0 ? (uint32_t)(unit * 510 + 1) / 2 : 0;
}

Rgba rgba_from_unit(double r, double g, double b, double a) {
  return to_byte(r) | to_byte(g) << 8 | to_byte(b) << 16 | to_byte(a) << 24;
}

bool rgba_from_hex(const char *text, size_t length, Rgba *color) {
  if (length != HEX_LENGTH || text[0] != '#') return false;
  char digits[HEX_LENGTH] = {0};
  memcpy(digits, text + 1, HEX_LENGTH - 1);
  if (strspn(digits, "0123456789abcdefABCDEF") != HEX_LENGTH - 1) return false;
  *color = __builtin_bswap32((uint32_t)strtoul(digits, NULL, 16) << 8) | RGBA_ALPHA;
  return true;
}

void rgba_to_hex(Rgba color, char hex[HEX_LENGTH + 1]) {
  (void)snprintf(hex, HEX_LENGTH + 1, "#%06x", (unsigned)(__builtin_bswap32(color) >> 8));
}

uint32_t slot_find(const char *name, size_t length) {
  for (uint32_t slot = 0; slot < SLOT_COUNT; slot++) {
    if (strlen(SLOT_NAMES[slot]) == length && memcmp(SLOT_NAMES[slot], name, length) == 0) return slot;
  }
  return NO_SLOT;
}

bool tint_parse(const char *text, size_t length, Tint *tint) {
  *tint = TINT_WHITE;
  if (rgba_from_hex(text, length, &tint->rgba)) return true;
  tint->slot = slot_find(text, length);
  return tint->slot != NO_SLOT;
}
