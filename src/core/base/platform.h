// All that depends on the compiler, the system or the processor.
#ifndef SSFX_PLATFORM_H
#define SSFX_PLATFORM_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "ssfx cannot be built with -ffast-math or -ffinite-math-only: it relies on NaN, infinity and exact rounding"
#endif
#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "ssfx needs a little-endian processor"
#endif

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

// KERNEL(name, (parameters), (arguments)) { body } defines a static void function. On x86-64 the body is compiled for
// SSE2, AVX2 and AVX-512, and the processor decides. None fuses multiplies with adds, so all give the same bits.
// SSFX_WIDEST_VECTOR lets the specs run the narrower ones.
#ifndef SSFX_WIDEST_VECTOR
#define SSFX_WIDEST_VECTOR 512
#endif
// GCC for Windows cannot align the stack for AVX, so the assembler has to be told to use unaligned moves.
#if defined(__x86_64__) && (!defined(_WIN32) || defined(__clang__) || defined(SSFX_UNALIGNED_VECTOR_MOVES))
#define SSFX_CHOOSES_VECTORS
// In bits: 128, 256 or 512. It is set as the module loads.
extern int processor_vector_width;

#define KERNEL_FOR(features, name, body, parameters, arguments)             \
  __attribute__((target(features), noinline)) static void name parameters { \
    body arguments;                                                         \
  }
#define KERNEL(name, parameters, arguments)                                                           \
  ALWAYS_INLINE void name##_body parameters;                                                          \
  KERNEL_FOR("avx512f,avx512vl,avx512dq,avx512bw", name##_avx512, name##_body, parameters, arguments) \
  KERNEL_FOR("avx2", name##_avx2, name##_body, parameters, arguments)                                 \
  KERNEL_FOR("sse2", name##_sse2, name##_body, parameters, arguments)                                 \
  static void name parameters {                                                                       \
    (SSFX_WIDEST_VECTOR >= 512 && processor_vector_width >= 512   ? name##_avx512                     \
     : SSFX_WIDEST_VECTOR >= 256 && processor_vector_width >= 256 ? name##_avx2                       \
                                                                  : name##_sse2) arguments;           \
  }                                                                                                   \
  ALWAYS_INLINE void name##_body parameters
#else
#define KERNEL(name, parameters, arguments) static void name parameters
#endif

// Starts to fetch the `size` bytes that lie `offset` past `base`. They need not exist.
ALWAYS_INLINE void prefetch(const void *base, ptrdiff_t offset, ptrdiff_t size) {
  enum { CACHE_LINE = 64 };
  for (ptrdiff_t at = 0; at < size; at += CACHE_LINE) {
    __builtin_prefetch((const void *)((uintptr_t)base + offset + at), 0, 2); // NOLINT(performance-no-int-to-ptr)
  }
}

typedef float Float4 __attribute__((vector_size(16)));
// Picks lanes from a (0 to 3) and b (4 to 7).
#ifdef __clang__
#define SHUFFLE4 __builtin_shufflevector
#else
typedef int Int4 __attribute__((vector_size(16)));
#define SHUFFLE4(a, b, ...) __builtin_shuffle(a, b, (Int4){__VA_ARGS__})
#endif

#endif
