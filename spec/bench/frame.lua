local common = require("spec.bench.common")
local pixels = require("spec.support.pixels")
local report = require("spec.bench.report")
local sdl = require("ssfx.sdl")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

report.heading("A whole frame of 2,000 rotated sprites, OpenGL", "LÖVE")
local path = shell.folder() .. "/love.rgba"
local baseline = report.love("frame", path)
local theirs = pixels.wrap(shell.read(path), common.WIDTH, common.HEIGHT)

local screen = assert(sdl.open({ width = common.WIDTH, height = common.HEIGHT, headless = true, renderer = "opengl" }))
local sprites, batch = common.sprites(2000, 128), ssfx.newBatch()
for _, trim in ipairs({ false, true }) do
  ssfx.shutdown()
  ssfx.init({ dir = common.ART, trim = trim })
  local seconds = common.median(sdl.time, 15, function()
    screen:clear(0, 0, 0)
    batch:clear()
    for _, s in ipairs(sprites) do
      batch:add(s.id, s.t, s.x, s.y, s.angle)
    end
    screen:draw(batch)
    -- Reading back waits for the drawing to finish.
    screen:pixels()
  end)
  report.row(trim and "trim" or "whole sheets", seconds, baseline, 2)
  report.note(
    "  differs from LÖVE's picture by at most %d, and on average %.2f, of 255",
    pixels.ofScreen(screen):difference(theirs)
  )
end
screen:close()
