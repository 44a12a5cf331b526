// A look is a style under one tint, with its art and colours looked up. All the effects of a pool that look alike share
// one, so a new palette or a reload costs the same however many are alive.
#ifndef SSFX_LOOKS_H
#define SSFX_LOOKS_H

#include "core/draw/strips.h"
#include "core/style/weapon.h"

// A colour times any number of slots, with one bit for each.
typedef struct Wash {
  Rgba rgba;
  uint32_t slots;
} Wash;

static inline Wash wash_of(Tint tint) {
  return (Wash){tint.rgba, tint.slot == NO_SLOT ? 0 : 1U << tint.slot};
}

static inline Wash wash_times(Wash a, Wash b) {
  return (Wash){rgba_multiply(a.rgba, b.rgba), a.slots | b.slots};
}

typedef struct LookKey {
  Style *style;
  Weapon *weapon; // of a fired body
  uint64_t art;   // the key of its component, or OUTLINED_FONT
  Wash wash;
  uint32_t color; // which of the style's
  Align align;
} LookKey;

enum { OUTLINED_FONT = 0 };

// The kernels read each of these groups as one vector.
typedef struct Paint {
  Rgba color, end_color;
  uint32_t eases; // two bits for each curve
  uint32_t is_uneven;
} Paint;

// In shares of the flipbook. After the first play, it goes round from `loop_start` for ever.
typedef struct Playback {
  float frame_count, loop_start, per_loop, plays_per_life;
} Playback;

typedef struct Bearing {
  float facing_x, facing_y, facing_turns;
  float stretch; // lengths of the art for each pixel a second
} Bearing;

// Looks count from 1. Number 0 shows nothing, and is that of unused lanes.
typedef uint32_t LookId;

typedef struct Look {
  _Alignas(CARVE_ALIGNMENT) Paint paint;
  Playback playback;
  Bearing bearing;
  const Frame *frames;
  double pace; // plays a second
  LookKey key;
  double facing;
  EntryId entry; // what is drawn
  uint32_t references;
  LookId next; // in its bucket, or among the free
} Look;

typedef struct Looks {
  Look *items;
  LookId *buckets;
  uint32_t bucket_mask;
  LookId room, used, first_free;
  const Art *art;
  Palette palette;
  Style plain; // the style of bare ids
} Looks;

void looks_carve(Looks *looks, Carver *carver, uint32_t room, const Art *art);
void looks_clear(Looks *looks);
void looks_follow_art(Looks *looks);
void looks_follow_palette(Looks *looks);

LookId look_create(Looks *looks, const LookKey *key);
void look_destroy(Looks *looks, LookId id);

static inline LookId *look_bucket(const Looks *looks, const LookKey *key) {
  uint64_t mixed =
      (uintptr_t)key->style + key->art + ((uint64_t)key->wash.rgba << 24) + (key->wash.slots << 16) + key->color;
  return &looks->buckets[(mixed ^ mixed >> 29) * 0x9e3779b97f4a7c15 >> 40 & looks->bucket_mask];
}

static inline bool looks_are_full(const Looks *looks) {
  return looks->used == looks->room && !looks->first_free;
}

// They must not be full.
ALWAYS_INLINE LookId look_acquire(Looks *looks, LookKey key) {
  for (LookId id = *look_bucket(looks, &key); id; id = looks->items[id].next) {
    Look *look = &looks->items[id];
    if (look->key.style == key.style && look->key.weapon == key.weapon && look->key.art == key.art &&
        look->key.wash.rgba == key.wash.rgba && look->key.wash.slots == key.wash.slots &&
        look->key.color == key.color && look->key.align == key.align) {
      look->references++;
      return id;
    }
  }
  LookKey wanted = key;
  return look_create(looks, &wanted);
}

ALWAYS_INLINE void look_release(Looks *looks, LookId id) {
  if (!LIKELY(--looks->items[id].references)) look_destroy(looks, id);
}

// The art of a look that has an entry.
static inline const Entry *look_entry(const Looks *looks, const Look *look) {
  return &looks->art->library.entries.items[look->entry];
}

// Whether each effect carries its own alpha. If not, the look does.
static inline bool alpha_varies(const Style *style) {
  return range_varies(style->alpha) || range_varies(style->end_alpha);
}

// The step from which a loop starts again.
static inline uint32_t loop_step(const Style *style, const Flipbook *book) {
  return style->loop_from ? MIN((uint32_t)style->loop_from, book->count) - 1 : 0;
}

// `shift` is how far its tiles have slid, in pixels.
static inline StripArt strip_art(const Style *style, const Entry *entry, const Frame *frame, double shift) {
  return (StripArt){entry, frame, style->facing, style->blend, style->tile || style->scroll != 0, .shift = shift};
}

#endif
