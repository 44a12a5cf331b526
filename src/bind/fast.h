// The hot calls as plain C functions, which lua/ssfx/fast/ calls through LuaJIT's FFI. It has checked the types of
// their arguments, and passes a userdata as its address and a string as that of its bytes. They cannot touch Lua: where
// the ordinary function would raise or warn, they change nothing and decline, and it is called instead.
#ifndef SSFX_FAST_H
#define SSFX_FAST_H

#include <stdatomic.h>

#include "bind/object.h"

// Otherwise they give false or true, or how many numbers they have put in `out`.
enum { DECLINED = -1 };

// Defines a function, and beside it the type that the FFI is told. That can name no type of ours.
#define FAST_CALL(result, name, parameters)                     \
  static const char name##_type[] = #result " (*)" #parameters; \
  static result name parameters

typedef struct FastCall {
  const char *name, *type;
  void (*address)(void);
} FastCall;

#define LISTED(name) \
  { #name, name##_type, (void (*)(void))(name) }

// Each ends with zeros.
extern const FastCall FAST_LOOKUPS[], FAST_BATCH[], FAST_TARGETS[], FAST_EFFECTS[];

ALWAYS_INLINE bool is_open(const Object *object) {
  return object->class;
}

// Some NaNs are other values to LuaJIT, and the FFI lets them through.
ALWAYS_INLINE int answer(double *out, int count, const double *numbers) {
  for (int i = 0; i < count; i++) out[i] = isnan(numbers[i]) ? NAN : numbers[i];
  return count;
}

// How far a string's bytes lie from the address that the cache of ids knows it by.
extern _Atomic uintptr_t text_offset;

ALWAYS_INLINE EntryId find_component(const Context *context, const char *id) {
  return id_cache_find(context, id - atomic_load_explicit(&text_offset, memory_order_relaxed));
}

#endif
