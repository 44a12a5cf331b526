-- The sky's pictures. They are grey and painted once: a slot tints them as they are drawn.
local field = require("ssfx.demo.field")
local ssfx = require("ssfx")

local max, sqrt = math.max, math.sqrt
local noise, ramp = field.noise, field.ramp

local sky = {}

---@param name string
---@param w integer
---@param h integer
---@param shade fun(x: number, y: number): number, number grey and alpha, for x from -1 to 1 and y to scale
local function paint(name, w, h, shade)
  local texels = {}
  for i = 0, w * h - 1 do
    local grey, alpha = shade((2 * (i % w) + 1 - w) / w, (2 * math.floor(i / w) + 1 - h) / w)
    texels[i + 1] = alpha > 0 and field.texel(grey, grey, grey, alpha) or "\0\0\0\0"
  end
  ssfx.atlas.reserve(name, w, h)
  ssfx.atlas.patch(name, table.concat(texels))
end

---@param x number
---@param y number
---@return number grey
---@return number alpha
local function nebula(x, y)
  local fade = ramp(1, 0.1, sqrt(x * x + y * y))
  if fade == 0 then return 0, 0 end
  local swirl = noise(2.5 * x + 9, 2.5 * y + 4, 2)
  local density = ramp(-0.6, 0.9, 1.25 * noise(4 * x + swirl + 20, 4 * y - swirl + 31, 6) + 0.5 * (fade - 0.7))
  return 0.75 + 0.25 * density, density * fade
end

local GLOBE, RING_TILT = 0.47, 0.24

---@param x number
---@param y number
---@return number alpha
local function ring(x, y)
  local radius = sqrt(x * x + (y / RING_TILT) ^ 2)
  local band = ramp(0.6, 0.66, radius) * ramp(0.99, 0.95, radius) * ramp(0.005, 0.02, math.abs(radius - 0.85))
  return band > 0 and band * (0.5 + 0.4 * noise(radius * 26, 5, 2)) or 0
end

---@param x number
---@param y number
---@return number grey
---@return number alpha
local function planet(x, y)
  local distance, grey = sqrt(x * x + y * y) / GLOBE, 0
  local alpha = ramp(1.005, 0.995, distance)
  if alpha > 0 then
    local u, v, up = x / GLOBE, y / GLOBE, sqrt(max(0, 1 - distance * distance))
    local latitude = v - RING_TILT * up + 0.05 * noise(4 * u + 8, 9 * v + 8, 3)
    local sun = -0.62 * u - 0.72 * v + 0.12 * up
    grey = 0.11 + ramp(-0.4, 0.9, sun) * (0.74 + 0.3 * noise(11 * latitude + 30, 2, 3))
      + 0.5 * (1 - up) ^ 3 * ramp(-0.7, 0.6, sun)
  end
  local cover = ring(x, y) * (y > 0 and 1 or 1 - alpha)
  local both = cover + alpha * (1 - cover)
  return (cover * (0.2 + 0.7 * ramp(1, -0.7, x)) + grey * alpha * (1 - cover)) / max(both, 1e-6), both
end

function sky.paint()
  paint("demo_planet", 720, 360, planet)
  paint("demo_nebula", 384, 384, nebula)
  paint("demo_vignette", 64, 64, function(x, y) return 0, ramp(0.85, 1.5, sqrt(x * x + y * y)) end)
end

return sky
