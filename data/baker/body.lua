-- Things that travel: shots, the beam and the craft.
local around = require("data.baker.canvas").around
local craft = require("data.baker.craft")
local curve = require("data.baker.curve")
local light = require("data.baker.light")
local noise = require("data.baker.noise")
local particle = require("data.baker.particle")
local ramp = require("data.baker.ramp")
local strip = require("data.baker.strip")

local falloff, length, mix, smooth, wave = curve.falloff, curve.length, curve.mix, curve.smooth, curve.wave

---@param canvas baker.Canvas
---@param t number
local function drawBolt(canvas, t)
  light.streak(canvas, -1, 0, -41, 0, 3, 1.5)
  light.streak(canvas, -2, 0, -33, 0, 6.5, 0.36 + 0.06 * wave(t))
  light.jet(canvas, {
    x = 3, angle = math.pi, reach = 28, radius = 2.5, belly = 0.18, heat = 0.6, ragged = 0.6, seed = 2, t = t,
  })
  canvas:develop(ramp.gold)
end

---@param canvas baker.Canvas
---@param t number
local function drawPellet(canvas, t)
  light.streak(canvas, 0, 0, -8, 0, 3.2, 1.3)
  light.glow(canvas, 0, 0, 4.4, 1 + 0.3 * wave(t))
  canvas:develop(ramp.fire)
end

---@param canvas baker.Canvas
---@param t number
local function drawPlasma(canvas, t)
  canvas:addHeat(around(0, 0, 14), function(x, y)
    local distance, turn = length(x, y), math.atan(y, x) / curve.TAU
    local boil = noise.flow(x / 3.5, y / 3.5, 4, t, -2)
    local shell = falloff(distance - 7.5 - 0.9 * boil, 1.8)
    local arms = math.max(0, wave(3 * turn + distance / 7 - t)) ^ 2 * falloff(distance - 8, 6.2)
    local fill = smooth(8.5, 7, distance) * (0.12 + 0.3 * falloff(boil, 0.35))
    return 0.4 * shell + 0.55 * arms + fill + 0.5 * falloff(distance, 14)
  end)
  light.glow(canvas, 0, 0, 6.5, 1.7 + 0.3 * wave(2 * t))
  canvas:develop(ramp.plasma)
end

---@param canvas baker.Canvas
---@param t number
local function drawBeam(canvas, t)
  -- Detail along x is one slow period, which survives stretching and lets tiles join end to end.
  canvas:addHeat({ -32, -12, 32, 12 }, function(x, y)
    local heat = (1.25 + 0.1 * wave(2 * t)) * falloff(y, 5.2 + 0.5 * wave(3 * t)) + 0.5 * falloff(y, 12)
    for side = -1, 1, 2 do
      heat = heat + 0.3 * falloff(y - side * (4.8 + 1.2 * wave(x / 64 - t + side / 8)), 1.4)
    end
    return heat
  end)
  canvas:develop(ramp.plasma)
end

---@param canvas baker.Canvas
---@param t number
local function drawFlame(canvas, t)
  local radius = mix(9, 25, curve.easeOut(t, 2))
  local heat = mix(0.2, 1.25, (1 - t) ^ 1.5)
  canvas:addHeat(around(0, 0, 30), function(x, y)
    local u, v = noise.warp(x / radius, y / radius, 2 + t * 1.6, 0.5, mix(0.2, 0.34, t))
    local body = 1 - length(u * mix(0.8, 1, t), v * 1.08)
    local grain = noise.fbm(u * 2.4 + t * 2, v * 3, 9 + t)
    -- With age, only the ridges of the noise keep burning.
    local wisps = mix(1, falloff(grain, mix(1.5, 0.5, t)), smooth(0, 0.7, t))
    local shape = 0.3 * smooth(0, 0.14, body) + 0.9 * smooth(0, 0.9, body) * (1 + 0.4 * grain)
    return heat * shape * wisps * smooth(30, 26, length(x, y)) * mix(1, 0.3, smooth(0.75, 1, t))
  end)
  canvas:develop(ramp.fire)
end

---@type baker.Effect[]
return {
  { id = "body_bolt", tile = 64, frames = 4, fps = 30, loopMode = "loop", pivot = { 50, 32 }, draw = drawBolt },
  { id = "body_pellet", tile = 16, frames = 4, fps = 30, loopMode = "loop", pivot = { 10, 8 }, draw = drawPellet },
  { id = "body_plasma", tile = 32, frames = 12, fps = 30, loopMode = "loop", draw = drawPlasma },
  { id = "body_missile", tile = 64, frames = 8, fps = 30, loopMode = "loop", samples = 4, draw = craft.missile },
  { id = "body_beam", tile = 64, frames = 8, fps = 30, loopMode = "parameterized", spansTile = true, draw = drawBeam },
  { id = "body_flame", tile = 64, frames = 18, fps = 30, loopMode = "oneshot", draw = drawFlame },
  { id = "body_ship", tile = 64, frames = 8, fps = 24, loopMode = "loop", samples = 4, draw = craft.ship },
  { id = "body_drone", tile = 32, frames = 8, fps = 12, loopMode = "loop", samples = 4, draw = craft.drone },
  { id = "body_brute", tile = 64, frames = 8, fps = 12, loopMode = "loop", samples = 4, draw = craft.brute },
  { id = "body_blade", tile = 48, frames = 1, fps = 1, loopMode = "loop", samples = 4, draw = craft.blade },
  { id = "body_grenade", tile = 32, frames = 4, fps = 16, loopMode = "loop", samples = 4, draw = craft.grenade },
  { id = "body_streak", tile = 32, frames = 1, fps = 1, loopMode = "loop", pivot = { 26, 16 }, draw = particle.streak },
  { id = "body_dot", tile = 16, frames = 1, fps = 1, loopMode = "loop", samples = 4, draw = particle.dot },
  { id = "body_ribbon", tile = 16, frames = 1, fps = 1, loopMode = "loop", spansTile = true, draw = strip.ribbon },
  {
    id = "body_lightning", tile = 32, frames = 4, fps = 20, loopMode = "loop", spansTile = true, draw = strip.lightning,
  },
  { id = "body_laser", tile = 64, frames = 1, fps = 1, loopMode = "loop", spansTile = true, draw = strip.laser },
}
