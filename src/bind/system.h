// What differs between the file systems of POSIX and Windows. A call that fails returns false or NULL, and sets errno.
#ifndef SSFX_SYSTEM_H
#define SSFX_SYSTEM_H

#include <dirent.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "bind/compat.h"

#ifdef _WIN32
typedef const wchar_t *Path;
typedef _WDIR Folder;
#else
typedef const char *Path;
typedef DIR Folder;
#endif

typedef enum FileKind { FILE_REGULAR, FILE_FOLDER, FILE_OTHER } FileKind;

typedef struct FileInfo {
  FileKind kind;
  bool is_link;
  uint64_t size, device, number;
  int64_t modified, changed; // seconds since 1970
} FileInfo;

// OPEN_NEW fails if the name is taken, even by a link.
typedef enum Opening { OPEN_READ, OPEN_WRITE, OPEN_NEW } Opening;

// From UTF-8. It may push a value, which holds the result.
Path system_path(lua_State *L, const char *text);

bool system_info(Path path, FileInfo *info);
FILE *system_open(Path path, Opening opening);
// Waits until what was written is on the disk.
bool system_sync(FILE *file);
bool system_replace(Path from, Path to);
bool system_remove(Path path);
bool system_make_folder(Path path);

Folder *system_open_folder(Path path);
// Pushes the next name, or at the end nothing.
bool system_push_name(lua_State *L, Folder *folder);
void system_close_folder(Folder *folder);

// Pushes a list of the process's arguments, or nil where Lua's `arg` has them unharmed.
void system_push_arguments(lua_State *L);

#endif
