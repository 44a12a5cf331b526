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
