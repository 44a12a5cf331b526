-- A cached surface: rocks painted into atlas regions in the palette's colours, and again when its revision moves.
local field = require("ssfx.demo.field")
local rock = require("ssfx.demo.rock")
local ssfx = require("ssfx")

local SIDES = { 400, 280, 200, 140, 96 }
-- From the darkest shade to the lightest: where each stop lies, its slot, and a factor on that colour.
local STOPS = {
  { at = 0, slot = "shadow", factor = 0.2 },
  { at = 0.3, slot = "shadow", factor = 0.75 },
  { at = 0.62, slot = "terrain_base", factor = 0.95 },
  { at = 0.92, slot = "terrain_edge", factor = 1 },
  { at = 1, slot = "terrain_edge", factor = 1.2 },
}

---@class ssfx.demo.Terrain
---@field rocks {region: string, side: integer, shades: string, revision: integer?}[] largest first
local Terrain = {}
Terrain.__index = Terrain

---@return ssfx.demo.Terrain
function Terrain.new()
  local self = setmetatable({ rocks = {} }, Terrain)
  for i, side in ipairs(SIDES) do
    self.rocks[i] = { region = "demo_rock" .. i, side = side, shades = rock.paint(side, i + 10) }
    ssfx.atlas.reserve(self.rocks[i].region, side, side)
    self:refresh()
  end
  return self
end

---@param light number 0 to 1
---@return number r
---@return number g
---@return number b
local function colorAt(light)
  local next = 2
  while STOPS[next].at < light do
    next = next + 1
  end
  local from, to = STOPS[next - 1], STOPS[next]
  local share = (light - from.at) / (to.at - from.at)
  local fromWeight, toWeight = from.factor * (1 - share), to.factor * share
  local r, g, b = ssfx.slotColor(from.slot)
  local r2, g2, b2 = ssfx.slotColor(to.slot)
  return r * fromWeight + r2 * toWeight, g * fromWeight + g2 * toWeight, b * fromWeight + b2 * toWeight
end

---@return table<string, string> texels for each byte of a rock's shades
local function mixTexels()
  local texels = {}
  for shade = 0, rock.SHADES - 1 do
    local r, g, b = colorAt(shade / (rock.SHADES - 1))
    for coverage = 0, rock.COVERAGES - 1 do
      texels[string.char(shade * rock.COVERAGES + coverage)] = field.texel(r, g, b, coverage / (rock.COVERAGES - 1))
    end
  end
  return texels
end

---Call it every frame. It repaints one stale rock at most, so that a new palette costs no frame much.
---@return boolean repainted
function Terrain:refresh()
  local revision = ssfx.getPaletteRevision()
  for i = 1, #self.rocks do
    local cached = self.rocks[i]
    if cached.revision ~= revision then
      ssfx.atlas.patch(cached.region, (cached.shades:gsub(".", mixTexels())))
      cached.revision = revision
      return true
    end
  end
  return false
end

return Terrain
