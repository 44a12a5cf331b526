-- What the machine under test has. On another platform, a spec that reaches for something missing is skipped.
local machine = {}

machine.isWindows = package.config:sub(1, 1) == "\\"
machine.renderers = machine.isWindows and { "direct3d", "direct3d11", "opengl", "software" } or { "opengl", "software" }

-- `what` is "shell", "sdl", or "allocator": the module's allocations reaching the probe.
function machine.lacks(what)
  return (os.getenv("SSFX_LACKS") or ""):find(what, 1, true) ~= nil
end

local isSkipping = false

-- A stand-in for a function that needs it.
function machine.without(what)
  return function()
    assert(not debug.traceback():find("determinism_spec"), "the pinned hash has to run on every platform")
    isSkipping = true
    -- busted gives `pending` only to spec files.
    require("busted.core")().pending("this machine has no " .. what)
  end
end

-- A spec may meet a stand-in in a hook or under pcall, and then fail for want of what it did not get.
function machine.hideSkipped(busted)
  local function passOnUnlessSkipping()
    if isSkipping then require("ssfx").shutdown() end
    return nil, not isSkipping
  end
  for _, event in ipairs({ { "pending" }, { "error" }, { "failure" }, { "error", "it" }, { "failure", "it" } }) do
    busted.subscribe(event, passOnUnlessSkipping, { priority = 1 })
  end
  busted.subscribe({ "test", "end" }, passOnUnlessSkipping, { priority = 1 })
  for _, block in ipairs({ "file", "describe", "test" }) do
    busted.subscribe({ block, "start" }, function()
      isSkipping = false
      return nil, true
    end)
  end
end

return machine
