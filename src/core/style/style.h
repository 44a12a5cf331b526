// A style says how an effect looks and moves, and which parts it makes. It does not change once it is finished, but for
// what it remembers of the art and the palette. It is a counted reference, since effects outlast the script's object.
#ifndef SSFX_STYLE_H
#define SSFX_STYLE_H

#include "core/art/art.h"
#include "core/base/limits.h"
#include "core/draw/quads.h"
#include "core/style/curve.h"

// Seconds that an effect may be short of a moment, and count as there. Sums of steps such as 1/60 miss by less.
#define TIME_TOLERANCE 1e-9
#define STILL_LIFE 0.25
// How long a part repeats when nothing else would end it.
#define UNHELD_REPEAT 1.0

typedef struct Range {
  double min, max;
} Range;

typedef struct ArtName {
  uint64_t key, region_key;
  EntryId entry; // NO_ENTRY while it is not loaded
  bool is_given, was_warned_of;
  char text[MAX_NAME_BYTES + 1];
} ArtName;

typedef enum Align { ALIGN_BIRTH, ALIGN_PATH, ALIGN_NONE } Align;
typedef enum AreaShape { AREA_BOX, AREA_ELLIPSE, AREA_NORMAL, AREA_NONE } AreaShape;

typedef struct Area {
  AreaShape shape;
  double w, h, angle;
  bool edge, outward;
} Area;

typedef enum Cue { CUE_ONCE, CUE_END, CUE_EVERY, CUE_SPACING } Cue;

typedef struct Timing {
  Cue cue;
  Range count, delay;
  double period; // seconds or pixels
  double duration, prewarm;
  bool even, follow;
} Timing;

#define UNTIMED ((Timing){.count = {1, 1}, .duration = INFINITY})

typedef struct Style Style;

typedef struct Part {
  Style *style;
  Timing timing;
} Part;

enum { NAME_COMPONENT, NAME_START_CAP, NAME_END_CAP, NAME_COUNT };

struct Style {
  uint64_t references;

  // Worked out by style_finish.
  uint32_t depth;
  uint32_t curve_kinds; // a bit for each
  bool is_scattered;    // it has an offset or an area
  bool is_pushed;       // it has gravity, wander or ticks
  bool is_visible, is_ticked, is_varied, is_strip;
  bool has_trail;
  bool is_fleeting; // invisible, and done as soon as it is born
  bool needs_end;   // it has parts that follow it, or wait for its end

  // As of `art_epoch`.
  uint64_t art_epoch;
  double play_seconds; // 0 for a still
  double longest_life; // without a handle
  double reach;        // from its birth to the end of all that it makes
  float solidity;      // the usual alpha of its art, for crossfades
  bool loops, has_unwarned;

  // NaN in `life` and the end values means that they were not given.
  Range life, rate, phase;
  Range speed, angle, drag, spin, gravity_x, gravity_y, accel, turn, radial, tangent;
  Range scale, end_scale, rotation, aspect, alpha, end_alpha;
  double spread, facing, stretch, inherit, offset_x, offset_y, wander_pixels, wander_hertz, scroll, jitter;
  Area area;
  Align align;
  Blend blend;
  int layer, loop_from, forks; // frames count from 1, and 0 is none
  bool has_align, has_end_color, plays_over_life, crossfade, ribbon, tile;
  bool is_wrapper; // the invisible parent of a style that has timing keys

  Timing timing; // for when it is a part
  Part *parts;
  uint32_t part_count, color_count, glyph_count;

  uint64_t palette_seen;
  Curve curves[CURVE_COUNT];
  Tint end_color, colors[MAX_COLORS], color_stops[MAX_STOPS];
  ArtName names[NAME_COUNT];
  uint32_t glyphs[MAX_GLYPHS];
};

// With every default, and one reference.
void style_init(Style *style);
// An unfinished copy of `base` with its parts but not its timing, or with NULL the defaults. NULL without memory.
Style *style_new(const Style *base);
void style_name_art(Style *style, int which, const char *text);
// It takes a reference of its own. False without memory.
bool style_add_part(Style *style, Part part);
void style_finish(Style *style);
// A new reference to what `spawn` makes of a finished style: itself, or its invisible parent. NULL without memory.
Style *style_as_root(Style *style);
void style_release(Style *style);

static inline Style *style_retain(Style *style) {
  if (style) style->references++;
  return style;
}

// Upright art is drawn as it is, whichever way it points.
static inline double style_facing(const Style *style, Align align) {
  return align == ALIGN_NONE ? 0 : style->facing;
}

static inline bool style_has_font(const Style *style) {
  return style->glyph_count && style->is_visible;
}

static inline bool part_is_ribbon(const Part *part) {
  return part->style->ribbon && part->style->is_visible && part->timing.cue >= CUE_EVERY;
}

// Whether it says more than how many to make.
static inline bool timing_is_scheduled(const Timing *timing) {
  return timing->cue != CUE_ONCE || timing->delay.max > 0 || timing->follow;
}

static inline bool range_varies(Range range) {
  return range.min < range.max;
}

// Regions and recoloured components appear between revisions.
static inline uint64_t art_epoch(const Art *art) {
  return art->revision << 32 | art->library.entries.count;
}

void style_follow_art(Style *style, const Art *art);
// For the style that stands in for a bare id.
void style_play(Style *style, const Library *library, EntryId entry);
// A name, in it or in its parts, that is not loaded and has not been given by this before; or NULL.
const char *style_take_unwarned(Style *style);

static inline void style_catch_up(Style *style, const Art *art) {
  if (!LIKELY(style->art_epoch == art_epoch(art))) style_follow_art(style, art);
}

// The next character of UTF-8 text, as its bytes in one number. It moves `text` on.
static inline uint32_t next_character(const char **text, const char *end) {
  uint32_t character = (uint8_t) * (*text)++;
  while (character >= 0xc0 && *text < end && (**text & 0xc0) == 0x80)
    character = character << 8 | (uint8_t) * (*text)++;
  return character;
}

#endif
