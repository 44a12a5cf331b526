-- The texels that a sprite draws, which need not be those that frameRegion points to.
local pixels = require("spec.support.pixels")
local ssfx = require("ssfx")

local drawn = {}

-- For a quad from quads.of, with `border` more texels on each side.
function drawn.texels(quad, border)
  local w, h = ssfx.atlas.pageSize(quad.page)
  local left, top = math.floor(quad[1].u * w) - (border or 0), math.floor(quad[1].v * h) - (border or 0)
  local right, bottom = math.floor(quad[3].u * w) + (border or 0), math.floor(quad[3].v * h) + (border or 0)
  return pixels.ofPage(quad.page):crop(left, top, right - left, bottom - top)
end

return drawn
