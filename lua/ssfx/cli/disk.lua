-- What the command asks of the file system, beyond reading and writing.
local lfs = require("lfs")

local disk = {}

local KINDS = { file = "file", directory = "folder" }

---@param path string
---@return {kind: string, identity: string, isLink: boolean, size: integer, modified: integer, changed: integer}?
function disk.info(path)
  local found = lfs.attributes(path)
  return found and {
    kind = KINDS[found.mode] or "other",
    identity = ("%.0f %.0f"):format(found.dev, found.ino),
    isLink = lfs.symlinkattributes(path, "mode") == "link",
    size = found.size,
    modified = found.modification,
    changed = found.change,
  }
end

---@param folder string
---@return string[]? names
---@return string? message
function disk.list(folder)
  local opened, nextName, listing = pcall(lfs.dir, folder)
  if not opened then return nil, tostring(nextName):match("[^:]*$"):sub(2) end
  local names = {}
  for name in nextName, listing do
    if name ~= "." and name ~= ".." then names[#names + 1] = name end
  end
  return names
end

disk.makeFolder, disk.remove = lfs.mkdir, os.remove

return disk
