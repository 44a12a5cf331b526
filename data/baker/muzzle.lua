-- Muzzle effects. The pivot is the end of the barrel.
local curve = require("data.baker.curve")
local light = require("data.baker.light")
local noise = require("data.baker.noise")
local particle = require("data.baker.particle")
local ramp = require("data.baker.ramp")

local easeOut, mix = curve.easeOut, curve.mix

---Tongues of flame that leave the barrel at full heat, then lift off it and tear apart.
---@param canvas baker.Canvas
---@param t number
---@param tongues [number, number, number, number][] Angle, reach, radius and heat of each.
---@param belly number
local function burst(canvas, t, tongues, belly)
  for i, tongue in ipairs(tongues) do
    local angle, reach, radius, heat = table.unpack(tongue)
    local start = reach * 0.4 * t * t
    local x, y = curve.polar(angle, start - 1)
    light.jet(canvas, {
      x = x, y = y, angle = angle, reach = reach * mix(0.88, 1, easeOut(t, 4)) - start,
      radius = radius * (1 - 0.45 * t * t), belly = mix(belly, 0.6, t), heat = heat * mix(0.06, 1, (1 - t) ^ 1.1),
      ragged = mix(0.35, 1, t), seed = i * 3.1, t = t * 0.6,
    })
  end
end

---@param canvas baker.Canvas
---@param t number
local function drawFlash(canvas, t)
  burst(canvas, t, {
    { 0, 53, 6, 1.5 }, { 0.8, 29, 2.8, 1.1 }, { -0.8, 29, 2.8, 1.1 }, { 1.55, 16, 1.9, 1 }, { -1.55, 16, 1.9, 1 },
  }, 0.32)
  light.glow(canvas, 2, 0, 8, 1.2 * (1 - t) ^ 2)
  light.glow(canvas, 14, 0, 20, 0.22 * (1 - t) ^ 2)
  light.sparks(canvas, mix(0.2, 1, t), { count = 6, spread = 0.9, reach = 51, radius = 1.4, trail = 0.2, seed = 3 })
  canvas:develop(ramp.gold)
end

---@param canvas baker.Canvas
---@param t number
local function drawBlast(canvas, t)
  burst(canvas, t, {
    { 0, 52, 7, 0.85 }, { 0.3, 47, 6, 0.75 }, { -0.3, 48, 6, 0.75 }, { 0.62, 39, 5.5, 0.75 },
    { -0.62, 38, 5.5, 0.75 }, { 1.05, 23, 3.5, 0.7 }, { -1.05, 24, 3.5, 0.7 },
  }, 0.48)
  light.glow(canvas, 4, 0, 10, 1.5 * (1 - t) ^ 2)
  light.glow(canvas, 19, 0, 26, 0.25 * (1 - t) ^ 2)
  light.sparks(canvas, mix(0.2, 1, t), { count = 15, spread = 1.2, reach = 51, radius = 1.7, trail = 0.2, seed = 8 })
  canvas:develop(ramp.fire)
end

---@param canvas baker.Canvas
---@param t number
local function drawPlasma(canvas, t)
  local life = 1 - t
  burst(canvas, t, { { 0, 49, 4.5, 1.5 }, { 0.95, 20, 2, 0.8 }, { -0.95, 20, 2, 0.8 } }, 0.22)
  light.glow(canvas, 2, 0, 11, 2 * life ^ 2)
  -- Flattened hoops, as if rings around the line of fire were seen from above.
  for i = 1, 2 do
    local centre, radius = mix(i * 12, i * 15 + 6, easeOut(t, 2)), mix(13, 23, easeOut(t, 2)) / (0.55 + i * 0.55)
    canvas:addHeat({ centre - 12, -28, centre + 12, 28 }, function(x, y)
      local off = curve.length((x - centre) * 2.8, y) - radius
      local front = curve.smooth(-radius / 2, radius / 3, x - centre)
      return mix(0.08, 1.25, life ^ 1.4) * front * (curve.falloff(off, 3.5) + 0.15 * curve.falloff(off, 6))
    end)
  end
  local seed = math.floor(t * 100)
  local random = noise.random(seed + 200)
  for i = 1, 2 do
    light.arc(canvas, {
      angle = (i - 1.5) * 0.6 + random(-0.12, 0.12), from = 2 + 18 * t, to = random(34, 43), jitter = 2.2,
      heat = 0.9 * life, seed = seed + i,
    })
  end
  canvas:develop(ramp.plasma)
end

---@type baker.Effect[]
return {
  { id = "muzzle_flash", tile = 64, frames = 6, fps = 50, loopMode = "oneshot", pivot = { 8, 32 }, draw = drawFlash },
  { id = "muzzle_blast", tile = 64, frames = 8, fps = 40, loopMode = "oneshot", pivot = { 8, 32 }, draw = drawBlast },
  {
    id = "muzzle_plasma", tile = 64, frames = 8, fps = 40, loopMode = "oneshot", pivot = { 12, 32 }, draw = drawPlasma,
  },
  { id = "muzzle_cap", tile = 64, frames = 6, fps = 30, loopMode = "loop", draw = particle.beamStart },
}
