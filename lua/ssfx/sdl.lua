-- require "ssfx.sdl": drawing with SDL2's renderer.
local check = require("ssfx.check")
local image = require("ssfx.image")

local loaded, native = pcall(require, "ssfx.sdl_core")
if not loaded then
  error("ssfx.sdl needs SDL 2.0.18 or later (Debian: libsdl2-2.0-0), and an ssfx built with it: " .. native, 0)
end

local optional = check.optional
local FILTER = optional(check.oneOf({ "linear", "nearest" }))
local OPEN_OPTIONS = {
  width = check.side,
  height = check.side,
  title = optional(check.string),
  vsync = optional(check.boolean),
  headless = optional(check.boolean),
  renderer = optional(check.string),
  filter = FILTER,
}

local sdl = { time = native.time, sleep = native.sleep }

---@param options ssfx.sdl.OpenOptions
---@return ssfx.Screen? screen
---@return string? message
function sdl.open(options)
  local o = check.options("options", OPEN_OPTIONS, options)
  return native.open(
    o.width,
    o.height,
    o.title or "ssfx",
    o.vsync ~= false,
    o.headless,
    o.renderer,
    o.filter ~= "nearest"
  )
end

---@param renderer lightuserdata
---@param options? ssfx.sdl.AttachOptions
---@return ssfx.Screen
function sdl.attach(renderer, options)
  local filter = check.options("options", { filter = FILTER }, options or {}).filter
  return native.attach(renderer, filter ~= "nearest")
end

---@param screen ssfx.Screen
---@return string
function native.methods.pixels(screen)
  return (native.read(screen))
end

---@param screen ssfx.Screen
---@param path string
---@return true? ok
---@return string? message
function native.methods.save(screen, path)
  local pixels, width, height = native.read(screen)
  return image.save(path, width, height, pixels)
end

return sdl --[[@as ssfx.sdl]]
