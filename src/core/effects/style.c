#include "core/effects/style.h"

#include <stdlib.h>

Style style_default(const char *component, uint64_t key) {
  return (Style){.key = key,
                 .art_revision = UINT64_MAX,
                 .color = TINT_WHITE,
                 .end_color = TINT_WHITE,
                 .life = {NAN, NAN},
                 .scale = {1, 1},
                 .end_scale = NAN,
                 .rate = 1,
                 .component = component};
}

Style *style_new(const Style *description) {
  size_t name_size = strlen(description->component) + 1;
  Style *style = malloc(sizeof *style + name_size);
  if (!style) return NULL;
  *style = *description;
  style->references = 1;
  style->component = memcpy(style + 1, description->component, name_size);
  return style;
}

void style_release(Style *style) {
  if (style && --style->references == 0) free(style);
}

Weapon *weapon_new(double trail_spacing) {
  Weapon *weapon = malloc(sizeof *weapon);
  if (weapon) *weapon = (Weapon){.references = 1, .trail_spacing = trail_spacing};
  return weapon;
}

void weapon_release(Weapon *weapon) {
  if (!weapon || --weapon->references) return;
  for (int part = 0; part < PART_COUNT; part++) style_release(weapon->parts[part]);
  free(weapon);
}
