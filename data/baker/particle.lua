-- Pale shapes for styles to tint, throw and layer. A shape's frames are variants of it, unless it says otherwise.
local around = require("data.baker.canvas").around
local curve = require("data.baker.curve")
local light = require("data.baker.light")
local noise = require("data.baker.noise")
local ramp = require("data.baker.ramp")

local particle = {}

local falloff, length, mix, polar, smooth = curve.falloff, curve.length, curve.mix, curve.polar, curve.smooth

---@param t number
---@return integer seed A different one for each variant.
local function variant(t)
  return math.floor(t * 64 + 0.5) + 1
end

---A solid shape with a darker rim, which keeps its outline on any ground.
---@param canvas baker.Canvas
---@param reach number
---@param depthAt fun(x: number, y: number): number How far inside the shape; negative outside.
---@param rim? number the grey of the rim
local function emblem(canvas, reach, depthAt, rim)
  canvas:paint(around(0, 0, reach), function(x, y)
    local depth = depthAt(x, y)
    local grey = mix(rim or 0.5, mix(1, 0.86, smooth(-reach / 2, reach, y)), smooth(0.5, 1.7, depth))
    return grey, grey, grey, smooth(-0.6, 0.2, depth)
  end)
end

---Folds a point into the first half of one of `count` sectors, whose middle lies along +x.
---@param x number
---@param y number
---@param count integer
---@return number x
---@return number y
local function fold(x, y, count)
  local sector = curve.TAU / count
  return polar(math.abs((math.atan(x, -y) + sector / 2) % sector - sector / 2), length(x, y))
end

---@param canvas baker.Canvas
function particle.streak(canvas)
  canvas:addHeat({ -24, -4, 4, 4 }, function(x, y)
    local dx, dy, along = curve.fromSegment(x, y, -23, 0)
    local radius = 3.4 * (1 - along) ^ 0.7 + 0.3
    return 1.15 * smooth(radius, radius * 0.2, length(dx, dy)) * smooth(1.05, 0.2, along)
  end)
  canvas:develop(ramp.white)
end

---@param canvas baker.Canvas
function particle.dot(canvas)
  canvas:addHeat(around(0, 0, 6), function(x, y)
    return smooth(5.9, 4.2, length(x, y))
  end)
  canvas:develop(ramp.white)
end

---A chip of something hard: uneven facets that meet at a peak.
---@param canvas baker.Canvas
---@param t number
function particle.shard(canvas, t)
  local random, corners = noise.random(variant(t)), {}
  local count, thinness = math.floor(random(4, 6.99)), random(0.55, 0.95)
  for i = 1, count do
    local x, y = polar((i + random(-0.28, 0.28)) / count * curve.TAU, random(9, 13))
    corners[i] = { x, y * thinness }
  end
  local peakX, peakY = random(-3, 3), random(-2, 2)
  canvas:paint(around(0, 0, 14), function(x, y)
    local share, depth, grey = -math.huge, math.huge, 0.0
    for i, from in ipairs(corners) do
      local to = corners[i % count + 1]
      local side = length(to[1] - from[1], to[2] - from[2])
      local outX, outY = (to[2] - from[2]) / side, (from[1] - to[1]) / side
      local inside = (from[1] - x) * outX + (from[2] - y) * outY
      local out = 1 - inside / ((from[1] - peakX) * outX + (from[2] - peakY) * outY)
      depth = math.min(depth, inside)
      if out > share then
        share, grey = out, 0.8 - 0.12 * outX - 0.16 * outY
      end
    end
    grey = mix(0.55, share < 0.3 and 1 or grey, smooth(0.3, 1.1, depth))
    return grey, grey, grey, depth > 0 and 1 or 0
  end)
end

---A puddle with fingers and stray drops.
---@param canvas baker.Canvas
---@param t number
function particle.splat(canvas, t)
  local random, drops = noise.random(variant(t)), { { 0, 0, 8.5 } }
  for i = 1, 11 do
    local angle, reach = (i + random(-0.4, 0.4)) / 11 * curve.TAU, random(9, 21)
    for distance = 7, reach, 1.5 do
      local x, y = polar(angle, distance)
      drops[#drops + 1] = { x, y, mix(2, 0.7, smooth(5, reach, distance)) }
    end
    local x, y = polar(angle, reach + random(0, 5))
    drops[#drops + 1] = { x, y, random(1, 2.4) }
  end
  canvas:paint(around(0, 0, 30), function(x, y)
    local field = 0.0
    for _, drop in ipairs(drops) do
      field = field + (drop[3] / (length(x - drop[1], y - drop[2]) + 1e-6)) ^ 3
    end
    local grey = mix(0.72, 0.94, smooth(1, 3.5, field)) + 0.06 * noise.fbm(x / 5, y / 5, t * 9)
    return grey, grey, grey, smooth(0.9, 1.15, field)
  end)
end

---@param canvas baker.Canvas
function particle.flare(canvas)
  canvas:addHeat(around(0, 0, 30), function(x, y)
    local distance = length(x, y)
    local heat = 1.1 * falloff(distance, 11) + 0.3 * falloff(distance, 24)
    local along, across = fold(x, y, 4)
    heat = heat + 1.5 * falloff(across, 0.7 + 4.5 * falloff(along, 30)) * smooth(30, 6, along)
    along, across = fold(x + y, y - x, 4)
    return heat + 0.6 * falloff(across, 2.4) * smooth(22, 0, along)
  end)
  canvas:develop(ramp.white)
end

---One lick of flame, which rises, parts and burns out. Its frames are an animation.
---@param canvas baker.Canvas
---@param t number
function particle.flame(canvas, t)
  canvas:addHeat(around(0, 0, 22), function(x, y)
    local height = curve.saturate((14 - y) / 35)
    local u = x + (1 + 4 * height) * noise.fbm(x / 11, y / 9 + 2.2 * t, 3 + t)
    local fuel = 1 - length(u / mix(15, 4.5, height), (y - 6) / (y > 6 and 12 or 27))
    local tongues = noise.fbm(u / 5, y / 12 + 2.6 * t, 8 + t)
    local flame = fuel + tongues * mix(0.12, 0.5, t) * smooth(-0.3, 0.3, fuel) - 0.62 * t * t
    return (0.3 * smooth(0, 0.14, flame) + 0.9 * smooth(0, 0.8, flame)) * smooth(22, 18, length(x, y))
  end)
  canvas:develop(ramp.white)
end

---@param canvas baker.Canvas
---@param t number
function particle.cloud(canvas, t)
  local function density(x, y)
    return 1 - length(x, y) / 35 + 0.24 * noise.fbm(x / 15, y / 15, variant(t))
  end
  canvas:paint(around(0, 0, 46), function(x, y)
    local here = density(x, y)
    -- Lit where it thins toward the top left.
    local grey = curve.saturate(0.84 + 0.7 * (here - density(x - 2.5, y - 3.5)))
    return grey, grey, grey, smooth(-0.08, 0.5, here) * smooth(46, 40, length(x, y))
  end)
end

---A crescent that sweeps clockwise across +x, then thins away from its tail. Its frames are an animation.
---@param canvas baker.Canvas
---@param t number
function particle.slash(canvas, t)
  local head, tail = mix(-0.45, 1.4, curve.easeOut(t / 0.55, 2.4)), mix(-1.4, 0.55, t ^ 1.8)
  local radius, belly = mix(68, 74, curve.easeOut(t, 2)), mix(38, 7, smooth(0.25, 1.05, t))
  canvas:addHeat({ -8, -62, 80, 62 }, function(x, y)
    y = y / 0.8
    local along, inside = (math.atan(y, x) - tail) / (head - tail), radius - length(x, y)
    if along <= 0 or along >= 1 or inside < -1 then
      return 0
    end
    local width = belly * math.sin(along ^ 1.7 * math.pi) + 0.01
    local grain = noise.fbm(inside / 2.6, along * 1.2, 4)
    local body = smooth(1, 0.25, inside / (width * (0.85 + 0.22 * grain)))
    return smooth(-0.8, 0.4, inside) * body * mix(0.25, 1.25, smooth(0, 0.6, along)) * mix(1, 0.5, t * t)
  end)
  canvas:develop(ramp.white)
end

---@param canvas baker.Canvas
function particle.halo(canvas)
  canvas:addHeat(around(0, 0, 62), function(x, y)
    local off = length(x, y) - 56
    return smooth(3, 0.8, math.abs(off)) * 0.8 + 0.4 * falloff(off, off < 0 and 24 or 6)
  end)
  canvas:develop(ramp.white)
end

---A ring that keeps its line when drawn small, where the halo would break up.
---@param canvas baker.Canvas
function particle.bubble(canvas)
  canvas:addHeat(around(0, 0, 14), function(x, y)
    local off = length(x, y) - 11
    return 0.9 * smooth(2.2, 0.5, math.abs(off)) + (off < 0 and 0.3 * falloff(off, 9) or 0)
  end)
  canvas:develop(ramp.white)
end

---A sphere of hexagons, across which a band of light passes. Its frames are a loop.
---@param canvas baker.Canvas
---@param t number
function particle.shield(canvas, t)
  local RADIUS, CELL, ROW = 54, 17, 17 * math.sqrt(3)
  canvas:addHeat(around(0, 0, 62), function(x, y)
    local distance = length(x, y) + 1e-6
    local edge = 0.9 * smooth(2.4, 0.6, math.abs(distance - RADIUS))
    if distance > RADIUS then
      return edge + 0.35 * falloff(distance - RADIUS, 7)
    end
    local bulge = math.asin(distance / RADIUS) * RADIUS / distance
    local u, v = math.abs(x * bulge % CELL - CELL / 2), math.abs(y * bulge % ROW - ROW / 2)
    local within = math.max(u, u / 2 + v * math.sqrt(0.75))
    local seam = math.abs(within - CELL / 2)
    if within > CELL / 2 then
      u, v = CELL / 2 - u, ROW / 2 - v
      seam = CELL / 2 - math.max(u, u / 2 + v * math.sqrt(0.75))
    end
    local rim, band = (distance / RADIUS) ^ 4, (0.5 + 0.5 * curve.wave((x + y) / 190 - t)) ^ 4
    return edge + 0.05 + 0.32 * rim + smooth(1.1 * bulge, 0.2, seam) * (0.07 + 0.22 * rim + 0.36 * band)
  end)
  canvas:develop(ramp.white)
end

---@param canvas baker.Canvas
function particle.swirl(canvas)
  canvas:addHeat(around(0, 0, 61), function(x, y)
    local distance = length(x, y)
    local turn = math.atan(y, x) + 2.3 * math.log(distance + 6)
    local u, v = polar(turn, 1)
    local arms = (0.5 + 0.5 * math.sin(3 * turn)) ^ 2 * (0.85 + 0.7 * noise.fbm(u * 5, v * 5, distance / 30))
    return arms * smooth(61, 40, distance) * smooth(2, 30, distance)
  end)
  canvas:develop(ramp.white)
end

---@param canvas baker.Canvas
function particle.snowflake(canvas)
  emblem(canvas, 14, function(x, y)
    x, y = fold(x, y, 6)
    local arm = length(curve.fromSegment(x, y, 11.6, 0))
    local twig = length(curve.fromSegment(x - 6, y, 2.6, 3))
    return math.max(1.6 - arm, 1.35 - twig, 3.6 - x)
  end, 0.8)
end

---@param canvas baker.Canvas
function particle.cross(canvas)
  emblem(canvas, 13, function(x, y)
    x, y = fold(x, y, 4)
    return 2 - length(math.max(x - 10, 0), math.max(y - 2.6, 0))
  end)
end

---@param canvas baker.Canvas
function particle.star(canvas)
  emblem(canvas, 14, function(x, y)
    x, y = fold(x, y, 5)
    local inside = (12 - x) * 0.44 - y * 0.9
    return 1.2 + (inside > 0 and inside or -length(curve.fromSegment(x - 12, y, -9, 4.4)))
  end)
end

---@param canvas baker.Canvas
function particle.chevron(canvas)
  emblem(canvas, 14, function(x, y)
    return 3.6 - length(curve.fromSegment(math.abs(x), y + 4.5, 9, 9))
  end)
end

---Where a beam leaves its gun. Its frames are a loop.
---@param canvas baker.Canvas
---@param t number
function particle.beamStart(canvas, t)
  light.glow(canvas, 0, 0, 17 + curve.wave(2 * t), 2.6)
  light.glow(canvas, 0, 0, 26, 0.35)
  for side = -1, 1, 2 do
    light.streak(canvas, 0, 0, 0, side * (26 + 2 * curve.wave(t)), 3.5, 1.2)
    light.jet(canvas, {
      angle = 0.5 * side, reach = 28, radius = 3.5, belly = 0.3, heat = 0.8, ragged = 0.7, seed = 3 + side, t = t,
    })
  end
  canvas:develop(ramp.white)
end

---Where a beam lands, and splashes back. Its frames are a loop.
---@param canvas baker.Canvas
---@param t number
function particle.beamEnd(canvas, t)
  light.glow(canvas, 0, 0, 18 + 1.5 * curve.wave(2 * t), 2.8)
  light.glow(canvas, 0, 0, 28, 0.35)
  local random = noise.random(variant(t))
  for i = 1, 9 do
    local x, y = polar((i + random(-0.4, 0.4)) / 9 * curve.TAU, random(18, 28))
    light.streak(canvas, 0, 0, x, y, 3.6, 1.3)
  end
  canvas:develop(ramp.white)
end

return particle
