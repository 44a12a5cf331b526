-- Turns the paths given as ART into init's `dir` and `sheets`.
local files = require("ssfx.files")
local json = require("ssfx.load.json")
local lfs = require("lfs")
local limits = require("ssfx.core").limits
local manifest = require("ssfx.load.manifest")
local problem = require("ssfx.load.problem")

---@class ssfx.cli.Sources
---@field dir string[]
---@field sheets string[]
---@field taken table<string, boolean>
local Sources = {}
Sources.__index = Sources

---@param path string
---@return boolean isNew
function Sources:take(path)
  local key = files.normalize(path .. "/./")
  local isNew = not self.taken[key]
  self.taken[key] = true
  return isNew
end

---@param path string
---@return any document nil if the file is broken, which init will report
local function peek(path)
  local text, document = files.read(path, limits.jsonBytes), nil
  if text then problem.catch(function() document = json.decode(text) end) end
  return document
end

---The other pages of a multipack come with the first, so they are not exports of their own.
---@param path string
---@param document any
function Sources:addExport(path, document)
  if not self:take(path) then return end
  table.insert(self.sheets, path)
  local meta = type(document) == "table" and document.meta
  local related = type(meta) == "table" and meta.related_multi_packs
  for _, name in ipairs(type(related) == "table" and related or {}) do
    self:take(files.folder(path) .. files.baseName(tostring(name)))
  end
end

---@param folder string
function Sources:addManifestFolder(folder)
  if self:take(folder) then table.insert(self.dir, folder) end
end

---@param folder string
---@return string[] paths by stem, so that atlas.json comes before atlas-2.json
local function listVisible(folder)
  local opened, nextName, listing = pcall(lfs.dir, folder)
  if not opened then return {} end
  local paths = {}
  for name in nextName, listing do
    if name:sub(1, 1) ~= "." then paths[#paths + 1] = folder:gsub("/$", "") .. "/" .. name end
  end
  table.sort(paths, function(a, b)
    local first, second = files.stem(a), files.stem(b)
    return first < second or (first == second and a < b)
  end)
  return paths
end

---Adds a manifest folder, or else the exports and manifest folders in and below it.
---@param folder string
---@return boolean found
function Sources:search(folder)
  for _, category in ipairs(manifest.CATEGORIES) do
    if lfs.attributes(manifest.path(folder, category)) then
      self:addManifestFolder(folder)
      return true
    end
  end
  local found = false
  for _, path in ipairs(listVisible(folder)) do
    -- A link to a folder is not followed, as it could lead round in a circle.
    if lfs.symlinkattributes(path, "mode") == "directory" then
      found = self:search(path) or found
    elseif path:lower():find("%.json$") then
      local document = peek(path)
      local isArt = document == nil or (type(document) == "table" and (document.frames or document.textures))
      if isArt then self:addExport(path, document) end
      found = found or (isArt and true or false)
    end
  end
  return found
end

---@param path string
---@return string? folder
local function folderOfManifest(path)
  local folder = files.folder(path) == "" and "." or files.folder(path)
  for _, category in ipairs(manifest.CATEGORIES) do
    if files.baseName(path) == files.baseName(manifest.path(folder, category)) then return folder end
  end
end

---A path that holds no art is passed on too, so that init says what is wrong with it.
---@param paths string[]
---@return ssfx.cli.Sources
function Sources.find(paths)
  local self = setmetatable({ dir = {}, sheets = {}, taken = {} }, Sources)
  for _, path in ipairs(paths) do
    local mode = lfs.attributes(path, "mode")
    local folder = mode == "directory" and path or mode and folderOfManifest(path)
    if not folder then
      self:addExport(path, peek(path))
    elseif not self:search(folder) then
      self:addManifestFolder(folder)
    end
  end
  return self
end

return Sources
