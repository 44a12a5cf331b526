-- Billowing volumes: a heap of spheres seen from above, warped by turbulence and eaten away as it ages.
local around = require("data.baker.canvas").around
local curve = require("data.baker.curve")
local noise = require("data.baker.noise")

local cloud = {}

local length, smooth = curve.length, curve.smooth

local LOBES = 18
local GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
-- Higher values cut sharper creases between lobes.
local CREASE = 45

---@alias baker.Lobe { x: number, y: number, z: number, radius: number }

---@class baker.Cloud
---@field radius number
---@field t number Age, 0..1: lobes roll outward and the turbulence churns.
---@field buds integer Small lobes on each large one; a small cloud has no room for many.
---@field swirl number Strength of the warp, as a share of the radius.
---@field erosion number 0 is solid; at 1 only wisps are left.
---@field opacity number
---@field seed integer
---@field ramp baker.Ramp
---@field tone fun(bulge: number, lit: number, distance: number, grain: number): number The ramp's input.

---Large lobes over a dome of radius 1, each with small buds that roll outward over it.
---@param puff baker.Cloud
---@return baker.Lobe[]
local function heap(puff)
  local random, lobes, t = noise.random(puff.seed), {}, puff.t
  for i = 1, LOBES do
    -- The last third all sit on the rim, which keeps the outline round.
    local out = math.min(1, math.sqrt((i - 0.8) / (LOBES * 2 / 3)))
    local angle = i * GOLDEN_ANGLE + random(-0.12, 0.12) + t * random(-0.2, 0.2)
    local x, y = curve.polar(angle, out * random(0.6, 0.72) + 0.16 * t * (1 - out))
    local z, radius = 0.36 * (1 - out * out) + random(-0.06, 0.06), curve.mix(0.38, 0.27, out) * random(0.85, 1.15)
    lobes[#lobes + 1] = { x = x, y = y, z = z, radius = radius }
    for bud = 1, puff.buds do
      local rise, away = curve.polar(random(0.4, 1.2) + 0.4 * t, radius * 0.72)
      local dx, dy = curve.polar(angle + (bud + random(-0.3, 0.3)) / puff.buds * curve.TAU, away)
      lobes[#lobes + 1] = { x = x + dx, y = y + dy, z = z + rise, radius = radius * random(0.38, 0.56) }
    end
  end
  return lobes
end

---@param lobes baker.Lobe[]
---@param x number
---@param y number
---@return number depth How far inside the outline; 0 outside it.
---@return number bulge 1 on a lobe's crown, 0 in a crease.
---@return number lit 0..1, under a light from the top left.
local function surface(lobes, x, y)
  local depth, bulge, lit, total = 0.0, 0.0, 0.0, 1e-9
  for i = 1, #lobes do
    local lobe = lobes[i]
    local dx, dy = (x - lobe.x) / lobe.radius, (y - lobe.y) / lobe.radius
    local squared = dx * dx + dy * dy
    if squared < 1 then
      local height = math.sqrt(1 - squared)
      local weight = math.exp(CREASE * (lobe.z + height * lobe.radius)) * height
      depth = math.max(depth, (1 - math.sqrt(squared)) * lobe.radius)
      bulge = bulge + weight * (1 - squared)
      lit = lit + weight * (0.35 + 0.35 * height - 0.33 * dx - 0.42 * dy)
      total = total + weight
    end
  end
  return depth, bulge / total, lit / total
end

---@param canvas baker.Canvas
---@param puff baker.Cloud
function cloud.draw(canvas, puff)
  local lobes = heap(puff)
  local churn = puff.seed + puff.t * 1.2
  local limit = 1.12 + puff.swirl
  canvas:paint(around(0, 0, puff.radius * limit), function(x, y)
    x, y = x / puff.radius, y / puff.radius
    local distance = length(x, y)
    if distance > limit then
      return
    end
    x, y = noise.warp(x, y, churn, 0.24, puff.swirl)
    local depth, bulge, lit = surface(lobes, x, y)
    if depth == 0 then
      return
    end
    local grain = noise.fbm(x * 3.6, y * 3.6, churn + 5)
    -- The middle and the creases thin first, so the cloud parts into a ring of curls.
    local density = 0.3 * bulge + 0.22 * grain + 0.4 * math.min(distance, 0.7) + 0.25
    local alpha = smooth(0, 0.05 + 0.16 * puff.erosion, depth)
      * smooth(-0.42, 0, density - curve.mix(-0.1, 1.08, puff.erosion))
    local r, g, b, a = puff.ramp(puff.tone(bulge, lit, distance, grain))
    return r, g, b, a * alpha * puff.opacity
  end)
end

return cloud
