local games = require("spec.support.love")
local lfs = require("lfs")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local sdl = require("ssfx.sdl")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

local PAGES = { "README.md" }
for name in lfs.dir("docs") do
  if name:match("%.md$") then PAGES[#PAGES + 1] = "docs/" .. name end
end
table.sort(PAGES)

local function setOf(text, pattern)
  local set = {}
  for name in text:gmatch(pattern) do
    set[name] = true
  end
  return set
end

local function keysOf(...)
  local set = {}
  for _, holder in ipairs({ ... }) do
    for key in pairs(holder) do
      set[key] = true
    end
  end
  return set
end

describe("the module, the annotations and docs/api.md", function()
  local annotations, reference = shell.read("lua/ssfx/annotations.lua"), shell.read("docs/api.md")

  local function annotatedFields(class)
    local block = (annotations .. "\n"):match("%-%-%-@class " .. class:gsub("%.", "%%.") .. "\n(.-)\n\n")
    return setOf(assert(block, class), "@field ([%w_]+)")
  end

  local function annotatedFunctions(owner)
    return setOf(annotations, "\nfunction " .. owner .. "[.:]([%w_]+)")
  end

  it("agree on the functions", function()
    local screen = assert(sdl.open({ width = 1, height = 1, headless = true, renderer = "software" }))
    screen:close()
    local inLove = setOf(shell.read("lua/ssfx/love.lua"), "\nfunction adapter%.(%w+)")
    local drawable = annotatedFunctions("Drawable")
    for _, case in ipairs({
      { ssfx.atlas, annotatedFunctions("atlas"), "ssfx%.atlas%." },
      { ssfx.image, annotatedFunctions("image"), "ssfx%.image%." },
      { sdl, annotatedFunctions("sdl"), "`sdl%." },
      { getmetatable(screen).__index, annotatedFunctions("Screen"), "screen:" },
      { getmetatable(ssfx.newBatch()).__index, keysOf(drawable, annotatedFunctions("Batch")), "batch:" },
      { getmetatable(ssfx.newEffects()).__index, keysOf(drawable, annotatedFunctions("Effects")), "fx:" },
      { getmetatable(ssfx.newTargets()).__index, annotatedFunctions("Targets"), "targets:" },
      { inLove, annotatedFunctions("adapter"), "ssfxLove%." },
    }) do
      assert.same(keysOf(case[1]), case[2])
      assert.same(keysOf(case[1]), setOf(reference, case[3] .. "([%w_]+)%("))
    end
    pack.load({})
    assert.is_table(ssfx.weapons and ssfx.styles)
    assert.same(keysOf(ssfx), keysOf(annotatedFunctions("ssfx"), annotatedFields("ssfx")))
    assert.same(keysOf(ssfx, { sdl = true }), setOf(reference, "`ssfx%.(%l%w+)"))
  end)

  it("agree on the fields of each table", function()
    -- An unknown key's error lists the keys that are known.
    local function accepted(call)
      local _, message = pcall(call, { unknown = true })
      return setOf(message:match("one of (.*), %a+ .*unknown"), "[%w_]+")
    end
    local function sheetKeys(entry)
      entry.unknown = true
      return accepted(function() ssfx.init({ sheets = { entry } }) end)
    end
    local function styleKeys(key, wrap)
      return accepted(function(options) ssfx.newStyle({ [key] = wrap and { [wrap] = options } or options }) end)
    end
    local _, problems = pack.init(pack.of({ { id = "a" }, { id = "bad", fps = 0 } }))
    ssfx.setPalette("mint_jade")
    local actual = {
      Palette = ssfx.getPalette(),
      PresetOptions = accepted(ssfx.definePreset),
      InitOptions = accepted(ssfx.init),
      Sheet = keysOf(sheetKeys({ file = "" }), sheetKeys({ images = {} }), sheetKeys({})),
      SheetAnimation = accepted(function(options)
        ssfx.init({ sheets = { { id = "a", image = "a.png", cols = 1, rows = 1, animations = { walk = options } } } })
      end),
      Problem = problems[1],
      Component = ssfx.getComponent("a"),
      Point = ssfx.getComponent("a").pivot,
      Region = ssfx.atlas.find("vfx_a"),
      BatchOptions = accepted(ssfx.newBatch),
      EffectsOptions = accepted(ssfx.newEffects),
      StyleOptions = accepted(ssfx.newStyle),
      Area = styleKeys("area"),
      Wander = styleKeys("wander"),
      OverLife = styleKeys("overLife"),
      Curve = styleKeys("overLife", "alpha"),
      TargetsOptions = accepted(ssfx.newTargets),
      Styles = ssfx.styles,
      WeaponOptions = accepted(ssfx.newWeapon),
      Weapons = ssfx.weapons,
      ["sdl.OpenOptions"] = accepted(sdl.open),
      ["sdl.AttachOptions"] = accepted(function(options) sdl.attach(nil, options) end),
    }
    local documented = {}
    for class, fields in reference:gmatch("\n| `ssfx%.([%w.]+)` | `([%w_ ]+)` |") do
      documented[class] = setOf(fields, "%S+")
    end
    assert.same(keysOf(actual), keysOf(documented))
    assert.same(keysOf(actual), setOf(annotations, "@class ssfx%.([%w.]+)\n%-%-%-@field"))
    for class, fields in pairs(actual) do
      assert.same(keysOf(fields), annotatedFields("ssfx." .. class), class)
      assert.same(keysOf(fields), documented[class], class)
    end
  end)
end)

describe("the docs #lua54", function()
  -- A window becomes a headless screen that quits after a second, and has to have drawn something bright.
  local HARNESS = [[
    local sdl, frames = require "ssfx.sdl", 0
    local open = sdl.open
    function sdl.time() return frames / 60 end
    function sdl.open(options)
      options.headless = true
      local screen = open(options)
      local methods = getmetatable(screen).__index
      function methods.present() frames = frames + 1 end
      function methods.poll()
        if frames < 60 then return nil end
        assert(screen:pixels():find("[\240-\255][\128-\254]"), "it drew nothing bright")
        return "quit"
      end
      return screen
    end
    dofile("example.lua")]]

  local folder
  setup(function()
    local sheet = pixels.solid(64, 64, "r"):png()
    folder = pack.save({
      ["art/effects/impact.manifest.json"] = shell.read("docs/art.md"):match("```json\n(.-)```"),
      ["art/effects/impact/boom.png"] = sheet,
      ["art/ship.json"] = shell.read("spec/fuzz/samples/aseprite.json"):gsub('"go"', '"thrust"'),
      ["art/s.png"] = sheet,
      ["art/hit.png"] = sheet,
      ["art/coin1.png"] = sheet,
      ["art/coin2.png"] = sheet,
    })
    local arguments = shell.read("docs/command.md"):match("```sh\nssfx (.-)\n```")
    shell.must(("cd %s && %s %s/ssfx/cli/main.lua %s"):format(folder, shell.lua, shell.quote(shell.build), arguments))
  end)

  for _, page in ipairs(PAGES) do
    local text, number = shell.read(page), 0
    for example in text:gmatch("```lua\n(.-)```") do
      number = number + 1
      it(("have a working example %d in %s"):format(number, page), function()
        if example:find("function love%.") then
          local bright = games.run({ ["main.lua"] = example .. games.COUNT_BRIGHT_PIXELS }):match("bright (%d+)")
          return assert.is_true(tonumber(bright) > 500)
        end
        shell.write(folder .. "/example.lua", example)
        assert.is_nil(shell.must("cd " .. folder .. " && " .. shell.luaCommand(HARNESS)):match("%[ssfx%].*"))
      end)
    end

    if text:find("%]%(") then
      it("have no dead link in " .. page, function()
        for target in text:gmatch("%]%(([^)#]+)") do
          assert.is_table(lfs.attributes(page:gsub("[^/]*$", "") .. target), target)
        end
      end)
    end
  end
end)
