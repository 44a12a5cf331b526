-- One seeded scene, for both ssfx.sdl and ssfx.love. Returns what to draw, in order.
local ssfx = require("ssfx")

return function()
  ssfx.setPalette("deep_frost")
  local batch, fx = ssfx.newBatch(), ssfx.newEffects({ seed = 9 })
  batch:setColor("terrain_base")
  batch:addRegion("ssfx_white", 160, 200, 320, 80)
  batch:setColor(1, 1, 1)
  batch:addText("ssfx", 8, 8, 2)
  for i, id in ipairs(ssfx.listComponents()) do
    batch:add(id, 0.1, i % 8 * 40, i * 9, i, 0.6, i % 2 == 0 and -0.6 or 0.6)
  end
  for step = 1, 30 do
    fx:fire(
      ssfx.weapons[step % 10 == 0 and "missile" or step % 3 == 0 and "plasma" or "flamethrower"],
      20,
      120,
      step / 30 - 0.5
    )
    fx:update(1 / 60)
  end
  fx:span(fx:fire(ssfx.weapons.beam, 0, 0, 0), 30, 220, 300, 30)
  return batch, fx
end
