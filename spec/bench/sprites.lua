local report = require("spec.bench.report")
local scene = require("spec.bench.scene")
local sides = require("spec.bench.sides")

local ADDED, DRAWN = { count = 10000, unseen = true, warmUp = 20 }, { count = 10000, warmUp = 20 }

report.heading("each of 10,000 moving sprites of mixed art", "SpriteBatch")
scene("added", function()
  local times = sides.race(sides.love("sprites.batch", ADDED), sides.peer("sprites.batch", ADDED))
  report.row("`batch:add` in LÖVE, with the script's loop", times[1] / 10000, times[2] / 10000, 4)
end)
scene("drawn", function()
  local times = sides.race(sides.love("sprites.batch", DRAWN), sides.lua("sprites.batch", DRAWN),
    sides.love("effects.steady", { live = 10000 }), sides.peer("sprites.batch", DRAWN))
  report.row("added and drawn, in LÖVE", times[1] / 10000, times[4] / 10000, 2)
  report.row("added and drawn, from Lua 5.4", times[2] / 10000, times[4] / 10000)
  report.row("as effects in LÖVE: born, updated and drawn", times[3] / 10000, times[4] / 10000, 2)
end)
