-- The headlines again, as most players' processors would give them.
local report = require("spec.bench.report")
local scene = require("spec.bench.scene")
local sides = require("spec.bench.sides")

if sides.VECTORS ~= "AVX-512" then return end

report.heading("with AVX2 only", "LÖVE alone")
scene("fight", function()
  local times = sides.race(sides.loveAvx2("fight.play"), sides.luaAvx2("fight.play"), sides.peer("fight.play"))
  report.row("a frame of the fight in LÖVE", times[1], times[3], 3)
  report.row("from Lua 5.4, with `screen:draw`", times[2], times[3], 2)
end)

local function emitter(name, options, target)
  local times = sides.race(sides.loveAvx2("emitter.play", options), sides.peer("emitter.play", options))
  report.row(name, times[1] / options.sparks, times[2] / options.sparks, target)
end
scene("emitter", emitter, "each of an emitter's 10,000 sparks", { sparks = 10000 }, 3.5)
scene("swirl", emitter, "the same, with `radial` and `tangent`", { sparks = 10000, swirl = true }, 2.5)
