local expect = require("spec.support.expect")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local quads = require("spec.support.quads")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

local function replace(files, layers)
  for path, bytes in pairs(pack.of(layers)) do
    files[path] = bytes
  end
end

describe("init", function()
  it("loads once, and warns only if a later call names other art", function()
    local files, warnings = pack.load({ { id = "a" } })
    local revision = ssfx.getArtRevision()
    files["art/body.manifest.json"] = "broken"
    assert.same({ 1, {} }, { ssfx.init() })
    assert.same({ 1, {} }, { ssfx.init({ dir = "art" }) })
    assert.same({}, warnings)
    assert.same({ 1, {} }, { ssfx.init({ dir = "other" }) })
    expect.oneProblem(warnings, nil, "other", "already")
    assert.equal(revision, ssfx.getArtRevision())
  end)

  it("takes several folders", function()
    local own = pack.save(pack.of({ { id = "own" } })) .. "/art"
    ssfx.init({ dir = { own, ssfx.bundledDir } })
    assert.same({ "own", "muzzle_flash" }, { ssfx.listComponents()[1], ssfx.listComponents()[2] })
  end)

  it("raises for a mistake in its options, at the caller's line", function()
    expect.raises(function() ssfx.init({ directory = "a" }) end, "lifecycle_spec.lua", "'directory'", "pageSize")
    expect.raises(function() ssfx.init({ pageSize = 100 }) end, "lifecycle_spec.lua", "pageSize", "power of two")
    expect.raises(function() ssfx.init({ trim = 1 }) end, "trim")
    expect.raises(function() ssfx.init("art") end, "options", "a table")
    expect.raises(
      function() ssfx.init({ sheets = { { file = "a", fsp = 3 } } }) end,
      "lifecycle_spec.lua",
      "sheets[1]",
      "fsp"
    )
    expect.raises(function() ssfx.init({ sheets = { { id = "a", image = "a.png" } } }) end, "sheets[1].cols")
    expect.raises(function() ssfx.reload() end, "init")
    assert.equal(0, ssfx.atlas.pageCount())
  end)

  it("says what is missing without lua-cjson", function()
    local status, output = shell.run(shell.luaCommand([[
      local ssfx = require "ssfx"
      package.cpath = ""
      ssfx.init()]]))
    assert.equal(1, status)
    expect.contains(output, "needs lua-cjson")
  end)

  for _, callback in ipairs({ "read", "progress", "warn" }) do
    local files = pack.of({ { id = "a" }, { id = "bad", fps = 0 } })

    it("is undone by an error in " .. callback, function()
      local region, thrown = ssfx.atlas.reserve("vfx_a", 2, 2), {}
      local before = { ssfx.getArtRevision(), ssfx.atlas.revision(1), 0, ".. .." }
      assert.equal(thrown, select(2, pcall(pack.init, files, { [callback] = function() error(thrown) end })))
      local contents = pixels.ofPage(1):crop(region.x, region.y, 2, 2):sketch()
      assert.same(before, { ssfx.getArtRevision(), ssfx.atlas.revision(1), ssfx.getComponentCount(), contents })
      assert.equal(1, (pack.init(files)))
    end)

    it("refuses to be entered again from " .. callback, function()
      for _, call in ipairs({ ssfx.init, ssfx.shutdown }) do
        expect.raises(function() pack.init(files, { [callback] = function() call() end }) end, "from a callback")
      end
    end)
  end

  it("lets a loading screen change the atlas from progress", function()
    pack.load({ { id = "a" } }, {
      progress = function()
        ssfx.atlas.reserve("bar", 1, 1)
        ssfx.atlas.patch("bar", pixels.COLORS.g)
      end,
    })
    local bar = ssfx.atlas.find("bar")
    assert.equal(pixels.COLORS.g, pixels.ofPage(bar.page):texel(bar.x, bar.y))
  end)
end)

describe("shutdown", function()
  it("frees the art, empties batches and pools, and lets all of them start again", function()
    local style = ssfx.newStyle({ component = "a" })
    pack.load({ { id = "a" } })
    local batch, fx, revision, pageRevision =
      ssfx.newBatch(), ssfx.newEffects(), ssfx.getArtRevision(), ssfx.atlas.revision(1)
    batch:add("a", 0, 0, 0)
    local handle = fx:spawn(style, 0, 0)
    fx:build()
    ssfx.shutdown()
    assert.same({ 0, 0, revision + 1 }, { ssfx.getComponentCount(), ssfx.atlas.pageCount(), ssfx.getArtRevision() })
    assert.is_nil(fx:run(1))
    pack.load({ { id = "first" }, { id = "a", art = pixels.solid(6, 6, "r") } })
    assert.same({ 0, 0, false }, { (batch:count()), (fx:count()), fx:alive(handle) })
    assert.is_true(fx:spawn(style, 0, 0) ~= handle)
    assert.same({ -3, -3, 3, 3 }, quads.bounds(quads.of(fx)[1]))
    assert.is_true(ssfx.atlas.revision(1) > pageRevision)
  end)
end)

for _, trim in ipairs({ false, true }) do
  describe("reload with trim = " .. tostring(trim), function()
    local files
    before_each(function()
      files = pack.load({ { id = "a", art = "r..g .b.." }, { id = "b" } }, { trim = trim })
    end)

    it("shows new pixels in sprites and live effects that carry on", function()
      local batch, fx, revision = ssfx.newBatch(), ssfx.newEffects(), ssfx.getArtRevision()
      batch:add("b", 0, 10, 0)
      local handle, late = fx:spawn("b", 10, 0), fx:spawn(ssfx.newStyle({ component = "new", life = 9 }), 0, 0)
      replace(files, { { id = "new", art = "g" }, { id = "b", art = pixels.solid(4, 4, "y") } })
      assert.same({ 2, {} }, { ssfx.reload() })
      assert.same({ "new", "b" }, ssfx.listComponents())
      assert.equal(revision + 1, ssfx.getArtRevision())
      assert.is_true(fx:alive(handle) and fx:alive(late))
      assert.same({ 8, -2, 12, 2 }, quads.bounds(quads.of(batch)[1]))
      assert.same(
        { { 8, -2, 12, 2 }, { -0.5, -0.5, 0.5, 0.5 } },
        { quads.bounds(quads.of(fx)[1]), quads.bounds(quads.of(fx)[2]) }
      )
    end)

    it("skips the sprites of a component that was taken out of its manifest", function()
      local batch = ssfx.newBatch()
      batch:add("a", 0, 0, 0)
      replace(files, { { id = "b" } })
      assert.equal(1, (ssfx.reload()))
      assert.same({ 0, nil }, { (batch:build()), ssfx.getComponent("a") })
    end)

    for name, spoil in pairs({
      ["a half-written PNG"] = function() files["art/body/a.png"] = files["art/body/a.png"]:sub(1, 50) end,
      ["a PNG that fails to decode"] = function()
        files["art/body/a.png"] = require("spec.support.png").file({ w = 4, h = 2 })
      end,
      ["a deleted PNG"] = function() files["art/body/a.png"] = nil end,
      ["a half-written manifest"] = function() files["art/body.manifest.json"] = '{"layers": [{' end,
      ["a deleted manifest"] = function() files["art/body.manifest.json"] = nil end,
      ["a bad field"] = function() replace(files, { { id = "a", fps = -1 }, { id = "b" } }) end,
    }) do
      it("keeps the last good frames, in their order, after " .. name, function()
        local component, page = ssfx.getComponent("a"), ssfx.atlas.pixels(1)
        spoil()
        for _ = 1, 2 do
          local count, problems = ssfx.reload()
          assert.same({ 2, 1, { "a", "b" } }, { count, #problems, ssfx.listComponents() })
          assert.same(component, ssfx.getComponent("a"))
          assert.same({ "r. .b", ".g .." }, { pixels.ofCanvas("a", 0):sketch(), pixels.ofCanvas("a", 0.15):sketch() })
          assert.equal(#page, #ssfx.atlas.pixels(1))
        end
        replace(files, { { id = "a", art = "y" } })
        ssfx.reload()
        assert.equal("y", pixels.ofFrame("a", 0):sketch())
      end)
    end

    it("leaves reserved regions where they are, clear of art that grew", function()
      local region = ssfx.atlas.reserve("mine", 5, 3)
      ssfx.atlas.patch("mine", pixels.solid(5, 3, "g").bytes)
      replace(files, { { id = "a", art = pixels.solid(90, 90, "r") }, { id = "b", art = pixels.solid(40, 40, "b") } })
      ssfx.reload()
      assert.same(region, ssfx.atlas.find("mine"))
      assert.equal(pixels.solid(5, 3, "g").bytes, pixels.ofPage(region.page):crop(region.x, region.y, 5, 3).bytes)
      assert.equal(pixels.solid(90, 90, "r").bytes, pixels.ofFrame("a", 0).bytes)
    end)
  end)
end
