-- Shapes of light. Each adds heat to a canvas, for `develop` to colour.
local around = require("data.baker.canvas").around
local curve = require("data.baker.curve")
local noise = require("data.baker.noise")

local light = {}

local falloff, length, mix, polar, smooth = curve.falloff, curve.length, curve.mix, curve.polar, curve.smooth

---@param canvas baker.Canvas
---@param centreX number
---@param centreY number
---@param radius number
---@param heat number
function light.glow(canvas, centreX, centreY, radius, heat)
  canvas:addHeat(around(centreX, centreY, radius), function(x, y)
    return heat * falloff(length(x - centreX, y - centreY), radius)
  end)
end

---A line that is widest and hottest at its head and thins to nothing at its tail.
---@param canvas baker.Canvas
---@param headX number
---@param headY number
---@param tailX number
---@param tailY number
---@param radius number
---@param heat number
function light.streak(canvas, headX, headY, tailX, tailY, radius, heat)
  local box = {
    math.min(headX, tailX) - radius, math.min(headY, tailY) - radius,
    math.max(headX, tailX) + radius, math.max(headY, tailY) + radius,
  }
  canvas:addHeat(box, function(x, y)
    local dx, dy, along = curve.fromSegment(x - headX, y - headY, tailX - headX, tailY - headY)
    return heat * (1 - along) * falloff(length(dx, dy), radius * (1 - 0.5 * along))
  end)
end

---Rays from the origin, long and short in turn.
---@param canvas baker.Canvas
---@param star { rays: integer, angle: number, reach: number, radius: number, heat: number }
function light.star(canvas, star)
  for i = 0, star.rays - 1 do
    local x, y = polar(star.angle + i / star.rays * curve.TAU, star.reach * (i % 2 == 0 and 1 or 0.55))
    light.streak(canvas, 0, 0, x, y, star.radius, star.heat)
  end
end

---@class baker.Jet
---@field x? number
---@field y? number
---@field angle number
---@field reach number
---@field radius number Half the width at the belly.
---@field belly number Where it is widest, 0..1.
---@field heat number
---@field ragged number How much turbulence tears it, 0..1.
---@field seed number
---@field t number The turbulence streams outward, and repeats when this reaches 1.

---A leaf-shaped tongue of flame.
---@param canvas baker.Canvas
---@param jet baker.Jet
function light.jet(canvas, jet)
  local rootX, rootY = jet.x or 0, jet.y or 0
  local dx, dy = polar(jet.angle, 1)
  local skew = math.log(0.5) / math.log(jet.belly)
  local box = around(rootX + dx * jet.reach / 2, rootY + dy * jet.reach / 2, jet.reach / 2 + jet.radius * 2)
  canvas:addHeat(box, function(x, y)
    x, y = x - rootX, y - rootY
    local along, across = (x * dx + y * dy) / jet.reach, (y * dx - x * dy) / jet.radius
    if along <= 0 or along >= 1 or math.abs(across) > 2 then
      return 0
    end
    local width = math.sin(along ^ skew * math.pi) ^ 1.15
    local tear = noise.flow(across * 1.7 / (0.5 + along), along * jet.reach / 7, jet.seed, jet.t, 3)
    local inside = width * (1 + jet.ragged * tear) - math.abs(across) - jet.ragged * along * (0.15 - 0.4 * tear)
    return jet.heat * (1 - 0.45 * along) * (0.25 * smooth(0, 0.14, inside) + 0.85 * math.max(0, inside))
  end)
end

---@class baker.Ring
---@field radius number
---@field edge number Half the width of the bright line.
---@field wake number How far streaks trail inside it.
---@field heat number
---@field decay number How far it has broken into arcs, 0..1.
---@field seed number

---A shock front around the origin.
---@param canvas baker.Canvas
---@param ring baker.Ring
function light.ring(canvas, ring)
  canvas:addHeat(around(0, 0, ring.radius + ring.edge), function(x, y)
    local distance = length(x, y)
    local outside = distance - ring.radius
    if outside > ring.edge or outside < -math.max(ring.wake, ring.edge) then
      return 0
    end
    local dx, dy = x / distance, y / distance
    local arcs = mix(1, smooth(-0.6, 0.5, noise.fbm(dx * 3, dy * 3, ring.seed)), ring.decay)
    local streaks = 0.75 + 0.3 * noise.fbm(dx * 8, dy * 8, ring.seed + 3)
    local wake = falloff(outside, ring.wake * math.min(1, streaks)) * smooth(ring.edge / 2, 0, outside)
    return ring.heat * arcs * (falloff(outside, ring.edge) + 0.42 * wake)
  end)
end

---@class baker.Arc
---@field angle number
---@field from number Distance from the origin at which it starts.
---@field to number
---@field jitter number
---@field heat number
---@field seed integer

---Lightning that runs outward from the origin.
---@param canvas baker.Canvas
---@param arc baker.Arc
function light.arc(canvas, arc)
  local random = noise.random(arc.seed)
  local steps = math.max(2, math.floor((arc.to - arc.from) / 3))
  local points = {}
  for i = 0, steps do
    local x, y = polar(arc.angle, mix(arc.from, arc.to, i / steps))
    local dx, dy = polar(arc.angle + math.pi / 2, random(-arc.jitter, arc.jitter) * math.min(1, i / 2))
    points[i] = { x + dx, y + dy }
  end
  local middleX, middleY = polar(arc.angle, (arc.from + arc.to) / 2)
  canvas:addHeat(around(middleX, middleY, (arc.to - arc.from) / 2 + arc.jitter + 3), function(x, y)
    -- The hottest segment wins: a sum would bead at every joint.
    local hottest = 0.0
    for i = 1, steps do
      local a, b = points[i - 1], points[i]
      local dx, dy, along = curve.fromSegment(x - a[1], y - a[2], b[1] - a[1], b[2] - a[2])
      local distance = length(dx, dy)
      if distance < 3 then
        local taper = 1 - 0.65 * (i - 1 + along) / steps
        hottest = math.max(hottest, taper * (falloff(distance, 1.3) + 0.25 * falloff(distance, 3)))
      end
    end
    return arc.heat * hottest
  end)
end

---@class baker.Spray
---@field count integer
---@field spread? number Width of a fan that points along +x. Default: all round.
---@field reach number
---@field slowest? number The shortest flight, as a share of `reach`. Default 0.5.
---@field radius number
---@field trail number Length of a spark, as the share of its life that it takes to fly that far.
---@field seed integer

---Sparks thrown from the origin, which slow, shorten and cool.
---@param canvas baker.Canvas
---@param t number
---@param spray baker.Spray
function light.sparks(canvas, t, spray)
  local random = noise.random(spray.seed)
  for i = 1, spray.count do
    local angle = ((i - random(0.05, 0.95)) / spray.count - 0.5) * (spray.spread or curve.TAU)
    local reach, radius = spray.reach * random(spray.slowest or 0.5, 1), spray.radius * random(0.7, 1)
    -- Every third spark lasts past t = 1, so that a last frame is never empty.
    local age = mix(0.1, 1, t) / (i % 3 == 0 and 1.12 or random(0.6, 1))
    if age < 1 then
      local headX, headY = polar(angle, reach * curve.easeOut(age, 2.4))
      local tailX, tailY = polar(angle, reach * curve.easeOut(age - spray.trail, 2.4))
      light.streak(canvas, headX, headY, tailX, tailY, radius, 2 * (1 - age) ^ 0.8)
    end
  end
end

return light
