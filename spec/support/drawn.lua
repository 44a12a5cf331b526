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

-- The texels of a page that a renderer uploads again if it last did at `revision`, and in how many boxes.
function drawn.changedArea(page, revision)
  local nextChange, area, boxes, cursor = require("ssfx.core").internal.nextChange, 0, 0, 0
  while true do
    local after, _, _, w, h = nextChange(page, revision, cursor)
    if not after then return area, boxes end
    area, boxes, cursor = area + w * h, boxes + 1, after
  end
end

return drawn
