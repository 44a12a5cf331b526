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

// A flipbook that shows glyph n at n seconds.
static bool add_font(Plan *plan, Image image, Error *error) {
  Description description = {.id = "ssfx_font", .builtin = ENTRY_FONT, .fps = 1};
  if (!plan_add_source(plan, (Source){.raw = image}, error)) return false;
  for (int glyph = 0; glyph < GLYPH_COUNT; glyph++) {
    // Only the ink is stored, so that small art gets a small page.
    Box box = font_glyph_box(glyph), ink = cut_measure(image, (Cell){.box = box}).visible;
    Step step = {plan->cells.count, ink.x, ink.y};
    if (!plan_add_cell(plan, plan->sources.count - 1, (Cell){.box = box_moved(ink, box.x, box.y)}, error)) return false;
    if (!plan_add_step(plan, &description, step, 0, error)) return false;
  }
  return plan_add(plan, &description, error);
}

bool builtins_add(Plan *plan, BuiltinPixels *pixels, Error *error) {
  Image white = {pixels->white, WHITE_SIDE, WHITE_SIDE, WHITE_SIDE};
  Image glow = {pixels->glow, GLOW_SIDE, GLOW_SIDE, GLOW_SIDE};
  Image font = {pixels->font, FONT_IMAGE_W, FONT_IMAGE_H, FONT_IMAGE_W};
  memset(pixels->white, 0xff, sizeof pixels->white);
  paint_glow(glow);
  font_paint(font);
  return add_region(plan, ENTRY_WHITE, "ssfx_white", white, error) &&
         add_region(plan, ENTRY_GLOW, "ssfx_glow", glow, error) && add_font(plan, font, error);
}
