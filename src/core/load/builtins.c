#include "core/load/builtins.h"

static void paint_glow(Image image) {
  double radius = GLOW_SIDE / 2.0;
  for (int y = 0; y < image.h; y++) {
    for (int x = 0; x < image.w; x++) {
      double distance = hypot(x + 0.5 - radius, y + 0.5 - radius) / (radius - 0.5);
      double falloff = fmax(1 - distance * distance, 0);
      image_row(image, y)[x] = rgba_from_unit(1, 1, 1, 1.02 * pow(falloff, 2.5));
    }
  }
}

static bool add_region(Plan *plan, EntryId entry, const char *name, Image image, Error *error) {
  Description description = {
      .id = name,
      .builtin = entry,
      .fps = 1,
      .info = {.pivot_x = image.w / 2.0, .pivot_y = image.h / 2.0, .sheet = {image.w, image.h, 1, 1, 1}}};
  return plan_add_source(plan, (Source){.raw = image}, error) &&
         plan_add_sheet(plan, &description, plan->sources.count - 1, error) && plan_add(plan, &description, error);
}

typedef struct Font {
  const char *name;
  EntryId entry;
  Image image;
  Box (*glyph_box)(int glyph);
  double pivot_x, pivot_y;
} Font;

// A flipbook that shows glyph n at n seconds.
static bool add_font(Plan *plan, Font font, Error *error) {
  Description description = {.id = font.name, .builtin = font.entry, .fps = 1};
  if (!plan_add_source(plan, (Source){.raw = font.image}, error)) return false;
  for (int glyph = 0; glyph < GLYPH_COUNT; glyph++) {
    // Cut at the ink, whose edge then stays solid under linear filtering.
    Box box = font.glyph_box(glyph), ink = cut_measure(font.image, (Cell){.box = box}).visible;
    Step step = {plan->cells.count, ink.x - font.pivot_x, ink.y - font.pivot_y};
    if (!plan_add_cell(plan, plan->sources.count - 1, (Cell){.box = box_moved(ink, box.x, box.y)}, error)) return false;
    if (!plan_add_step(plan, &description, step, 0, error)) return false;
  }
  return plan_add(plan, &description, error);
}

bool builtins_add(Plan *plan, BuiltinPixels *pixels, Error *error) {
  Image white = {pixels->white, WHITE_SIDE, WHITE_SIDE, WHITE_SIDE};
  Image glow = {pixels->glow, GLOW_SIDE, GLOW_SIDE, GLOW_SIDE};
  Font plain = {"ssfx_font",    ENTRY_FONT, {pixels->font, FONT_IMAGE_W, FONT_IMAGE_H, FONT_IMAGE_W},
                font_glyph_box, 0,          0};
  Font outlined = {"ssfx_outlined_font",
                   ENTRY_OUTLINED_FONT,
                   {pixels->outlined_font, OUTLINED_IMAGE_W, OUTLINED_IMAGE_H, OUTLINED_IMAGE_W},
                   outlined_glyph_box,
                   OUTLINED_GLYPH_W / 2.0,
                   OUTLINED_CAPITAL_H / 2.0};
  memset(pixels->white, 0xff, sizeof pixels->white);
  paint_glow(glow);
  font_paint(plain.image);
  outlined_font_paint(outlined.image);
  return add_region(plan, ENTRY_WHITE, "ssfx_white", white, error) &&
         add_region(plan, ENTRY_GLOW, "ssfx_glow", glow, error) && add_font(plan, plain, error) &&
         add_font(plan, outlined, error);
}
