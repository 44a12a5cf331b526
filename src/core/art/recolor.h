// Entries that are painted from another: recoloured components, and the silhouettes that sprites flash with.
#ifndef SSFX_RECOLOR_H
#define SSFX_RECOLOR_H

#include "core/art/art.h"

// Adds the component `name`, or replaces one that was made this way. `recipe->source` is a loaded component.
// On failure the library shows what it did.
bool recolor_define(Art *art, const char *name, const Recipe *recipe, EntryId *id, Error *error);

EntryId silhouette_make(Art *art, EntryId id);

// An entry with the frames and timing of a loaded one, white with its alpha. It follows patches and reloads.
// The first call allocates, which moves the entries. NO_ENTRY without memory, or while a load is being finished.
static inline EntryId silhouette_of(Art *art, EntryId id) {
  EntryId known = art->library.entries.items[id].silhouette;
  return known ? known : silhouette_make(art, id);
}

// A patch changes what is painted from an entry in two steps, of which only the first can fail.
// `sizes` has the coming visible box of each frame.
bool recolors_make_room(Library *library, EntryId source, const Box *sizes, Error *error);
void recolors_follow_patch(Library *library, EntryId source);

// Paints each one of `old` whose source is in `fresh`, which has the same names under the same numbers.
bool recolors_follow_reload(Library *fresh, const Library *old, Error *error);

// A page whose pixels and revision are up to date: the only way to read those from outside. It allocates nothing.
const Page *library_page(Library *library, uint32_t index);

#endif
