-- Finds the bundle's binary for this machine, and makes it a real file that the system can load.
local SYSTEMS = { Windows = "windows", OSX = "macos", ["OS X"] = "macos", Linux = "linux" }
local BINARIES = {
  ["windows x64"] = "ssfx-windows-x64.dll",
  ["macos x64"] = "ssfx-macos-x64.so",
  ["macos arm64"] = "ssfx-macos-arm64.so",
  ["linux x64"] = "ssfx-linux-x64.so",
  ["linux arm64"] = "ssfx-linux-arm64.so",
}
local COPIES = ".ssfx" -- in the save folder

local love, jit = package.loaded.love, package.loaded.jit
-- LuaJIT takes Android for Linux, and iOS for macOS. love.system may be switched off.
local system = love and love._os or jit and jit.os or "this system"
local isWindows = system == "Windows"

---@param message string
---@return string # never
local function fail(message, ...)
  error("ssfx: " .. message:format(...), 0)
end

local binary = jit and BINARIES[("%s %s"):format(SYSTEMS[system], jit.arch)]
if not binary then
  fail(
    "this bundle has no binary for %s %s. It runs on LuaJIT, on Windows x64, and macOS and Linux on x64 and arm64",
    system,
    jit and "on " .. jit.arch or "without LuaJIT"
  )
end

local ffi = require("ffi")
-- Under names of our own, as the game may declare these too.
ffi.cdef([[
  int ssfx_getpid(void) __asm__("getpid");
  unsigned ssfx_GetCurrentProcessId(void) __asm__("GetCurrentProcessId");
  int ssfx_MultiByteToWideChar(unsigned, unsigned, const char *, int, wchar_t *, int) __asm__("MultiByteToWideChar");
  void *ssfx_LoadLibraryW(const wchar_t *) __asm__("LoadLibraryW");
  int ssfx_MoveFileExW(const wchar_t *, const wchar_t *, unsigned) __asm__("MoveFileExW");
]])

---LÖVE's paths are UTF-8, which Lua's own calls do not take on Windows.
---@param path string
local function wide(path)
  local UTF8, text = 65001, ffi.new("wchar_t[?]", #path + 1)
  ffi.C.ssfx_MultiByteToWideChar(UTF8, 0, (path:gsub("/", "\\")), -1, text, #path + 1)
  return text
end

---@param from string
---@param to string
local function replace(from, to)
  local REPLACE_EXISTING = 1
  if isWindows then return ffi.C.ssfx_MoveFileExW(wide(from), wide(to), REPLACE_EXISTING) end
  return os.rename(from, to)
end

---@param path string
---@return string? name for package.loadlib
---@return string? message
local function tryToLoad(path)
  -- Windows finds a library that is already loaded by its base name.
  if isWindows and ffi.C.ssfx_LoadLibraryW(wide(path)) ~= nil then path = path:match("[^/\\]*$") end
  local entry, message = package.loadlib(path, "luaopen_ssfx_core")
  return entry and path, message
end

---The copy is named after its bytes, so versions do not meet. It appears whole, so another process never loads a part.
---@param path string in the game
---@return string path on disk
local function copyToSaveFolder(path)
  local filesystem, data = love.filesystem, require("love.data")
  local bytes = assert(filesystem.read(path))
  local hash = data.encode("string", "hex", data.hash("sha1", bytes)):sub(1, 16)
  local copy, saves = COPIES .. "/" .. binary:gsub("%.", "-" .. hash .. "."), filesystem.getSaveDirectory() .. "/"
  if filesystem.read(copy) == bytes then return saves .. copy end

  local process = isWindows and ffi.C.ssfx_GetCurrentProcessId() or ffi.C.ssfx_getpid()
  local draft = ("%s.%d-%p.tmp"):format(copy, process, BINARIES)
  filesystem.createDirectory(COPIES)
  local isWritten, message = filesystem.write(draft, bytes)
  -- This fails on Windows if another process has just made the copy and loaded it.
  if isWritten then replace(saves .. draft, saves .. copy) end
  filesystem.remove(draft)
  if filesystem.read(copy) ~= bytes then
    fail("its binary cannot be copied to %s: %s", saves .. copy, message or "the file cannot be replaced")
  end
  return saves .. copy
end

---@param folder string the bundle's
---@param isInGame boolean whether that is a path of love.filesystem's
---@return fun(entry: string): function
return function(folder, isInGame)
  local path = folder .. "bin/" .. binary
  if isInGame and not love.filesystem.getInfo(path) then fail("%s, the binary for this machine, is missing", path) end
  local library, message = tryToLoad(isInGame and love.filesystem.getRealDirectory(path) .. "/" .. path or path)
  if isInGame and not library then
    library, message = tryToLoad(copyToSaveFolder(path))
  end
  library = library or fail("%s cannot be loaded: %s", path, message)
  return function(entry) return assert(package.loadlib(library, entry)) end
end
