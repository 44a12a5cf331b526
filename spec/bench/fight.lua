local report = require("spec.bench.report")
local scene = require("spec.bench.scene")
local sides = require("spec.bench.sides")

local love, peer = sides.love, sides.peer

report.heading("a frame of the fight", "LuaJIT script")
scene("plain", function()
  local times = sides.race(love("fight.play"), sides.lua("fight.play"), peer("fight.play"),
    peer("fight.play", { ownVertices = true }))
  report.row("in LÖVE", times[1], times[3], 3)
  report.row("from Lua 5.4, with `screen:draw`", times[2], times[3], 2)
  report.row("in LÖVE, against a script that writes its own vertices by FFI", times[1], times[4])
end)
scene("crowd", function()
  local times = sides.race(love("fight.play", { crowd = true }), peer("fight.play", { crowd = true }))
  report.row("in LÖVE, all enemies in a 600 px square, and all shots at it", times[1], times[2])
end)
scene("tenfold", function()
  local tenfold = { times = 10 }
  local times = sides.time(love("fight.play", tenfold), peer("fight.play", tenfold), love("fight.play"))
  sides.checkEqualWork(times.tallies[1], times.tallies[2])
  report.row("in LÖVE, ten times the enemies, shots and area", times[1], times[2])
  report.heading("other fights in LÖVE", "the plain one")
  report.row("a tenth of ten times the fight", times[1] / 10, times[3], 1 / 1.3)
end)

local function variant(name, options)
  local times = sides.time(love("fight.play", options), love("fight.play"))
  report.row(name, times[1], times[2])
end
report.heading("other fights in LÖVE", "the plain one")
scene("walls", variant, "with 20 walls, each 100 times as long as an enemy", { walls = true })
scene("homing", variant, "5,000 shots that home and pierce, in place of the others", { homing = true })
