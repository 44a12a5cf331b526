-- Files and paths. Paths are UTF-8 on every system.
local native = require("ssfx.core").internal

local files = {}

local TOO_LARGE = "the file is larger than the limit of %d MiB"
local ENOENT, EEXIST, ENOTDIR = 2, 17, 20

---@param limit integer
---@return string
function files.tooLarge(limit)
  return TOO_LARGE:format(math.floor(limit / 2 ^ 20))
end

---@class ssfx.files.Info
---@field kind "file"|"folder"|"other"
---@field isLink boolean whether the path itself is one; the other fields are of what it leads to
---@field size integer
---@field modified integer as os.time counts
---@field changed integer
---@field identity string bytes that are the same for one file, by any spelling or link

---@param path string on disk
---@return ssfx.files.Info? info
---@return string? message
---@return boolean? exists
function files.info(path)
  local kind, isLink, size, modified, changed, identity = native.fileInfo(path)
  if not kind then
    local message, code = isLink, size
    return nil, message, code ~= ENOENT and code ~= ENOTDIR
  end
  return { kind = kind, isLink = isLink, size = size, modified = modified, changed = changed, identity = identity }
end

---@param path string
---@param limit integer
---@return string? bytes
---@return string? message
---@return boolean? exists nil if this is not LÖVE, or the game has no such file
local function readFromGame(path, limit)
  local filesystem = package.loaded["love.filesystem"]
  if not filesystem then return nil end
  local inside = files.normalize((path:gsub("\\", "/")))
  local info = filesystem.getInfo(inside)
  if not info then return nil end
  local bytes, message = filesystem.read(inside, limit + 1)
  if not bytes then return nil, "cannot be read: " .. message, true end
  if #bytes > limit then return nil, files.tooLarge(limit), true end
  return bytes, nil, true
end

---@param path string
---@param limit integer
---@return string? bytes
---@return string? message
---@return boolean? exists
local function readFromDisk(path, limit)
  local info, message, exists = files.info(path)
  if not info then return nil, "cannot be read: " .. message, exists end
  if info.kind == "folder" then return nil, "cannot be read: Is a directory", true end
  if info.size > limit then return nil, files.tooLarge(limit), true end
  -- A terminal or a pipe has no size, and reading it would wait.
  if info.size == 0 or info.kind == "other" then return "" end
  local bytes, failure = native.readFile(path, info.size + 1)
  if not bytes then return nil, "cannot be read: " .. failure, true end
  local hasGrown = #bytes > info.size
  if hasGrown then return readFromDisk(path, limit) end
  return bytes
end

---Reads a whole file, unless it has more than `limit` bytes. It looks inside a LÖVE game first, and then on disk.
---@param path string
---@param limit integer
---@return string? bytes
---@return string? message
---@return boolean? exists
function files.read(path, limit)
  if path:find("\0", 1, true) then return nil, "the path holds a zero byte", true end
  local bytes, message, isInGame = readFromGame(path, limit)
  if bytes then return bytes end
  if isInGame then return nil, message, true end
  return readFromDisk(path, limit)
end

---@param path string
---@param bytes string
---@return true? ok
---@return string? message
local function replaceWhole(path, bytes)
  local attempt, draft, ok, message, code = 0, nil, nil, nil, EEXIST
  while code == EEXIST do
    attempt = attempt + 1
    draft = ("%s.%d.tmp"):format(path, attempt)
    ok, message, code = native.writeFile(draft, bytes, true)
  end
  if not ok then return nil, message end
  ok, message = native.renameFile(draft, path)
  if not ok then native.removeFile(draft) end
  return ok, message
end

---The file appears on disk whole or not at all. It takes the place of a file or link of that name.
---@param path string
---@param bytes string
---@return true? ok
---@return string? message
function files.write(path, bytes)
  if path:find("\0", 1, true) then return nil, "the path holds a zero byte" end
  -- Renaming onto a device would replace it. /dev/stdout may lead to a plain file.
  local info = files.info(path)
  local isDevice = info and (info.kind == "other" or (info.isLink and path:find("^/dev/std%l+$")))
  local ok, message = (isDevice and native.writeFile or replaceWhole)(path, bytes)
  if ok then return true end
  return nil, path .. ": cannot be written: " .. message
end

---@param folder string
---@return string[]? names in no order
---@return string? message
function files.list(folder)
  local names, message = native.listFolder(folder)
  if not names then return nil, message end
  for i = #names, 1, -1 do
    if names[i] == "." or names[i] == ".." then table.remove(names, i) end
  end
  return names
end

---@type fun(path: string): true?, string? the last folder of the path only
files.makeFolder = native.makeFolder
---@type fun(from: string, to: string): true?, string? replaces a file at `to`
files.rename = native.renameFile
---@type fun(path: string): true?, string? a file or an empty folder
files.remove = native.removeFile

---Windows gives Lua its arguments in the local code page, which lacks most letters.
---@param arguments string[] a script's `arg`
---@return string[] the same in UTF-8
function files.arguments(arguments)
  local all, own = native.processArguments() or arguments, {}
  for i = 1, #arguments do
    own[i] = all[#all - #arguments + i]
  end
  return own
end

---@param path string
---@return string
function files.baseName(path)
  -- Anchored, as an unanchored pattern takes quadratic time on a long name.
  return path:match("^.*[/\\](.*)$") or path
end

---The path up to its base name: empty, or ending in a separator.
---@param path string
---@return string
function files.folder(path)
  return path:sub(1, #path - #files.baseName(path))
end

---The base name without its extension.
---@param path string
---@return string
function files.stem(path)
  local name = files.baseName(path)
  return name:match("^(.+)%.") or name
end

---Resolves `.` and `..` in the text alone, as archives need, so that one file has one name.
---@param path string
---@return string
function files.normalize(path)
  if not (path:find("./", 1, true) or path:find("//", 1, true)) then return path end
  local parts = {}
  for part in path:gmatch("[^/]+") do
    if part == ".." and #parts > 0 and parts[#parts] ~= ".." then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return path:match("^/*"):sub(1, 2) .. table.concat(parts, "/")
end

return files
