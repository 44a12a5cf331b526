local report = require("spec.bench.report")
local scene = require("spec.bench.scene")
local sides = require("spec.bench.sides")

local CALLS = require("spec.bench.scenes.lookups").CALLS

local function row(name, kind, call, target)
  local function side(plain) return kind("lookups.play", { call = call, plain = plain, unseen = true, warmUp = 10 }) end
  local times = sides.race(side(false), side(true))
  report.row(name, times[1] / CALLS, times[2] / CALLS, target)
end

report.heading("one lookup, with its loop", "plain Lua")
scene("frames", function()
  row("`frameRegion` on Lua 5.4", sides.lua, "frameRegion", 2)
  row("`frameRegion` on LuaJIT", sides.love, "frameRegion", 1)
end)
scene("slots", function()
  row("`resolveSlot` on Lua 5.4", sides.lua, "resolveSlot")
  row("`resolveSlot` on LuaJIT", sides.love, "resolveSlot")
end)
