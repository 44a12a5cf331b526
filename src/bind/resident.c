// Keeps the module that it is linked into loaded after lua_close. For ELF, the linker's -z nodelete does that.
#if defined(_WIN32)

#include <windows.h>

__attribute__((constructor)) static void stay_loaded(void) {
  static const wchar_t INSIDE_THIS_MODULE;
  HMODULE module;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN, &INSIDE_THIS_MODULE,
                     &module);
}

#elif defined(__APPLE__)

#include <dlfcn.h>

__attribute__((constructor)) static void stay_loaded(void) {
  static const char INSIDE_THIS_MODULE;
  Dl_info module;
  if (dladdr(&INSIDE_THIS_MODULE, &module))
    dlopen(module.dli_fname, RTLD_LAZY | RTLD_LOCAL | RTLD_NOLOAD | RTLD_NODELETE);
}

#endif
