-- Hits and explosions, centred on the pivot.
local around = require("data.baker.canvas").around
local cloud = require("data.baker.cloud")
local curve = require("data.baker.curve")
local light = require("data.baker.light")
local noise = require("data.baker.noise")
local particle = require("data.baker.particle")
local ramp = require("data.baker.ramp")

local easeOut, falloff, mix, smooth = curve.easeOut, curve.falloff, curve.mix, curve.smooth

---The star that opens an impact.
---@param canvas baker.Canvas
---@param age number It is gone at 1.
---@param reach number
local function flash(canvas, age, reach)
  if age < 1 then
    local heat = (1 - age) ^ 1.5
    light.star(canvas, { rays = 8, angle = 0.3, reach = reach, radius = 1 + reach / 11, heat = 1.3 * heat })
    light.glow(canvas, 0, 0, reach * 0.62, 1.5 * heat)
  end
end

---@param canvas baker.Canvas
---@param t number
local function drawSparks(canvas, t)
  flash(canvas, t / 0.45, 25)
  light.sparks(canvas, t, { count = 13, reach = 29, radius = 2.1, trail = 0.34, seed = 5 })
  light.sparks(canvas, t, { count = 9, reach = 19, radius = 1.5, trail = 0.12, seed = 6 })
  canvas:develop(ramp.gold)
end

---@param canvas baker.Canvas
---@param t number
local function drawPlasma(canvas, t)
  local life, radius = 1 - t, mix(9, 26, easeOut(t, 2.6))
  flash(canvas, t / 0.45, 24)
  light.ring(canvas, {
    radius = radius, edge = mix(3, 1.6, t), wake = 8, heat = mix(0.08, 1.1, life ^ 1.2), decay = easeOut(t, 2),
    seed = 2,
  })
  canvas:addHeat(around(0, 0, radius), function(x, y)
    local filaments = falloff(noise.fbm(x / radius * 2.2, y / radius * 2.2, 6 + t), 0.25)
    return 0.6 * life ^ 2.5 * filaments * smooth(radius, radius * 0.7, curve.length(x, y))
  end)
  for i = 1, 5 do
    light.arc(canvas, {
      angle = i / 5 * curve.TAU + 0.3 * math.sin(i * 5 + t * 9), from = radius * t, to = math.min(27, radius + 6),
      jitter = 2.8, heat = 1.4 * smooth(0.8, 0.1, t), seed = math.floor(t * 100) + i,
    })
  end
  light.sparks(canvas, t, { count = 9, reach = 28, radius = 1.8, trail = 0.08, seed = 14 })
  canvas:develop(ramp.plasma)
end

---Flash, fireball, debris and smoke, at any size.
---@param blast { reach: number, debris: integer, buds: integer, seed: integer }
---@return fun(canvas: baker.Canvas, t: number)
local function explosion(blast)
  local reach, seed = blast.reach, blast.seed
  return function(canvas, t)
    -- Light and debris go behind the fireball: on top, their cool fringes would stain its core.
    light.glow(canvas, 0, 0, reach, 0.7 * smooth(0.6, 0, t))
    canvas:develop(ramp.fire)
    flash(canvas, t / 0.22, reach)
    light.sparks(canvas, mix(0.08, 1.5, t), {
      count = blast.debris, reach = reach, slowest = 0.7, radius = 1.2 + reach / 50, trail = 0.3, seed = seed,
    })
    canvas:develop(ramp.gold)

    local heat = 1.45 * math.exp(-1.35 * t) - 0.2 * t
    cloud.draw(canvas, {
      radius = reach * (0.34 + 0.38 * easeOut(t, 7) + 0.19 * easeOut(t, 1.4)), t = t, buds = blast.buds, seed = seed,
      swirl = mix(0.035, 0.13, t * t), erosion = smooth(0.15, 1.2, t), opacity = mix(1, 0.25, smooth(0.65, 1, t)),
      ramp = ramp.fireball,
      tone = function(bulge, lit, distance, grain)
        -- Creases and the rim cool first, so the fireball parts into burning pockets.
        local relief = 0.2 + 0.8 * bulge * bulge + mix(0.1, 0.4, t) * grain
        local core = 0.9 * smooth(0.16, 0, t) + 0.55 * (1 - t) ^ 2.5 * smooth(1.15, 0, distance)
        local fire = heat * relief * (1.05 - 0.5 * distance * distance) + core + 0.04 - 0.3 * t
        -- Where the fire has gone out, daylight models the smoke instead.
        return mix(-0.3 * lit * smooth(0.15, 0.7, t), fire, smooth(-0.12, 0.16, fire))
      end,
    })
  end
end

---@param canvas baker.Canvas
---@param t number
local function drawRing(canvas, t)
  local radius, heat = mix(13, 59, easeOut(t, 2.5)), mix(0.07, 1.5, (1 - t) ^ 1.1)
  light.ring(canvas, {
    radius = radius, edge = mix(4.5, 2, t), wake = radius * mix(0.5, 0.16, t), heat = heat, decay = t * t, seed = 4,
  })
  light.ring(canvas, {
    radius = radius * mix(0.5, 0.88, t), edge = 1.4, wake = 2, heat = heat * 0.4, decay = 1, seed = 9,
  })
  light.glow(canvas, 0, 0, 14, 1.4 * smooth(0.2, 0, t))
  canvas:develop(ramp.white)
end

---@type baker.Effect[]
return {
  { id = "impact_sparks", tile = 64, frames = 12, fps = 40, loopMode = "oneshot", draw = drawSparks },
  { id = "impact_plasma", tile = 64, frames = 12, fps = 36, loopMode = "oneshot", draw = drawPlasma },
  {
    id = "impact_explosion", tile = 128, frames = 20, fps = 26, loopMode = "oneshot",
    draw = explosion({ reach = 60, debris = 19, buds = 4, seed = 11 }),
  },
  {
    id = "impact_pop", tile = 64, frames = 12, fps = 30, loopMode = "oneshot",
    draw = explosion({ reach = 28, debris = 12, buds = 1, seed = 4 }),
  },
  { id = "impact_ring", tile = 128, frames = 12, fps = 30, loopMode = "oneshot", draw = drawRing },
  {
    id = "impact_slash", tile = 128, frames = 9, fps = 36, loopMode = "oneshot", pivot = { 32, 64 },
    draw = particle.slash,
  },
  { id = "impact_flare", tile = 64, frames = 1, fps = 1, loopMode = "loop", draw = particle.flare },
  { id = "impact_cap", tile = 64, frames = 6, fps = 30, loopMode = "loop", draw = particle.beamEnd },
  { id = "impact_shard", tile = 32, frames = 8, fps = 8, loopMode = "loop", samples = 4, draw = particle.shard },
  { id = "impact_splat", tile = 64, frames = 4, fps = 4, loopMode = "loop", draw = particle.splat },
}
