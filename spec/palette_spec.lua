local expect = require("spec.support.expect")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

local function channels(hex)
  return { tonumber(hex:sub(2, 3), 16), tonumber(hex:sub(4, 5), 16), tonumber(hex:sub(6, 7), 16) }
end

local function linear(slot)
  local function decode(value) return value <= 0.04045 and value / 12.92 or ((value + 0.055) / 1.055) ^ 2.4 end
  local r, g, b = ssfx.slotColor(slot)
  return decode(r), decode(g), decode(b)
end

-- WCAG's relative luminance.
local function luminance(slot)
  local r, g, b = linear(slot)
  return 0.2126 * r + 0.7152 * g + 0.0722 * b
end

-- The way back from sRGB to OkLCh, which the product does not have.
local function chromaAndHue(slot)
  local r, g, b = linear(slot)
  local l = (0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b) ^ (1 / 3)
  local m = (0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b) ^ (1 / 3)
  local s = (0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b) ^ (1 / 3)
  local x, y =
    1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s, 0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s
  return math.sqrt(x * x + y * y), math.deg((math.atan2 or math.atan)(y, x)) % 360
end

local defined = 0
local function activateNew(fields)
  defined = defined + 1
  fields.id = "spec_preset_" .. defined
  fields.temperature, fields.brightness = fields.temperature or 0.5, fields.brightness or 0.6
  fields.saturation = fields.saturation or 0.5
  ssfx.definePreset(fields)
  ssfx.setPalette(fields.id)
  return fields.id
end

local PRESETS = "pure_grey noir ice_seed voidmilk deep_frost cold_ember amethyst_drift rose_quartz dusty_rose "
  .. "mint_jade seafoam cotton_sky periwinkle peach_cream lavender_haze"

describe("the palette", function()
  before_each(function() ssfx.setPalette("periwinkle") end)

  it("starts as periwinkle at revision 0, with no global set and SDL not loaded", function()
    assert.equal("periwinkle\t0\tnil\n", shell.must(shell.luaCommand([[
      package.cpath = package.cpath:gsub("[^;]*/spec/[^;]*;", "") -- the probed copy does link SDL
      setmetatable(_G, { __newindex = function(_, name) error("global " .. name) end })
      local ssfx = require "ssfx"
      print(ssfx.getPalette().id, ssfx.getPaletteRevision(), io.open("/proc/self/maps"):read("*a"):find("libSDL"))]])))
  end)

  it("is not reset by a second require, nor is the art", function()
    assert.equal("noir\t1\t0\n", shell.must(shell.luaCommand([[
      require("ssfx").setPalette("noir")
      require("ssfx").init { dir = false }
      for name in pairs(package.loaded) do if name:match("^ssfx") then package.loaded[name] = nil end end
      local ssfx = require "ssfx"
      print(ssfx.getPalette().id, ssfx.getPaletteRevision(), (ssfx.init()))]])))
  end)

  it("lists its names in declared order", function()
    assert.equal(PRESETS, table.concat(ssfx.listPresets(), " ", 1, 15))
    assert.equal(
      "shadow midtone bg_deep bg_haze bg_star terrain_base terrain_edge",
      table.concat(ssfx.listSlots(), " ")
    )
    assert.equal("landing_site sunrise_city the_voidstar obsidian_spire jungle_canopy crystal_cavern delphi old_earth",
      table.concat(ssfx.listBiomes(), " ", 1, 8))
  end)

  it("moves its revision when the id changes, even between equal colours", function()
    local start = ssfx.getPaletteRevision()
    ssfx.setPalette("periwinkle")
    assert.equal(start, ssfx.getPaletteRevision())
    activateNew({})
    local midtone = ssfx.resolveSlot("midtone")
    activateNew({})
    assert.same({ start + 2, midtone }, { ssfx.getPaletteRevision(), ssfx.resolveSlot("midtone") })
  end)

  it("picks a biome's preset with Lua's modulo", function()
    local spire = { "noir", "amethyst_drift", "cold_ember" }
    assert.equal("noir", ssfx.setBiome("obsidian_spire"))
    for _, seed in ipairs({ 0, 1, 2, 3, 7.9, -1, -0.5, -7, 2 ^ 53, math.maxinteger, math.mininteger }) do
      assert.equal(spire[math.floor(seed) % 3 + 1], ssfx.setBiome("obsidian_spire", seed))
      assert.equal(spire[math.floor(seed) % 3 + 1], ssfx.getPalette().id)
    end
  end)

  it("gives the same table until the revision moves, and ignores writes to it", function()
    local palette, shadow = ssfx.getPalette(), ssfx.resolveSlot("shadow")
    assert.equal(shadow, palette.shadow)
    palette.shadow = "spoilt"
    assert.equal(palette, ssfx.getPalette())
    assert.equal(shadow, ssfx.resolveSlot("shadow"))
    ssfx.setPalette("noir")
    assert.equal("noir", ssfx.getPalette().id)
    assert.equal("periwinkle", palette.id)
  end)

  it("applies overrides, in lower case", function()
    activateNew({ overrides = { shadow = "#FF8000", bg_deep = "#000000" } })
    assert.same({ "#ff8000", "#000000" }, { ssfx.resolveSlot("shadow"), ssfx.resolveSlot("bg_deep") })
    assert.same({ 1, 128 / 255, 0 }, { ssfx.slotColor("shadow") })
  end)

  it("walks the hue with temperature, and puts the backdrop opposite", function()
    for temperature, hue in pairs({ [0] = 220, [1 / 3] = 270, [2 / 3] = 320, [5 / 6] = 350, [1] = 20 }) do
      activateNew({ temperature = temperature })
      expect.near({ 0.09 }, { (chromaAndHue("midtone")) }, 0.003)
      expect.near(
        { hue, (hue + 180) % 360 },
        { select(2, chromaAndHue("midtone")), select(2, chromaAndHue("bg_star")) },
        3
      )
    end
    activateNew({ temperature = 0, hue_bias = 140 })
    assert.near(140, select(2, chromaAndHue("midtone")), 2)
  end)

  it("sets terrain off from the backdrop, and white from both, in every preset", function()
    for id in PRESETS:gmatch("%S+") do
      ssfx.setPalette(id)
      local backdrop, terrain = luminance("bg_deep") + 0.05, luminance("terrain_base") + 0.05
      assert(terrain / backdrop > 2.2, id .. " terrain")
      assert((luminance("terrain_edge") + 0.05) / (luminance("bg_haze") + 0.05) > 4.5, id .. " edge")
      assert(1.05 / terrain > 3.5, id .. " effects")
    end
  end)

  it("replaces a biome's list", function()
    ssfx.defineBiome("spec_biome", { "noir" })
    ssfx.defineBiome("spec_biome", { "seafoam", "noir" })
    assert.equal("seafoam", ssfx.setBiome("spec_biome", 2))
    expect.raises(function() ssfx.defineBiome("spec_biome", { "noir", "nope" }) end, "'nope'", "periwinkle")
    assert.equal("seafoam", ssfx.setBiome("spec_biome"))
  end)

  it("names the argument and the choices for a mistake, and stays as it was", function()
    local revision, presets = ssfx.getPaletteRevision(), #ssfx.listPresets()
    expect.raises(function() ssfx.setPalette("%s%n") end, "presetId", "'%s%n'", "lavender_haze")
    expect.raises(function() ssfx.setPalette("noir\0") end, "presetId")
    expect.raises(function() ssfx.setBiome("mars") end, "biomeId", "delphi")
    expect.raises(function() ssfx.setBiome("delphi", 0 / 0) end, "seed")
    expect.raises(function() ssfx.resolveSlot("id") end, "slot", "terrain_edge")
    expect.raises(function() ssfx.resolveSlot() end, "slot", "shadow")
    expect.raises(function() ssfx.slotColor(1) end, "slot", "terrain_edge")
    expect.raises(function() ssfx.defineBiome("empty", {}) end, "presets")
    expect.raises(function() activateNew({ brightness = 1.5 }) end, "brightness", "1.5")
    expect.raises(function() activateNew({ hue = 3 }) end, "'hue'", "hue_bias")
    expect.raises(function() activateNew({ overrides = { sky = "#000000" } }) end, "'sky'", "bg_haze")
    expect.raises(function() activateNew({ overrides = { shadow = "#12 456" } }) end, "shadow", "#rrggbb")
    expect.raises(function() ssfx.blendPalette("mars", "noir", 0.5) end, "fromId", "'mars'", "seafoam")
    expect.raises(function() ssfx.blendPalette("noir", nil, 0.5) end, "toId", "seafoam")
    expect.raises(function() ssfx.blendPalette("noir", "seafoam") end, "t: expected a number")
    expect.raises(function() ssfx.blendPalette("noir", "seafoam", 0 / 0) end, "t: expected a number")
    assert.same({ revision, presets }, { ssfx.getPaletteRevision(), #ssfx.listPresets() })
  end)
end)

describe("a blend", function()
  local function defineFlat(id, hex, displayName)
    local overrides = {}
    for _, slot in ipairs(ssfx.listSlots()) do
      overrides[slot] = hex
    end
    ssfx.definePreset({
      id = id, displayName = displayName, temperature = 0, brightness = 0, saturation = 0, overrides = overrides,
    })
  end
  local function showing() return { ssfx.getPalette().id, ssfx.resolveSlot("midtone") } end

  before_each(function()
    ssfx.setPalette("noir")
    for id, hex in pairs({ black = "#000000", white = "#ffffff", red = "#ff0000", blue = "#0000ff" }) do
      defineFlat(id, hex)
    end
  end)

  -- A grey of OkLab lightness L is L^3 in linear light: 0.25, 0.5 and 0.75 give #222222, #636363 and #aeaeae.
  it("mixes in OkLab, and is named after the nearer preset", function()
    ssfx.blendPalette("black", "white", 0.25)
    assert.same({ "black", "#222222" }, showing())
    ssfx.blendPalette("black", "white", 0.75)
    assert.same({ "white", "#aeaeae" }, showing())
    ssfx.blendPalette("red", "blue", 0.5)
    for _, slot in ipairs(ssfx.listSlots()) do
      assert.same({ "#8c53a2", "#8c53a2" }, { ssfx.resolveSlot(slot), ssfx.getPalette()[slot] })
      assert.same({ 0x8c / 255, 0x53 / 255, 0xa2 / 255 }, { ssfx.slotColor(slot) })
    end
  end)

  it("is setPalette at either end, and beyond", function()
    for t, id in pairs({ [0] = "seafoam", [-math.huge] = "seafoam", [1] = "cold_ember", [7] = "cold_ember" }) do
      ssfx.setPalette("noir")
      ssfx.blendPalette("seafoam", "cold_ember", t)
      local revision = ssfx.getPaletteRevision()
      ssfx.setPalette(id)
      assert.equal(revision, ssfx.getPaletteRevision())
    end
  end)

  it("raises the revision by 1 for each step that changes something, and for no other", function()
    ssfx.setPalette("black")
    local revision, last, changes = ssfx.getPaletteRevision(), "black#000000", 0
    for step = 0, 3000 do
      ssfx.blendPalette("black", "white", step / 3000)
      local now = table.concat(showing())
      last, changes = now, changes + (now == last and 0 or 1)
      assert.equal(revision + changes, ssfx.getPaletteRevision())
    end
    assert.is_true(changes >= 255)
  end)

  it("with no fromId starts from what was active when it began, even in the middle of another", function()
    ssfx.setPalette("black")
    for _, t in ipairs({ 0, 0.1, 0.9, 0.5 }) do
      ssfx.blendPalette(nil, "white", t)
    end
    assert.same({ "white", "#636363" }, showing())
    for _, t in ipairs({ 0.7, 0 }) do
      ssfx.blendPalette(nil, "black", t)
    end
    assert.same({ "white", "#636363" }, showing())
    ssfx.blendPalette(nil, "black", 0.5)
    -- #636363 lies a little below a lightness of 0.5.
    assert.same({ "black", "#212121" }, showing())
  end)

  it("is ended by setPalette and setBiome", function()
    ssfx.defineBiome("spec_night", { "black" })
    for _, finish in ipairs({ function() ssfx.setPalette("black") end, function() ssfx.setBiome("spec_night") end }) do
      ssfx.setPalette("red")
      ssfx.blendPalette(nil, "white", 0.2)
      finish()
      ssfx.blendPalette(nil, "white", 0.25)
      assert.same({ "black", "#222222" }, showing())
    end
  end)

  it("follows a preset that is defined again, as the plain palette and biomes do", function()
    ssfx.defineBiome("spec_night", { "red" })
    ssfx.blendPalette("red", "white", 0.25)
    local revision, count = ssfx.getPaletteRevision(), #ssfx.listPresets()
    defineFlat("red", "#000000")
    assert.same({ { "red", "#222222" }, revision + 1 }, { showing(), ssfx.getPaletteRevision() })
    ssfx.setBiome("spec_night")
    assert.same({ "red", "#000000" }, showing())
    defineFlat("red", "#800000")
    assert.same({ { "red", "#800000" }, revision + 3 }, { showing(), ssfx.getPaletteRevision() })
    defineFlat("blue", "#000080")
    defineFlat("red", "#800000", "Maroon")
    assert.same(
      { "Maroon", revision + 3, count },
      { ssfx.getPalette().displayName, ssfx.getPaletteRevision(), #ssfx.listPresets() }
    )
  end)
end)

describe("oklch", function()
  it("gives the published sRGB primaries", function()
    assert.equal("#ff0000", ssfx.oklch(0.62796, 0.25768, 29.234))
    assert.equal("#0000ff", ssfx.oklch(0.45201, 0.31321, 264.052))
    assert.same({ "#000000", "#ffffff" }, { ssfx.oklch(0, 0, 0), ssfx.oklch(1.2, 0, 0) })
  end)

  it("agrees with culori", function()
    local path, lines = shell.shared("oklch.txt"), 0
    if not path then return pending("needs ../shared") end
    for l, c, hue, hex in shell.read(path):gmatch("(%S+) (%S+) (%S+) (#%x+)") do
      expect.near(channels(hex), channels(ssfx.oklch(tonumber(l), tonumber(c), tonumber(hue))), 1)
      lines = lines + 1
    end
    assert.is_true(lines >= 200)
  end)
end)
