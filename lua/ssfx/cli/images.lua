-- The PNGs of one searched folder, among which an export's image is found after it has been moved.
local exports = require("ssfx.cli.exports")
local files = require("ssfx.files")

local field = exports.field

---@class ssfx.cli.Images
---@field byName table<string, string[]>
local Images = {}
Images.__index = Images

---@return ssfx.cli.Images
function Images.new()
  return setmetatable({ byName = {} }, Images)
end

---@param path string
function Images:add(path)
  local name = files.baseName(path)
  self.byName[name] = self.byName[name] or {}
  table.insert(self.byName[name], path)
end

---@param file string an export
---@param document any
---@return string[] names one for each of its pages
function Images.namedBy(file, document)
  local names = {}
  for _, page in ipairs(field(document, "textures", "table") or { field(document, "meta", "table") or {} }) do
    local name = (field(page, "image", "string") or ""):gsub("\\", "/")
    if not name:find("^data:") then names[#names + 1] = name ~= "" and name or files.stem(file) .. ".png" end
  end
  return names
end

---@param file string an export
---@param name string of its image
---@return string[] candidates none if the loader finds the image by itself
function Images:elsewhere(file, name)
  local folder, base, own = files.folder(file), files.baseName(name), files.stem(file) .. ".png"
  local isAbsolute = name:find("^/") or name:find("^%a:/")
  if files.info(isAbsolute and name or folder .. name) or files.info(folder .. base) or files.info(folder .. own) then
    return {}
  end
  return self.byName[base] or self.byName[own] or {}
end

return Images
