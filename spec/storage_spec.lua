local drawn = require("spec.support.drawn")
local expect = require("spec.support.expect")
local games = require("spec.support.love")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local probe = require("probe")
local quads = require("spec.support.quads")
local Random = require("spec.support.random")
local sdl = require("ssfx.sdl")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

local atlas = ssfx.atlas

-- Each tile has a random box of random texels, which often reaches its edge, and is sometimes empty.
local function randomSheet(random, tile, cols, rows)
  local boxes = {}
  for i = 0, cols * rows - 1 do
    local left, top = math.max(random:integer(-tile, tile), 0), math.max(random:integer(-tile, tile - 1), 0)
    boxes[i] = { left, top, left + random:integer(1, tile * 2), top + random:integer(1, tile * 2) }
  end
  return pixels.paint(tile * cols, tile * rows, function(x, y)
    local box = boxes[math.floor(y / tile) * cols + math.floor(x / tile)]
    local inside = x % tile >= box[1] and x % tile < box[3] and y % tile >= box[2] and y % tile < box[4]
    return pixels.COLORS[inside and random:pick({ "r", "g", "b", "y", "w", "." }) or "."]
  end)
end

-- A sketch of it on a black picture of w by h.
local function enlarged(image, zoom, w, h)
  local picture = pixels.paint(w, h, function(x, y) return image:texel(math.floor(x / zoom), math.floor(y / zoom)) end)
  return (picture:sketch():gsub("%.", "k"))
end

describe("by default, a sprite", function()
  for _, renderer in ipairs({ "opengl", "software" }) do
    it("of tiles that touch is exact at any whole zoom, patched or not, on " .. renderer, function()
      local random = Random.new(7)
      local sheet = randomSheet(random, 4, 3, 2)
      pack.load({ { id = "a", art = sheet, tileSize = 4, pivot = { x = 0, y = 0 } } })
      local screen =
        assert(sdl.open({ width = 84, height = 56, headless = true, renderer = renderer, filter = "nearest" }))
      finally(function() screen:close() end)
      local batch = ssfx.newBatch()
      for _, zoom in ipairs({ 1, 4, 2, 3, 7, 4 }) do
        batch:clear()
        for i = 0, 5 do
          batch:add("a", i / 10 + 0.05, i % 3 * 4 * zoom, math.floor(i / 3) * 4 * zoom, 0, zoom)
        end
        screen:clear(0, 0, 0)
        screen:draw(batch)
        assert.equal(enlarged(sheet, zoom, 84, 56), pixels.ofScreen(screen):sketch())
        if zoom > 1 then
          sheet = randomSheet(random, 4, 3, 2)
          atlas.patch("vfx_a", sheet.bytes)
        end
      end
    end)
  end

  it("of tiles that touch is exact at any whole zoom in LÖVE #lua54", function()
    local sheet = randomSheet(Random.new(7), 4, 3, 2)
    local files = pack.of({ { id = "a", art = sheet, tileSize = 4, pivot = { x = 0, y = 0 } } })
    files["main.lua"] = [[
      local ssfx, ssfxLove = require("ssfx"), require("ssfx.love")
      love.graphics.setDefaultFilter("nearest")
      ssfx.init({ dir = "art" })
      local batch = ssfx.newBatch()
      for i = 0, 5 do batch:add("a", i / 10 + 0.05, i % 3 * 4, math.floor(i / 3) * 4) end
      for zoom = 1, 7 do
        local canvas = love.graphics.newCanvas(12 * zoom, 8 * zoom)
        canvas:renderTo(function()
          love.graphics.clear(0, 0, 0)
          love.graphics.origin()
          love.graphics.scale(zoom)
          ssfxLove.draw(batch)
        end)
        assert(io.open(zoom .. ".png", "wb")):write(canvas:newImageData():encode("png"):getString())
      end
      love.event.quit()
    ]]
    local _, folder = games.run(files)
    for zoom = 1, 7 do
      assert.equal(enlarged(sheet, zoom, 12 * zoom, 8 * zoom), pixels.load(folder .. "/" .. zoom .. ".png"):sketch())
    end
  end)

  it("has a transparent border wherever its frame has one, even in a page's corner", function()
    local art = pixels.paint(60, 60, function(x, y) return pixels.COLORS[x % 59 * (y % 59) > 0 and "r" or "."] end)
    pack.load({ { id = "a", art = art } })
    local batch = ssfx.newBatch()
    batch:add("a", 0, 0, 0)
    assert.equal(art:sketch(), drawn.texels(quads.of(batch)[1], 1):sketch())
  end)

  it("draws the box that spriteBox gives", function()
    pack.load({ { id = "a", art = "...... .rg... ......" } })
    local spriteBox = require("ssfx.core").internal.spriteBox
    local page, x, y, w, h = spriteBox("a", 0)
    assert.equal("rg", pixels.ofPage(page):crop(x, y, w, h):sketch())
    assert.is_nil((spriteBox("a", 0.15)))
  end)

  it("of real art shares one page with all others and the built-in art, patches and flashes included", function()
    local dir = shell.shared("art/endless-sky")
    if not dir then return pending("needs ../shared") end
    ssfx.init({ dir = dir })
    local batch, ids = ssfx.newBatch({ capacity = 5000 }), ssfx.listComponents()
    for i = 1, 4000 do
      batch:setFlash(i % 5 == 0 and 1 or 0)
      batch:add(ids[i * 7 % #ids + 1], i * 0.013, 0, 0)
    end
    batch:setFlash(0)
    batch:addRegion("ssfx_white", 0, 0, 1, 1)
    batch:addRegion("ssfx_glow", 0, 0, 1, 1)
    batch:addText("text", 0, 0)
    local region = atlas.find(ssfx.getComponent(ids[1]).region)
    atlas.patch(region.name, pixels.solid(region.w, region.h, "r").bytes)
    batch:build()
    assert.same({ 4096, 2048 }, { atlas.pageSize((batch:run(1))) })
    assert.is_nil(batch:run(2))
  end)
end)

describe("whole sheets", function()
  it("take no memory until a page of them is read #sized", function()
    -- In a process of its own, where no freed memory lies ready to be used again.
    local grownMiB = shell.must(shell.luaCommand([[
      local atlas, pixels = require("ssfx").atlas, require("spec.support.pixels")
      local function resident() return io.open("/proc/self/status"):read("*a"):match("RssAnon:%s*(%d+)") / 1024 end
      local art, layers = pixels.paint(500, 500, function(x) return pixels.COLORS[x == 0 and "r" or "."] end), {}
      for i = 1, 40 do layers[i] = { id = "a" .. i, art = art } end
      require("spec.support.pack").load(layers)
      local before = resident()
      atlas.revision(atlas.find("vfx_a1").page)
      print(resident() - before)]]))
    assert(tonumber(grownMiB) > 16, grownMiB)
  end)

  -- The small sheets share the sprites' page, and the large ones have their own.
  for _, tile in ipairs({ 5, 24 }) do
    it(("of %d px tiles agree with the sprites through patches and reloads"):format(tile), function()
      for seed = 1, 6 do
        ssfx.shutdown()
        local random, sheets, layers = Random.new(seed), {}, {}
        for i = 1, 3 do
          -- The first two are twins, which share their copies until a patch. The last tile of each is spare.
          sheets[i] = i == 2 and sheets[1] or randomSheet(random, tile, 2, 2)
          layers[i] = { id = "c" .. i, art = sheets[i], tileSize = tile, frameCount = 3, pivot = { x = 0, y = 0 } }
        end
        local files, batch = pack.load(layers, { pageSize = 256 }), ssfx.newBatch()
        for _ = 1, seed * 2 do
          local i = random:integer(1, 3)
          sheets[i] = randomSheet(random, tile, 2, 2)
          atlas.patch("vfx_c" .. i, sheets[i].bytes)
        end
        if seed % 3 == 0 then
          files["art/body.manifest.json"] = "broken"
          ssfx.reload()
        end
        for i, sheet in ipairs(sheets) do
          for frame = 0, 2 do
            local t, whole = frame / 10 + 0.05, sheet:crop(frame % 2 * tile, math.floor(frame / 2) * tile, tile, tile)
            batch:clear()
            batch:add("c" .. i, t, 0, 0)
            local quad = quads.of(batch)[1]
            local texels = quad and drawn.texels(quad) or pixels.sketch(".")
            local left, top = quad and math.floor(quad.left) or 0, quad and math.floor(quad.top) or 0
            local sprite = pixels.paint(tile, tile, function(x, y) return texels:texel(x - left, y - top) end)
            assert.same({ 0, 0 }, { (whole:difference(sprite)), (whole:difference((pixels.ofFrame("c" .. i, t)))) })
          end
          local region = atlas.find("vfx_c" .. i)
          assert.equal(0, (sheet:difference(pixels.ofPage(region.page):crop(region.x, region.y, region.w, region.h))))
        end
      end
    end)
  end

  it("are exact where a frame's pixels span a page", function()
    for _, box in ipairs({ { 0, 9, 63, 20 }, { 9, 0, 20, 63 }, { 1, 1, 63, 63 }, { 0, 0, 62, 62 } }) do
      ssfx.shutdown()
      local art = pixels.paint(64, 64, function(x, y)
        return pixels.COLORS[x >= box[1] and y >= box[2] and x <= box[3] and y <= box[4] and "r" or "."]
      end)
      pack.load({ { id = "a", art = art } }, { pageSize = 64 })
      ssfx.recolor("x", "a", { "#ff0000" })
      assert.same({ art:sketch(), art:sketch() }, { pixels.ofFrame("a", 0):sketch(), pixels.ofFrame("x", 0):sketch() })
    end
  end)

  it("lend a tile's colour to the empty texels of the next", function()
    pack.load({ { id = "a", art = ".y.. ...." } })
    local region = atlas.find("vfx_a")
    assert.equal("\255\255\0\0", pixels.ofPage(region.page):texel(region.x + 2, region.y))
  end)

  it("need no more pages however often they are patched", function()
    local random = Random.new(3)
    pack.load({ { id = "a", art = randomSheet(random, 24, 2, 1) } })
    for _ = 1, 200 do
      atlas.patch("vfx_a", randomSheet(random, 24, 2, 1).bytes)
    end
    assert.equal(1, atlas.pageCount())
  end)

  it("keep all their old pixels when a patch runs out of memory #lua54", function()
    local new, failures = pixels.sketch("kwww wkww").bytes, 0
    for n = 1, math.huge do
      ssfx.shutdown()
      pack.load({ { id = "a", art = "w... ...k" } })
      ssfx.recolor("x", "a", { "#ff0000", "#00ff00" })
      local ok, message, lua, c = probe.watch(function() atlas.patch("vfx_a", new) end, n, n + 1e9)
      if not ok then expect.contains(message, "memory") end
      failures = failures + (ok and 0 or 1)
      local batch = ssfx.newBatch()
      batch:add("a", 0, 0, 0)
      batch:add("x", 0, 0, 0)
      local list = quads.of(batch)
      assert.same(ok and { "kw wk", "rg gr", "kw wk" } or { "w", "g", "w. .." },
        { drawn.texels(list[1]):sketch(), drawn.texels(list[2]):sketch(), pixels.ofFrame("a", 0):sketch() })
      if lua + c < n then break end
    end
    assert.is_true(failures > 3)
  end)
end)

describe("what a renderer has to upload again", function()
  local TEXELS = pixels.solid(8, 8, "r").bytes
  before_each(function()
    for i = 1, 5000 do
      atlas.reserve("r" .. i, 8, 8)
    end
  end)

  it("is the patched regions and their borders, however many and far apart", function()
    local before = atlas.revision(1)
    for _ = 1, 3 do
      for i = 150, 5000, 49 do
        atlas.patch("r" .. i, TEXELS)
      end
    end
    expect.near({ 99 * 10 * 10 }, { (drawn.changedArea(1, before)) }, 20)
    assert.equal(0, drawn.changedArea(1, atlas.revision(1)))
  end)

  it("is one box for neighbours", function()
    local before = atlas.revision(1)
    for i = 2, 50 do
      atlas.patch("r" .. i, TEXELS)
    end
    assert.same({ 49 * 10 * 9, 1 }, { drawn.changedArea(1, before) })
  end)

  it("is the whole page at first, and after a reload", function()
    ssfx.init({ dir = false })
    local before = atlas.revision(1)
    ssfx.reload()
    assert.same({ 1024 * 1024, 1024 * 1024 }, { (drawn.changedArea(1, 0)), (drawn.changedArea(1, before)) })
  end)
end)
