local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local probe = require("probe")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

describe("two Lua states", function()
  it("see one palette, but their own art", function()
    ssfx.setPalette("noir")
    ssfx.resolveSlot("midtone")
    pack.load({ { id = "mine" } })
    local revision = ssfx.getPaletteRevision()
    local seen = probe.inOtherStates([[
      local ssfx = require "ssfx"
      local before = ssfx.getPalette().id
      ssfx.definePreset { id = "from_afar", temperature = 0, brightness = 0, saturation = 0,
        overrides = { midtone = "#123456" } }
      ssfx.setPalette("from_afar")
      return before .. " " .. ssfx.getComponentCount()]])
    assert.equal("noir 0", seen)
    assert.same({ "#123456", revision + 1 }, { ssfx.resolveSlot("midtone"), ssfx.getPaletteRevision() })
  end)

  it("keep the palette after the only state that had loaded ssfx has closed", function()
    local script = [[local probe = require "probe"
      probe.inOtherStates("require('ssfx').setPalette('seafoam')")
      print(probe.inOtherStates("return require('ssfx').getPalette().id"))]]
    assert.equal("seafoam\n", shell.must(shell.luaCommand(script)))
  end)

  it("can change the palette from two threads, and lose no change", function()
    local script = [[
      local ssfx = require "ssfx"
      for i = 1, 200 do
        local id, hex = "NAME" .. i, ("#%06x"):format(i)
        ssfx.definePreset { id = id, temperature = 0, brightness = 0, saturation = 0,
          overrides = { shadow = hex, midtone = hex } }
        ssfx.defineBiome("NAME", { id })
        ssfx.defineBiome("contested", { id, id })
        ssfx.setBiome("NAME", i)
        for _ = 1, 20 do
          local palette = ssfx.getPalette()
          assert(palette.shadow == palette.midtone and #ssfx.resolveSlot("shadow") == 7, "a torn palette")
        end
      end
      return ssfx.init() > 0 and "done"]]
    local revision = ssfx.getPaletteRevision()
    assert.same(
      { "done", "done" },
      { probe.inOtherStates(script:gsub("NAME", "left"), (script:gsub("NAME", "right"))) }
    )
    assert.equal(revision + 400, ssfx.getPaletteRevision())
  end)

  it("can blend and define the same presets again from two threads, and never see half of a change", function()
    local script = [[
      local ssfx = require "ssfx"
      local batch = ssfx.newBatch()
      local function define(id, hex)
        ssfx.definePreset { id = id, displayName = hex, temperature = 0, brightness = 0, saturation = 0,
          overrides = { shadow = hex, terrain_edge = hex } }
      end
      for i = 1, 5000 do
        define("dusk", ("#%06x"):format(i * 3001))
        define("dawn", ("#%06x"):format(i * 997))
        if i == 1 then ssfx.setPalette("dusk") end
        ssfx.blendPalette(i % 3 == 0 and "dusk" or nil, "dawn", i % 7 / 6)
        local palette = ssfx.getPalette()
        assert(palette.shadow == palette.terrain_edge and #palette.displayName == 7, "a torn palette")
        ssfx.slotColor("shadow")
        batch:build()
      end
      return "done"]]
    assert.same({ "done", "done" }, { probe.inOtherStates(script, script) })
  end)
end)

describe("loading on threads", function()
  for _, trim in ipairs({ false, true }) do
    it("gives the same atlas whatever their number, with trim = " .. tostring(trim), function()
      local function snapshot(threads)
        ssfx.shutdown()
        ssfx.init({ threads = threads, trim = trim })
        local regions = {}
        for _, id in ipairs(ssfx.listComponents()) do
          regions[id] = { ssfx.frameRegion(id, 0.1) }
        end
        return { regions, ssfx.atlas.pageCount(), probe.crc32(pixels.ofPage(1).bytes) }
      end
      local alone = snapshot(1)
      for _, threads in ipairs({ 2, 3, 16 }) do
        assert.same(alone, snapshot(threads))
      end
    end)
  end

  it("reports rising progress on the caller's coroutine, ending at the total", function()
    local last, total, caller = 0, nil, coroutine.running()
    local count = ssfx.init({
      threads = 4,
      progress = function(done, all)
        assert(done > last and coroutine.running() == caller)
        last, total = done, all
      end,
    })
    assert.same({ count, count }, { last, total })
  end)

  it("stops its threads when the progress callback closes Lua", function()
    assert.equal(7, (shell.run(shell.luaCommand([[
      require("ssfx").init { threads = 8, progress = function() os.exit(7, true) end }]]))))
  end)
end)
