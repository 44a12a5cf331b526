-- A call to an ordinary C function ends LuaJIT's trace, and a call through the FFI does not. So the calls that games
-- make in loops are replaced, but only while the compiler is on: without it the ordinary ones are several times faster.
local core = require("ssfx.core")

-- The module's tables outlast package.loaded.
if core.state.fast then return end
core.state.fast = true

local jit = package.loaded.jit
local metatables = require("ssfx.fast.bridge").metatables
local ssfx, Batch = core.public, metatables.batch.__index
local Targets, Effects = metatables.targets.__index, metatables.pool.__index

-- For each table of functions, those that are not in it just now.
local spares = {
  [ssfx] = require("ssfx.fast.lookups"),
  [Batch] = require("ssfx.fast.batch"),
  [Targets] = require("ssfx.fast.targets"),
  [Effects] = require("ssfx.fast.effects"),
}
local replaced = false

local function followCompiler()
  if jit.status() == replaced then return end
  replaced = not replaced
  for functions, spare in pairs(spares) do
    for name, call in pairs(spare) do
      functions[name], spare[name] = call, functions[name]
    end
  end
end

-- Nothing tells of jit.off(), which a debugger may call at any time. So the calls that come once a frame look.
local function watching(call)
  return function(first, second)
    followCompiler()
    return call(first, second)
  end
end

ssfx.init, Effects.update = watching(ssfx.init), watching(Effects.update)
Batch.clear, Targets.clear = watching(Batch.clear), watching(Targets.clear)
followCompiler()
