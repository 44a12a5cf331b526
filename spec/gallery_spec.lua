-- Holds each ready effect to what docs/gallery.md says of it.
local lfs = require("lfs")
local sdl = require("ssfx.sdl")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")
local stage = require("docs.gallery.stage")

local function readPage()
  local page, kind = { styles = {}, weapons = {} }, nil
  for line in shell.read("docs/gallery.md"):gmatch("[^\n]+") do
    kind = line:match("^| `ssfx%.(%l+)` |") or kind
    local name, words = line:match("^| `(%w+)`<br>(.-) |")
    if name then page[kind][name] = words end
  end
  return page
end

describe("the gallery", function()
  local page, sortedKeys = readPage(), require("ssfx.check").sortedKeys
  local screen, warnings

  before_each(function()
    warnings = {}
    ssfx.setPalette("periwinkle")
    ssfx.init({ trim = true, warn = function(problem) warnings[#warnings + 1] = problem end })
    screen = assert(sdl.open({ width = stage.WIDTH, height = stage.HEIGHT, headless = true, renderer = "software" }))
  end)

  after_each(function()
    screen:close()
    ssfx.setPalette("periwinkle")
  end)

  local function film(kind, name, effect)
    return stage.film(screen, stage.act(kind, name), effect or ssfx[kind][name])
  end

  local function standsOut(picture, ground)
    screen:clear(ground)
    local count, r0, g0, b0 = 0, screen:pixels():byte(1, 3)
    for at = 1, #picture, 4 do
      local r, g, b = picture:byte(at, at + 2)
      if math.abs(r - r0) + math.abs(g - g0) + math.abs(b - b0) > 100 then count = count + 1 end
      if count == 20 then return true end
    end
    return false
  end

  it("lists every ready effect, at least 24 styles among them", function()
    assert.same(sortedKeys(page.styles), sortedKeys(ssfx.styles))
    assert.same(sortedKeys(page.weapons), sortedKeys(ssfx.weapons))
    assert.is_true(#sortedKeys(ssfx.styles) >= 24)
  end)

  it("keeps the demo's moving picture under 3 MB", function()
    assert.matches("^RIFF....WEBP.*ANIM", shell.read("docs/demo.webp"):sub(1, 64))
    assert.is_true(lfs.attributes("docs/demo.webp", "size") < 3e6)
  end)

  it("is right about what stays upright", function()
    local function shot(style, angle)
      local fx = ssfx.newEffects()
      fx:spawn(style, 0, 0, angle)
      fx:update(0.2)
      screen:setCamera(-stage.WIDTH / 2, -stage.HEIGHT / 2)
      screen:clear("#000000")
      screen:draw(fx)
      return screen:pixels()
    end
    for name, words in pairs(page.styles) do
      if words:find("Upright") then assert.is_true(shot(ssfx.styles[name], 0) == shot(ssfx.styles[name], 2), name) end
    end
    assert.is_false(shot(ssfx.styles.sparks, 0) == shot(ssfx.styles.sparks, 2))
  end)

  it("keeps lightning's white core inside its glow, for as long as it is made to last", function()
    local fx = ssfx.newEffects()
    fx:span(fx:spawn(ssfx.newStyle({ base = ssfx.styles.lightning, life = 4 }), 0, 0), 10, 70, 160, 70)
    fx:update(1)
    screen:clear("#000000")
    screen:draw(fx)
    local white, grey = 0, 0
    for texel in screen:pixels():gmatch("....") do
      local r, _, b = texel:byte(1, 3)
      if r == 255 then white = white + 1 end
      if r == b and r > 60 and r < 200 then grey = grey + 1 end
    end
    assert.is_true(white > 50)
    assert.equal(0, grey)
  end)

  it("has no style that lasts for ever once its handle is out of reach, but the laser", function()
    for name, style in pairs(ssfx.styles) do
      local fx = ssfx.newEffects()
      fx:burst(style, 1, 0, 0)
      fx:update(10)
      assert.equal(name == "laser", fx:count() > 0, name)
    end
  end)

  for _, kind in ipairs({ "styles", "weapons" }) do
    for _, name in ipairs(sortedKeys(page[kind])) do
      local followsPalette = page[kind][name]:find("Follows the palette") ~= nil
      local lasts = page[kind][name]:find("Lasts until stopped") ~= nil

      it(("is right about %s.%s, which shows on any ground and serves as a base"):format(kind, name), function()
        local effect, pictures = ssfx[kind][name], film(kind, name)
        for row, ground in ipairs(stage.GROUNDS) do
          assert.is_true(standsOut(table.concat(pictures[row]), ground), ground)
        end
        local original = table.concat(pictures[1])
        local function looksTheSame(other) return table.concat(film(kind, name, other)[1]) == original end
        assert.is_true(looksTheSame((kind == "styles" and ssfx.newStyle or ssfx.newWeapon)({ base = effect })), "base")
        ssfx.setPalette("cold_ember")
        assert.equal(followsPalette, not looksTheSame(effect), "follows the palette")

        local fx, playUntil, handle = stage.start(stage.act(kind, name), effect)
        playUntil(12)
        assert.equal(lasts, fx:build() > 0, "lasts")
        fx:stop(handle)
        playUntil(16)
        assert.same({ 0, 0 }, { fx:count() })
        assert.same({}, warnings)
      end)
    end
  end
end)
