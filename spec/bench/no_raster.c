// Preloaded into LÖVE, this leaves out the rasteriser's work and keeps all else that drawing costs the processor.
#define _GNU_SOURCE // NOLINT
#include <dlfcn.h>
#include <string.h>

static void do_nothing(void) {
}

void *SDL_GL_GetProcAddress(const char *name) {
  if (strcmp(name, "glClear") == 0 || strstr(name, "DrawArrays") || strstr(name, "DrawElements")) {
    return (void *)do_nothing;
  }
  return ((void *(*)(const char *))dlsym(RTLD_NEXT, "SDL_GL_GetProcAddress"))(name);
}

void SDL_GL_SwapWindow(void *window) {
  (void)window;
}
