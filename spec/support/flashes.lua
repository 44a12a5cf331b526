-- A seeded crowd of flashing sprites that overlap, for both ssfx.sdl and ssfx.love.
local ssfx = require("ssfx")

local flashes = { SIDE = 64, BACKDROP = { 0.2, 0.4, 0.6 } }

-- Sprites as {x, y, tint, amount, colour}, by rising y. `random` is a spec.support.random.
function flashes.crowd(random)
  local sprites = {}
  for i = 1, 300 do
    sprites[i] = {
      x = random:integer(2, flashes.SIDE - 2),
      y = 2 + math.floor(i / 5),
      tint = random:pick({ { 1, 1, 1, 1 }, { 1, 1, 1, 1 }, { 1, 0.6, 0.2, 1 }, { 0.4, 1, 1, 0.6 } }),
      amount = random:pick({ 0, 0, 0.2, 0.6, 0.8, 1 }),
      colour = random:pick({ { 1, 1, 1 }, { 1, 0.2, 0 } }),
    }
  end
  return sprites
end

-- Adds the rows from the bottom up, so that the batch has to sort them.
function flashes.batch(sprites, blend)
  local batch = ssfx.newBatch({ sort = "y", blend = blend, capacity = #sprites })
  for y = flashes.SIDE, 0, -1 do
    for _, sprite in ipairs(sprites) do
      if sprite.y == y then
        batch:setColor(sprite.tint)
        batch:setFlash(sprite.amount, sprite.colour)
        batch:add("blob", 0, sprite.x, sprite.y)
      end
    end
  end
  return batch
end

return flashes
