local drawn = require("spec.support.drawn")
local expect = require("spec.support.expect")
local games = require("spec.support.love")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local probe = require("probe")
local quads = require("spec.support.quads")
local sdl = require("ssfx.sdl")
local ssfx = require("ssfx")

local RED_TO_GREEN = { "#ff0000", "#00ff00" }

local function shown(id, t)
  local batch = ssfx.newBatch({ capacity = 1 })
  batch:add(id, t or 0, 0, 0)
  local quad = quads.of(batch)[1]
  return drawn.texels(quad), quad
end

local function defineFlat(id, hex)
  ssfx.definePreset({ id = id, temperature = 0, brightness = 0, saturation = 0, overrides = { midtone = hex } })
end

local function replace(files, layers)
  for path, bytes in pairs(pack.of(layers)) do
    files[path] = bytes
  end
end

for _, trim in ipairs({ false, true }) do
  describe("a recoloured component, with trim = " .. tostring(trim), function()
    local files
    before_each(function()
      local grey = pixels.wrap("\0\0\0\255" .. "\64\64\64\10" .. "\128\128\128\128" .. "\255\255\255\255", 4, 1)
      files = pack.load({
        { id = "a", art = "...w..... .kw.k.... .........", loopMode = "oneshot", pivot = { x = 1, y = 2 } },
        { id = "grey", art = grey, tileSize = 1 },
        { id = "hues", art = "rgb" },
      }, { trim = trim })
    end)
    after_each(function() ssfx.setPalette("periwinkle") end)

    it("picks along its colours by lightness, and keeps the alpha", function()
      ssfx.recolor("x", "grey", { "#ff0000", { 0, 1, 0, 0.5 }, "#0000ff" })
      for step, color in ipairs({ { 255, 0, 0, 255 }, { 127, 128, 0, 10 }, { 0, 254, 1, 128 }, { 0, 0, 255, 255 } }) do
        expect.near(color, { shown("x", step / 10 - 0.05):rgba(0, 0) }, 1)
      end
      ssfx.recolor("luma", "hues", { "#000000", "#ffffff" })
      expect.near({ 0.2126 * 255, 0.7152 * 255, 0.0722 * 255 },
        { (shown("luma", 0):rgba(0, 0)), (shown("luma", 0.1):rgba(0, 0)), (shown("luma", 0.2):rgba(0, 0)) }, 1)
      ssfx.recolor("flat", "a", { "#ffff00" })
      assert.equal("yy", shown("flat"):sketch())
    end)

    it("answers every lookup as its source does", function()
      ssfx.recolor("x", "a", RED_TO_GREEN)
      local component = ssfx.getComponent("x")
      for key, value in pairs(ssfx.getComponent("a")) do
        if key ~= "id" and key ~= "region" then assert.same(value, component[key], key) end
      end
      assert.same({ "x", 4, "x" }, { component.id, ssfx.getComponentCount(), ssfx.listComponents()[4] })
      for t, sketch in pairs({ [0] = "... .rg ...", [0.1] = "g.. .r. ...", [9] = "... ... ..." }) do
        assert.same({ ssfx.frameIndex("a", t), ssfx.frameQuad("a", t) },
          { ssfx.frameIndex("x", t), ssfx.frameQuad("x", t) })
        assert.equal(sketch, pixels.ofCanvas("x", t):sketch())
      end
      assert.same({ 0, -1, 2, 0 }, quads.bounds(select(2, shown("x"))))
      assert.equal("... .kw ...", pixels.ofCanvas("a", 0):sketch())
    end)

    it("shows in a style and a live effect that were made before it", function()
      local fx = ssfx.newEffects({ capacity = 4 })
      fx:spawn(ssfx.newStyle({ component = "x", life = 9 }), 0, 0)
      fx:build()
      ssfx.recolor("x", "a", RED_TO_GREEN)
      assert.equal("rg", drawn.texels(quads.of(fx)[1]):sketch())
      ssfx.recolor("x", "hues", { "#ffff00" })
      assert.same({ "y", 1 }, { drawn.texels(quads.of(fx)[1]):sketch(), ssfx.getComponent("x").width })
    end)

    it("follows the palette, whichever thread changed it, and tells which boxes changed", function()
      defineFlat("all_blue", "#0000ff")
      ssfx.recolor("x", "a", { "midtone", "#ffffff" })
      local page = select(2, shown("x")).page
      local before = ssfx.atlas.revision(page)
      assert.equal("", probe.inOtherStates("require('ssfx').setPalette('all_blue')"))
      assert.is_true(ssfx.atlas.revision(page) > before)
      assert.same({ "bw", "... .bw ..." }, { shown("x"):sketch(), pixels.ofCanvas("x", 0):sketch() })
      assert.is_true(drawn.changedArea(page, before) < 100)
    end)

    it("leaves its page alone when the palette changes, if it names no slot", function()
      ssfx.recolor("x", "a", RED_TO_GREEN)
      local before = ssfx.atlas.revision(1)
      ssfx.setPalette("noir")
      assert.equal(before, ssfx.atlas.revision(1))
    end)

    it("takes new colours in the room that it has", function()
      ssfx.recolor("x", "a", RED_TO_GREEN)
      local _, before = shown("x")
      ssfx.recolor("x", "a", { "#0000ff", "#ffff00" })
      local texels, after = shown("x")
      assert.same({ "by", before, 4 }, { texels:sketch(), after, ssfx.getComponentCount() })
    end)

    it("follows its source through reloads, while that breaks, goes and comes back", function()
      ssfx.recolor("x", "a", RED_TO_GREEN)
      replace(files, { { id = "a", art = "wk kk" } })
      assert.equal(2, (ssfx.reload()))
      assert.same({ "gr rr", 2 }, { shown("x"):sketch(), ssfx.getComponent("x").width })
      files["art/body/a.png"] = "broken"
      ssfx.reload()
      assert.equal("gr rr", pixels.ofFrame("x", 0):sketch())
      replace(files, { { id = "other" } })
      assert.same({ 1, nil }, { (ssfx.reload()), ssfx.getComponent("x") })
      replace(files, { { id = "a", art = "k" } })
      ssfx.reload()
      assert.equal("r", shown("x"):sketch())
    end)

    it("gives way to art of the same id, and ends with shutdown", function()
      ssfx.recolor("x", "a", RED_TO_GREEN)
      ssfx.recolor("y", "a", RED_TO_GREEN)
      replace(files, { { id = "a" }, { id = "x", art = "b" } })
      ssfx.reload()
      assert.same({ "b", { "a", "x", "y" } }, { shown("x"):sketch(), ssfx.listComponents() })
      ssfx.shutdown()
      pack.init(files)
      assert.is_nil(ssfx.getComponent("y"))
    end)
  end)
end

describe("recolor", function()
  after_each(function() ssfx.setPalette("periwinkle") end)

  it("follows a patch of its source", function()
    pack.load({ { id = "a", art = "w.. ... ..." } })
    ssfx.recolor("x", "a", RED_TO_GREEN)
    assert.equal("g.. ... ...", pixels.ofFrame("x", 0):sketch())
    ssfx.atlas.patch("vfx_a", pixels.sketch("... .kw .wk").bytes)
    assert.same({ "rg gr", "... .rg .gr" }, { shown("x"):sketch(), pixels.ofFrame("x", 0):sketch() })
  end)

  it("takes no more room however often it changes source, and shows patches made meanwhile", function()
    pack.load({ { id = "a", art = "w.. ... ..." }, { id = "b", art = pixels.solid(80, 40, "k") } })
    local pages
    for _ = 1, 500 do
      ssfx.recolor("x", "a", RED_TO_GREEN)
      ssfx.recolor("x", "b", RED_TO_GREEN)
      pages = pages or ssfx.atlas.pageCount()
    end
    assert.same({ pages, pixels.solid(40, 40, "r").bytes }, { ssfx.atlas.pageCount(), shown("x").bytes })
    ssfx.atlas.patch("vfx_a", pixels.sketch("... .kw .wk").bytes)
    ssfx.recolor("y", "a", RED_TO_GREEN)
    assert.same({ "rg gr", "... .rg .gr" }, { shown("y"):sketch(), pixels.ofFrame("y", 0):sketch() })
  end)

  it("keeps uneven timing, and stores a frame that comes twice once", function()
    local frame = '{"frame":{"x":%d,"y":0,"w":1,"h":1},"duration":%d}'
    local files = {
      ["s.json"] = ('{"frames":[%s,%s,%s]}'):format(frame:format(0, 10), frame:format(1, 500), frame:format(0, 10)),
      ["s.png"] = pixels.sketch("kw"):png(),
    }
    pack.init(files, { sheets = { "s.json" } })
    ssfx.recolor("x", "s", RED_TO_GREEN)
    assert.same({ "r", "g", "g" }, { shown("x"):sketch(), shown("x", 0.02):sketch(), shown("x", 0.5):sketch() })
    assert.same(select(2, shown("x")), select(2, shown("x", 0.515)))
  end)

  it("puts the frames on the page of the other sprites", function()
    ssfx.init()
    ssfx.recolor("x", "impact_explosion", RED_TO_GREEN)
    local batch = ssfx.newBatch()
    for i = 1, 40 do
      batch:add(i % 2 == 0 and "x" or "body_ship", i / 60, 0, 0)
    end
    assert.equal(1, quads.of(batch).runs)
  end)

  it("names the cause of a mistake, and changes nothing", function()
    expect.raises(function() ssfx.recolor("x", "a", RED_TO_GREEN) end, "fromId", "ssfx.init")
    pack.load({ { id = "a", art = "w" }, { id = "b" } })
    ssfx.recolor("x", "a", RED_TO_GREEN)
    local seventeen = {}
    for i = 1, 17 do
      seventeen[i] = "midtone"
    end
    for _, case in ipairs({
      { "y", "nope", RED_TO_GREEN, "fromId: expected a loaded component" },
      { "y", "x", RED_TO_GREEN, "'x' is itself recoloured: start from 'a'" },
      { "x", "x", RED_TO_GREEN, "itself recoloured" },
      { "b", "a", RED_TO_GREEN, "'b' is a component that was loaded from a file" },
      { "", "a", RED_TO_GREEN, "id: expected" },
      { "x", "a", {}, "1 to 16 colours" },
      { "x", "a", seventeen, "1 to 16 colours" },
      { "x", "a", "midtone", "1 to 16 colours" },
      { "x", "a", { "midtone", "mauve" }, "colours[2]" },
      { "x", "a", { 1, 0, 0 }, "colours[1]" },
    }) do
      expect.raises(function() ssfx.recolor(case[1], case[2], case[3]) end, case[4])
    end
    assert.same({ "g", { "a", "b", "x" } }, { shown("x"):sketch(), ssfx.listComponents() })
  end)

  it("is refused while a load is being finished", function()
    local files = pack.load({ { id = "a" } }, { warn = function() ssfx.recolor("x", "a", RED_TO_GREEN) end })
    files["art/body/a.png"] = "broken"
    expect.raises(ssfx.reload, "from a callback")
  end)

  it("makes no garbage in a blend #lua54", function()
    pack.load({ { id = "a" } })
    ssfx.recolor("x", "a", { "shadow", "midtone" })
    local first = ssfx.atlas.revision(1)
    local ok, last, lua, c = probe.watch(function()
      for step = 1, 50 do
        ssfx.blendPalette("noir", "seafoam", step / 50)
        ssfx.atlas.revision(1)
      end
      return ssfx.atlas.revision(1)
    end)
    assert.same({ true, true, 0, 0 }, { ok, last >= first + 50, lua, c })
  end)

  it("can be called again after any allocation fails, and leaks nothing #lua54", function()
    collectgarbage()
    local blocks, failures = probe.liveBlocks(), 0
    for n = 1, math.huge do
      pack.load({ { id = "a", art = "kw" } })
      local ok, message, lua, c = probe.watch(function()
        ssfx.recolor("x", "a", RED_TO_GREEN)
      end, n, n + 1e9)
      if not ok then expect.contains(message, "memory") end
      failures = failures + (ok and 0 or 1)
      ssfx.recolor("x", "a", RED_TO_GREEN)
      assert.same({ "g", 2, 2 },
        { shown("x", 0.1):sketch(), ssfx.getComponent("x").frameCount, ssfx.getComponentCount() })
      ssfx.shutdown()
      if lua + c < n then break end
    end
    collectgarbage()
    assert.same({ true, true }, { failures > 5, probe.liveBlocks() <= blocks })
  end)
end)

-- Halfway from black to white in OkLab has a lightness of 0.5, so a luminance of 0.125, which sRGB writes as 99.
describe("a recoloured sprite follows a blend and a reload", function()
  after_each(function() ssfx.setPalette("periwinkle") end)

  for _, renderer in ipairs({ "opengl", "software" }) do
    it("on the " .. renderer .. " renderer", function()
      local files = pack.load({ { id = "a", art = "kw ww" } })
      defineFlat("all_black", "#000000")
      defineFlat("all_white", "#ffffff")
      ssfx.recolor("x", "a", { "#ff0000", "midtone" })
      local screen = assert(sdl.open({ width = 2, height = 2, headless = true, renderer = renderer }))
      finally(function() screen:close() end)
      local batch = ssfx.newBatch()
      batch:add("x", 0, 1, 1)
      local function picture(share)
        ssfx.blendPalette("all_black", "all_white", share)
        screen:clear(0, 0, 1)
        screen:draw(batch)
        return pixels.ofScreen(screen)
      end
      assert.equal("rk kk", picture(0):sketch())
      expect.near({ 99, 99, 99, 255 }, { picture(0.5):rgba(1, 1) }, 1)
      assert.equal("rw ww", picture(1):sketch())
      replace(files, { { id = "a", art = "w. .k" } })
      ssfx.reload()
      assert.same({ "wb br", "kb br" }, { picture(1):sketch(), picture(0):sketch() })
    end)
  end

  it("in LÖVE, with no garbage #lua54", function()
    local files = pack.of({ { id = "a", art = "kw ww" } })
    files["second.png"] = pixels.sketch("w. .k"):png()
    files["main.lua"] = [[
      local ssfx, ssfxLove = require("ssfx"), require("ssfx.love")
      local swapped = {}
      ssfx.init({ dir = "art", read = function(path) return love.filesystem.read(swapped[path] or path) end })
      for id, hex in pairs({ black = "#000000", white = "#ffffff" }) do
        ssfx.definePreset({ id = id, temperature = 0, brightness = 0, saturation = 0, overrides = { midtone = hex } })
      end
      ssfx.recolor("x", "a", { "#ff0000", "midtone" })
      local batch, canvas = ssfx.newBatch(), love.graphics.newCanvas(2, 2)
      batch:add("x", 0, 1, 1)
      local function show(share)
        ssfx.blendPalette("black", "white", share)
        canvas:renderTo(function()
          love.graphics.clear(0, 0, 1)
          ssfxLove.draw(batch)
        end)
        print((love.data.encode("string", "hex", canvas:newImageData()):gsub("(......)..", "%1 ")))
      end
      show(0) show(0.5) show(1)
      swapped["art/body/a.png"] = "second.png"
      ssfx.reload()
      show(0)
      -- Compiling a trace would allocate.
      jit.off()
      local function fade()
        for step = 1, 50 do
          ssfx.blendPalette("black", "white", step / 50)
          ssfxLove.draw(batch)
        end
      end
      collectgarbage("stop")
      fade()
      local before = collectgarbage("count")
      fade()
      print(("garbage: %d bytes"):format((collectgarbage("count") - before) * 1024))
      love.event.quit()
    ]]
    expect.contains(games.run(files), table.concat({
      "ff0000 000000 000000 000000 ", "ff0000 636363 636363 636363 ", "ff0000 ffffff ffffff ffffff ",
      "000000 0000ff 0000ff ff0000 ", "garbage: 0 bytes",
    }, "\n"))
  end)
end)
