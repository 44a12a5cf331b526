// Styles say how an effect looks and moves; weapons name a style for each part of a shot.
// Both are counted references, because a body in flight needs its weapon after the script has let go of it.
#ifndef SSFX_STYLE_H
#define SSFX_STYLE_H

#include "core/art/art.h"
#include "core/draw/sprites.h"

typedef struct Range {
  double min, max;
} Range;

typedef struct Style {
  uint32_t references;
  uint64_t key;  // of its component
  EntryId entry; // the component as of `art_revision`, or NO_ENTRY
  uint64_t art_revision;
  Blend blend;
  Tint color, end_color;
  Range life; // NaN for the default
  Range speed, scale, spin;
  double end_scale; // NaN to stay at the start
  double rate, spread, drag, facing;
  bool warned;
  const char *component;
} Style;

// The defaults. `component` must outlive the style.
Style style_default(const char *component, uint64_t key);
// A counted copy, or NULL without memory.
Style *style_new(const Style *description);
void style_release(Style *style);

static inline EntryId style_entry(Style *style, const Art *art) {
  if (!LIKELY(style->art_revision == art->revision)) {
    style->entry = library_find_key(&art->library, style->key);
    style->art_revision = art->revision;
  }
  return style->entry;
}

typedef enum Part { PART_MUZZLE, PART_BODY, PART_TRAIL, PART_IMPACT, PART_PERSISTENT, PART_COUNT } Part;

typedef struct Weapon {
  uint32_t references;
  Style *parts[PART_COUNT]; // each holds a reference, or is NULL
  double trail_spacing;
} Weapon;

// With no parts yet; NULL without memory.
Weapon *weapon_new(double trail_spacing);
void weapon_release(Weapon *weapon);

#endif
