// Drawing an effect that is spanned between two points: a beam, tiled or stretched, or lightning.
#ifndef SSFX_SPAN_H
#define SSFX_SPAN_H

#include "core/effects/pool.h"

// The frame, width and colour are its row's.
void span_draw(Pool *pool, SpriteQueue *queue, Actor *actor, const Look *look, const Frame *frame, float width,
               Rgba color);

#endif
