#include "bind/style_keys.h"

#include <float.h>

// clang-format off
const char *const STYLE_KEYS[] = {
    "base", "component", "blend", "layer", "color", "colors", "endColor", "alpha", "endAlpha", "scale", "endScale",
    "overLife", "life", "rate", "phase", "loopFrom", "crossfade", "offset", "area", "angle", "spread", "speed",
    "inherit", "drag", "gravity", "accel", "turn", "radial", "tangent", "wander", "facing", "align", "rotation", "spin",
    "stretch", "aspect", "count", "even", "delay", "every", "spacing", "duration", "follow", "prewarm", "ribbon", "tile",
    "scroll", "caps", "jitter", "forks", "glyphs", NULL};
// clang-format on

static bool is_word(Value value, const char *word) {
  if (lua_type(value.L, value.index) != LUA_TSTRING) return false;
  return check_choice(value, (const char *[]){word, NULL}) == 0;
}

static void read_range(Value table, const char *key, Bounds bounds, Range *into) {
  Value field = push_key(table, key);
  if (is_given(field)) *into = check_range(field, bounds);
}

static void read_name(Value value, Style *style, int which) {
  if (is_given(value) && !is_false(value)) {
    style_name_art(style, which, check_name(value));
  } else {
    style->names[which] = (ArtName){0};
  }
}

static void read_playback(Value table, Style *style) {
  static const Bounds LIFE = {0, INFINITY, "seconds, 0 or more"};
  Value field = push_key(table, "component");
  if (is_given(field)) read_name(field, style, NAME_COMPONENT);
  field = push_key(table, "life");
  if (is_given(field)) style->life = check_range(field, LIFE);
  if (style->life.max == 0) raise_expected(field, "seconds, above 0");
  field = push_key(table, "rate");
  if (is_given(field)) {
    style->plays_over_life = is_word(field, "life");
    style->rate = style->plays_over_life ? (Range){1, 1} : check_range(field, NOT_NEGATIVE);
  }
  read_range(table, "phase", UNIT, &style->phase);
  read_integer(table, "loopFrom", 1, MAX_STEPS, &style->loop_from);
  read_boolean(table, "crossfade", &style->crossfade);
}

static void read_colors(Value table, Style *style) {
  Value field = push_key(table, "blend");
  if (is_given(field)) style->blend = (Blend)check_choice(field, BLEND_NAMES);
  read_integer(table, "layer", -MAX_LAYER, MAX_LAYER, &style->layer);
  field = push_key(table, "color");
  if (is_given(field)) {
    style->colors[0] = check_tint(field);
    style->color_count = 1;
  }
  field = push_key(table, "colors");
  if (is_given(field)) {
    style->color_count = (uint32_t)check_table(field, NO_KEYS, 1, MAX_COLORS, "a list of 1 to 64 colours");
    for (uint32_t i = 0; i < style->color_count; i++) style->colors[i] = check_tint(push_entry(field, i + 1));
  }
  field = push_key(table, "endColor");
  if (is_given(field)) {
    style->end_color = check_tint(field);
    style->has_end_color = true;
  }
  read_range(table, "alpha", UNIT, &style->alpha);
  read_range(table, "endAlpha", UNIT, &style->end_alpha);
}

static void read_shares(Value list, uint32_t count, double *at) {
  static const char EXPECTED[] = "a share of life for each stop";
  for (uint32_t i = 0; i < count; i++) at[i] = (double)i / (count - 1);
  if (!is_given(list)) return;
  check_table(list, NO_KEYS, count, count, EXPECTED);
  for (uint32_t i = 0; i < count; i++) {
    at[i] = check_bounded(push_entry(list, i + 1),
                          (Bounds){i ? at[i - 1] : 0, 1, "a share from 0 to 1, not below the one before"});
  }
}

static Curve check_curve(Value list, CurveKind kind, Tint *colors) {
  static const char *const KEYS[] = {"at", "ease", NULL}, *const EASES[] = {"linear", "in", "out", "smooth", NULL};
  uint32_t count = (uint32_t)check_table(list, KEYS, 2, MAX_STOPS, "a list of 2 to 16 stops");
  StopValue values[MAX_STOPS] = {0};
  for (uint32_t i = 0; i < count; i++) {
    Value stop = push_entry(list, i + 1);
    if (kind == CURVE_COLOR) {
      colors[i] = check_tint(stop);
    } else {
      values[i].number = (float)check_bounded(stop, kind == CURVE_ALPHA ? UNIT : FINITE);
    }
  }
  double at[MAX_STOPS];
  read_shares(push_key(list, "at"), count, at);
  Value ease = push_key(list, "ease");
  return curve_through(values, at, count, is_given(ease) ? (Ease)check_choice(ease, EASES) : EASE_LINEAR);
}

static void read_curves(Value curves, Style *style) {
  // In the order of CurveKind.
  static const char *const KEYS[] = {"alpha", "scale", "color", NULL};
  if (!is_given(curves)) return;
  check_table(curves, KEYS, 0, 0, "a table with alpha, scale or color");
  for (CurveKind kind = 0; kind < CURVE_COUNT; kind++) {
    Value list = push_key(curves, KEYS[kind]);
    style->curves[kind] = is_given(list) ? check_curve(list, kind, style->color_stops) : curve_flat(kind);
  }
}

static Area check_area(Value table) {
  static const char *const KEYS[] = {"shape", "w", "h", "angle", "edge", "outward", NULL};
  static const char *const SHAPES[] = {"box", "ellipse", "normal", NULL};
  check_table(table, KEYS, 0, 0, "a table with shape, w and h");
  Area area = {.shape = (AreaShape)check_choice(push_key(table, "shape"), SHAPES)};
  area.w = check_bounded(push_key(table, "w"), NOT_NEGATIVE);
  area.h = check_bounded(push_key(table, "h"), NOT_NEGATIVE);
  read_number(table, "angle", FINITE, &area.angle);
  read_boolean(table, "edge", &area.edge);
  read_boolean(table, "outward", &area.outward);
  return area;
}

static void read_launch(Value table, Style *style) {
  Value field = push_key(table, "offset");
  if (is_given(field)) {
    check_table(field, NO_KEYS, 2, 2, "{x, y}");
    style->offset_x = check_bounded(push_entry(field, 1), FINITE);
    style->offset_y = check_bounded(push_entry(field, 2), FINITE);
  }
  field = push_key(table, "area");
  if (is_given(field)) style->area = check_area(field);
  read_range(table, "angle", FINITE, &style->angle);
  read_number(table, "spread", NOT_NEGATIVE, &style->spread);
  read_range(table, "speed", FINITE, &style->speed);
  read_number(table, "inherit", FINITE, &style->inherit);
}

static void read_forces(Value table, Style *style) {
  static const char *const WANDER_KEYS[] = {"pixels", "hertz", NULL};
  read_range(table, "drag", NOT_NEGATIVE, &style->drag);
  Value field = push_key(table, "gravity");
  if (is_given(field)) {
    check_table(field, NO_KEYS, 2, 2, "{x, y}");
    style->gravity_x = check_range(push_entry(field, 1), FINITE);
    style->gravity_y = check_range(push_entry(field, 2), FINITE);
  }
  read_range(table, "accel", FINITE, &style->accel);
  read_range(table, "turn", FINITE, &style->turn);
  read_range(table, "radial", FINITE, &style->radial);
  read_range(table, "tangent", FINITE, &style->tangent);
  field = push_key(table, "wander");
  if (!is_given(field)) return;
  check_table(field, WANDER_KEYS, 0, 0, "a table with pixels and hertz");
  style->wander_pixels = check_bounded(push_key(field, "pixels"), NOT_NEGATIVE);
  style->wander_hertz = check_bounded(push_key(field, "hertz"), NOT_NEGATIVE);
}

static void read_shape(Value table, Style *style) {
  static const char *const ALIGNS[] = {"birth", "path", "none", NULL};
  read_range(table, "scale", FINITE, &style->scale);
  read_range(table, "endScale", FINITE, &style->end_scale);
  read_number(table, "facing", FINITE, &style->facing);
  Value field = push_key(table, "align");
  if (is_given(field)) {
    style->align = (Align)check_choice(field, ALIGNS);
    style->has_align = true;
  }
  read_range(table, "rotation", FINITE, &style->rotation);
  read_range(table, "spin", FINITE, &style->spin);
  read_number(table, "stretch", NOT_NEGATIVE, &style->stretch);
  read_range(table, "aspect", NOT_NEGATIVE, &style->aspect);
}

static void read_glyphs(Value value, Style *style) {
  size_t length;
  const char *text = check_string(value, &length), *end = text + length;
  style->glyph_count = 0;
  while (text < end && style->glyph_count < MAX_GLYPHS)
    style->glyphs[style->glyph_count++] = next_character(&text, end);
  if (length == 0 || text < end) raise_expected(value, "from 1 to the limit of 255 characters");
}

static void read_strips(Value table, Style *style) {
  read_boolean(table, "ribbon", &style->ribbon);
  read_boolean(table, "tile", &style->tile);
  read_number(table, "scroll", FINITE, &style->scroll);
  read_number(table, "jitter", NOT_NEGATIVE, &style->jitter);
  read_integer(table, "forks", 0, MAX_FORKS, &style->forks);
  Value field = push_key(table, "caps");
  if (is_given(field)) {
    check_table(field, NO_KEYS, 2, 2, "{startId, endId}");
    read_name(push_entry(field, 1), style, NAME_START_CAP);
    read_name(push_entry(field, 2), style, NAME_END_CAP);
  }
  field = push_key(table, "glyphs");
  if (is_given(field)) read_glyphs(field, style);
}

static void read_cue(Value table, const char *key, Cue cue, Bounds bounds, Timing *timing) {
  Value field = push_key(table, key);
  if (!is_given(field)) return;
  if (timing->cue == CUE_END)
    raise_expected(field, "nil with delay = \"end\", since a part repeats only while its parent lives");
  if (timing->cue == CUE_EVERY) raise_expected(field, "nil with every, since a part repeats by time or by distance");
  timing->cue = cue;
  timing->period = check_bounded(field, bounds);
}

static void read_timing(Value table, Timing *timing) {
  static const Bounds COUNT = {0, MAX_CAPACITY, "a whole number from 0 to the limit of 1048576"};
  static const Bounds EVERY = {MIN_EVERY, FLT_MAX, "finite seconds, at or above the limit of 0.0001"};
  static const Bounds DURATION = {0, INFINITY, "seconds, 0 or more"};
  Value field = push_key(table, "count");
  if (is_given(field)) timing->count = check_range(field, COUNT);
  if (fmod(timing->count.min, 1) != 0 || fmod(timing->count.max, 1) != 0) raise_expected(field, COUNT.expected);
  read_boolean(table, "even", &timing->even);
  read_boolean(table, "follow", &timing->follow);
  field = push_key(table, "delay");
  if (is_word(field, "end")) {
    if (timing->follow) raise_expected(field, "seconds with follow, since a follower ends with its parent");
    timing->cue = CUE_END;
  } else if (is_given(field)) {
    timing->delay = check_range(field, NOT_NEGATIVE);
  }
  read_cue(table, "every", CUE_EVERY, EVERY, timing);
  read_cue(table, "spacing", CUE_SPACING, SPACING, timing);
  read_number(table, "duration", DURATION, &timing->duration);
  read_number(table, "prewarm", NOT_NEGATIVE, &timing->prewarm);
}

const Bounds SPACING = {MIN_SPACING, FLT_MAX, "finite pixels, at or above the limit of 0.01"};

void read_style_keys(Value table, Style *style) {
  int top = lua_gettop(table.L);
  read_playback(table, style);
  read_colors(table, style);
  read_curves(push_key(table, "overLife"), style);
  read_launch(table, style);
  read_forces(table, style);
  read_shape(table, style);
  read_strips(table, style);
  read_timing(table, &style->timing);
  lua_settop(table.L, top);
}
