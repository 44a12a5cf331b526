local common = require("spec.bench.common")
local ssfx = require("ssfx")

local atlas = {}

-- Each frame patches `count` scattered regions, of 2,000 that are 16 px a side, and draws one.
function atlas.patches(host, options)
  ssfx.init({ dir = common.ART })
  local names, texels, batch = {}, ("\255\0\0\255"):rep(16 * 16), ssfx.newBatch({ capacity = 2000 })
  local drawsPage = {}
  for i = 1, 2000 do
    names[i] = "region" .. i
    local page = ssfx.atlas.reserve(names[i], 16, 16).page
    if not drawsPage[page] then drawsPage[page] = batch:addRegion(names[i], 8, 8, 16, 16) end
  end
  return function()
    for i = 1, options.count do ssfx.atlas.patch(names[i * 617 % #names + 1], texels) end
    host.draw(batch)
  end
end

-- Each frame is a step of a blend that `count` recoloured components follow. The tally is their texels.
function atlas.recolors(host, options)
  ssfx.init({ dir = common.ART })
  local ids, presets, batch, texels, t = ssfx.listComponents(), ssfx.listPresets(), ssfx.newBatch(), 0, 0
  for i = 1, options.count do
    local id = "recoloured" .. i
    ssfx.recolor(id, ids[math.ceil(i * #ids / options.count)], { "shadow", "midtone", "#ffffff" })
    batch:add(id, 0, 0, 0)
    local component = ssfx.getComponent(id)
    for frame = 1, component.frameCount do
      local _, _, _, w, h = require("ssfx.core").internal.spriteBox(id, (frame - 0.5) / component.fps)
      texels = texels + (w and w * h or 0)
    end
  end
  return function()
    t = t % 0.9 + 0.05
    ssfx.blendPalette(presets[1], presets[2], t)
    host.draw(batch)
  end, function() return texels end
end

return atlas
