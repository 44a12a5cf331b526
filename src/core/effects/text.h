// Texts, such as damage numbers: a few glyphs that are posed as one effect.
#ifndef SSFX_TEXT_H
#define SSFX_TEXT_H

#include "core/draw/sprites.h"
#include "core/effects/actor.h"

Text text_of(const Style *style, const char *characters, size_t length);
void text_draw(SpriteQueue *queue, const Text *text, const Entry *font, const Poses *poses, size_t lane);

#endif
