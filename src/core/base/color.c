#include "core/base/color.h"

#include <stdio.h>
#include <string.h>

const char *const SLOT_NAMES[SLOT_COUNT + 1] = {"shadow",  "midtone",      "bg_deep",      "bg_haze",
                                                "bg_star", "terrain_base", "terrain_edge", NULL};

// Above 15 for what is no digit.
static uint32_t hex_digit(char character) {
  uint32_t decimal = (uint32_t)character - '0', letter = ((uint32_t)character | 0x20) - 'a';
  return decimal < 10 ? decimal : letter < 6 ? letter + 10 : 16;
}

bool rgba_from_hex(const char *text, size_t length, Rgba *color) {
  if (length != HEX_LENGTH || text[0] != '#') return false;
  uint32_t rgb = 0;
  for (int i = 1; i < HEX_LENGTH; i++) {
    if (hex_digit(text[i]) > 15) return false;
    rgb = rgb << 4 | hex_digit(text[i]);
  }
  *color = __builtin_bswap32(rgb << 8) | RGBA_ALPHA;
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
