local expect = require("spec.support.expect")
local pack = require("spec.support.pack")
local quads = require("spec.support.quads")
local ssfx = require("ssfx")
local stage = require("spec.support.stage")

local dot, style, only, PI = stage.dot, stage.style, stage.only, math.pi

describe("a style's", function()
  local fx, warnings
  before_each(function() fx, warnings = stage.open() end)

  -- What `measure` makes of a lone effect now, and after each of `count - 1` steps.
  local function film(keys, measure, count, dt)
    fx:clear()
    fx:spawn(style(keys), 0, 0)
    local values = {}
    for i = 1, count do
      values[i] = measure(only(fx))
      fx:update(dt)
    end
    return values
  end

  local function frames(keys, count)
    return table.concat(film(keys, stage.sketch, count, 0.1))
  end

  local function tally(measure)
    local counts = {}
    for _, quad in ipairs(quads.of(fx)) do
      local value = measure(quad)
      counts[value] = (counts[value] or 0) + 1
    end
    return counts
  end

  describe("base", function()
    it("is copied, with its parts but not its timing, under the other keys", function()
      local base = style({ speed = 10, scale = 2, count = 3, delay = 5, dot({ offset = { 0, 7 } }) })
      fx:spawn(ssfx.newStyle({ base = base, speed = 20, dot({ offset = { 0, 9 } }) }), 0, 0)
      fx:update(1)
      local list = quads.of(fx)
      expect.near({ 20, 4, 7, 9 }, { list[1].x, stage.length(list[1]), list[2].y, list[#list].y })
      assert.equal(3, #list)
    end)

    it("stays as it was", function()
      local base = style({ color = "#ff0000" })
      ssfx.newStyle({ base = base, color = "#00ff00", "dot" })
      fx:spawn(base, 0, 0)
      assert.same({ 255, 0, 0, 255 }, only(fx).color)
    end)

    it("loses its colors to a color, and its whole overLife to another", function()
      local base = style({ colors = { "#ff0000", "#00ff00" }, overLife = { alpha = { 0, 1 } } })
      fx:burst(ssfx.newStyle({ base = base, color = "#0000ff", overLife = { scale = { 3, 1 } } }), 1, 0, 0)
      assert.same({ { 0, 0, 255, 255 }, 3 }, { only(fx).color, only(fx).right })
    end)

    it("may be a weapon's, whose stages may be tables", function()
      local base = ssfx.newWeapon({ body = dot({ speed = 10 }), trail = dot(), trailSpacing = 4, impact = "once" })
      local body = fx:fire(ssfx.newWeapon({ base = base, trailSpacing = 3, impact = { base = style(), scale = 5 } }), 0,
        0, 0)
      fx:update(1)
      fx:hit(body)
      expect.near({ 3, 6, 9, 10 }, stage.sorted(fx, "x"))
      expect.near({ 2, 2, 2, 10 }, stage.sorted(fx, stage.length))
    end)
  end)

  it("component may be a region, with no warning", function()
    ssfx.atlas.patch(ssfx.atlas.reserve("mine", 2, 1).name, "\255\0\0\255\0\0\255\255")
    fx:spawn(style({ component = "mine" }), 0, 0)
    fx:spawn(style({ component = "ssfx_white" }), 0, 0)
    local list = quads.of(fx)
    assert.same({ "rb", { -1, -0.5, 1, 0.5 }, {} }, { stage.sketch(list[1]), quads.bounds(list[1]), warnings })
    assert.matches("^[w ]+$", stage.sketch(list[2]))
  end)

  describe("art points", function()
    local function pointing(keys)
      keys.speed, keys.gravity = 10, { 0, 10 }
      fx:clear()
      fx:spawn(style(keys), 0, 0, -PI / 2, 10, 10)
      fx:update(1)
      expect.near({ 10, 5 }, { only(fx).x, only(fx).y })
      return stage.angle(only(fx))
    end

    it("as it was sent, along its velocity, or upright", function()
      expect.near({ -PI / 2, -PI / 2, PI / 4, 0 },
        { pointing({}), pointing({ align = "birth" }), pointing({ align = "path" }), pointing({ align = "none" }) })
    end)

    it("further round by its rotation and spin, and back by its facing, which leave the path alone", function()
      expect.near({ -PI / 2 + 0.5, PI / 4 + 0.5, 0.75 }, {
        pointing({ rotation = 0.25, spin = 0.5, facing = 0.25 }),
        pointing({ rotation = 0.25, spin = 0.5, facing = 0.25, align = "path" }),
        pointing({ rotation = 0.25, spin = 0.5, align = "none" }),
      })
    end)

    it("where it last went, when it has come to rest on its path", function()
      local handle = fx:spawn(style({ align = "path" }), 0, 0, 1)
      assert.near(1, stage.angle(only(fx)), 1e-3)
      fx:setVelocity(handle, 0, -5)
      fx:update(1)
      fx:setVelocity(handle, 0, 0)
      fx:update(1)
      assert.near(-PI / 2, stage.angle(only(fx)), 1e-3)
    end)

    it("along its path with stretch, and lengthens by the distance that it covers in that time", function()
      assert.near(PI / 4, pointing({ stretch = 0.5, scale = 3 }), 1e-3)
      expect.near({ 6 + 0.5 * 200 ^ 0.5, 6 }, { stage.length(only(fx)), stage.thickness(only(fx)) })
    end)
  end)

  it("aspect multiplies the thickness, across the way that the art faces", function()
    fx:spawn(style({ aspect = 3, scale = 2 }), 0, 0)
    fx:spawn(style({ aspect = 3, scale = 2, facing = -PI / 2 }), 0, 0)
    for _, quad in ipairs(quads.of(fx)) do
      expect.near({ -2, -6, 2, 6 }, quads.bounds(quad))
    end
  end)

  it("colors are shared out evenly", function()
    fx:burst(style({ colors = { "#010000", "#020000", { 1, 0, 0 } } }), 900, 0, 0)
    local counts = tally(function(quad) return quad.color[1] end)
    expect.near({ 300, 300, 300 }, { counts[1], counts[2], counts[255] }, 45)
  end)

  describe("overLife", function()
    local function scales(curve)
      return film({ life = 8, overLife = { scale = curve } }, function(quad) return quad.right end, 8, 1)
    end

    it("has evenly spaced stops, or stops at shares of life", function()
      expect.near({ 1, 2, 3, 4, 5, 4.25, 3.5, 2.75 }, scales({ 1, 5, 2 }))
      expect.near({ 1, 1, 5, 4, 3, 2, 2, 2 }, scales({ 1, 5, 2, at = { 0.125, 0.25, 0.625 } }))
      expect.near({ 1, 1, 1, 7, 7, 7, 7, 7 }, scales({ 1, 1, 7, 7, at = { 0, 0.3, 0.3, 1 } }))
    end)

    it("has up to 16 stops, for effects of one style or of several", function()
      local stops = {}
      for i = 1, 16 do
        stops[i] = i * i
      end
      fx:spawn(style({ life = 15, overLife = { scale = stops } }), 0, 0)
      for i = 1, 15 do
        if i == 8 then fx:spawn(style({ life = 99 }), 0, 0) end
        fx:update(i == 1 and 0.5 or 1)
        assert.near((stops[i] + stops[i + 1]) / 2, quads.of(fx)[1].right, 1e-3)
      end
    end)

    it("eases each segment", function()
      expect.near({ 1, 2, 5, 10, 17, 16, 13, 8 }, scales({ 1, 17, 1, ease = "in" }))
      expect.near({ 1, 8, 13, 16, 17, 10, 5, 2 }, scales({ 1, 17, 1, ease = "out" }))
      expect.near({ 1, 3.5, 9, 14.5, 17, 14.5, 9, 3.5 }, scales({ 1, 17, 1, ease = "smooth" }))
      expect.near({ 1, 5, 9, 13, 17, 13, 9, 5 }, scales({ 1, 17, 1, ease = "linear" }))
    end)

    it("multiplies the style's own values", function()
      fx:spawn(style({ life = 4, scale = 2, endScale = 6, alpha = 0.5, color = { 1, 0.5, 1 },
        overLife = { scale = { 0, 2 }, alpha = { 0, 1, 0 }, color = { "#ffffff", { 0, 1, 1 } } } }), 0, 0)
      fx:update(1)
      assert.near(1.5, only(fx).right, 1e-3)
      expect.near({ 191, 128, 255, 64 }, only(fx).color, 1)
    end)

    for name, keys in pairs({
      ["a stream"] = { every = 0.001 },
      ["a tinted stream"] = { every = 0.001, color = { 1, 0.5, 1 } },
      ["a burst"] = { count = 256 },
    }) do
      it("is followed by each effect of " .. name .. ", whichever stops its neighbours are between", function()
        local function through(a, b, c, t) return t < 0.3 and a + (b - a) * t / 0.3 or b + (c - b) * (t - 0.3) / 0.7 end
        local at, green = { 0, 0.3, 1 }, keys.color and 0.5 or 1
        keys.life, keys.speed = 1, 100
        keys.overLife = { scale = { 1, 5, 2, at = at }, alpha = { 0.2, 1, 0.4, at = at },
          color = { { 1, 1, 0 }, { 0, 0.5, 1 }, { 1, 0, 0 }, at = at } }
        fx:spawn(ssfx.newStyle({ dot(keys) }), 0, 0)
        for _ = 1, 4 do
          fx:update(0.23)
          local list = quads.of(fx)
          assert.is_true(#list > 200)
          for _, quad in ipairs(list) do
            local t = quad.x / 100
            assert.near(2 * through(1, 5, 2, t), stage.length(quad), 1e-3)
            expect.near({ 255 * through(1, 0, 1, t), 255 * through(1, 0.5, 0, t) * green, 255 * through(0, 1, 0, t),
              255 * through(0.2, 1, 0.4, t) }, quad.color, 2)
          end
        end
      end)
    end

    it("follows the palette, in each pool that shares the style", function()
      local glowing, other = style({ overLife = { color = { "midtone", "shadow" } } }), ssfx.newEffects()
      fx:spawn(glowing, 0, 0)
      other:spawn(glowing, 0, 0)
      for _, preset in ipairs({ "noir", "peach_cream", "seafoam" }) do
        ssfx.setPalette(preset)
        local r, g, b = ssfx.slotColor("midtone")
        expect.near({ r * 255, g * 255, b * 255, 255 }, only(preset == "peach_cream" and other or fx).color)
      end
    end)
  end)

  describe("playback", function()
    it("starts at its phase", function()
      assert.equal("gbrgb", frames({ component = "loop", phase = 0.4 }, 5))
      assert.equal("byyy", frames({ component = "once", phase = 0.5 }, 4))
    end)

    it("has a phase and a rate drawn for each effect", function()
      for _, keys in ipairs({ { phase = { 0, 1 }, rate = 0 }, { rate = { 0, 4 } } }) do
        fx:clear()
        keys.component = "once"
        fx:burst(style(keys), 400, 0, 0)
        fx:update(0.1)
        local counts = tally(stage.sketch)
        expect.near({ 100, 100, 100, 100 }, { counts.r, counts.g, counts.b, counts.y }, 30)
      end
    end)

    it("is one play over its life with rate = \"life\"", function()
      assert.equal("rrggbbyy", frames({ component = "once", rate = "life", life = 0.8 }, 8))
      assert.equal("rrrgggbbb", frames({ component = "loop", rate = "life", life = 0.9 }, 9))
    end)

    it("loops from loopFrom after the first play, and so until it is stopped", function()
      assert.equal("rgbybybyby", frames({ component = "once", loopFrom = 3 }, 10))
      assert.equal("rgbbbb", frames({ component = "loop", loopFrom = 99 }, 6))
      local handle = fx:spawn(ssfx.newStyle({ component = "once", loopFrom = 2 }), 0, 0)
      fx:update(99)
      assert.is_true(fx:alive(handle))
    end)

    it("dissolves with crossfade, adding up to one frame's light", function()
      fx:spawn(style({ component = "loop", crossfade = true, blend = "add" }), 0, 0)
      fx:update(0.225)
      local list = quads.of(fx)
      assert.same({ "b", "r" }, { stage.sketch(list[1]), stage.sketch(list[2]) })
      expect.near({ 191, 64 }, { stage.alpha(list[1]), stage.alpha(list[2]) }, 1)
    end)

    it("covers as one frame would with crossfade, and rests on the last of a single play", function()
      for _, alpha in ipairs({ 1, 0.5 }) do
        fx:clear()
        fx:spawn(style({ component = "once", crossfade = true, alpha = alpha }), 0, 0)
        for _ = 1, 50 do
          local clear = 1
          for _, quad in ipairs(quads.of(fx)) do
            clear = clear * (1 - stage.alpha(quad) / 255)
          end
          assert.near(alpha, 1 - clear, 0.025)
          fx:update(0.01)
        end
        assert.equal("y", stage.sketch(only(fx)))
      end
    end)

    it("keeps uneven frames to their own times", function()
      ssfx.shutdown()
      pack.init({ ["a.png"] = stage.FILES["art/body/once.png"] }, { sheets = {
        { id = "a", image = "a.png", cols = 4, rows = 1, animations = { b = { durations = { 0.1, 0.3, 0.1, 0.2 },
          frames = { "1-4" } } } } } })
      assert.equal("rgggbyybyyb", frames({ component = "a/b", loopFrom = 3 }, 11))
    end)
  end)

  it("layer draws before higher ones, and within one, alpha before additive", function()
    for x, look in ipairs({ { 8, "alpha" }, { 0, "add" }, { 0, "alpha" }, { -8, "add" }, { 0, "alpha" } }) do
      fx:spawn(style({ layer = look[1], blend = look[2] }), x, 0)
    end
    assert.same({ 4, 3, 5, 2, 1 }, quads.pluck(quads.of(fx), "x"))
    assert.same({ "add", "alpha", "alpha", "add", "alpha" }, quads.pluck(quads.of(fx), "blend"))
  end)
end)
