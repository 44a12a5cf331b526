local drawn = require("spec.support.drawn")
local expect = require("spec.support.expect")
local quads = require("spec.support.quads")
local ssfx = require("ssfx")
local stage = require("spec.support.stage")

local NAN = 0 / 0

describe("effects", function()
  local fx, warnings
  before_each(function() fx, warnings = stage.open() end)

  local function style(fields)
    fields.component = fields.component or "dot"
    return ssfx.newStyle(fields)
  end

  local function frameShown()
    return stage.sketch(stage.only(fx))
  end

  describe("move", function()
    for _, steps in ipairs({ 1, 7, 60, 1000 }) do
      for _, drag in ipairs({ 0, 1e-6, 0.7, 40 }) do
        it(("by the closed form, with drag %g in %d steps"):format(drag, steps), function()
          local handle =
            fx:spawn(style({ speed = 300, drag = drag, spin = 2, life = 9, facing = 1 }), 10, 20, 0.5, -40, 60)
          stage.run(fx, 1.5, steps)
          local distance = drag > 0 and (1 - math.exp(-drag * 1.5)) / drag or 1.5
          local x, y = 10 + (300 * math.cos(0.5) - 40) * distance, 20 + (300 * math.sin(0.5) + 60) * distance
          expect.near({ x, y, 3.5 }, { fx:position(handle) })
          local quad = quads.of(fx)[1]
          expect.near(
            { x, y, 2 * math.cos(2.5), 2 * math.sin(2.5) },
            { quad.x, quad.y, quad[2].x - quad[1].x, quad[2].y - quad[1].y }
          )
        end)
      end
    end

    it("on from a move at the speed they had, and from setVelocity at the new one", function()
      local handle = fx:spawn(style({ speed = 100, drag = math.log(2), life = 9 }), 0, 0)
      fx:update(1)
      fx:move(handle, 0, 5)
      fx:update(1)
      expect.near({ 25 / math.log(2), 5, 0 }, { fx:position(handle) })
      fx:move(handle, 0, 0, 3)
      fx:setVelocity(handle, 0, 8)
      fx:update(1)
      expect.near({ 0, 4 / math.log(2), 3 }, { fx:position(handle) })
    end)

    it("at random within the style's ranges, the same for the same seed", function()
      local spark = style({ speed = { 10, 20 }, spread = 1, life = { 2, 3 } })
      local function scatter(seed)
        fx = ssfx.newEffects({ seed = seed })
        assert.equal(500, fx:burst(spark, 500, 0, 0, math.pi / 2))
        fx:update(1)
        return quads.of(fx)
      end
      assert.same(scatter(7), scatter(7.0))
      assert.are_not.same(scatter(7)[1], scatter(8)[1])
      local speeds, slopes = {}, {}
      for i, quad in ipairs(scatter(7)) do
        speeds[i], slopes[i] = math.sqrt(quad.x ^ 2 + quad.y ^ 2), math.atan(quad.x / quad.y)
      end
      table.sort(speeds)
      table.sort(slopes)
      expect.near({ 10, 20, -5, 5 }, { speeds[1], speeds[500], slopes[1] * 10, slopes[500] * 10 }, 0.15)
      fx:update(1.5)
      assert.near(250, fx:count(), 40)
    end)
  end)

  describe("live", function()
    local function lifeOf(make)
      fx:clear()
      make()
      for tick = 1, 1300 do
        fx:update(0.01)
        if fx:count() == 0 then return tick / 100 end
      end
      return math.huge
    end

    it("for one play by default, with the documented exceptions", function()
      assert.equal(0.4, lifeOf(function() fx:spawn("once", 0, 0) end))
      assert.equal(0.2, lifeOf(function() fx:spawn(style({ component = "once", rate = 2 }), 0, 0) end))
      assert.equal(0.25, lifeOf(function() fx:spawn("dot", 0, 0) end))
      assert.equal(0.25, lifeOf(function() fx:spawn("missing", 0, 0) end))
      assert.equal(0.3, lifeOf(function() fx:burst("loop", 2, 0, 0) end))
      assert.equal(math.huge, lifeOf(function() fx:spawn("loop", 0, 0) end))
      assert.equal(10, lifeOf(function() fx:fire(ssfx.newWeapon({ muzzle = "loop", body = "loop" }), 0, 0, 0) end))
    end)

    it("a day without their playback or spin drifting #sized", function()
      local handle = fx:spawn(style({ component = "loop", spin = 2 }), 0, 0)
      stage.run(fx, 86400, 86400 * 60)
      fx:update(0.15)
      assert.equal("g", frameShown())
      local quad = quads.of(fx)[1]
      expect.near({ 172800.3, math.cos(172800.3) }, { select(3, fx:position(handle)), quad[2].x - quad[1].x })
    end)

    it("past the collection of their style and weapon", function()
      local body =
        fx:fire(ssfx.newWeapon({ body = style({ speed = 10 }), trail = style({ life = 9 }), impact = "once" }), 0, 0, 0)
      collectgarbage()
      collectgarbage()
      fx:update(2.5)
      fx:hit(body)
      expect.near({ 12, 24, 25 }, quads.pluck(quads.of(fx), "x"))
    end)
  end)

  describe("show", function()
    it("each frame for its share of steps", function()
      fx:spawn(style({ component = "loop", rate = 3 }), 0, 0)
      local shown = {}
      for tick = 1, 600 do
        shown[tick] = frameShown()
        fx:update(1 / 60)
      end
      assert.equal(("rrggbb"):rep(100), table.concat(shown))
    end)

    it("colour, alpha and scale between their ends, times the handle's", function()
      local handle = fx:spawn(
        style({ life = 4, color = "#ff0000", endColor = { 0, 0, 1 }, alpha = 0.8, endAlpha = 0, endScale = 5 }),
        0,
        0
      )
      fx:update(1)
      expect.near({ 191, 0, 64, 153 }, quads.of(fx)[1].color, 1)
      assert.equal(2, quads.of(fx)[1].right)
      for _ = 1, 2 do
        fx:setScale(handle, 3)
        fx:setColor(handle, 0.5, 1, 1, 0.5)
      end
      expect.near({ 96, 0, 64, 77 }, quads.of(fx)[1].color, 1)
      assert.equal(6, quads.of(fx)[1].right)
    end)

    it("an endless effect at its start", function()
      fx:spawn(style({ life = math.huge, endAlpha = 0, endScale = 9 }), 0, 0)
      fx:update(1e300)
      assert.same({ 255, 1 }, { quads.of(fx)[1].color[4], quads.of(fx)[1].right })
    end)

    it("slots in the palette that is active now", function()
      ssfx.setPalette("noir")
      fx:burst(style({ color = "midtone" }), 1, 0, 0)
      fx:setColor(fx:spawn("dot", 0, 0), "midtone")
      fx:build()
      ssfx.setPalette("peach_cream")
      local r, g, b = ssfx.slotColor("midtone")
      for _, quad in ipairs(quads.of(fx)) do
        expect.near({ r * 255, g * 255, b * 255, 255 }, quad.color)
      end
    end)

    it("a stop as a fade, which a second stop does not brighten", function()
      local handle = fx:spawn("loop", 0, 0)
      fx:stop(handle, 2)
      fx:update(1)
      fx:stop(handle, 0.5)
      fx:update(0.25)
      assert.near(64, quads.of(fx)[1].color[4], 1)
      fx:update(0.25)
      assert.is_false(fx:alive(handle))
    end)

    it("a missing component as a tinted glow, with one warning", function()
      local missing = style({ component = "nope", color = "#00ff00" })
      for _ = 1, 3 do
        fx:spawn(missing, 0, 0)
        fx:spawn("gone", 0, 0)
        fx:spawn("ssfx_glow", 0, 0)
        fx:fire(ssfx.newWeapon({ body = missing }), 0, 0, 0)
      end
      local quad, glow = quads.of(fx)[1], drawn.texels(quads.of(fx)[3])
      assert.same({ 0, 255, 0, 255 }, quad.color)
      assert.equal(glow.bytes, drawn.texels(quad, glow.w / 2 - quad.right).bytes)
      assert.is_true(quad.right > 12)
      assert.same({ 2, "nope", "gone" }, { #warnings, warnings[1].id, warnings[2].id })
    end)

    it("a beam's frames stretched together between two points", function()
      local beam = fx:spawn(style({ component = "bar", scale = 2, speed = 99 }), 0, 0)
      fx:span(beam, 10, 0, 10, 100)
      expect.near({ 7, 0, 13, 50 }, quads.bounds(quads.of(fx)[1]))
      fx:update(0.1)
      expect.near({ 7, 0, 11, 100 }, quads.bounds(quads.of(fx)[1]))
      fx:clear()
      fx:span(fx:spawn(style({ component = "bar", facing = -math.pi / 2 }), 0, 0), 0, 0, 90, 0)
      expect.near({ 0, -1, 90, 0 }, quads.bounds(quads.of(fx)[1]))
    end)
  end)

  describe("of a weapon", function()
    local function weapon(body, trail)
      return ssfx.newWeapon({ body = style(body), trail = style(trail), trailSpacing = 10 })
    end

    it("are a muzzle and a body, and then an impact and an afterglow", function()
      local gun = ssfx.newWeapon({ muzzle = "once", body = style({ speed = 1 }), impact = "once", persistent = "loop" })
      local body, muzzle = fx:fire(gun, 5, 0, 0, 100)
      fx:update(0.2)
      expect.near({ 5, 25 }, { (fx:position(muzzle)), (fx:position(body)) })
      assert.is_true(fx:hit(body))
      assert.is_false(fx:hit(body))
      fx:hit(fx:fire(ssfx.newWeapon({ body = "dot", impact = "dot" }), 0, 0, 0), 40, 0)
      fx:impact(gun, 70, 0)
      expect.near({ 5, 25, 25, 40, 70, 70 }, quads.pluck(quads.of(fx), "x"))
    end)

    for _, steps in ipairs({ 1, 3, 240 }) do
      it("trail at the place and time of each crossing, in " .. steps .. " steps", function()
        fx:fire(weapon({ speed = 100, drag = 2, life = 0.9 }, { speed = 8, life = 5 }), 0, 0, 0)
        stage.run(fx, 1, steps)
        local expected = {}
        for crossing = 1, 4 do
          expected[crossing] = crossing * 10 + 8 * (1 + math.log(1 - crossing * 10 / 50) / 2)
        end
        expect.near(expected, quads.pluck(quads.of(fx), "x"))
      end)
    end

    it("scatter their trail the same however time is cut", function()
      local gun, results =
        weapon({ speed = 200, spread = 2, life = 5 }, { speed = { 0, 50 }, spread = 6, life = { 0.2, 0.9 } }), {}
      for i, steps in ipairs({ 1, 97 }) do
        fx = ssfx.newEffects()
        for _ = 1, 3 do
          fx:fire(gun, 0, 0, 0)
        end
        stage.run(fx, 2.01, steps)
        results[i] = quads.pluck(quads.of(fx), "x")
        table.sort(results[i])
      end
      assert.is_true(#results[1] > 20)
      expect.near(results[1], results[2])
    end)

    it("lay trail along a move, carrying the remainder", function()
      local body = fx:fire(weapon({}, { life = 9 }), 0, 0, 0)
      fx:move(body, 25, 0)
      fx:move(body, 25, 16)
      local list = quads.of(fx)
      expect.near({ 25, 10, 20, 25, 25 }, quads.pluck(list, "x"))
      expect.near({ 16, 0, 0, 5, 15 }, quads.pluck(list, "y"))
    end)

    it("cost no more than a full pool for a huge step or move", function()
      local gun = weapon({ speed = 1e6, life = math.huge }, { life = math.huge })
      local body = fx:fire(gun, 0, 0, 0)
      fx:update(1e300)
      assert.equal(4096, (fx:count()))
      for _, x in ipairs({ 1e38, -1e300, math.huge, NAN, 0 }) do
        assert.is_true(fx:move(body, x, 0))
        fx:update(1)
      end
      assert.is_true(select(2, fx:count()) < 2 ^ 53)
    end)
  end)

  describe("that are attached", function()
    it("keep their offset, turn with the parent, and end with it", function()
      local ship = fx:spawn(style({ speed = 10, spin = math.pi / 2, life = 2 }), 0, 0)
      local gun, flash = fx:spawn(style({ speed = 99, life = 9 }), 5, 0), fx:spawn("loop", 5, 1)
      assert.is_true(fx:attach(flash, gun) and fx:attach(gun, ship))
      fx:update(1)
      expect.near({ 9, 5, math.pi / 2 }, { fx:position(flash) })
      fx:move(ship, 100, 100, math.pi)
      expect.near({ 95, 100, math.pi }, { fx:position(gun) })
      fx:update(1)
      assert.equal(0, (fx:count()))
    end)

    it("cannot form a ring, and may form a chain as long as the pool", function()
      fx = ssfx.newEffects({ capacity = 50000 })
      local first = fx:spawn("loop", 0, 0)
      local last = first
      for i = 1, 49999 do
        local link = fx:spawn("loop", i, 0)
        last = fx:attach(link, last) and link
      end
      assert.same({ false, false }, { fx:attach(first, last), fx:attach(last, last) })
      fx:move(first, 0, 3)
      expect.near({ 49999, 3, 0 }, { fx:position(last) })
      fx:stop(first)
      assert.equal(0, (fx:count()))
    end)
  end)

  describe("given bad input", function()
    it("do nothing for a nil, ended or made-up handle", function()
      local ended = fx:spawn("dot", 0, 0)
      fx:stop(ended)
      local live = fx:spawn("dot", 1, 0)
      for _, handle in ipairs({ ended, 0, -1, live + 0.5, live + 1, 2 ^ 60, NAN, false }) do
        handle = handle or nil
        local names = "hit move place setVelocity setScale setColor setTag attach span stop alive position velocity"
        for name in names:gmatch("%S+") do
          assert.is_falsy(fx[name](fx, handle, 1, 1, 1, 1), name)
        end
        assert.is_false(fx:attach(live, handle))
      end
      assert.same({ 1 }, quads.pluck(quads.of(fx), "x"))
    end)

    it("hide one that is nowhere, and spoil no other", function()
      local lost, sound = fx:spawn("loop", NAN, 0), fx:spawn("loop", 3, 0)
      fx:burst("loop", 2, 0, 0, math.huge)
      assert.is_false(fx:attach(sound, lost))
      fx:update(0.1)
      assert.same({ 3 }, quads.pluck(quads.of(fx), "x"))
      fx:move(lost, 1, 0)
      assert.same({ 1, 3 }, quads.pluck(quads.of(fx), "x"))
    end)

    it("raise, naming the key or argument", function()
      for key, value in pairs({
        blend = "screen",
        color = "pink",
        endColor = { 255, 0, 0 },
        alpha = 2,
        scale = { 2, 1 },
        endScale = "big",
        rate = -1,
        life = 0,
        speed = { 1 },
        spread = NAN,
        drag = -1,
        spin = math.huge,
        colour = "shadow",
      }) do
        expect.raises(function() style({ [key] = value }) end, key)
      end
      expect.raises(function() ssfx.newWeapon({ muzzle = "dot" }) end, "body")
      expect.raises(function() ssfx.newWeapon({ body = "dot", trail = 7 }) end, "trail")
      expect.raises(function() fx:fire("dot", 0, 0, 0) end, "weapon")
      expect.raises(function() fx:burst("dot", -1, 0, 0) end, "count")
      expect.raises(function() fx:alive({}) end, "handle")
      for _, dt in ipairs({ -1, NAN, math.huge }) do
        expect.raises(function() fx:update(dt) end, "dt")
      end
    end)
  end)
end)
