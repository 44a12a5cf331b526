#include "core/art/library.h"

#include <stdlib.h>

void library_free(Library *library) {
  for (EntryId id = 0; id < library->entries.count; id++) {
    flipbook_free(&library->entries.items[id].book);
    free(library->entries.items[id].name);
    free(library->entries.items[id].recipe);
  }
  for (uint32_t i = 0; i < library->castoffs.count; i++) flipbook_free(&library->castoffs.items[i].book);
  free(library->castoffs.items);
  free(library->recolored.items);
  free(library->entries.items);
  free(library->index);
  free(library->components.items);
  atlas_free(&library->atlas);
  *library = (Library){.atlas = library->atlas};
}

// FNV-1a. Live effects keep only the key of a name, so it has 64 bits.
uint64_t library_key(EntryKind kind, const char *name, size_t length) {
  uint64_t key = 0xcbf29ce484222325 + kind * 0x9e3779b97f4a7c15;
  for (size_t i = 0; i < length; i++) key = (key ^ (uint8_t)name[i]) * 0x100000001b3;
  return key ^ key >> 32;
}

// The place in the index where the name is, or where it would go. With no name, the key alone decides.
static EntryId *probe(const Library *library, uint64_t key, const char *name, size_t length) {
  for (uint64_t at = key;; at++) {
    EntryId *id = &library->index[at & (library->index_size - 1)];
    if (*id == NO_ENTRY) return id;
    const Entry *entry = &library->entries.items[*id];
    if (entry->key != key) continue;
    if (!name || (strlen(entry->name) == length && memcmp(entry->name, name, length) == 0)) return id;
  }
}

static EntryId find_loaded(const Library *library, uint64_t key, const char *name, size_t length) {
  return library->index ? library_loaded(library, *probe(library, key, name, length)) : NO_ENTRY;
}

EntryId library_find(const Library *library, EntryKind kind, const char *name, size_t length) {
  return find_loaded(library, library_key(kind, name, length), name, length);
}

EntryId library_find_key(const Library *library, uint64_t key) {
  return find_loaded(library, key, NULL, 0);
}

bool library_make_room(Library *library) {
  if (!LIST_RESERVE(library->entries, BUILTIN_END + 1)) return false;
  while (library->entries.count < BUILTIN_END) {
    library->entries.items[library->entries.count++] = (Entry){.kind = KIND_BUILTIN};
  }
  if (library->entries.count * 2 < library->index_size) return true;
  uint32_t size = MAX(64, library->index_size * 2);
  EntryId *index = calloc(size, sizeof *index);
  if (!index) return false;
  free(library->index);
  library->index = index;
  library->index_size = size;
  for (EntryId id = BUILTIN_END; id < library->entries.count; id++) {
    const Entry *entry = &library->entries.items[id];
    *probe(library, entry->key, entry->name, strlen(entry->name)) = id;
  }
  return true;
}

EntryId library_intern(Library *library, EntryKind kind, const char *name) {
  if (!library_make_room(library)) return NO_ENTRY;
  size_t length = strlen(name);
  uint64_t key = library_key(kind, name, length);
  EntryId *id = probe(library, key, name, length);
  char *copy = *id ? NULL : copy_text(name);
  if (copy) {
    *id = library->entries.count++;
    library->entries.items[*id] = (Entry){.name = copy, .kind = kind, .key = key};
  }
  return *id;
}
