-- ssfx.atlas: the C functions, and the two that touch files.
local check = require("ssfx.check")
local core = require("ssfx.core")
local image = require("ssfx.image")

local atlas = {}
for name, call in pairs(core.atlas) do
  atlas[name] = call
end

local REGION = check.kind("the name of a region", function(name) return type(name) == "string" and atlas.find(name) end)

---@param name string
---@param path string
---@return true? ok
---@return string? message
function atlas.patchImage(name, path)
  check.argument("name", REGION, name)
  local region = atlas.find(name)
  local pixels, widthOrMessage, height = image.load(path)
  if not pixels then return nil, tostring(widthOrMessage) end
  if widthOrMessage ~= region.w or height ~= region.h then
    local message = "%s: the image is %dx%d, but the region '%s' is %dx%d"
    return nil, message:format(path, widthOrMessage, height, name, region.w, region.h)
  end
  atlas.patch(name, pixels)
  return true
end

---@param page integer
---@param path string
---@return true? ok
---@return string? message
function atlas.save(page, path)
  local width, height = atlas.pageSize(page)
  return image.save(path, width, height, atlas.pixels(page))
end

return atlas
