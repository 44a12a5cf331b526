local report = require("spec.bench.report")
local scene = require("spec.bench.scene")
local sides = require("spec.bench.sides")

local function row(name, options, target)
  local times = sides.race(sides.love("emitter.play", options), sides.peer("emitter.play", options))
  report.row(name, times[1] / options.sparks, times[2] / options.sparks, target)
end

report.heading("each spark of a frame in LÖVE: born, updated and drawn", "ParticleSystem")
scene("plain", row, "10,000 from one emitter", { sparks = 10000 }, 3.5)
scene("swirl", row, "the same, with `radial` and `tangent`", { sparks = 10000, swirl = true }, 2.5)
scene("small", row, "1,000", { sparks = 1000 }, 2)
scene("large", row, "100,000", { sparks = 100000 }, 2)
scene("emitters", row, "10,000 from 500 emitters, which share one ParticleSystem",
  { sparks = 10000, emitters = 500 }, 2)
scene("styles", row, "10,000 in 200 styles, each with a ParticleSystem",
  { sparks = 10000, emitters = 200, styles = 200 }, 2)
