-- Things that linger: smoke, fire, embers and status effects.
local around = require("data.baker.canvas").around
local cloud = require("data.baker.cloud")
local curve = require("data.baker.curve")
local digits = require("data.baker.digits")
local light = require("data.baker.light")
local noise = require("data.baker.noise")
local particle = require("data.baker.particle")
local ramp = require("data.baker.ramp")

local falloff, length, mix, smooth, wave = curve.falloff, curve.length, curve.mix, curve.smooth, curve.wave

local AURA_RADIUS = 54

---@param canvas baker.Canvas
---@param t number
local function drawSmoke(canvas, t)
  cloud.draw(canvas, {
    radius = mix(10, 26, curve.easeOut(t, 2.2)), t = t, buds = 1, swirl = mix(0.04, 0.13, t), seed = 9,
    erosion = mix(0.1, 0.9, t), opacity = mix(0.9, 0.14, t ^ 1.5), ramp = ramp.smoke,
    tone = function(_, lit, _, grain)
      return lit + 0.1 * grain
    end,
  })
end

---@param canvas baker.Canvas
---@param t number
local function drawFire(canvas, t)
  canvas:addHeat({ -26, -51, 26, 8 }, function(x, y)
    local height = curve.saturate(-y / 48)
    x = x + (1 + 6 * height) * noise.flow(x / 13, -y / 13, 3, t, 3)
    local tongues = noise.flow(x / 5, -y / 16, 8, t, 3.2)
    local fuel = 1 - length(x / mix(19, 9, height), (y + 5) / (y > -5 and 11 or 33))
    local flame = fuel + tongues * (0.14 + 0.85 * height) * smooth(-0.6, 0.2, fuel) - 0.5 * height ^ 3
    return (0.22 * smooth(0, 0.08, flame) + 0.9 * math.max(0, flame) * (1 - 0.6 * height)) * smooth(-51, -40, y)
  end)
  light.glow(canvas, 0, -12, 20, 0.18)
  local random = noise.random(21)
  for i = 1, 6 do
    local age = (t + i / 6) % 1
    local x, y = random(-13, 13) + 3 * wave(age + random(0, 1)), mix(-14, -49, age)
    light.streak(canvas, x, y, x, y + 3.5, 1.5, 1.3 * math.sin(age * math.pi))
  end
  canvas:develop(ramp.fire)
end

---@param canvas baker.Canvas
---@param t number
local function drawEmbers(canvas, t)
  local life = 1 - t
  canvas:addHeat(around(0, 0, 22), function(x, y)
    local bed = smooth(20, 3, length(x, y))
    local cracks = falloff(noise.fbm(x / 6, y / 6, 3 + 0.3 * t), 0.4)
    return bed * (0.16 * life ^ 1.5 + 0.7 * cracks * life ^ 2)
  end)
  local random = noise.random(17)
  for i = 1, 22 do
    local x, y = curve.polar(random(0, curve.TAU) + t * random(-0.4, 0.4), math.sqrt(i / 22) * mix(17, 24, t))
    local glow = curve.saturate(1 - t / random(0.6, 1.15)) * (0.8 + 0.2 * wave(3 * t + random(0, 1)))
    local radius = random(1.6, 3)
    light.glow(canvas, x, y, radius, 1.7 * glow)
    light.glow(canvas, x, y, radius * 2, 0.16 * glow)
  end
  canvas:develop(ramp.fire)
end

---@param canvas baker.Canvas
---@param t number
local function drawAura(canvas, t)
  canvas:addHeat(around(0, 0, AURA_RADIUS + 8), function(x, y)
    local off = length(x, y) - AURA_RADIUS
    if off < -13 or off > 7 then
      return 0
    end
    -- The ring has threefold symmetry, so a third of a turn closes the loop and few frames are needed.
    local turn = math.atan(y, x) / curve.TAU
    local sector = (3 * turn - t) % 1
    local comet = sector ^ 2.5 * smooth(1, 0.95, sector)
    local heat = 0.75 * falloff(off, 2.2) + 0.24 * falloff(off, off < 0 and 13 or 6)
      + comet * (1.5 * falloff(off, 4) + 0.3 * falloff(off, 7))
    for strand = 0, 1 do
      local weave = wave(2 * sector + t + strand / 2)
      heat = heat + (0.32 + 0.22 * weave) * falloff(off + 0.8 - 3.4 * weave, 1.4)
    end
    return heat + 0.5 * falloff(off + 8.5, 1.3) * smooth(0, 0.3, wave(12 * turn + 2 * t))
  end)
  canvas:develop(ramp.white)
end

---@param canvas baker.Canvas
---@param t number
local function drawSpark(canvas, t)
  local twinkle = 0.5 + 0.5 * wave(t + 0.25)
  light.star(canvas, {
    rays = 8, angle = 0, reach = mix(3.8, 6.2, twinkle), radius = 1.5, heat = mix(0.8, 1.8, twinkle),
  })
  light.glow(canvas, 0, 0, 5, 0.45 + 0.15 * wave(t))
  canvas:develop(ramp.white)
end

---@type baker.Effect[]
return {
  { id = "persistent_smoke", tile = 64, frames = 16, fps = 20, loopMode = "oneshot", draw = drawSmoke },
  { id = "persistent_fire", tile = 64, frames = 20, fps = 24, loopMode = "loop", pivot = { 32, 53 }, draw = drawFire },
  { id = "persistent_embers", tile = 64, frames = 16, fps = 16, loopMode = "oneshot", draw = drawEmbers },
  { id = "persistent_aura", tile = 128, frames = 16, fps = 24, loopMode = "parameterized", draw = drawAura },
  { id = "persistent_spark", tile = 16, frames = 8, fps = 16, loopMode = "loop", samples = 4, draw = drawSpark },
  { id = "persistent_flame", tile = 48, frames = 12, fps = 20, loopMode = "oneshot", draw = particle.flame },
  { id = "persistent_cloud", tile = 96, frames = 4, fps = 4, loopMode = "loop", draw = particle.cloud },
  { id = "persistent_halo", tile = 128, frames = 1, fps = 1, loopMode = "loop", draw = particle.halo },
  { id = "persistent_bubble", tile = 32, frames = 1, fps = 1, loopMode = "loop", draw = particle.bubble },
  { id = "persistent_shield", tile = 128, frames = 16, fps = 14, loopMode = "loop", draw = particle.shield },
  { id = "persistent_swirl", tile = 128, frames = 1, fps = 1, loopMode = "loop", draw = particle.swirl },
  { id = "persistent_snowflake", tile = 32, frames = 1, fps = 1, loopMode = "loop", draw = particle.snowflake },
  { id = "persistent_cross", tile = 32, frames = 1, fps = 1, loopMode = "loop", draw = particle.cross },
  { id = "persistent_star", tile = 32, frames = 1, fps = 1, loopMode = "loop", draw = particle.star },
  { id = "persistent_chevron", tile = 32, frames = 1, fps = 1, loopMode = "loop", draw = particle.chevron },
  { id = "persistent_digits", tile = 40, frames = #digits.CHARACTERS, fps = 4, loopMode = "loop", draw = digits.draw },
}
