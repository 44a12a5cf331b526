-- What the machine under test has. On another platform, a spec that reaches for something missing becomes pending.
local machine = {}

machine.isWindows = package.config:sub(1, 1) == "\\"
machine.renderers = machine.isWindows and { "direct3d", "direct3d11", "opengl", "software" } or { "opengl", "software" }

-- `what` is "shell", "sdl", or "allocator": the module's allocations reaching the probe.
function machine.lacks(what)
  return (os.getenv("SSFX_LACKS") or ""):find(what, 1, true) ~= nil
end

-- A stand-in for a function that needs it.
function machine.without(what)
  return function()
    assert(not debug.traceback():find("determinism_spec"), "the pinned hash has to run on every platform")
    -- busted gives `pending` only to spec files.
    require("busted.core")().pending("this machine has no " .. what)
  end
end

return machine
