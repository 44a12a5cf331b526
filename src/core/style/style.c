#include "core/style/style.h"

#include <stdlib.h>

void style_init(Style *style) {
  const Range ONE = {1, 1}, NOT_GIVEN = {NAN, NAN};
  *style = (Style){.references = 1,
                   .art_epoch = UINT64_MAX,
                   .life = NOT_GIVEN,
                   .rate = ONE,
                   .scale = ONE,
                   .end_scale = NOT_GIVEN,
                   .aspect = ONE,
                   .alpha = ONE,
                   .end_alpha = NOT_GIVEN,
                   .area.shape = AREA_NONE,
                   .timing = UNTIMED,
                   .color_count = 1,
                   .colors = {TINT_WHITE}};
  for (CurveKind kind = 0; kind < CURVE_COUNT; kind++) style->curves[kind] = curve_flat(kind);
}

Style *style_new(const Style *base) {
  Style *style = malloc(sizeof *style);
  if (!style) return NULL;
  if (!base) {
    style_init(style);
    return style;
  }
  *style = *base;
  style->references = 1;
  style->art_epoch = UINT64_MAX;
  style->palette_seen = 0;
  style->timing = UNTIMED;
  style->parts = NULL;
  style->part_count = 0;
  for (uint32_t i = 0; i < base->part_count; i++) {
    if (style_add_part(style, base->parts[i])) continue;
    style_release(style);
    return NULL;
  }
  return style;
}

void style_name_art(Style *style, int which, const char *text) {
  size_t length = strlen(text);
  ArtName *name = &style->names[which];
  *name = (ArtName){.key = library_key(KIND_COMPONENT, text, length),
                    .region_key = library_key(KIND_REGION, text, length),
                    .is_given = true};
  memcpy(name->text, text, length + 1);
}

bool style_add_part(Style *style, Part part) {
  Part *parts = realloc(style->parts, (style->part_count + 1) * sizeof *parts);
  if (!parts) return false;
  style->parts = parts;
  // A ribbon ends at its parent as it is, and its points stay where they were laid.
  part.timing.follow &= !part_is_ribbon(&part);
  parts[style->part_count++] = part;
  style_retain(part.style);
  return true;
}

static bool differs(Range range, double usual) {
  return range.min != usual || range.max != usual;
}

static void survey_parts(Style *style) {
  style->depth = 0;
  style->is_fleeting = !style->is_visible;
  style->has_trail = style->needs_end = false;
  for (uint32_t i = 0; i < style->part_count; i++) {
    const Part *part = &style->parts[i];
    style->depth = MAX(style->depth, part->style->depth + 1);
    style->is_fleeting &= !timing_is_scheduled(&part->timing);
    style->has_trail |= part->timing.cue == CUE_SPACING;
    style->needs_end |= part->timing.cue == CUE_END || part->timing.follow;
  }
}

void style_finish(Style *style) {
  style->is_visible = style->names[NAME_COMPONENT].is_given;
  style->is_ticked =
      differs(style->accel, 0) || differs(style->turn, 0) || differs(style->radial, 0) || differs(style->tangent, 0);
  style->is_varied = range_varies(style->alpha) || range_varies(style->end_alpha) || range_varies(style->rate) ||
                     differs(style->phase, 0) || differs(style->rotation, 0) || differs(style->aspect, 1);
  style->is_strip = style->tile || style->scroll != 0 || style->jitter > 0 || style->forks > 0 ||
                    style->names[NAME_START_CAP].is_given || style->names[NAME_END_CAP].is_given;
  style->is_scattered = style->area.shape != AREA_NONE || style->offset_x != 0 || style->offset_y != 0;
  style->is_pushed =
      style->is_ticked || differs(style->gravity_x, 0) || differs(style->gravity_y, 0) || style->wander_pixels > 0;
  style->curve_kinds = 0;
  for (CurveKind kind = 0; kind < CURVE_COUNT; kind++)
    style->curve_kinds |= (style->curves[kind].stop_count > 0) << kind;
  survey_parts(style);
}

Style *style_as_root(Style *style) {
  const Timing *timing = &style->timing;
  if (!timing_is_scheduled(timing) && !differs(timing->count, 1) && !timing->even) return style_retain(style);
  Style *wrapper = style_new(NULL);
  if (!wrapper || !style_add_part(wrapper, (Part){style, *timing})) {
    style_release(wrapper);
    return NULL;
  }
  wrapper->is_wrapper = true;
  style_finish(wrapper);
  return wrapper;
}

void style_release(Style *style) {
  if (!style || --style->references) return;
  for (uint32_t i = 0; i < style->part_count; i++) style_release(style->parts[i].style);
  free(style->parts);
  free(style);
}
