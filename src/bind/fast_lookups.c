#include "bind/fast.h"
#include "core/palette/palette.h"

FAST_CALL(double, revision_of_palette, (void)) {
  return (double)palette_revision();
}

FAST_CALL(double, edition_of_palette, (void)) {
  return (double)palette_edition();
}

FAST_CALL(double, revision_of_art, (const void *context)) {
  return (double)((const Context *)context)->art.revision;
}

ALWAYS_INLINE const Flipbook *find_book(const Context *context, const char *id) {
  EntryId entry = find_component(context, id);
  return LIKELY(entry) ? &context->art.library.entries.items[entry].book : NULL;
}

FAST_CALL(int, frame_region, (const void *context, const char *id, double time, double *out)) {
  const Flipbook *book = find_book(context, id);
  if (!book) return DECLINED;
  const Frame *frame = flipbook_frame(book, time);
  for (int i = 0; i < 4; i++) out[i] = frame->tile_uv[i];
  return (int)frame->tile_page + 1;
}

FAST_CALL(int, frame_quad, (const void *context, const char *id, double time, double *out)) {
  const Flipbook *book = find_book(context, id);
  if (!book) return DECLINED;
  const Storage *storage = flipbook_storage(book, flipbook_frame(book, time));
  return answer(out, 4, (double[]){storage->x, storage->y, storage->tile.box.w, storage->tile.box.h});
}

FAST_CALL(int, frame_index, (const void *context, const char *id, double time)) {
  const Flipbook *book = find_book(context, id);
  return book ? (int)(flipbook_frame(book, time) - book->frames) + 1 : DECLINED;
}

const FastCall FAST_LOOKUPS[] = {LISTED(revision_of_palette),
                                 LISTED(edition_of_palette),
                                 LISTED(revision_of_art),
                                 LISTED(frame_region),
                                 LISTED(frame_quad),
                                 LISTED(frame_index),
                                 {0}};
