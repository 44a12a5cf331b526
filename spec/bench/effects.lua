local report = require("spec.bench.report")
local scene = require("spec.bench.scene")
local sides = require("spec.bench.sides")

local function row(name, play, options, target)
  options.unseen, options.warmUp = true, not options.live and 5 or nil
  local times, count = sides.race(sides.lua(play, options), sides.release(play, options)), options.live or 10000
  report.row(name, times[1] / count, times[2] and times[2] / count, target)
end

report.heading("each plain effect, from Lua 5.4", "ssfx 0.1.0")
scene("plain", row, "births, `update` and `build` of 10,000", "effects.steady", { live = 10000 }, 1 / 1.1)
scene("small", row, "of 100", "effects.steady", { live = 100 }, 1 / 1.1)
scene("large", row, "of 100,000", "effects.steady", { live = 100000 }, 1 / 1.1)
scene("bodies", row, "`update` and `build` of a body", "effects.bodies", { builds = true }, 1 / 1.1)
scene("attached", row, "the same, attached to another", "effects.bodies", { builds = true, attached = true }, 1 / 1.1)
scene("trails", row, "`update` of a body whose trail lays nothing", "effects.bodies", { trail = true }, 58 / 15)
scene("spawn", row, "a call of `spawn`", "effects.calls", { call = "spawn" })
scene("fire", row, "of `fire`, which makes two effects", "effects.calls", { call = "fire" })
scene("hit", row, "of `fire` and `hit`, which makes two more", "effects.calls", { call = "hit" })
scene("move", row, "of `move`", "effects.calls", { call = "move" })

report.heading("a frame that moves each link of an attached chain", "ssfx 0.1.0")
scene("chains", function()
  for _, chain in ipairs({ { "40 links", 40 }, { "400", 400 }, { "4,000", 4000 } }) do
    local options = { links = chain[2], unseen = true, warmUp = 1, frames = 8000 // chain[2], rounds = 7 }
    local times = sides.race(sides.lua("effects.chain", options), sides.release("effects.chain", options))
    report.row(chain[1], times[1], times[2])
  end
end)

-- What each of `count` things adds to a process, where `source` makes COUNT of them.
local function bytesEach(kind, count, source)
  local function bytes(made)
    local whole = ('local ssfx = require("ssfx") ssfx.init() %s collectgarbage()'):format((source:gsub("COUNT", made)))
    return sides.memory(kind, "RssAnon", whole)
  end
  local few = bytes(1)
  return few and (bytes(count + 1) - few) / count
end

local function memoryRow(name, count, source, target)
  report.row(name, bytesEach(sides.lua, count, source), bytesEach(sides.release, count, source), target,
    function(bytes) return bytes < 2000 and ("%.0f B"):format(bytes) or ("%.0f kB"):format(bytes / 1000) end)
end

report.heading("memory in use", "ssfx 0.1.0")
scene("memory", function()
  memoryRow("each of 100,000 live effects, with its quad", 100000, [[
    fx, step = require("spec.bench.scenes.effects").steadyPool(COUNT)
    for _ = 1, 300 do step() fx:build() end]], 340 / 180)
  memoryRow("an empty default pool", 200, [[
    pools = {}
    for i = 1, COUNT do pools[i] = ssfx.newEffects() pools[i]:update(1) pools[i]:build() end]])
end)

report.heading("each of 10,000 effects, from Lua 5.4", "with `build`")
scene("drawn", function()
  local times = sides.race(sides.lua("effects.steady", { live = 10000 }),
    sides.lua("effects.steady", { live = 10000, unseen = true }))
  report.row("births, `update`, `screen:draw` and `present`", times[1] / 10000, times[2] / 10000, 1 / 1.5)
end)
