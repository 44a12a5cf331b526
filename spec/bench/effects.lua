local report = require("spec.bench.report")
local sides = require("spec.bench.sides")

local function row(name, scene, options, target)
  options.unseen, options.warmUp = true, not options.live and 5 or nil
  local times, count = sides.race(sides.lua(scene, options), sides.release(scene, options)), options.live or 10000
  report.row(name, times[1] / count, times[2] and times[2] / count, target)
end

report.heading("each plain effect, from Lua 5.4", "ssfx 0.1.0")
row("births, `update` and `build` of 10,000", "effects.steady", { live = 10000 }, 1 / 1.1)
row("of 100", "effects.steady", { live = 100 }, 1 / 1.1)
row("of 100,000", "effects.steady", { live = 100000 }, 1 / 1.1)
row("`update` of a body", "effects.bodies", {})
row("with a trail that lays nothing", "effects.bodies", { trail = true }, 58 / 15)
row("attached to another", "effects.bodies", { attached = true })
row("a call of `spawn`", "effects.calls", { call = "spawn" })
row("of `fire`, which makes two effects", "effects.calls", { call = "fire" })
row("of `fire` and `hit`, which makes two more", "effects.calls", { call = "hit" })
row("of `move`", "effects.calls", { call = "move" })

local function bytes(source)
  return sides.memory("RssAnon", 'local ssfx = require("ssfx") ssfx.init() ' .. source .. " collectgarbage()")
end
local function poolBytes(live)
  return bytes(([[
    fx, step = require("spec.bench.scenes.effects").steadyPool(%d)
    for _ = 1, 300 do step() fx:build() end]]):format(live))
end
local empty = bytes("pools = {} for i = 1, 20 do pools[i] = ssfx.newEffects() pools[i]:update(1) pools[i]:build() end")
report.note("A live effect takes %.0f bytes with its quad, and an empty default pool %.0f kB.",
  (poolBytes(100000) - poolBytes(1)) / 100000, (empty - bytes("")) / 20 / 1000)

report.heading("each of 10,000 effects, from Lua 5.4", "with `build`")
local drawn = sides.race(sides.lua("effects.steady", { live = 10000 }),
  sides.lua("effects.steady", { live = 10000, unseen = true }))
report.row("births, `update`, `screen:draw` and `present`", drawn[1] / 10000, drawn[2] / 10000, 1 / 1.5)
