// The file calls behind ssfx.files. Lua's own and LuaFileSystem's cannot take UTF-8 on Windows, or replace a file.
// Each returns nil, a message and errno if the system refuses.
#include <errno.h>
#include <stdlib.h>

#include "bind/bindings.h"
#include "bind/context.h"
#include "bind/object.h"
#include "bind/system.h"

// What the collector releases if an error comes first.
typedef struct Reading {
  Object object;
  char *bytes;
  Folder *folder;
} Reading;

static void close_reading(Object *object) {
  Reading *reading = (Reading *)object;
  free(reading->bytes);
  if (reading->folder) system_close_folder(reading->folder);
}

static const Class READING_CLASS = {.name = "ssfx.Reading", .expected = "a reading", .close = close_reading};

static Reading *push_reading(lua_State *L) {
  Reading *reading = object_push_new(L, &READING_CLASS, sizeof *reading, 0);
  reading->object.class = &READING_CLASS;
  return reading;
}

static Path check_path(lua_State *L, int index) {
  size_t length;
  const char *text = check_string(ARG(index, "path"), &length);
  // The empty path names no file, whereas the text up to a zero byte may name another.
  return system_path(L, strlen(text) == length ? text : "");
}

static int push_failure(lua_State *L, int code) {
  lua_pushnil(L);
  lua_pushstring(L, strerror(code));
  lua_pushinteger(L, code);
  return 3;
}

static int push_outcome(lua_State *L, bool succeeded) {
  if (!succeeded) return push_failure(L, errno);
  lua_pushboolean(L, true);
  return 1;
}

// fileInfo(path) -> kind, isLink, size, modified, changed, identity
static int file_info(lua_State *L) {
  static const char *const KINDS[] = {[FILE_REGULAR] = "file", [FILE_FOLDER] = "folder", [FILE_OTHER] = "other"};
  FileInfo info;
  if (!system_info(check_path(L, 1), &info)) return push_failure(L, errno);
  lua_pushstring(L, KINDS[info.kind]);
  lua_pushboolean(L, info.is_link);
  lua_pushinteger(L, (lua_Integer)info.size);
  lua_pushinteger(L, info.modified);
  lua_pushinteger(L, info.changed);
  uint64_t identity[] = {info.device, info.number};
  lua_pushlstring(L, (const char *)identity, sizeof identity);
  return 6;
}

// readFile(path, count) -> that many bytes, or all if there are fewer
static int read_file(lua_State *L) {
  size_t count = (size_t)check_integer(ARG(2, "count"), 1, INT32_MAX);
  Path path = check_path(L, 1);
  Reading *reading = push_reading(L);
  reading->bytes = malloc(count);
  if (!reading->bytes) raise_no_memory(L);
  FILE *file = system_open(path, OPEN_READ);
  size_t size = file ? fread(reading->bytes, 1, count, file) : 0;
  int code = !file || ferror(file) ? errno : 0;
  if (file) (void)fclose(file);
  if (!code) lua_pushlstring(L, reading->bytes, size);
  object_close(&reading->object);
  return code ? push_failure(L, code) : 1;
}

// writeFile(path, bytes, isNew) -> true. A new file is made only under a free name, and is whole or removed.
static int write_file(lua_State *L) {
  size_t size;
  const char *bytes = check_string(ARG(2, "bytes"), &size);
  bool is_new = lua_toboolean(L, 3);
  Path path = check_path(L, 1);
  FILE *file = system_open(path, is_new ? OPEN_NEW : OPEN_WRITE);
  if (!file) return push_failure(L, errno);
  bool is_written = fwrite(bytes, 1, size, file) == size && (!is_new || system_sync(file));
  if (fclose(file) == 0 && is_written) return push_outcome(L, true);
  int code = errno;
  if (is_new) system_remove(path);
  return push_failure(L, code);
}

// listFolder(path) -> names, with . and ..
static int list_folder(lua_State *L) {
  Path path = check_path(L, 1);
  Reading *reading = push_reading(L);
  reading->folder = system_open_folder(path);
  if (!reading->folder) return push_failure(L, errno);
  lua_newtable(L);
  for (int count = 1; system_push_name(L, reading->folder); count++) lua_rawseti(L, -2, count);
  object_close(&reading->object);
  return 1;
}

static int rename_file(lua_State *L) {
  Path to = check_path(L, 2);
  return push_outcome(L, system_replace(check_path(L, 1), to));
}

static int remove_file(lua_State *L) {
  return push_outcome(L, system_remove(check_path(L, 1)));
}

static int make_folder(lua_State *L) {
  return push_outcome(L, system_make_folder(check_path(L, 1)));
}

static int process_arguments(lua_State *L) {
  system_push_arguments(L);
  return 1;
}

void open_files(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
      {"fileInfo", file_info},
      {"readFile", read_file},
      {"writeFile", write_file},
      {"listFolder", list_folder},
      {"renameFile", rename_file},
      {"removeFile", remove_file},
      {"makeFolder", make_folder},
      {"processArguments", process_arguments},
      {NULL, NULL},
  };
  class_register(L, &READING_CLASS, NULL, NULL);
  add_functions(L, "internal", FUNCTIONS);
}
