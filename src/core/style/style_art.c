// What a style takes from the art that is loaded: its entries, and how long it and its parts can last.
#include "core/style/style.h"

void style_play(Style *style, const Library *library, EntryId entry) {
  const Flipbook *book = entry ? &library->entries.items[entry].book : NULL;
  style->play_seconds = book && book->count > 1 ? book->duration : 0;
  style->loops = book && !style->plays_over_life && (book->loop_mode != LOOP_ONESHOT || style->loop_from);
}

// The mean alpha of a sample of the middle frame, weighted by itself.
static float measure_solidity(const Library *library, EntryId entry) {
  enum { SAMPLES = 16 };
  const Flipbook *book = &library->entries.items[entry].book;
  const Frame *frame = &book->frames[book->count / 2];
  Image page = atlas_image(&library->atlas, frame->page);
  float sum = 0, squares = 0;
  for (int row = 0; row < SAMPLES && !isnan(frame->half_w); row++) {
    float v = frame->uv[1] + (frame->uv[3] - frame->uv[1]) * ((float)row + 0.5F) / SAMPLES;
    for (int column = 0; column < SAMPLES; column++) {
      float u = frame->uv[0] + (frame->uv[2] - frame->uv[0]) * ((float)column + 0.5F) / SAMPLES;
      float alpha = (float)(image_row(page, (int)(v * (float)page.h))[(int)(u * (float)page.w)] >> 24) / 255;
      sum += alpha;
      squares += alpha * alpha;
    }
  }
  return sum > 0 ? squares / sum : 1;
}

static double repeat_seconds(const Timing *timing) {
  return isinf(timing->duration) ? UNHELD_REPEAT : timing->duration;
}

// The latest that a part can be made, under an invisible parent that has neither a handle nor a life of its own.
static double last_cue(const Timing *timing) {
  if (timing->cue == CUE_ONCE) return timing->delay.max;
  return timing->delay.max + repeat_seconds(timing);
}

static double longest_life(const Style *style) {
  if (!isnan(style->life.max)) return style->life.max;
  if (style->is_visible) {
    bool plays = style->play_seconds > 0 && style->rate.max > 0;
    return plays ? style->play_seconds / style->rate.min : STILL_LIFE;
  }
  double life = 0;
  for (uint32_t i = 0; i < style->part_count; i++) {
    const Part *part = &style->parts[i];
    if (part->timing.cue == CUE_END) continue;
    life = fmax(life, last_cue(&part->timing) +
                          fmax(part->style->longest_life, part->timing.follow ? repeat_seconds(&part->timing) : 0));
  }
  return life;
}

void style_follow_art(Style *style, const Art *art) {
  const Library *library = &art->library;
  style->art_epoch = art_epoch(art);
  style->has_unwarned = false;
  for (ArtName *name = style->names; name < style->names + NAME_COUNT; name++) {
    if (!name->is_given) continue;
    name->entry = library_find_key(library, name->key);
    if (!name->entry) name->entry = library_find_key(library, name->region_key);
    style->has_unwarned |= !name->entry && !name->was_warned_of;
  }
  EntryId entry = style->names[NAME_COMPONENT].entry;
  style_play(style, library, entry);
  style->solidity = style->crossfade && entry ? measure_solidity(library, entry) : 1;
  for (uint32_t i = 0; i < style->part_count; i++) style_catch_up(style->parts[i].style, art);
  style->reach = style->longest_life = longest_life(style);
  for (uint32_t i = 0; i < style->part_count; i++) {
    const Part *part = &style->parts[i];
    bool is_free_and_single = part->timing.cue == CUE_ONCE && !part->timing.follow;
    double latest = is_free_and_single ? part->timing.delay.max : style->longest_life;
    style->reach = fmax(style->reach, latest + part->style->reach);
    style->has_unwarned |= part->style->has_unwarned;
  }
}

const char *style_take_unwarned(Style *style) {
  if (!style->has_unwarned) return NULL;
  for (ArtName *name = style->names; name < style->names + NAME_COUNT; name++) {
    if (!name->is_given || name->entry || name->was_warned_of) continue;
    name->was_warned_of = true;
    return name->text;
  }
  for (uint32_t i = 0; i < style->part_count; i++) {
    const char *text = style_take_unwarned(style->parts[i].style);
    if (text) return text;
  }
  style->has_unwarned = false;
  return NULL;
}
