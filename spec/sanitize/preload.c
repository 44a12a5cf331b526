// Preloaded with each sanitizer's runtime.
#include <stdlib.h>

// A graphics driver that has been unloaded leaves blocks that nothing can be blamed for.
int dlclose(void *library) {
  (void)library;
  return 0;
}

// The shell and other programs that the specs start are not under test, and some crash with a runtime preloaded.
__attribute__((constructor)) static void spare_children(void) {
  unsetenv("LD_PRELOAD");
}
