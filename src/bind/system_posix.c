#include "bind/system.h"

#ifndef _WIN32

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

Path system_path(lua_State *L, const char *text) {
  (void)L;
  return text;
}

bool system_info(Path path, FileInfo *info) {
  struct stat found;
  if (lstat(path, &found) != 0) return false;
  bool is_link = S_ISLNK(found.st_mode);
  if (is_link && stat(path, &found) != 0) return false;
  *info = (FileInfo){
      .kind = S_ISREG(found.st_mode)   ? FILE_REGULAR
              : S_ISDIR(found.st_mode) ? FILE_FOLDER
                                       : FILE_OTHER,
      .is_link = is_link,
      .size = (uint64_t)found.st_size,
      .device = (uint64_t)found.st_dev,
      .number = found.st_ino,
      .modified = found.st_mtime,
      .changed = found.st_ctime,
  };
  return true;
}

FILE *system_open(Path path, Opening opening) {
  return fopen(path, opening == OPEN_READ ? "r" : opening == OPEN_WRITE ? "w" : "wx");
}

// Some file systems cannot, and say EINVAL.
bool system_sync(FILE *file) {
  return fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
}

bool system_replace(Path from, Path to) {
  return rename(from, to) == 0;
}

bool system_remove(Path path) {
  return remove(path) == 0;
}

bool system_make_folder(Path path) {
  return mkdir(path, 0777) == 0;
}

Folder *system_open_folder(Path path) {
  return opendir(path);
}

bool system_push_name(lua_State *L, Folder *folder) {
  const struct dirent *entry = readdir(folder);
  if (entry) lua_pushstring(L, entry->d_name);
  return entry;
}

void system_close_folder(Folder *folder) {
  closedir(folder);
}

void system_push_arguments(lua_State *L) {
  lua_pushnil(L);
}

#endif
