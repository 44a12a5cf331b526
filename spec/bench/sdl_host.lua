-- A worker on Lua 5.4, with SDL's OpenGL renderer.
local common = require("spec.bench.common")
local sdl = require("ssfx.sdl")

-- Without the rasteriser there is no swap either, as in LÖVE. Xvfb's would cost round trips to the server.
local headless = os.getenv("GALLIUM_NOOP") ~= nil
local screen <close> = assert(sdl.open({
  width = common.WIDTH, height = common.HEIGHT, vsync = false, renderer = "opengl", headless = headless,
}))

require("spec.bench.worker")({
  time = sdl.time,
  clear = function() screen:clear(0, 0, 0) end,
  zoom = function(zoom) screen:setCamera(0, 0, zoom) end,
  draw = function(drawable) screen:draw(drawable) end,
  present = function() screen:present() end,
  pixels = function() return screen:pixels() end,
})
