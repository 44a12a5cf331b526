-- Files and paths.
local files = {}

local TOO_LARGE = "the file is larger than the limit of %d MiB"
local MEANS_ABSENT = { [2] = true, [20] = true } -- ENOENT and ENOTDIR

---@param limit integer
---@return string
function files.tooLarge(limit)
  return TOO_LARGE:format(limit / 2 ^ 20)
end

---Reads a whole file, unless it has more than `limit` bytes.
---@param path string
---@param limit integer
---@return string? bytes
---@return string? message
---@return boolean? exists
function files.read(path, limit)
  if path:find("\0", 1, true) then return nil, "the path holds a zero byte", true end
  local file, message, code = io.open(path, "rb")
  if not file then
    return nil, "cannot be read: " .. tostring(message):sub(#path + 3), not MEANS_ABSENT[code]
  end
  local size = file:seek("end") or 0
  file:seek("set")
  -- A terminal or a pipe has no size, and reading it would wait. A folder can have a huge one, and fails to read.
  local bytes, failure
  if size > 0 then bytes, failure = file:read(size <= limit and size or 0) end
  file:close()
  if failure then return nil, "cannot be read: " .. failure, true end
  if size > limit then return nil, files.tooLarge(limit), true end
  return bytes or ""
end

---The file appears whole or not at all.
---@param path string
---@param bytes string
---@return true? ok
---@return string? message
function files.write(path, bytes)
  if path:find("\0", 1, true) then return nil, "the path holds a zero byte" end
  -- Renaming onto a device would replace it.
  local isDevice = path:match("^/dev/[^/]+$")
  local draft = isDevice and path or ("%s.%s.tmp"):format(path, tostring({}):match("%x+$"))
  local file, message = io.open(draft, "wb")
  if not file then return nil, path .. ": cannot be written: " .. tostring(message):sub(#draft + 3) end
  local written, writeFailure = file:write(bytes)
  local ok, failure = file:close()
  if not written then ok, failure = nil, writeFailure end
  if ok and not isDevice then ok, failure = os.rename(draft, path) end
  if ok then return true end
  if not isDevice then os.remove(draft) end
  return nil, path .. ": cannot be written: " .. tostring(failure)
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
