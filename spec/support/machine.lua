-- What the machine under test has. Under wine or qemu, a spec that reaches for something missing becomes pending.
local machine = {}

machine.isWindows = package.config:sub(1, 1) == "\\"
machine.renderers = machine.isWindows and { "direct3d", "direct3d11", "opengl", "software" } or { "opengl", "software" }

-- `what` is "shell", "sdl", or "allocator": the module's allocations reaching the probe.
function machine.lacks(what)
  return (os.getenv("SSFX_LACKS") or ""):find(what, 1, true) ~= nil
end

-- A stand-in for a function that needs it.
function machine.without(what)
  -- busted gives `pending` only to spec files.
  return function() require("busted.core")().pending("this machine has no " .. what) end
end

return machine
