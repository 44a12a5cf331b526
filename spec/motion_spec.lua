local expect = require("spec.support.expect")
local quads = require("spec.support.quads")
local stage = require("spec.support.stage")

local dot, style, run, only, PI = stage.dot, stage.style, stage.run, stage.only, math.pi

-- The equations of docs/effects.md by the midpoint rule, in steps far finer than the ticks. Returns {x, y, vx, vy}.
local function integrate(keys, angle, seconds)
  local gravity, offset, cos, sin = keys.gravity or { 0, 0 }, keys.offset or { 0, 0 }, math.cos(angle), math.sin(angle)
  local drag, accel, turn = keys.drag or 0, keys.accel or 0, keys.turn or 0
  local radial, tangent = keys.radial or 0, keys.tangent or 0
  local function acceleration(x, y, vx, vy)
    local speed, distance = math.sqrt(vx * vx + vy * vy), math.sqrt(x * x + y * y) + 1e-12
    return gravity[1] - drag * vx + accel * vx / speed - turn * vy + (radial * x - tangent * y) / distance,
      gravity[2] - drag * vy + accel * vy / speed + turn * vx + (radial * y + tangent * x) / distance
  end
  local x, y = offset[1] * cos - offset[2] * sin, offset[1] * sin + offset[2] * cos
  local vx, vy, dt = keys.speed * cos, keys.speed * sin, seconds / 4000
  for _ = 1, 4000 do
    local ax, ay = acceleration(x, y, vx, vy)
    local midVx, midVy = vx + ax * dt / 2, vy + ay * dt / 2
    ax, ay = acceleration(x + vx * dt / 2, y + vy * dt / 2, midVx, midVy)
    x, y, vx, vy = x + midVx * dt, y + midVy * dt, vx + ax * dt, vy + ay * dt
  end
  return { x, y, vx, vy }
end

describe("an effect", function()
  local fx
  before_each(function() fx = stage.open() end)

  local function state(handle)
    local x, y = fx:position(handle)
    return { x, y, fx:velocity(handle) }
  end

  -- It is looked up through a handle, and drawn without one.
  local function expectFlight(keys, expected, tolerance)
    local flying = style(keys)
    for _, steps in ipairs({ 1, 7, 90, 1000 }) do
      fx:clear()
      local handle = fx:spawn(flying, 10, 20, 0.5)
      fx:burst(flying, 1, 10, 20, 0.5)
      run(fx, 1.5, steps)
      local x, y, quad = expected[1] + 10, expected[2] + 20, quads.of(fx)[2]
      expect.near({ x, y, expected[3], expected[4] }, state(handle), tolerance)
      expect.near({ x, y }, { quad.x, quad.y }, tolerance)
    end
  end

  describe("flies, at any step size,", function()
    local vx, vy = 300 * math.cos(0.5), 300 * math.sin(0.5)

    it("on a parabola under gravity", function()
      local expected = { vx * 1.5 - 40 * 1.125, vy * 1.5 + 200 * 1.125, vx - 60, vy + 300 }
      expectFlight({ speed = 300, gravity = { -40, 200 } }, expected, 1e-3)
    end)

    for _, drag in ipairs({ 1e-4, 0.16, 0.17, 3, 400 }) do
      it("toward its terminal velocity, with drag " .. drag, function()
        local kept, terminal = math.exp(-drag * 1.5), 200 / drag
        local glide = (1 - kept) / drag
        local expected =
          { vx * glide, terminal * 1.5 + (vy - terminal) * glide, vx * kept, terminal + (vy - terminal) * kept }
        expectFlight({ speed = 300, gravity = { 0, 200 }, drag = drag }, expected, 2e-3)
      end)
    end

    it("on a circle with turn", function()
      local cos, sin = math.cos(0.5 + 4.5), math.sin(0.5 + 4.5)
      expectFlight({ speed = 300, turn = 3 }, { 100 * sin - vy / 3, vx / 3 - 100 * cos, 300 * cos, 300 * sin }, 0.05)
    end)

    it("along its heading with accel, from rest too", function()
      expectFlight({ accel = 300 }, { vx * 1.125, vy * 1.125, vx * 1.5, vy * 1.5 }, 0.01)
    end)

    for name, keys in pairs({
      ["accel and gravity"] = { speed = 100, accel = 80, gravity = { 0, 120 } },
      ["accel, turn and drag"] = { speed = 100, accel = 150, turn = -2, drag = 1.5 },
      ["radial"] = { speed = 50, radial = 90, offset = { 0, 30 } },
      ["radial, in orbit"] = { speed = 120, radial = -300, offset = { 0, 40 } },
      ["tangent, clockwise"] = { speed = 10, tangent = 100, offset = { 50, 0 } },
      ["every force"] = { speed = 90, accel = 30, turn = 1, radial = -50, tangent = 40, gravity = { 9, 30 }, drag = 1,
        offset = { 40, -30 } },
    }) do
      it("as a fine integration does, with " .. name, function() expectFlight(keys, integrate(keys, 0.5, 1.5), 0.2) end)
    end
  end)

  it("takes at most 256 ticks for an update of any length", function()
    local handle = fx:spawn(style({ speed = 100, turn = 0.1, life = math.huge }), 0, 0)
    fx:update(20)
    expect.near({ 1000 * math.sin(2), 1000 - 1000 * math.cos(2) }, { state(handle)[1], state(handle)[2] }, 0.1)
    fx:update(1e300)
    assert.is_true(fx:alive(handle))
  end)

  it("keeps a slow velocity that is set on each frame, far from the origin", function()
    local handle = fx:spawn(style({ life = 99 }), 100000, 50000)
    for _ = 1, 1440 do
      fx:setVelocity(handle, 4, 0.1)
      fx:update(1 / 144)
    end
    expect.near({ 100040, 50001, 4, 0.1 }, state(handle), 0.01)
  end)

  it("goes on falling after setVelocity, move and place", function()
    local handle = fx:spawn(style({ gravity = { 0, 10 } }), 0, 0)
    fx:update(1)
    fx:setVelocity(handle, 3, 0)
    fx:update(1)
    expect.near({ 3, 10, 3, 10 }, state(handle))
    fx:move(handle, 0, 0)
    fx:update(1)
    expect.near({ 3, 15, 3, 20 }, state(handle))
    fx:place(handle, 0, 0)
    fx:update(1)
    expect.near({ 3, 25, 3, 30 }, state(handle))
  end)

  it("starts at its offset, turned with the given angle and not with its own", function()
    local handle = fx:spawn(style({ offset = { 10, 2 }, angle = PI / 2, speed = 5 }), 100, 0, PI / 2)
    expect.near({ 98, 10, -5, 0 }, state(handle))
  end)

  it("wanders smoothly about its path, from zero at birth, and each in its own way", function()
    local drifting = style({ speed = 50, wander = { pixels = 10, hertz = 2 } })
    local one, other, last, furthest = fx:spawn(drifting, 0, 0), fx:spawn(drifting, 0, 0), { x = 0, y = 0 }, 0
    for tick = 0, 800 do
      local x, y = fx:position(one)
      local drift = { x = x - tick / 2, y = y }
      assert.is_true(stage.distance(last, drift) <= (tick == 0 and 0 or 0.7))
      expect.near({ x, y }, { quads.of(fx)[1].x, quads.of(fx)[1].y })
      last, furthest = drift, math.max(furthest, stage.distance({ x = 0, y = 0 }, drift))
      fx:update(0.01)
    end
    assert.near(8, furthest, 2.5)
    assert.are_not.equal(fx:position(one), (fx:position(other)))
  end)

  describe("starts with a share of its parent's velocity,", function()
    local function maker(keys)
      keys[1] = dot({ delay = 0.45, inherit = 0.5, speed = 3, angle = PI / 2, layer = 1 })
      return style(keys)
    end

    local function partsVelocity()
      local before = only(fx:layers(1))
      fx:update(1)
      return { only(fx:layers(1)).x - before.x, only(fx:layers(1)).y - before.y }
    end

    it("flown", function()
      fx:spawn(maker({ speed = 40, gravity = { 0, 20 } }), 0, 0)
      fx:update(1)
      expect.near({ 20, 4.5 + 3 }, partsVelocity())
    end)

    it("moved", function()
      local parent = fx:spawn(maker({}), 0, 0)
      for frame = 1, 6 do
        fx:move(parent, frame * 4, 0)
        fx:update(0.1)
      end
      expect.near({ 20, 3 }, partsVelocity())
    end)

    it("or carried", function()
      local parent = fx:spawn(maker({}), 10, 0)
      fx:attach(parent, fx:spawn(style({ speed = 40, spin = PI / 0.45 }), 0, 0))
      fx:update(1)
      expect.near({ 20, -5 * PI / 0.45 - 3 }, partsVelocity())
    end)
  end)

  describe("is born in an area", function()
    -- The offsets of 4,000 from the given place, at which each heads down.
    local function scatter(area, speed)
      fx:clear()
      fx:burst(style({ area = area, speed = speed }), 4000, 0, 0, PI / 2)
      return quads.of(fx)
    end

    local function mean(list, measure)
      local sum = 0
      for _, quad in ipairs(list) do
        local value = measure(quad.y, -quad.x)
        sum = sum + (value == true and 1 or value or 0)
      end
      return sum / #list
    end

    local function deviations(list)
      return { mean(list, function(x) return x * x end) ^ 0.5, mean(list, function(_, y) return y * y end) ^ 0.5 }
    end

    it("evenly through a box of the full size, which turns with the given angle and its own", function()
      local list = scatter({ shape = "box", w = 40, h = 10 })
      assert.equal(1, mean(list, function(x, y) return math.abs(x) <= 20.001 and math.abs(y) <= 5.001 end))
      expect.near({ 40 / 12 ^ 0.5, 10 / 12 ^ 0.5 }, deviations(list), 0.3)
      expect.near({ 0, 40 / 12 ^ 0.5 }, deviations(scatter({ shape = "box", w = 40, h = 0, angle = PI / 2 })), 0.3)
    end)

    it("evenly through an ellipse", function()
      local list = scatter({ shape = "ellipse", w = 40, h = 10 })
      assert.equal(1, mean(list, function(x, y) return (x / 20) ^ 2 + (y / 5) ^ 2 <= 1.001 end))
      expect.near({ 10, 2.5 }, deviations(list), 0.3)
    end)

    it("in a normal cloud with those deviations", function()
      local list = scatter({ shape = "normal", w = 8, h = 2 })
      expect.near({ 8, 2 }, deviations(list), 0.3)
      assert.near(0.683, mean(list, function(x) return math.abs(x) < 8 end), 0.03)
    end)

    it("evenly along the outline with edge", function()
      local list = scatter({ shape = "box", w = 40, h = 10, edge = true })
      assert.near(1, mean(list, function(x, y) return math.max(math.abs(x) / 20, math.abs(y) / 5) end), 1e-4)
      assert.near(0.2, mean(list, function(x) return math.abs(x) > 19.999 end), 0.03)
      list = scatter({ shape = "ellipse", w = 40, h = 0.4, edge = true })
      assert.near(1, mean(list, function(x, y) return (x / 20) ^ 2 + (y / 0.2) ^ 2 end), 1e-3)
      assert.near(0.5, mean(list, function(x) return math.abs(x) < 10 end), 0.03)
    end)

    it("and aimed from its centre with outward", function()
      scatter({ shape = "ellipse", w = 20, h = 20, edge = true, outward = true }, 5)
      fx:update(1)
      assert.equal(1, mean(quads.of(fx), function(x, y) return math.abs(x * x + y * y - 225) < 0.01 end))
    end)
  end)

  describe("draws for itself, evenly from min to max, its", function()
    local function x(quad) return quad.x end
    local function y(quad) return quad.y end
    -- The keys, how to read the value back after 1 s, and its ends.
    for name, case in pairs({
      angle = { { angle = { 1, 2 }, speed = 9 }, function(quad) return stage.atan2(quad.y, quad.x) end, 1, 2 },
      rotation = { { rotation = { -1, 2 } }, stage.angle, -1, 2 },
      aspect = { { aspect = { 1, 3 } }, stage.thickness, 2, 6 },
      ["gravity[1]"] = { { gravity = { { -8, 4 }, 0 } }, x, -4, 2 },
      ["gravity[2]"] = { { gravity = { 0, { 2, 6 } } }, y, 1, 3 },
      accel = { { accel = { 2, 8 } }, x, 1, 4 },
      turn = { { turn = { -1, 2 }, speed = 9 }, function(quad) return 2 * stage.atan2(quad.y, quad.x) end, -1, 2 },
      radial = { { radial = { 2, 8 }, offset = { 0, 1 } }, y, 2, 5 },
      tangent = { { tangent = { 2, 8 }, offset = { 1000, 0 } }, y, 1, 4 },
      drag = { { drag = { 20, 40 }, speed = 100 }, function(quad) return 100 / quad.x end, 20, 40 },
      alpha = { { alpha = { 0.2, 0.8 } }, stage.alpha, 51, 204 },
      endAlpha = { { endAlpha = { 0, 0.6 }, life = 2 }, stage.alpha, 127.5, 204 },
      endScale = { { endScale = { 3, 5 }, life = 2 }, stage.length, 4, 6 },
    }) do
      it(name, function()
        fx:burst(style(case[1]), 1000, 0, 0)
        fx:update(1)
        local values, min, max = stage.sorted(fx, case[2]), case[3], case[4]
        expect.near({ min, max }, { values[1], values[1000] }, (max - min) / 100)
        assert.near((min + max) / 2, values[500], (max - min) / 20)
      end)
    end
  end)
end)
