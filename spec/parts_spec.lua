local expect = require("spec.support.expect")
local quads = require("spec.support.quads")
local ssfx = require("ssfx")
local stage = require("spec.support.stage")

local dot, style, run, only, sorted, PI = stage.dot, stage.style, stage.run, stage.only, stage.sorted, math.pi

describe("a part", function()
  local fx
  before_each(function() fx = stage.open() end)

  -- Parts that sink at 1 px/s, so that y is their age.
  local function clock(keys)
    keys.speed, keys.angle = 1, PI / 2
    return dot(keys)
  end

  local function spawn(keys, ...)
    return fx:spawn(ssfx.newStyle(keys), 0, 0, ...)
  end

  -- Expects these values of a field after `seconds`, at several step sizes.
  local function expectAfter(seconds, keys, field, expected, tolerance)
    for _, steps in ipairs({ 1, 7, 240 }) do
      fx:clear()
      spawn(keys)
      run(fx, seconds, steps)
      expect.near(expected, sorted(fx, field), tolerance)
    end
  end

  local function secondsWhile(holds)
    for tick = 1, 400 do
      fx:update(0.01)
      if not holds() then return tick / 100 end
    end
    return math.huge
  end

  local function lifeOf(keys)
    local handle = spawn(keys)
    return secondsWhile(function() return fx:alive(handle) end)
  end

  it("may be an id, a style or a table, up to 8 deep", function()
    local nested = dot({ offset = { 1, 0 } })
    for _ = 1, 7 do
      nested = { nested, offset = { 1, 0 } }
    end
    spawn({ "dot", style({ offset = { 3, 0 } }), nested })
    expect.near({ 0, 3, 8 }, sorted(fx, "x"))
  end)

  describe("is given its parent's", function()
    it("place at the instant that it is due, and is born with its true age", function()
      local keys = { speed = 10, gravity = { 8, 0 }, clock({ delay = 0.5 }) }
      expectAfter(2, keys, "x", { 6 })
      expectAfter(2, keys, "y", { 1.5 })
    end)

    it("angle with spin and align, and without rotation or facing", function()
      local function angleUnder(keys)
        keys[1], keys.rotation, keys.facing = dot({ delay = 1, layer = 1 }), 0.3, 0.7
        fx:clear()
        fx:spawn(style(keys), 0, 0, 0.5)
        fx:update(2)
        return stage.angle(only(fx:layers(1)))
      end
      expect.near({ 0.75, PI / 2, 0.25 }, { angleUnder({ spin = 0.25 }),
        angleUnder({ align = "path", gravity = { 0, 9 } }), angleUnder({ align = "none", spin = 0.25 }) })
    end)

    it("setColor and setScale, which reach its distances, and what it makes in turn", function()
      local parent = spawn({ dot({ offset = { 5, 0 }, speed = 1, color = { 1, 1, 0.5 } }), { dot({ delay = 0.5 }) } })
      fx:setColor(parent, 0.5, 1, 1)
      fx:setScale(parent, 3)
      fx:update(1)
      fx:setColor(parent, 0, 0, 0)
      local list = quads.of(fx)
      expect.near({ 18, 6, 6 }, { list[1].x, stage.length(list[1]), stage.length(list[2]) })
      expect.near({ 128, 255, 128, 255 }, list[1].color, 1)
      expect.near({ 128, 255, 255, 255 }, list[2].color, 1)
    end)

    it("layer too, added to its own within the limits, if that parent is invisible", function()
      spawn({ layer = 3, speed = 5, life = 9, dot({ layer = -1 }), { layer = 8, dot({ follow = true }) },
        dot({ ribbon = true, spacing = 9 }) })
      fx:update(1)
      assert.same({ 1, 1, 1, 3 }, { fx:layers(2):build(), fx:layers(3):build(), fx:layers(8):build(), (fx:build()) })
    end)

    it("own scale, colour and alpha only if that parent is invisible", function()
      spawn({ scale = 3, color = "#ff0000", alpha = 0.2, dot() })
      assert.same({ 3, { 255, 0, 0, 51 } }, { only(fx).right, only(fx).color })
      spawn(dot({ scale = 3, color = "#ff0000", alpha = 0.2, dot({ layer = 1 }) }))
      assert.same({ 1, { 255, 255, 255, 255 } }, { only(fx:layers(1)).right, only(fx:layers(1)).color })
    end)
  end)

  describe("with count", function()
    local function angles(keys)
      fx:clear()
      keys.even = true
      spawn({ dot(keys) }, 0.25)
      return sorted(fx, stage.angle)
    end

    it("comes that many times, or a whole number of times within a range", function()
      spawn({ dot({ count = 7 }), dot({ count = 0 }) })
      assert.equal(7, (fx:build()))
      local ranged, seen = ssfx.newStyle({ dot({ count = { 2, 4 } }) }), { 0, 0, 0, 0 }
      for _ = 1, 300 do
        fx:clear()
        fx:spawn(ranged, 0, 0)
        seen[fx:build()] = seen[fx:build()] + 1
      end
      expect.near({ 0, 100, 100, 100 }, seen, 25)
    end)

    it("and even divides its spread from edge to edge, or all round, and a single one is centred", function()
      expect.near({ -0.75, -0.25, 0.25, 0.75, 1.25 }, angles({ count = 5, spread = 2 }))
      expect.near({ 0.25 - PI, 0.25 - PI / 2, 0.25, 0.25 + PI / 2 }, angles({ count = 4, spread = 2 * PI }))
      expect.near({ 0.25 + 6.28 * 2 / 3 - 2 * PI, 0.25, 0.25 + 6.28 / 3 }, angles({ count = 3, spread = 6.28 }))
      expect.near({ 0.25, 0.25 }, { angles({ spread = 2 })[1], angles({ spread = 7 })[1] })
    end)
  end)

  describe("with delay", function()
    it("comes even if the parent's life has run out, where that ended", function()
      local keys = { speed = 10, life = 1, clock({ delay = 1.5 }) }
      expectAfter(1.4, keys, "x", {})
      expectAfter(2, keys, "x", { 10 })
      expectAfter(2, keys, "y", { 0.5 })
      assert.equal(1, (fx:count()))
    end)

    it("in a range comes at a time of its own for each effect", function()
      spawn({ clock({ count = 100, delay = { 1, 2 } }) })
      fx:update(3)
      for i, age in ipairs(sorted(fx, "y")) do
        assert.near(1 + (i - 0.5) / 100, age, 0.006)
      end
      assert.equal(100, (fx:build()))
    end)

    it("= \"end\" comes when the parent's life runs out, or it hits", function()
      local keys = { speed = 10, life = 1.25, clock({ delay = "end", count = 2 }) }
      expectAfter(2, keys, "x", { 12.5, 12.5 })
      expectAfter(2, keys, "y", { 0.75, 0.75 })
      fx:clear()
      fx:hit(spawn(keys), 70, 0)
      fx:update(2)
      expect.near({ 70, 70 }, sorted(fx, "x"))
    end)
  end)

  describe("repeats", function()
    it("every so many seconds from its delay, while the parent lives", function()
      expectAfter(2, { life = 1.2, clock({ every = 0.25, delay = 0.4 }) }, "y", { 0.85, 1.1, 1.35, 1.6 })
    end)

    it("for no longer than its duration, whose end is left out", function()
      expectAfter(2, { clock({ every = 0.25, delay = 0.5, duration = 0.75 }) }, "y", { 1, 1.25, 1.5 })
      expectAfter(2, { speed = 10, dot({ spacing = 3, delay = 0.5, duration = 0.8 }) }, "x", { 6, 9, 12 })
    end)

    it("as if it had been running for its prewarm", function()
      expectAfter(0.1, { clock({ every = 0.25, prewarm = 2, life = 0.8 }) }, "y", { 0.1, 0.35, 0.6 })
    end)

    it("every so many pixels of a straight path", function()
      local keys = { speed = 10, life = 1.1, clock({ spacing = 4, count = 2 }) }
      expectAfter(2, keys, "x", { 4, 4, 8, 8 })
      expectAfter(2, keys, "y", { 1.2, 1.2, 1.6, 1.6 })
    end)

    it("every so many pixels of a curved one", function()
      local keys = { speed = 100, turn = 2, align = "path", dot({ spacing = 25 }) }
      expectAfter(1.1, keys, stage.angle, { 0.5, 1, 1.5, 2 }, 2e-3)
      expectAfter(1.1, keys, "y", { 6.121, 22.985, 46.463, 70.807 }, 0.05)
    end)

    it("until stopped if its invisible parent has a handle, and else for 1 s", function()
      local emitter = style({ every = 0.25 })
      local handle = fx:spawn(emitter, 0, 0)
      fx:update(3.1)
      assert.same({ 13, true }, { fx:build(), fx:stop(handle) })
      for _, start in ipairs({
        function() fx:burst(emitter, 1, 0, 0) end,
        function() spawn({ { emitter } }) end,
        function() fx:impact(ssfx.newWeapon({ body = "dot", impact = emitter }), 0, 0) end,
        function() fx:stop((fx:fire(ssfx.newWeapon({ body = "dot", muzzle = emitter }), 0, 0, 0))) end,
      }) do
        fx:clear()
        start()
        fx:update(3.1)
        assert.equal(4, (fx:build()))
      end
    end)
  end)

  describe("that follows", function()
    it("moves in its parent's frame", function()
      local keys = { speed = 10, spin = PI / 2, life = 5, dot({ follow = true, offset = { 3, 0 }, speed = 2 }) }
      expectAfter(1, keys, "x", { 10 })
      expectAfter(1, keys, "y", { 5 })
      expectAfter(1, keys, stage.angle, { PI / 2 })
    end)

    it("goes with each move, place, setColor and setScale", function()
      local parent = spawn({ dot({ follow = true, offset = { 3, 0 } }) })
      fx:update(0.1)
      fx:move(parent, 10, 0, PI / 2)
      expect.near({ 9, 2, 11, 4 }, quads.bounds(only(fx)))
      fx:place(parent, 50, 0, 0)
      fx:setScale(parent, 2)
      fx:setColor(parent, 0, 1, 0)
      expect.near({ 54, -2, 58, 2 }, quads.bounds(only(fx)))
      assert.same({ 0, 255, 0, 255 }, only(fx).color)
    end)

    it("ends with its parent, and lives that long by default if it loops or is a still", function()
      local function shownFor(keys)
        keys.follow = true
        fx:clear()
        spawn({ life = 2, keys })
        return secondsWhile(function() return fx:build() > 0 end)
      end
      assert.equal(0.75, shownFor({ component = "loop", duration = 0.75 }))
      assert.same({ 2, 2, 2, 0.4, 0.5 }, { shownFor(dot()), shownFor({ component = "loop" }),
        shownFor({ component = "dot" }), shownFor({ component = "once" }), shownFor(dot({ life = 0.5 })) })
    end)

    it("repeats for as long as it lasts, and leaves free parts behind", function()
      expectAfter(3, { speed = 10, life = 2.1, { follow = true, dot({ every = 1 }) } }, "x", { 0, 10, 20 })
    end)
  end)

  describe("keeps an invisible parent alive", function()
    it("until the last has ended, those at its end aside", function()
      assert.equal(1.5, lifeOf({ dot({ life = 1, delay = 0.5 }), "once", dot({ delay = "end" }) }))
      assert.equal(1.25, lifeOf({ dot({ life = 0.5, every = 0.25, duration = 1 }) }))
      assert.equal(0.9, lifeOf({ { delay = 0.25, { delay = 0.25, "once" } } }))
      assert.equal(math.huge, lifeOf({ dot({ every = 1 }) }))
      assert.equal(math.huge, lifeOf({ { component = "loop", follow = true } }))
    end)

    it("to the very end of the last of many random lives", function()
      local handle = spawn({ dot({ count = 9, life = { 0.1, 2 }, delay = { 0, 0.1 } }) })
      fx:update(0.1)
      assert.is_true(secondsWhile(function()
        assert.equal(fx:build() > 0, fx:alive(handle))
        return fx:alive(handle)
      end) > 1)
    end)

    it("unless that has a life of its own", function()
      assert.equal(0.5, lifeOf({ life = 0.5, dot() }))
      assert.equal(3, lifeOf({ life = 3, "once" }))
    end)
  end)

  it("that is not yet made is cancelled by stop, while free ones finish", function()
    for _, fade in ipairs({ 0, 0.5 }) do
      fx:clear()
      local parent = spawn({ life = 2, clock({ every = 0.4 }), dot({ delay = 0.7 }), dot({ delay = "end" }) })
      fx:update(0.5)
      fx:stop(parent, fade)
      fx:update(3)
      expect.near({ 3.1, 3.5 }, sorted(fx, "y"))
      assert.same({ { 255, 255 }, 2 }, { sorted(fx, stage.alpha), (fx:count()) })
    end
  end)

  describe("given to the pool by itself", function()
    it("has an invisible parent, which stays put and passes vx, vy on", function()
      local handle = fx:spawn(style({ every = 0.5, count = 2 }), 0, 0, 0, 10, 0)
      fx:update(0.75)
      expect.near({ 2.5, 2.5, 7.5, 7.5 }, sorted(fx, "x"))
      assert.equal(0, (fx:position(handle)))
    end)

    it("is repeated whole by burst", function()
      fx:burst(style({ count = 2, even = true, spread = PI, speed = 4 }), 3, 0, 0, 0, 0, 1)
      fx:update(1)
      expect.near({ -3, -3, -3, 5, 5, 5 }, sorted(fx, "y"))
    end)

    it("makes a weapon's count of bodies, of which fire returns the first", function()
      local fan = ssfx.newWeapon({ body = dot({ count = 3, even = true, spread = PI, speed = 10 }), trail = dot(),
        trailSpacing = 6 })
      local first = fx:fire(fan, 0, 0, 0)
      fx:update(1)
      expect.near({ -10, -6, 0, 0, 6, 10 }, sorted(fx, "y"))
      expect.near({ 0, -10, -PI / 2 }, { fx:position(first) })
    end)
  end)

  describe("takes bounded work:", function()
    before_each(function() fx = ssfx.newEffects({ capacity = 100 }) end)

    it("births that would already have ended are skipped, and not dropped", function()
      spawn({ clock({ every = 0.25, life = 0.6, prewarm = 1e6 }) })
      expect.near({ 0, 0.25, 0.5 }, sorted(fx, "y"))
      fx:update(1e9)
      expect.near({ 0, 0.25, 0.5 }, sorted(fx, "y"))
      assert.equal(0, select(2, fx:count()))
    end)

    it("one call tries 4 times the capacity, and counts the rest as dropped", function()
      assert.equal(400, fx:burst("dot", 1000, 0, 0))
      assert.same({ 100, 600 }, { fx:count() })
      fx:clear()
      spawn({ clock({ every = 0.001, delay = 0.0005 }) })
      fx:update(1)
      assert.same({ 100, 600 }, { fx:count() })
      assert.near(0.0005, sorted(fx, "y")[1], 1e-4)
    end)

    it("emitters of emitters survive any dt or prewarm #sized", function()
      local started = os.clock()
      for _, timing in ipairs({ { every = 1e-4, prewarm = 1e30 }, { spacing = 0.01 }, { delay = "end" }, {},
        { every = 1e-4, follow = true }, { delay = { 0, 1 } } }) do
        for _, life in ipairs({ 1e-3, math.huge, false }) do
          local nested = "dot"
          for _ = 1, 8 do
            local keys = { nested, nested, count = 2 ^ 20, speed = 1e6, turn = 1, life = life or nil }
            nested = ssfx.newStyle(setmetatable(keys, { __index = timing }))
          end
          fx:clear()
          fx:spawn(nested, 0, 0)
          for _, dt in ipairs({ 1 / 60, 1e300, 1 }) do
            fx:update(dt)
            assert.is_true(fx:count() <= 100 and select(2, fx:count()) < 2 ^ 53)
          end
        end
      end
      assert.is_true(os.clock() - started < 5)
    end)
  end)
end)
