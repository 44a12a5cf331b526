// All that one load produces: components, named regions and the atlas under them.
#ifndef SSFX_LIBRARY_H
#define SSFX_LIBRARY_H

#include "core/art/flipbook.h"
#include "core/art/sheet.h"

typedef enum EntryKind { KIND_COMPONENT, KIND_REGION, KIND_SILHOUETTE, KIND_BUILTIN } EntryKind;

// Sprites refer to entries by number. A name keeps its number across reloads, even while it is not loaded.
typedef uint32_t EntryId;
enum { NO_ENTRY, ENTRY_WHITE, ENTRY_GLOW, ENTRY_FONT, ENTRY_OUTLINED_FONT, BUILTIN_END };

typedef struct ComponentInfo {
  char category[16];
  double pivot_x, pivot_y;
  int w, h;
  Sheet sheet; // no frames unless it came as a sheet
} ComponentInfo;

enum { MAX_RECOLOR_STOPS = 16 };

// How an entry is painted from another: each texel's lightness picks among the stops, darkest first.
typedef struct Recipe {
  EntryId source;
  uint32_t stop_count;
  Tint stops[MAX_RECOLOR_STOPS];
} Recipe;

typedef struct Entry {
  Flipbook book; // a region has one frame, centred
  char *name;
  EntryKind kind;
  uint64_t key;
  EntryId partner;    // a component's region, or the component that fills a region
  ComponentInfo info; // of a component
  Spot spot;          // of a region
  bool reserved;      // the region was asked for, and stays where it is
  EntryId silhouette; // once it has been asked for
  Recipe *recipe;     // of a recoloured component or a silhouette
} Entry;

// The frames that a recoloured component had before it took another source.
typedef struct Castoff {
  EntryId source;
  Flipbook book;
} Castoff;

typedef struct Library {
  LIST(Entry) entries;
  EntryId *index; // open addressing by key
  uint32_t index_size;
  LIST(EntryId) components; // the loaded ones, in load order
  LIST(EntryId) recolored;  // those made by a recipe, loaded or not
  LIST(Castoff) castoffs;   // their room in the atlas is used again
  uint32_t cell_count;      // above every Storage.cell
  uint64_t palette_seen;    // the revision that the recoloured ones show, or an earlier one
  bool lookups_painted;     // the pages for lookups stay blank, and take no memory, until one is read
  Atlas atlas;
} Library;

void library_free(Library *library);

uint64_t library_key(EntryKind kind, const char *name, size_t length);
// These two find only what is loaded.
EntryId library_find(const Library *library, EntryKind kind, const char *name, size_t length);
EntryId library_find_key(const Library *library, uint64_t key);
// Makes sure of the built-in entries, and of room for one more. False without memory.
bool library_make_room(Library *library);
// Finds or adds a name, loaded or not; NO_ENTRY without memory. Pointers to entries do not survive it.
EntryId library_intern(Library *library, EntryKind kind, const char *name);

static inline const Frame *library_frame(const Library *library, EntryId id, double time) {
  return flipbook_frame(&library->entries.items[id].book, time);
}

// `id` if it is loaded, else NO_ENTRY.
static inline EntryId library_loaded(const Library *library, EntryId id) {
  return id < library->entries.count && library->entries.items[id].book.count ? id : NO_ENTRY;
}

#endif
