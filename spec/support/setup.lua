-- Runs once, before the specs.
local busted = require("busted")
local shell = require("spec.support.shell")

-- With no pause, the collector is always at work.
if os.getenv("SSFX_EAGER_GC") then collectgarbage("incremental", 100, 20, 10) end

-- Each spec starts with no art, and leaves no files.
busted.subscribe({ "test", "end" }, function()
  require("ssfx").shutdown()
  return nil, true
end)
busted.subscribe({ "exit" }, function()
  shell.removeScratch()
  return nil, true
end)
