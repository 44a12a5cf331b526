// Growing lists, large buffers, and many arrays cut from one block.
#ifndef SSFX_MEMORY_H
#define SSFX_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SWAP(Type, a, b) \
  do {                   \
    Type swapped = (a);  \
    (a) = (b);           \
    (b) = swapped;       \
  } while (0)

#define LIST(Type)  \
  struct {          \
    Type *items;    \
    uint32_t count; \
    uint32_t room;  \
  }

// Makes room for `extra` more items. On failure the list is unchanged.
#define LIST_RESERVE(list, extra) \
  list_reserve(&(list).items, &(list).room, (uint64_t)(list).count + (extra), sizeof *(list).items)
bool list_reserve(void *items_address, uint32_t *room, uint64_t wanted, size_t item_size);

// A hint to the system. It does nothing for NULL.
void expect_bulk_use(void *memory, size_t size);
// Zeroed memory with that hint. Release it with free().
void *large_calloc(size_t size);

char *copy_text(const char *text);

// With a NULL `base` it only measures, so one function both sizes and lays out a block.
typedef struct Carver {
  char *base;
  size_t used;
} Carver;

enum { CARVE_ALIGNMENT = 64 };
void *carve(Carver *carver, size_t count, size_t item_size);

#endif
