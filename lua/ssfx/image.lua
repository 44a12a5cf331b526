-- PNG files to and from RGBA8 strings.
local check = require("ssfx.check")
local core = require("ssfx.core")
local files = require("ssfx.files")

local image = {}

---@param path string
---@return string? rgbaBytes
---@return integer|string widthOrMessage
---@return integer? height
function image.load(path)
  check.argument("path", check.string, path)
  local bytes, failure = files.read(path, core.limits.pngBytes)
  if not bytes then return nil, path .. ": " .. failure end
  local pixels, widthOrMessage, height = core.internal.decodePng(bytes)
  if not pixels then return nil, path .. ": " .. widthOrMessage end
  return pixels, widthOrMessage, height
end

---@param path string
---@param width integer
---@param height integer
---@param rgbaBytes string
---@return true? ok
---@return string? message
function image.save(path, width, height, rgbaBytes)
  check.argument("path", check.string, path)
  return files.write(path, core.internal.encodePng(width, height, rgbaBytes))
end

return image
