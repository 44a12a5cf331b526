local expect = require("spec.support.expect")
local quads = require("spec.support.quads")
local ssfx = require("ssfx")
local stage = require("spec.support.stage")

describe("a span", function()
  local fx
  before_each(function() fx = stage.open() end)

  -- Of the 8 px tile, from the origin along x.
  local function span(keys, length)
    keys.component = keys.component or "tile"
    local handle = fx:spawn(stage.style(keys), 0, 0)
    fx:span(handle, 0, 0, length, 0)
    return handle
  end

  local function edges(side)
    return quads.pluck(quads.of(fx), side)
  end

  it("with tile repeats its art at its own size, cropped at the end", function()
    span({ tile = true }, 20)
    local list = quads.of(fx)
    expect.near({ 0, 8, 16 }, edges("left"))
    expect.near({ 16, -4, 20, 4 }, quads.bounds(list[3]))
    assert.equal(list[1][1].u, list[3][1].u)
    assert.near((list[1][1].u + list[1][2].u) / 2, list[3][2].u, 1e-6)
  end)

  it("with scroll slides its tiles by that many px/s, either way", function()
    for scroll, expected in pairs({ [6] = { 3, 11, 19, 20 }, [-6] = { 5, 13, 20 } }) do
      fx:clear()
      span({ scroll = scroll }, 20)
      fx:update(0.5)
      expect.near(expected, edges("right"))
    end
  end)

  it("with caps has them at its two ends, turned and scaled with it", function()
    fx:span(span({ caps = { "dot", "loop" }, scale = 2 }, 1), 5, 0, 5, 40)
    fx:update(0.1)
    local list = quads.of(fx)
    expect.near({ 3, -2, 7, 2 }, quads.bounds(list[2]))
    expect.near({ 5, 40, math.pi / 2 }, { list[3].x, list[3].y, stage.angle(list[3]) })
    assert.same({ 3, "g" }, { #list, stage.sketch(list[3]) })
  end)

  it("has the strips that follow it lie along it, in proportion to its scale", function()
    local beam = span({ scale = 2, { component = "tile", follow = true, tile = true, scale = 0.25, layer = 1 } }, 99)
    fx:span(beam, 0, 0, 0, 6)
    expect.near({ -2, 0, 2, 6 }, quads.bounds(stage.only(fx:layers(1))))
  end)

  describe("with jitter", function()
    -- The middle of each joint, from the start to the end.
    local function joints(drawable)
      local list = quads.of(drawable or fx)
      local points = { { x = (list[1][1].x + list[1][4].x) / 2, y = (list[1][1].y + list[1][4].y) / 2 } }
      for i, quad in ipairs(list) do
        points[i + 1] = { x = (quad[2].x + quad[3].x) / 2, y = (quad[2].y + quad[3].y) / 2 }
      end
      return points
    end

    it("strays by up to that many pixels, with both ends fixed", function()
      span({ component = "loop", jitter = 12 }, 300)
      local furthest = 0
      for _ = 1, 50 do
        local points = joints()
        expect.near({ 0, 0, 300, 0 }, { points[1].x, points[1].y, points[#points].x, points[#points].y })
        for _, point in ipairs(points) do
          furthest = math.max(furthest, math.abs(point.y))
        end
        fx:update(0.1)
      end
      assert.near(10.5, furthest, 1.5)
    end)

    it("takes a new shape at the component's frame rate, and one of its own", function()
      span({ component = "loop", jitter = 12 }, 300)
      local first = joints()
      fx:update(0.09)
      assert.same(first, joints())
      fx:update(0.01)
      assert.are_not.same(first, joints())
      fx:clear()
      span({ component = "loop", jitter = 12 }, 300)
      assert.are_not.same(first, joints())
    end)

    it("shares its shape with a strip that follows it, though that is thinner", function()
      span({ jitter = 6, scale = 3, { component = "tile", follow = true, jitter = 6, scale = 0.1, layer = 1 } }, 300)
      for _ = 1, 10 do
        fx:update(0.1)
        local glow, core = joints(fx:layers(0)), joints(fx:layers(1))
        assert.equal(#glow, #core)
        for i = 1, #glow do
          assert.near(0, stage.distance(glow[i], core[i]), 1.5)
        end
      end
    end)

    it("has that many side branches with forks", function()
      for _, forks in ipairs({ 0, 1, 5 }) do
        fx:clear()
        span({ component = "loop", jitter = 6, forks = forks }, 300)
        local list, strips = quads.of(fx), 1
        for i = 2, #list do
          strips = strips + (stage.distance(list[i - 1][2], list[i][1]) > 1 and 1 or 0)
        end
        assert.equal(forks + 1, strips)
      end
    end)
  end)

  for name, keys in pairs({
    plain = {},
    tiled = { scroll = 5, caps = { "dot", "dot" } },
    lightning = { jitter = 4, forks = 64, tile = true, caps = { "dot", "dot" } },
  }) do
    it(name .. ", has at most 1,024 pieces and reaches its end, from no length to 10^9 px", function()
      for _, length in ipairs({ 0, 1e-9, 0.5, 8191, 1e4, 1e9 }) do
        fx:clear()
        span(keys, length)
        fx:update(0.3)
        local rights = stage.sorted(fx, "right")
        assert.is_true(#rights <= 1024)
        assert.near(length, rights[#rights] or 0, 9 + length * 1e-6)
      end
    end)
  end

  it("is cut short when a build has made 4 × capacity + 4,096 quads, and the rest count as dropped", function()
    fx = ssfx.newEffects({ capacity = 10 })
    for _ = 1, 5 do
      span({ tile = true }, 8000)
    end
    assert.same({ 4136, 5, 864 }, { (fx:build()), fx:count() })
  end)
end)
