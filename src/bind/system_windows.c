#include "bind/system.h"

#ifdef _WIN32

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

// Text that is not UTF-8 is in the local code page, as are the paths that Lua itself gives.
Path system_path(lua_State *L, const char *text) {
  UINT page = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0) ? CP_UTF8 : CP_ACP;
  int length = MultiByteToWideChar(page, 0, text, -1, NULL, 0);
  wchar_t *path = lua_newuserdatauv(L, length * sizeof *path, 0);
  MultiByteToWideChar(page, 0, text, -1, path, length);
  return path;
}

static void push_utf8(lua_State *L, const wchar_t *wide) {
  int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
  char *text = lua_newuserdatauv(L, size, 0);
  WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
  lua_pushstring(L, text);
  lua_remove(L, -2);
}

static bool fail(void) {
  DWORD code = GetLastError();
  errno = code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND || code == ERROR_INVALID_NAME ? ENOENT : EACCES;
  return false;
}

static uint64_t joined(DWORD high, DWORD low) {
  return (uint64_t)high << 32 | low;
}

// Windows counts tenths of microseconds since 1601.
static int64_t unix_time(FILETIME time) {
  return (int64_t)(joined(time.dwHighDateTime, time.dwLowDateTime) / 10000000) - 11644473600;
}

// _wstat would give every file the number 0.
bool system_info(Path path, FileInfo *info) {
  HANDLE file = CreateFileW(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                            FILE_FLAG_BACKUP_SEMANTICS, NULL);
  if (file == INVALID_HANDLE_VALUE) return fail();
  BY_HANDLE_FILE_INFORMATION found = {0};
  bool is_on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found);
  CloseHandle(file);
  *info = (FileInfo){
      .kind = !is_on_disk                                         ? FILE_OTHER
              : found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER
                                                                  : FILE_REGULAR,
      .is_link = is_on_disk && GetFileAttributesW(path) & FILE_ATTRIBUTE_REPARSE_POINT,
      .size = joined(found.nFileSizeHigh, found.nFileSizeLow),
      .device = found.dwVolumeSerialNumber,
      .number = joined(found.nFileIndexHigh, found.nFileIndexLow),
      .modified = unix_time(found.ftLastWriteTime),
      .changed = unix_time(found.ftCreationTime),
  };
  return true;
}

FILE *system_open(Path path, Opening opening) {
  if (opening != OPEN_NEW) return _wfopen(path, opening == OPEN_READ ? L"rb" : L"wb");
  int descriptor = _wopen(path, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
  return descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
}

bool system_sync(FILE *file) {
  return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

bool system_replace(Path from, Path to) {
  return MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING) || fail();
}

bool system_remove(Path path) {
  return DeleteFileW(path) || RemoveDirectoryW(path) || fail();
}

bool system_make_folder(Path path) {
  return _wmkdir(path) == 0;
}

Folder *system_open_folder(Path path) {
  return _wopendir(path);
}

bool system_push_name(lua_State *L, Folder *folder) {
  const struct _wdirent *entry = _wreaddir(folder);
  if (entry) push_utf8(L, entry->d_name);
  return entry;
}

void system_close_folder(Folder *folder) {
  _wclosedir(folder);
}

// What the C runtime calls to make the arguments of wmain. No header of MinGW's declares it.
int __wgetmainargs(int *count, wchar_t ***arguments, wchar_t ***environment, int expands_wildcards, int *new_mode);

void system_push_arguments(lua_State *L) {
  int count = 0, new_mode = 0;
  wchar_t **arguments, **environment;
  __wgetmainargs(&count, &arguments, &environment, false, &new_mode);
  lua_newtable(L);
  for (int i = 0; i < count; i++) {
    push_utf8(L, arguments[i]);
    lua_rawseti(L, -2, i + 1);
  }
}

#endif
