local expect = require("spec.support.expect")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local quads = require("spec.support.quads")
local Random = require("spec.support.random")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

local atlas = ssfx.atlas

local function contents(name)
  local region = atlas.find(name)
  return pixels.ofPage(region.page):crop(region.x, region.y, region.w, region.h)
end

describe("a reserved region", function()
  it("opens a transparent page of 1024, or as large as it needs", function()
    assert.same({ name = "a", page = 1, x = 0, y = 0, w = 2, h = 4, u0 = 0, v0 = 0, u1 = 2 / 1024, v1 = 4 / 1024 },
      atlas.reserve("a", 2, 4))
    assert.equal(".. .. .. ..", contents("a"):sketch())
    assert.same({ 2, 2048, 1024 }, { atlas.reserve("wide", 2048, 8).page, atlas.pageSize(2) })
  end)

  it("is the same for the same name and size, and an error at another", function()
    assert.same(atlas.reserve("a", 2, 4), atlas.reserve("a", 2, 4))
    expect.raises(function() atlas.reserve("a", 4, 2) end, "'a'", "2x4")
    expect.raises(function() atlas.reserve("b", 0, 2) end, "w: expected")
    expect.raises(function() atlas.pageSize(2) end, "page")
    assert.is_nil(atlas.find("b"))
  end)

  it("uses the room that init left, and init uses the room that it left", function()
    local before = atlas.reserve("before", 700, 700)
    pack.load({ { id = "a" } })
    assert.same({ 1, 1, before }, { atlas.reserve("after", 9, 9).page, atlas.pageCount(), atlas.find("before") })
  end)

  it("obeys pageSize once init has set it, and adds nothing to a larger page from before", function()
    atlas.reserve("early", 2, 2)
    pack.load({ { id = "a" } }, { pageSize = 256 })
    for i = 1, 8 do
      assert.same({ 256, 256 }, { atlas.pageSize(atlas.reserve("r" .. i, 200, 200).page) })
    end
    assert.is_true(select(5, ssfx.frameRegion("a", 0)) > 1)
    expect.raises(function() atlas.reserve("wide", 257, 1) end, "'wide'", "257x1", "pageSize of 256")
    assert.is_nil(atlas.find("wide"))
  end)

  it("costs a reload no room, so that as many fit after it as without it", function()
    local function countThatFit(reloadEvery)
      ssfx.shutdown()
      ssfx.init({ dir = false, pageSize = 512 })
      for i = 1, math.huge do
        if atlas.reserve("r" .. i, 3 + i % 7, 3 + i % 5).page > 1 then return i end
        if i % reloadEvery == 0 then ssfx.reload() end
      end
    end
    assert.equal(countThatFit(1e6), countThatFit(100))
  end)

  it("named vfx_<id> is filled by init, or is a problem at the wrong size", function()
    local region = atlas.reserve("vfx_a", 2, 2)
    atlas.patch("vfx_a", pixels.solid(2, 2, "w").bytes)
    atlas.reserve("vfx_b", 3, 3)
    local _, problems = pack.init(pack.of({ { id = "a", art = "r. .." }, { id = "b" } }))
    assert.same({ region, "r. .." }, { atlas.find("vfx_a"), contents("vfx_a"):sketch() })
    expect.oneProblem(problems, "b", "manifest.json", "vfx_b", "3x3", "2x2")
  end)
end)

describe("a patch", function()
  it("replaces pixels, and moves only its page's revision", function()
    atlas.reserve("a", 2, 2)
    atlas.reserve("full", 1024, 1024)
    local first, second = atlas.revision(1), atlas.revision(2)
    atlas.patch("a", pixels.sketch("rg by").bytes)
    atlas.patch("a", pixels.sketch(".g b.").bytes)
    assert.same({ ".g b.", true, second }, { contents("a"):sketch(), atlas.revision(1) > first, atlas.revision(2) })
    expect.raises(function() atlas.patch("a", "short") end, "rgbaBytes", "16 bytes")
    expect.raises(function() atlas.patch("nope", "") end, "name", "'nope'")
  end)

  it("of a component changes what its sprites cover", function()
    pack.load({ { id = "a", art = "r. .." } })
    local batch = ssfx.newBatch()
    batch:add("a", 0, 1, 1)
    atlas.patch("vfx_a", pixels.sketch(".. gg").bytes)
    assert.same({ 0, 1, 2, 2 }, quads.bounds(quads.of(batch)[1]))
  end)

  it("from a file gives nil and a message for a bad one", function()
    local folder =
      pack.save({ ["ok.png"] = pixels.sketch("rg"):png(), ["big.png"] = pixels.sketch("rgb"):png(), junk = "x" })
    atlas.reserve("a", 2, 1)
    assert.is_true(atlas.patchImage("a", folder .. "/ok.png"))
    for name, cause in pairs({ ["big.png"] = "3x1", junk = "not a PNG", none = "No such file" }) do
      local ok, message = atlas.patchImage("a", folder .. "/" .. name)
      assert.is_nil(ok)
      expect.contains(message, name, cause)
    end
    assert.equal("rg", contents("a"):sketch())
  end)
end)

describe("the atlas", function()
  it("has a white square and a soft disc that are not components", function()
    assert.equal(0, (ssfx.init({ dir = false, trim = true })))
    assert.equal("wwww wwww wwww wwww", contents("ssfx_white"):sketch())
    local glow = contents("ssfx_glow")
    assert.same({ 32, 255, 0 }, { glow.w, select(4, glow:rgba(16, 16)), select(4, glow:rgba(0, 16)) })
    assert.near(128, select(4, glow:rgba(8, 16)), 40)
    assert.same({ 1, 256, 256 }, { atlas.pageCount(), atlas.pageSize(1) })
  end)

  it("gives transparent texels the colour beside them", function()
    pack.load({ { id = "a", art = "..... ..... ..y.. ..... ....." } })
    local tile = contents("vfx_a")
    assert.same({ "\255\255\0\0", "\255\255\0\0" }, { tile:texel(1, 1), tile:texel(2, 3) })
  end)

  it("places a sheet that is too big for a page frame by frame", function()
    local art = pixels.paint(192, 64, function(x) return pixels.COLORS[x < 64 and "r" or x < 128 and "g" or "b"] end)
    local _, problems = pack.init(
      pack.of({ { id = "a", art = art }, { id = "huge", art = pixels.solid(65, 65, "r") } }),
      { pageSize = 64 }
    )
    assert.equal(pixels.solid(64, 64, "b").bytes, pixels.ofFrame("a", 0.25).bytes)
    assert.is_nil(ssfx.getComponent("a").region)
    expect.oneProblem(problems, "huge", "manifest.json", "65x65", "pageSize")
  end)

  it("with trim stores visible boxes, and identical frames once", function()
    pack.load({ { id = "a", art = "............ .rg......... .....rg..... ............" } }, { trim = true })
    assert.same({ { -1, -1, 2, 1 }, { -1, 0, 2, 1 } }, { { ssfx.frameQuad("a", 0) }, { ssfx.frameQuad("a", 0.1) } })
    assert.same({ ssfx.frameRegion("a", 0) }, { ssfx.frameRegion("a", 0.1) })
    assert.same({ "rg", "." }, { pixels.ofFrame("a", 0):sketch(), pixels.ofFrame("a", 0.2):sketch() })
    assert.is_nil(atlas.find("vfx_a"))
  end)

  it("saves a page as a PNG", function()
    pack.load({ { id = "a" } })
    local path = shell.folder() .. "/page.png"
    assert.is_true(atlas.save(1, path))
    assert.equal(atlas.pixels(1), pixels.load(path).bytes)
  end)

  it("keeps any regions on their pages and 2 px apart, through reserves and reloads", function()
    for seed = 1, 12 do
      ssfx.shutdown()
      local random, names, reserved, files = Random.new(seed), { "ssfx_white", "ssfx_glow" }, {}, {}
      local pageSize = 2 ^ random:integer(7, 9)
      local function reserveSome()
        local most = math.min(pageSize, 400)
        for _ = 1, random:integer(0, 6) do
          names[#names + 1] = "r" .. #names
          reserved[#reserved + 1] = atlas.reserve(names[#names], random:integer(1, most), random:integer(1, most))
        end
      end
      for round = 1, 3 do
        local layers = {}
        for i = 1, 25 do
          layers[i] = { id = "c" .. i, tileSize = 1, frameCount = 1 }
          layers[i].art = pixels.solid(random:integer(1, 128), random:integer(1, 128), "r")
          if round == 1 then names[#names + 1] = "vfx_c" .. i end
        end
        for path, bytes in pairs(pack.of(layers)) do
          files[path] = bytes
        end
        if seed % 3 > 0 then reserveSome() end
        assert.equal(25, (round == 1 and pack.init(files, { pageSize = pageSize }) or ssfx.reload()))
        reserveSome()
        for i, name in ipairs(names) do
          local a = atlas.find(name)
          local w, h = atlas.pageSize(a.page)
          assert(a.x >= 0 and a.y >= 0 and a.x + a.w <= w and a.y + a.h <= h and 16384 % w + 16384 % h == 0, name)
          for j = 1, i - 1 do
            local b = atlas.find(names[j])
            local gap = math.max(a.x - b.x - b.w, b.x - a.x - a.w, a.y - b.y - b.h, b.y - a.y - a.h)
            assert(a.page ~= b.page or gap >= 2, name .. " meets " .. names[j])
          end
        end
        for _, region in ipairs(reserved) do
          assert.same(region, atlas.find(region.name))
        end
      end
    end
  end)
end)
