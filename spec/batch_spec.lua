local drawn = require("spec.support.drawn")
local expect = require("spec.support.expect")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local quads = require("spec.support.quads")
local Random = require("spec.support.random")
local ssfx = require("ssfx")

local unpack = table.unpack or unpack

describe("a batch", function()
  local batch, warnings
  before_each(function()
    warnings = select(2, pack.load({
      { id = "bar", art = ".... .rgb .... ....", pivot = { x = 1, y = 1 } },
      { id = "blank", art = "." },
      { id = "left", art = pixels.solid(128, 128, "r") },
      { id = "right", art = pixels.solid(128, 128, "g") },
    }, { pageSize = 128 }))
    batch = ssfx.newBatch()
  end)

  it("covers only visible pixels, clockwise from the art's top left", function()
    batch:add("bar", 0, 10, 20)
    local quad = quads.of(batch)[1]
    local u0, v0, u1, v1 = quad[1].u, quad[1].v, quad[3].u, quad[3].v
    assert.equal("rgb", drawn.texels(quad):sketch())
    assert.same({
      { x = 10, y = 20, u = u0, v = v0 }, { x = 13, y = 20, u = u1, v = v0 },
      { x = 13, y = 21, u = u1, v = v1 }, { x = 10, y = 21, u = u0, v = v1 },
    }, { quad[1], quad[2], quad[3], quad[4] })
  end)

  it("scales and then turns clockwise about the pivot, at any angle", function()
    local angles = { 0.3, 2, -2.5, 4, 5.9, 1e6 }
    for _, angle in ipairs(angles) do
      batch:add("bar", 0, 5, 7, angle, 20, -30)
    end
    for i, quad in ipairs(quads.of(batch)) do
      local cos, sin = math.cos(angles[i]), math.sin(angles[i])
      expect.near({ 5 + 60 * cos + 30 * sin, 7 + 60 * sin - 30 * cos }, { quad[3].x, quad[3].y }, 1e-4)
    end
  end)

  it("applies the camera, and culls what it cannot see", function()
    for _, x in ipairs({ 97, 97.5, 149, 150 }) do
      batch:add("bar", 0, x, 60, nil, 1)
    end
    batch:add("bar", 0, 120, 48)
    batch:add("bar", 0, 120, 75)
    local seen = quads.of(batch, 100, 50, 2, 100, 50)
    assert.same({ { -5, 20, 1, 22 }, { 98, 20, 104, 22 } }, { quads.bounds(seen[1]), quads.bounds(seen[2]), seen[3] })
  end)

  it("keeps the order added, with a run for each change of page", function()
    batch = ssfx.newBatch({ blend = "add" })
    for i, id in ipairs({ "left", "left", "right", "left" }) do
      batch:add(id, 0, i, 0)
    end
    local list = quads.of(batch)
    assert.same({ 1, 2, 3, 4 }, quads.pluck(list, "x"))
    assert.equal("g", drawn.texels(list[3]):crop(64, 64, 1, 1):sketch())
    assert.same({ list[3].page, "add", 3, 1 }, { batch:run(2) })
    assert.is_nil(batch:run(4))
  end)

  it("skips blank frames and numbers that are not finite, and nothing else", function()
    batch:add("blank", 0, 0, 0)
    for _, bad in ipairs({ 0 / 0, math.huge, -math.huge }) do
      for position = 1, 6 do
        local numbers = { 0, 0, 0, 0, 1, 1 }
        numbers[position] = bad
        batch:add("left", unpack(numbers))
      end
    end
    batch:add("left", 0, 7, 0)
    assert.same({ 7 }, quads.pluck(quads.of(batch), "x"))
  end)

  it("tints what comes next, looking a slot up when built", function()
    ssfx.setPalette("noir")
    for _, colour in ipairs({ { 1, 0.5, 0 }, { 2, -1, 0, 0.2 }, { "#102030", 0.5 }, { "midtone" } }) do
      batch:setColor(unpack(colour))
      batch:add("bar", 0, 0, 0)
    end
    ssfx.setPalette("seafoam")
    local r, g, b = ssfx.slotColor("midtone")
    local colors = quads.pluck(quads.of(batch), "color")
    expect.near({ r * 255, g * 255, b * 255, 255 }, table.remove(colors))
    assert.same({ { 255, 128, 0, 255 }, { 255, 0, 0, 51 }, { 16, 32, 48, 128 } }, colors)
    batch:clear()
    batch:add("bar", 0, 0, 0)
    assert.same({ 255, 255, 255, 255 }, quads.of(batch)[1].color)
  end)

  it("takes a colour as a list, with an optional alpha after it", function()
    local lists = { { 1, 0.5, 0 }, { 2, -1, 0, 0.2 }, { "#10aB3F" }, { "#102030", 0.4 } }
    for _, list in ipairs(lists) do
      batch:setColor(list)
      batch:add("bar", 0, 0, 0)
    end
    batch:setColor({ 0, 1, 0, 0.4 }, 0.5)
    batch:add("bar", 0, 0, 0)
    assert.same(
      { { 255, 128, 0, 255 }, { 255, 0, 0, 51 }, { 16, 171, 63, 255 }, { 16, 32, 48, 102 }, { 0, 255, 0, 51 } },
      quads.pluck(quads.of(batch), "color")
    )
    for _, list in ipairs({ {}, { r = 1, g = 1, b = 1 }, { 1, 1, 1, 1, 1 }, { "shadow", 1, 1 } }) do
      expect.raises(function() batch:setColor(list) end, "colour: expected {r, g, b[, a]} or {name[, a]}")
    end
    expect.raises(function() batch:setColor({ 1, 1 }) end, "colour: expected a number, got nil")
    expect.raises(function() batch:setColor({ "#12345g" }) end, "colour", "midtone", "'#12345g'")
  end)

  it("warns once of each id that is not loaded", function()
    for _ = 1, 3 do
      batch:add("nope", 0, 0, 0)
      ssfx.newBatch():add("nor this", 0, 0, 0)
    end
    assert.same({ "nope", "nor this" }, quads.pluck(warnings, "id"))
  end)

  describe("sorted by y", function()
    local HEIGHTS = {
      ["a field"] = function(random) return random:integer(0, 8e6) / 1024 end,
      ["a few rows"] = function(random) return random:integer(-3, 3) * 16 end,
      ["one row"] = function() return 5 end,
      ["both zeros"] = function(random) return random:pick({ 0, -1 / math.huge, 1e-30 }) end,
      ["a narrow band far away"] = function(random) return -2 ^ 20 + random:integer(0, 40) / 8 end,
      ["a crowd with strays far above and below"] = function(random)
        return random:integer(1, 50) == 1 and random:pick({ -2 ^ 100, 2 ^ 30, 2 ^ 60 }) or random:integer(0, 4000) / 16
      end,
      ["every magnitude"] = function(random) return random:integer(-9, 9) * 2 ^ random:integer(-60, 60) end,
    }
    for name, height in pairs(HEIGHTS) do
      it("draws by rising y and then as added, for " .. name, function()
        local random = Random.new(7)
        batch = ssfx.newBatch({ sort = "y", capacity = 8300 })
        for _, count in ipairs({ 8300, 1500, 0, 1, 2, 16, 17, 64, 65 }) do
          local expected, ys = {}, {}
          batch:clear()
          for i = 1, count do
            expected[i], ys[i] = i, height(random)
            batch:add("left", 0, i, ys[i])
          end
          table.sort(expected, function(a, b) return ys[a] < ys[b] or (ys[a] == ys[b] and a < b) end)
          assert.same(expected, quads.pluck(quads.of(batch), "x"))
        end
      end)
    end

    it("keeps each sprite whole, and sorts in what is added after a build", function()
      local plain = ssfx.newBatch()
      batch = ssfx.newBatch({ sort = "y" })
      local function add(to, y)
        to:setColor(y % 2 == 0 and "midtone" or "#ff8000", y / 9)
        to:add(y % 3 == 0 and "left" or "bar", 0, y * 7, y, y / 5, y, -y / 2)
      end
      for _, y in ipairs({ 4, 0 / 0, 2, 6, math.huge, 1, 5, 3 }) do
        add(batch, y)
        batch:build()
      end
      for y = 1, 6 do
        add(plain, y)
      end
      assert.same(quads.of(plain), quads.of(batch))
    end)
  end)

  it("says when it is full or the id is not loaded, and counts what it dropped", function()
    batch = ssfx.newBatch({ capacity = 1 })
    assert.same({ false, false, true, false }, {
      batch:add("nope", 0, 0, 0),
      batch:addRegion("nope", 0, 0, 1, 1),
      batch:add("bar", 0, 0, 0),
      batch:add("bar", 0, 0, 0),
    })
    assert.same({ 1, 1 }, { batch:count() })
    batch:clear()
    assert.same({ 0, 0 }, { batch:count() })
  end)

  it("centres a region, and lays text out in lines", function()
    batch:addRegion("ssfx_white", 10, 10, 8, 2, math.pi / 2)
    assert.equal(36, batch:addText("é E\nE", 100, 0, 2))
    local list = quads.of(batch)
    assert.same({ 4, { 9, 6, 11, 14 } }, { #list, quads.bounds(list[1]) })
    assert.same({ { 124, 0, 134, 14 }, { 100, 22, 110, 36 } }, { quads.bounds(list[3]), quads.bounds(list[4]) })
  end)

  it("names the argument of a mistake", function()
    expect.raises(function() batch:add("bar", 0, 0) end, "y: expected a number")
    expect.raises(function() batch:add("bar", 0, 0, 0, {}) end, "angle")
    expect.raises(function() batch.add(io.stdout, "bar", 0, 0, 0) end, "self", "a batch")
    expect.raises(function() batch.clear(select(2, batch:build())) end, "self")
    expect.raises(function() batch:setColor("red") end, "colour", "midtone", "#rrggbb")
    expect.raises(function() batch:build(0, 0) end, "zoom")
    expect.raises(function() ssfx.newBatch({ blend = "multiply" }) end, "blend", "alpha, add")
    expect.raises(function() ssfx.newBatch({ sort = true }) end, "sort: expected one of none, y, got true")
    expect.raises(function() ssfx.newBatch({ size = 1 }) end, "'size'", "capacity")
    assert.equal(0, (batch:count()))
  end)
end)
