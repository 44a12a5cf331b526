local report = require("spec.bench.report")
local scene = require("spec.bench.scene")
local sides = require("spec.bench.sides")

local love, peer = sides.love, sides.peer

report.heading("a frame of strips or text in LÖVE", "LuaJIT script")
scene("ribbons", function()
  local times =
    sides.race(love("strips.ribbons"), peer("strips.ribbons"), peer("strips.ribbons", { ownVertices = true }))
  report.row("500 ribbons of 40 points, against one Mesh filled from tables", times[1], times[2], 3)
  report.row("the same, against one filled by FFI", times[1], times[3])
end)
scene("numbers", function()
  local times = sides.race(love("strips.numbers"), peer("strips.numbers"))
  report.row("1,000 damage numbers, against `love.graphics.print`", times[1], times[2], 5)
end)

report.heading("a frame of 100,000 effects in LÖVE", "with no blend")
scene("blend", function()
  local times =
    sides.race(love("effects.steady", { live = 100000, blend = true }), love("effects.steady", { live = 100000 }))
  report.row("with a step of `blendPalette`", times[1], times[2], 1 / 1.05)
end)
