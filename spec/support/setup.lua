-- Runs once, before the specs.
local busted = require("busted")
local machine = require("spec.support.machine")
-- First, as the bundle finds its binary through it.
local ssfx = require("ssfx")
local shell = require("spec.support.shell")

-- With no pause, the collector is always at work.
if os.getenv("SSFX_EAGER_GC") then collectgarbage("incremental", 100, 20, 10) end

local function standIns(what)
  return setmetatable({}, { __index = function() return machine.without(what) end })
end
if machine.lacks("sdl") then
  package.loaded["ssfx.sdl"] = standIns("sdl")
  setmetatable(require("probe"), { __index = standIns("sdl") })
end
if machine.lacks("allocator") then
  for _, name in ipairs({ "watch", "liveBlocks", "liveBytes" }) do
    require("probe")[name] = machine.without("allocator")
  end
end
machine.hideSkipped(busted)

-- Each spec starts with no art, and leaves no files.
busted.subscribe({ "test", "end" }, function()
  ssfx.shutdown()
  return nil, true
end)
busted.subscribe({ "exit" }, function()
  shell.removeScratch()
  return nil, true
end)
