-- require "ssfx". annotations.lua describes the whole module.
local core = require("ssfx.core")
local loader = require("ssfx.load")

local ssfx = core.public
ssfx.version, ssfx.bundledDir = core.version, require("ssfx.bundled")
ssfx.atlas, ssfx.image = require("ssfx.atlas"), require("ssfx.image")
ssfx.init, ssfx.reload, ssfx.shutdown = loader.init, loader.reload, loader.shutdown

if package.loaded.jit and (package.preload.ffi or package.loaded.ffi) then require("ssfx.fast") end

-- Made on first use, so that a game with art of its own pays nothing for them.
setmetatable(ssfx, {
  __index = function(_, key)
    if key == "weapons" or key == "styles" then return rawset(ssfx, key, (require("ssfx." .. key)))[key] end
  end,
})

return ssfx --[[@as ssfx]]
