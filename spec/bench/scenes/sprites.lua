local common = require("spec.bench.common")
local ssfx = require("ssfx")

local sprites = {}

-- `count` sprites of mixed art, which move and play unless they are `still`. With `unseen`, they are only added.
function sprites.batch(host, options)
  ssfx.init({ dir = common.ART, trim = options.trim })
  local list, batch = common.sprites(options.count, options.largestTile), ssfx.newBatch({ capacity = options.count })
  local dt = options.still and 0 or common.DT
  return function()
    batch:clear()
    for i = 1, #list do
      local s = list[i]
      local x, y, t = s.x + s.vx * dt, s.y + s.vy * dt, s.t + dt
      s.x, s.y, s.t = x, y, t
      batch:add(s.id, t, x, y, s.angle)
    end
    if not options.unseen then host.draw(batch) end
  end, function() return (batch:count()) end
end

return sprites
