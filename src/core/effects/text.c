#include "core/effects/text.h"

#include "core/art/font.h"

// A character that the font lacks is a space.
enum { NO_GLYPH = MAX_GLYPHS };

static uint8_t glyph_of(const Style *style, uint32_t character) {
  if (!style_has_font(style)) return (uint8_t)((character - FIRST_GLYPH < GLYPH_COUNT ? character : '?') - FIRST_GLYPH);
  for (uint32_t glyph = 0; glyph < style->glyph_count; glyph++) {
    if (style->glyphs[glyph] == character) return (uint8_t)glyph;
  }
  return NO_GLYPH;
}

Text text_of(const Style *style, const char *characters, size_t length) {
  Text text = {0};
  for (const char *end = characters + length; characters < end && text.length < MAX_TEXT;) {
    text.glyphs[text.length++] = glyph_of(style, next_character(&characters, end));
  }
  return text;
}

// A game's own font is set as closely as its ink allows, with a pixel between.
static float advance_of(const Entry *font, const Frame *frame) {
  if (font->kind == KIND_BUILTIN) return OUTLINED_GLYPH_ADVANCE;
  float cell = (float)font->info.w;
  return isnan(frame->half_w) ? cell / 2 : MIN(2 * frame->half_w + 1, cell);
}

static const Frame *frame_of(const Entry *font, uint32_t glyph) {
  return glyph < MIN(font->book.count, NO_GLYPH) ? &font->book.frames[glyph] : &BLANK_FRAME;
}

void text_draw(SpriteQueue *queue, const Text *text, const Entry *font, const Poses *poses, size_t lane) {
  Pose pose = pose_at(poses, lane), glyph = pose;
  float left = 0;
  for (int i = 0; i < text->length; i++) left -= advance_of(font, frame_of(font, text->glyphs[i])) / 2;
  for (int i = 0; i < text->length; i++) {
    const Frame *frame = frame_of(font, text->glyphs[i]);
    float advance = advance_of(font, frame),
          x = left + advance / 2 - (font->kind == KIND_BUILTIN ? 0 : frame->centre_x);
    glyph.x = pose.x + pose.xx * x;
    glyph.y = pose.y + pose.xy * x;
    queue_add(queue, frame, glyph);
    left += advance;
  }
}
