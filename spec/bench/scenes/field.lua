-- The rules of the fight, and the part of the game that every side plays with the same code.
local common = require("spec.bench.common")

local field = { SHOT_RADIUS = 4, SHOT_SPEED = 600, SHOT_LIFE = 2, SPARKS = 8, SPARK_LIFE = 0.2, LARGEST_RADIUS = 20 }

local random, cos, sin, TAU = math.random, math.cos, math.sin, 2 * math.pi

local function bounce(places, steps, low, high)
  for id = 1, #places do
    local place = places[id] + steps[id]
    if place < low or place > high then steps[id] = -steps[id] end
    places[id] = place
  end
end

-- `times` multiplies the enemies, the shots and the area. With `crowd`, the enemies keep to a square of 600 px, and
-- every shot is aimed at it.
function field.new(options)
  local times = options.times or 1
  local side, count = 8000 * math.sqrt(times), math.floor(2000 * times)
  local low, high = options.crowd and side / 2 - 300 or 0.0, options.crowd and side / 2 + 300 or side
  local xs, ys, vxs, vys, radii, phases, health = {}, {}, {}, {}, {}, {}, {}
  math.randomseed(1)
  for id = 1, count do
    local heading = random() * TAU
    xs[id], ys[id] = low + (high - low) * random(), low + (high - low) * random()
    vxs[id], vys[id] = 40 * common.DT * cos(heading), 40 * common.DT * sin(heading)
    radii[id], phases[id], health[id] = 8 + (field.LARGEST_RADIUS - 8) * random(), random(), 1e9
  end
  local self = { side = side, count = count, xs = xs, ys = ys, radii = radii, phases = phases, health = health }
  self.shotsPerFrame, self.zoom = math.floor(150 * times), common.HEIGHT / side

  function self.walk()
    bounce(xs, vxs, low, high)
    bounce(ys, vys, low, high)
  end

  -- The place and angle of a new shot.
  function self.aim()
    local angle = random() * TAU
    if not options.crowd then return side * random(), side * random(), angle end
    return side / 2 - 1100 * cos(angle), side / 2 - 1100 * sin(angle), angle
  end

  return self
end

return field
