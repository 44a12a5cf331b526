#include "core/base/platform.h"

#ifdef SSFX_CHOOSES_VECTORS

#include <cpuid.h>

int processor_vector_width = 128;

// __builtin_cpu_supports needs a part of the compiler's runtime that not every cross compiler has.
__attribute__((constructor)) static void find_vector_width(void) {
  enum { SAVES_AVX = 0x06, SAVES_AVX512 = 0xe6 };
  const unsigned avx512 = bit_AVX512F | bit_AVX512VL | bit_AVX512DQ | bit_AVX512BW;
  unsigned eax, ebx, ecx, edx, saved_by_system;
  if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !(ecx & bit_OSXSAVE)) return;
  __asm__ volatile("xgetbv" : "=a"(saved_by_system), "=d"(edx) : "c"(0));
  if (!__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx)) return;
  if ((saved_by_system & SAVES_AVX) == SAVES_AVX && ebx & bit_AVX2) processor_vector_width = 256;
  // VBMI2 marks the processors on which AVX-512 costs no clock speed.
  if ((saved_by_system & SAVES_AVX512) == SAVES_AVX512 && (ebx & avx512) == avx512 && ecx & bit_AVX512VBMI2) {
    processor_vector_width = 512;
  }
}

#endif
