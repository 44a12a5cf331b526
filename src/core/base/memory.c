#include "core/base/memory.h"

#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

bool list_reserve(void *items_address, uint32_t *room, uint64_t wanted, size_t item_size) {
  if (wanted <= *room) return true;
  uint64_t grown = wanted + wanted / 2 + 8;
  if (grown > UINT32_MAX || grown > SIZE_MAX / item_size) return false;
  void *items;
  memcpy(&items, items_address, sizeof items);
  items = realloc(items, (size_t)grown * item_size);
  if (!items) return false;
  memcpy(items_address, &items, sizeof items);
  *room = (uint32_t)grown;
  return true;
}

void expect_bulk_use(void *memory, size_t size) {
#ifdef MADV_HUGEPAGE
  // One page fault, and one TLB entry, for 2 MiB instead of 512.
  enum { HUGE_PAGE = 2 << 20 };
  size_t skipped = -(uintptr_t)memory % HUGE_PAGE;
  if (memory && size >= skipped + HUGE_PAGE) {
    madvise((char *)memory + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
  }
#else
  (void)memory;
  (void)size;
#endif
}

void *large_calloc(size_t size) {
  void *memory = calloc(size, 1);
  expect_bulk_use(memory, size);
  return memory;
}

char *copy_text(const char *text) {
  size_t size = strlen(text) + 1;
  char *copy = malloc(size);
  return copy ? memcpy(copy, text, size) : NULL;
}

void *carve(Carver *carver, size_t count, size_t item_size) {
  size_t padding = carver->base ? -(uintptr_t)(carver->base + carver->used) % CARVE_ALIGNMENT : CARVE_ALIGNMENT;
  size_t start = carver->used + padding;
  carver->used = start + count * item_size;
  return carver->base ? carver->base + start : NULL;
}
