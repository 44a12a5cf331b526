local common = require("spec.bench.common")
local pixels = require("spec.support.pixels")
local report = require("spec.bench.report")
local shell = require("spec.support.shell")
local sides = require("spec.bench.sides")

local folder = shell.folder() .. "/"

-- Every frame is really drawn, and all of it is read back.
local function side(kind, name)
  return kind("sprites.batch",
    { count = 2000, largestTile = 128, still = true, draws = true, warmUp = 2, frames = 1, picture = folder .. name })
end

local function picture(name)
  return pixels.wrap(shell.read(folder .. name), common.WIDTH, common.HEIGHT)
end

local times =
  sides.race(side(sides.love, "love"), side(sides.lua, "sdl"), side(sides.peer, "peer"), side(sides.release, "release"))
report.heading("2,000 turned sprites, rasterised and read back", "the other")
report.row("in LÖVE, against a SpriteBatch", times[1], times[3], 2)
report.row("from Lua 5.4, against a SpriteBatch", times[2], times[3], 2)
report.row("from Lua 5.4, against ssfx 0.1.0", times[2], times[4], 0.95)
report.note("The picture differs from the SpriteBatch's by at most %d, and on average %.2f, of 255.",
  picture("love"):difference(picture("peer")))
