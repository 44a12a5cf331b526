-- The PNGs of one searched folder, among which an export's image is found after it has been moved.
local exportimage = require("ssfx.load.exportimage")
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
---@return string[][] pages for each that needs an image file, the paths at which the loader looks for it
function Images.soughtBy(file, document)
  local pages, textures = {}, field(document, "textures", "table")
  for _, page in ipairs(textures or { field(document, "meta", "table") or {} }) do
    local name = field(page, "image", "string") or ""
    local paths = exportimage.candidates(file, name)
    -- The JSON's own name says nothing of one page among many.
    if textures and textures[2] then paths[3] = nil end
    if not name:find("^data:") then pages[#pages + 1] = paths end
  end
  return pages
end

---@param sought string[] paths at which the loader looks
---@return string? path the one of those whose name other images have, unless the loader finds an image by itself
---@return string[] others
function Images:elsewhere(sought)
  local named
  for i = #sought, 1, -1 do
    if files.info(sought[i]) then return nil, {} end
    if self.byName[files.baseName(sought[i])] then named = sought[i] end
  end
  return named, named and self.byName[files.baseName(named)] or {}
end

return Images
