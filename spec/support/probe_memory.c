// Counts allocations, and makes them fail. The specs' copies of the modules are linked with --wrap, so every
// allocation in ssfx's own code comes here.
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

#include "probe.h"

#define EXPORTED __attribute__((visibility("default")))

static atomic_long c_allocations, live_blocks, attempts;
static long lua_allocations, first_failure, last_failure;
static lua_Alloc real_lua_allocator;

static bool should_fail(void) {
  long attempt = ++attempts;
  return attempt >= first_failure && attempt <= last_failure;
}

static void *counted(void *block, bool is_new) {
  c_allocations++;
  live_blocks += block && is_new;
  return block;
}

// NOLINTBEGIN: the linker chooses these names
EXPORTED void *__wrap_malloc(size_t size) {
  return counted(should_fail() ? NULL : malloc(size), true);
}

EXPORTED void *__wrap_calloc(size_t count, size_t size) {
  return counted(should_fail() ? NULL : calloc(count, size), true);
}

EXPORTED void *__wrap_realloc(void *block, size_t size) {
  bool is_new = !block;
  return counted(should_fail() ? NULL : realloc(block, size), is_new);
}

EXPORTED void __wrap_free(void *block) {
  live_blocks -= block != NULL;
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

const luaL_Reg PROBE_MEMORY[] = {{"watch", watch}, {"liveBlocks", count_live_blocks}, {NULL, NULL}};
