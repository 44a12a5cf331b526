local report = require("spec.bench.report")
local scene = require("spec.bench.scene")
local sides = require("spec.bench.sides")

report.heading("a frame of the default atlas, from Lua 5.4", "ssfx 0.1.0")
scene("sprites", function()
  local options = { count = 4000 }
  local times = sides.race(sides.lua("sprites.batch", options), sides.release("sprites.batch", options))
  report.row("4,000 alpha sprites of mixed art", times[1], times[2])
end)
scene("patches", function()
  for _, count in ipairs({ 1, 17, 1000 }) do
    -- Without real drawing, SDL's uploads would cost nothing.
    local options = { count = count, draws = true, warmUp = 5, frames = 30, rounds = 7 }
    local times = sides.time(sides.lua("atlas.patches", options), sides.release("atlas.patches", options))
    report.row(("%d of 2,000 regions patched, each 16 px a side, and really drawn"):format(count), times[1], times[2])
  end
end)

report.heading("a frame in LÖVE")
scene("love", function()
  for _, count in ipairs({ 1, 17, 1000 }) do
    local times = sides.time(sides.love("atlas.patches", { count = count }))
    report.row(("%d of those regions patched"):format(count), times[1])
  end
end)
scene("recolors", function()
  for _, count in ipairs({ 2, 8, 32 }) do
    local times = sides.time(sides.love("atlas.recolors", { count = count }))
    report.row(("a step of a blend that %d recolours follow, %.0f texels"):format(count, times.tallies[1]), times[1])
  end
end)
