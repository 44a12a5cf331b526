-- require "ssfx". annotations.lua describes the whole module.
local core = require("ssfx.core")
local loader = require("ssfx.load")

-- Without the compiler, the ordinary C functions are the faster.
local jit = package.loaded.jit
if jit and jit.status() and (package.preload.ffi or package.loaded.ffi) then require("ssfx.fast") end

local ssfx = {
  version = core.version,
  bundledDir = require("ssfx.bundled"),
  atlas = require("ssfx.atlas"),
  image = require("ssfx.image"),
  init = loader.init,
  reload = loader.reload,
  shutdown = loader.shutdown,
}
for name, call in pairs(core.public) do
  ssfx[name] = call
end

-- Made on first use, so that a game with art of its own pays nothing for them.
setmetatable(ssfx, {
  __index = function(_, key)
    if key == "weapons" or key == "styles" then return rawset(ssfx, key, (require("ssfx." .. key)))[key] end
  end,
})

return ssfx --[[@as ssfx]]
