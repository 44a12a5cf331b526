// Counts allocations, and makes them fail. The specs' copies of the modules are linked with --wrap, so every
// allocation in ssfx's own code comes here.
#include <malloc.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

#include "probe.h"

#define EXPORTED __attribute__((visibility("default")))

#ifdef _WIN32
#define malloc_usable_size _msize
#endif

static atomic_long c_allocations, live_blocks, attempts;
static atomic_size_t live_bytes;
static long lua_allocations, first_failure, last_failure;
static lua_Alloc real_lua_allocator;

static bool should_fail(void) {
  long attempt = ++attempts;
  return attempt >= first_failure && attempt <= last_failure;
}

static size_t size_of(void *block) {
  return block ? malloc_usable_size(block) : 0;
}

// `replaced` is the size of the block that this one replaces, or 0.
static void *counted(void *block, size_t replaced) {
  c_allocations++;
  live_blocks += block && !replaced;
  if (block) live_bytes += size_of(block) - replaced;
  return block;
}

// NOLINTBEGIN: the linker chooses these names
EXPORTED void *__wrap_malloc(size_t size) {
  return counted(should_fail() ? NULL : malloc(size), 0);
}

EXPORTED void *__wrap_calloc(size_t count, size_t size) {
  return counted(should_fail() ? NULL : calloc(count, size), 0);
}

EXPORTED void *__wrap_realloc(void *block, size_t size) {
  size_t replaced = size_of(block);
  return counted(should_fail() ? NULL : realloc(block, size), replaced);
}

EXPORTED void __wrap_free(void *block) {
  live_blocks -= block != NULL;
  live_bytes -= size_of(block);
  free(block);
}
// NOLINTEND

static void *watching_allocator(void *data, void *block, size_t old_size, size_t size) {
  bool grows = size > (block ? old_size : 0);
  lua_allocations += grows;
  return grows && should_fail() ? NULL : real_lua_allocator(data, block, old_size, size);
}

// watch(work[, first, last]) -> ok, result or error, Lua allocations, C allocations
// The allocations numbered from `first` to `last`, of either kind, fail.
static int watch(lua_State *L) {
  long first = (long)luaL_optinteger(L, 2, 0), last = (long)luaL_optinteger(L, 3, 0);
  lua_settop(L, 1);
  void *data;
  real_lua_allocator = lua_getallocf(L, &data);
  lua_allocations = 0;
  c_allocations = 0;
  attempts = 0;
  first_failure = first;
  last_failure = last;
  lua_setallocf(L, watching_allocator, data);
  int status = lua_pcall(L, 0, 1, 0);
  lua_setallocf(L, real_lua_allocator, data);
  first_failure = last_failure = 0;
  lua_pushboolean(L, status == 0);
  lua_insert(L, 1);
  lua_pushinteger(L, lua_allocations);
  lua_pushinteger(L, c_allocations);
  return 4;
}

static int count_live_blocks(lua_State *L) {
  lua_pushinteger(L, live_blocks);
  return 1;
}

static int count_live_bytes(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)live_bytes);
  return 1;
}

const luaL_Reg PROBE_MEMORY[] = {
    {"watch", watch}, {"liveBlocks", count_live_blocks}, {"liveBytes", count_live_bytes}, {NULL, NULL}};
