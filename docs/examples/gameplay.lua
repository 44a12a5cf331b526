-- The script that engine.c runs: one missile after another, each exploding on the engine's ground.
local sdl = require("ssfx.sdl")
local ssfx = require("ssfx")

local GROUND = 300

ssfx.init()
-- The palette outlasts the Lua state, so each restart moves on to the biome's next preset.
ssfx.setBiome("sunrise_city", ssfx.getPaletteRevision())

local screen = sdl.attach(...)
local fx = ssfx.newEffects()
local missile

return {
  update = function(dt)
    if not fx:alive(missile) then missile = fx:fire(ssfx.weapons.missile, 60, 60, 0.6, 560) end
    fx:update(dt)
    local x, y = fx:position(missile)
    if y and y >= GROUND then fx:hit(missile, x, GROUND) end
  end,
  draw = function() screen:draw(fx) end,
  quit = function() screen:close() end,
}
