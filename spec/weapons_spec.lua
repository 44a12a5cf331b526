local pixels = require("spec.support.pixels")
local sdl = require("ssfx.sdl")
local ssfx = require("ssfx")

describe("ssfx.weapons", function()
  local NAMES = { "aura", "beam", "flamethrower", "missile", "pellet", "plasma", "rifle", "shotgun" }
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
      assert.is_true(brightness() > 100)
      play(3)
      assert.same({ 0, 0 }, { fx:count() })
      assert.same({}, warnings)
    end)

    it(name == "aura" and "keeps the aura until it is stopped" or "ends a " .. name .. " shot that misses", function()
      fx:fire(ssfx.weapons[name], 0, 0, 0)
      play(6)
      assert.equal(name == "aura" and 1 or 0, (fx:count()))
    end)
  end

  it("sends each projectile the way it is aimed", function()
    for _, name in ipairs({ "flamethrower", "missile", "pellet", "plasma", "rifle", "shotgun" }) do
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
end)
