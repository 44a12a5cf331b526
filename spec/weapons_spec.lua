local pixels = require("spec.support.pixels")
local sdl = require("ssfx.sdl")
local ssfx = require("ssfx")

describe("ssfx.weapons", function()
  local NAMES = {
    "aura", "beam", "blades", "chainLightning", "flamethrower", "grenade", "missile", "pellet", "plasma", "rifle",
    "shotgun",
  }
  local fx, warnings

  before_each(function()
    warnings = {}
    ssfx.setPalette("periwinkle")
    ssfx.init({ warn = function(problem) warnings[#warnings + 1] = problem end })
    fx = ssfx.newEffects()
  end)

  local function play(seconds)
    for _ = 1, seconds * 50 do
      fx:update(1 / 50)
    end
  end

  local function picture()
    local screen = assert(sdl.open({ width = 256, height = 64, headless = true, renderer = "software" }))
    screen:clear("#000000")
    screen:draw(fx)
    local image = pixels.ofScreen(screen)
    screen:close()
    return image
  end

  local function brightness()
    return (picture():difference(pixels.solid(256, 64, "k")))
  end

  it("has these weapons and no others", function()
    assert.same(NAMES, require("ssfx.check").sortedKeys(ssfx.weapons))
  end)

  for _, name in ipairs(NAMES) do
    it("fires the " .. name .. ", shows it and its impact, and leaves nothing behind", function()
      local body = fx:fire(ssfx.weapons[name], 60, 32, 0)
      play(0.06)
      assert.is_true(fx:alive(body))
      assert.is_true(brightness() > 128)
      fx:hit(body)
      play(3)
      assert.equal(0, (fx:count()))

      fx:impact(ssfx.weapons[name], 128, 32)
      play(0.06)
      assert.is_true(brightness() > (name == "blades" and 50 or 100))
      play(3)
      assert.same({ 0, 0 }, { fx:count() })
      assert.same({}, warnings)
    end)
  end

  it("sends each projectile the way it is aimed", function()
    for _, name in ipairs({ "flamethrower", "grenade", "missile", "pellet", "plasma", "rifle", "shotgun" }) do
      local body = fx:fire(ssfx.weapons[name], 0, 0, math.pi / 2)
      play(0.2)
      local x, y = fx:position(body)
      assert.is_true(y > 50 and math.abs(x) < y / 2, name)
    end
  end)

  it("lights the whole of a spanned beam, and nothing past its end", function()
    fx:span(fx:fire(ssfx.weapons.beam, 10, 32, 0), 10, 32, 220, 32)
    local image = picture()
    for x = 20, 210, 10 do
      assert.is_true(select(3, image:rgba(x, 32)) > 200)
    end
    assert.equal(pixels.COLORS.k, image:texel(230, 32))
  end)

  describe("with targets", function()
    local function armed(name, places)
      local targets = ssfx.newTargets()
      for id, place in ipairs(places) do
        targets:add(id, place[1], place[2], 10)
      end
      return ssfx.newWeapon({ base = ssfx.weapons[name], targets = targets })
    end

    local function struck()
      local ids = {}
      for id in fx:hits() do
        ids[#ids + 1] = id
      end
      return ids
    end

    it("leaps chain lightning to six of them, each the nearest to the last", function()
      local zigzag = {}
      for i = 1, 8 do
        zigzag[i] = { 70 * i, i % 2 * 60 }
      end
      for _, rate in ipairs({ 20, 30, 60, 144 }) do
        fx:fire(armed("chainLightning", zigzag), 0, 0, 0)
        for _ = 1, 2 * rate do
          fx:update(1 / rate)
        end
        assert.same({ 1, 2, 3, 4, 5, 6 }, struck(), rate)
      end
    end)

    it("does not leap it to one that is out of reach", function()
      fx:fire(armed("chainLightning", { { 100, 0 }, { 100, 400 } }), 0, 0, 0)
      play(2)
      assert.same({ 1 }, struck())
    end)

    it("carries the blades with their owner, and cuts what is in reach as often as one passes", function()
      local owner = fx:spawn("body_ship", 0, 0)
      fx:attach(fx:fire(armed("blades", { { 500, 72 }, { 500, -120 } }), 0, 0, 0), owner)
      fx:place(owner, 500, 0)
      play(1)
      assert.same({ 1, 1, 1 }, struck())
    end)

    it("sets a grenade off when it strikes, or else where it stops", function()
      local grenade = armed("grenade", { { 100, 0 } })
      fx:fire(grenade, 0, 0, 0)
      play(2)
      assert.same({ 1 }, struck())
      fx:fire(grenade, 0, 0, math.pi)
      play(0.8)
      assert.same({}, struck())
      play(0.2)
      assert.same({ 0 }, struck())
    end)
  end)
end)
