local art = require("spec.bench.love.art")
local common = require("spec.bench.common")

local graphics, floor = love.graphics, math.floor
local sprites = {}

-- One SpriteBatch, with quads made at load. It draws all from the first page, as if the art had fitted on it.
function sprites.batch(_, options)
  local list, layers = common.sprites(options.count, options.largestTile), {}
  for _, sprite in ipairs(list) do
    if not sprite.layer.quads then layers[#layers + 1], sprite.layer.quads = sprite.layer, {} end
  end
  local pages = art.paste(art.tallestFirst(layers))
  for _, layer in ipairs(layers) do
    local size, cols = layer.tileSize, layer.gridCols
    for i = 0, layer.frameCount - 1 do
      layer.quads[i + 1] =
        graphics.newQuad(layer.x + i % cols * size, layer.y + floor(i / cols) * size, size, size, 4096, 4096)
    end
  end
  for i, s in ipairs(list) do
    local layer = s.layer
    list[i] = {
      x = s.x, y = s.y, vx = s.vx, vy = s.vy, t = s.t, angle = s.angle,
      quads = layer.quads, fps = layer.fps, count = layer.frameCount, pivotX = layer.pivot.x, pivotY = layer.pivot.y,
    }
  end
  local batch = graphics.newSpriteBatch(graphics.newImage(pages[1]), #list, art.USAGE)
  local dt = options.still and 0 or common.DT
  return function()
    batch:clear()
    for i = 1, #list do
      local s = list[i]
      local x, y, t = s.x + s.vx * dt, s.y + s.vy * dt, s.t + dt
      s.x, s.y, s.t = x, y, t
      batch:add(s.quads[floor(t * s.fps) % s.count + 1], x, y, s.angle, 1, 1, s.pivotX, s.pivotY)
    end
    if not options.unseen then graphics.draw(batch) end
  end, function() return batch:getCount() end
end

return sprites
