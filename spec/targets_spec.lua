local expect = require("spec.support.expect")
local geometry = require("spec.support.geometry")
local probe = require("probe")
local Random = require("spec.support.random")
local ssfx = require("ssfx")

local NAN, HUGE = 0 / 0, math.huge

local function setOf(shapes)
  return geometry.addAll(ssfx.newTargets(), shapes)
end

local function within(targets, x, y, radius)
  local out = {}
  local count = targets:within(x, y, radius, out)
  assert.equal(#out, count)
  return out
end

local function along(targets, x1, y1, x2, y2, width)
  local out = {}
  local count, x, y = targets:along(x1, y1, x2, y2, width, out)
  assert.equal(#out, count)
  return out, x, y
end

local function idsOf(contacts)
  local ids = {}
  for i, contact in ipairs(contacts) do ids[i] = contact.id end
  return table.concat(ids, " ")
end

describe("a target set", function()
  it("counts its shapes, refuses them once full, and starts again when cleared", function()
    local targets = ssfx.newTargets({ capacity = 2 })
    assert.is_true(targets:add(1, 0, 0, 5) and targets:addBox(1, 50, 0, 4, 4))
    assert.is_false(targets:add(2, 9, 0, 5))
    assert.equal(2, targets:count())
    assert.same({ 1 }, within(targets, 0, 0, 99))
    targets:clear()
    assert.equal(0, targets:count())
    assert.is_nil(targets:nearest(0, 0))
    assert.same({}, within(targets, 0, 0, 99))
    assert.is_true(targets:add(2147483647, 7, 8, 0))
    assert.same({ 2147483647, 7, 8 }, { targets:nearest(0, 0) })
  end)

  it("holds 65,536 by default", function()
    local targets, added = ssfx.newTargets(), 0
    while targets:add(added + 1, added % 256 * 10, math.floor(added / 256) * 10, 1) do added = added + 1 end
    assert.equal(65536, added)
    assert.same({ 65536, 2550, 2550 }, { targets:nearest(9000, 9000) })
    assert.same({ 2, 257, 258, 259, 514 }, within(targets, 10, 10, 9))
  end)

  it("finds the nearest by its edge, within a range that includes its end", function()
    local targets = setOf({
      { id = 1, x = 30, y = 0, radius = 2 },
      { id = 2, x = -100, y = 0, radius = 75 },
      { id = 3, x = 0, y = 500, w = 10, h = 960 },
    })
    assert.same({ 3, 0, 500 }, { targets:nearest(0, 0) })
    assert.same({ 2, -100, 0 }, { targets:nearest(0, 0, nil, 3) })
    assert.equal(1, (targets:nearest(0, 0, HUGE, { [2] = true, [3] = "any value", [1] = false })))
    assert.equal(3, (targets:nearest(0, 0, 20)))
    assert.is_nil(targets:nearest(0, 0, 19.999))
    assert.is_nil(targets:nearest(0, 0, nil, { true, true, true }))
    assert.equal(2, (targets:nearest(-90, 0, 0)))
  end)

  it("counts touching as a hit, and rounds a box's corners by the radius", function()
    local targets = setOf({ { id = 1, x = 0, y = 0, w = 20, h = 10 }, { id = 2, x = 100, y = 0, radius = 6 } })
    assert.same({ 1 }, within(targets, 13, 9, 5))
    assert.same({}, within(targets, 14, 9, 5))
    assert.same({ 2 }, within(targets, 106, 8, 4))
    assert.same({ { 1, 2 }, -13, 9 }, { along(targets, -29, 9, 227, 9, 10) })
    assert.same({ { 2, 1 }, 106, 0 }, { along(targets, 234, 0, -22, 0, 0) })
    assert.same({ { 1 }, 3, 2 }, { along(targets, 3, 2, 3, 2, 0) })
    assert.same({ {} }, { along(targets, 12, 13, 18, 7, 10) })
  end)

  it("stops a line of no width at a wall of no thickness", function()
    local ids, x, y = along(setOf({ { id = 4, x = 0.1, y = 0, w = 0, h = 50 } }), -7, -3, 7.2, 11.2, 0)
    assert.same({ 4 }, ids)
    expect.near({ 0.1, 4.1 }, { x, y }, 1e-12)
  end)

  it("leaves no ids of an earlier search in `out`", function()
    local out = { 7, 8, 9, name = "kept" }
    assert.equal(1, setOf({ { id = 5, x = 0, y = 0, radius = 1 } }):within(0, 0, 1, out))
    assert.same({ 5, name = "kept" }, out)
  end)

  it("breaks ties by id, in whatever order shapes were added", function()
    local random, shapes = Random.new(1), {}
    for id = 1, 700 do table.insert(shapes, random:integer(1, id), { id = id, x = 40, y = 30, radius = 10 }) end
    local targets = setOf(shapes)
    assert.equal(1, (targets:nearest(0, 0)))
    assert.equal(3, (targets:nearest(40, 30, 5, { true, true })))
    for _, ids in ipairs({ within(targets, 0, 0, 40), (along(targets, 0, 0, 80, 60, 1)) }) do
      assert.equal(700, #ids)
      for i, id in ipairs(ids) do assert(id == i) end
    end
  end)
end)

describe("searches agree with brute force", function()
  local function compare(random, targets, shapes, x, y, tolerance)
    local reach = 10 ^ random:between(0, 3.3)
    local x2, y2 = x + random:between(-reach, reach), y + random:between(-reach, reach) * random:integer(0, 3)
    local radius = random:pick({ 0, 4, random:between(0, 150) })
    assert.equal(idsOf(geometry.contacts(shapes, x, y, x, y, radius)), table.concat(within(targets, x, y, radius), " "))

    local contacts = geometry.contacts(shapes, x, y, x2, y2, radius)
    local ids, hitX, hitY = along(targets, x, y, x2, y2, 2 * radius)
    assert.equal(idsOf(contacts), table.concat(ids, " "))
    local share = contacts[1] and contacts[1].share
    expect.near(share and { x + (x2 - x) * share, y + (y2 - y) * share } or {}, { hitX, hitY }, tolerance)

    local range, except = random:pick({ HUGE, reach }), {}
    for _ = 1, 3 do
      local shape = geometry.nearest(shapes, x, y, range, except)
      local id, nearX, nearY = targets:nearest(x, y, range, except)
      assert.equal(shape and shape.id, id)
      if not shape then break end
      assert(nearX == shape.x and nearY == shape.y)
      except[id] = true
    end
    return #contacts
  end

  for seed, layout in ipairs({ "even", "crowded", "walled", "straggling" }) do
    for _, origin in ipairs({ 0, -3e9 }) do
      it(("among %s shapes around %g"):format(layout, origin), function()
        local random, targets, contacts = Random.new(seed), ssfx.newTargets(), 0
        for _, count in ipairs({ 4200, 1, 16, 17, 256, 257 }) do
          local spread = 25 * math.sqrt(count)
          local shapes = geometry.scatter(random, layout, count, origin, -origin, spread)
          targets:clear()
          geometry.addAll(targets, shapes)
          for _ = 1, count > 1000 and 5 or 15 do
            local dx, dy = geometry.LAYOUTS[layout](random, spread, 1)
            contacts = contacts + compare(random, targets, shapes, origin + dx, dy - origin, 1e-4)
          end
        end
        assert.is_true(contacts > 100)
      end)
    end
  end

  it("when they come between the adds", function()
    local random, targets, added = Random.new(9), ssfx.newTargets(), {}
    for i, shape in ipairs(geometry.scatter(random, "walled", 300, 0, 0, 900)) do
      added[i] = shape
      geometry.addAll(targets, { shape })
      assert.equal(geometry.nearest(added, shape.x, shape.y, HUGE, {}).id, (targets:nearest(shape.x, shape.y)))
      if i % 4 == 1 then compare(random, targets, added, random:between(-900, 900), random:between(-900, 900), 1e-6) end
    end
  end)
end)

describe("bad input to a target set", function()
  it("raises for a wrong type or id, and names it", function()
    local targets = ssfx.newTargets()
    for _, id in ipairs({ 0, -1, 1.5, 2 ^ 31, NAN, "orc", true }) do
      expect.raises(function() targets:add(id, 0, 0, 1) end, "id: expected a whole number from 1 to", "2147483647")
      expect.raises(function() targets:addBox(id, 0, 0, 1, 1) end, "id: expected a whole number")
    end
    expect.raises(function() targets:add(1, 0, 0) end, "radius: expected a number")
    expect.raises(function() targets:addBox(1, 0, 0, 1, {}) end, "h: expected a number, got table")
    expect.raises(function() targets:nearest(0, 0, "far") end, "range: expected a number, got 'far'")
    expect.raises(function() targets:nearest(0, 0, 9, "orc") end, "except: expected an id or a table")
    expect.raises(function() targets:within(0, 0, 9) end, "out: expected a table")
    expect.raises(function() targets:along(0, 0, 9, 9, {}) end, "width: expected a number, got table")
    expect.raises(function() targets.clear(ssfx.newBatch()) end, "self: expected a target set")
    expect.raises(function() ssfx.newTargets({ capacity = 2 ^ 20 + 1 }) end, "capacity", "limit of 1048576")
    expect.raises(function() ssfx.newTargets({ cellSize = 32 }) end, "unknown key", "cellSize")
    assert.equal(0, targets:count())
  end)

  it("refuses a shape that is nowhere or has a negative size, and finds nothing from nowhere", function()
    local targets = setOf({ { id = 1, x = 0, y = 0, radius = 5 } })
    for _, bad in ipairs({ NAN, HUGE, -HUGE, -1e300 }) do
      assert.is_false(targets:add(2, bad, 0, 1) or targets:add(2, 0, bad, 1) or targets:add(2, 0, 0, bad))
      assert.is_false(targets:addBox(2, 0, 0, bad, 1) or targets:addBox(2, 0, 0, 1, bad))
      assert.is_nil(targets:nearest(bad, 0) or targets:nearest(0, bad))
      assert.same({}, within(targets, bad, 0, 9))
      assert.same({ {} }, { along(targets, 0, 0, 0, bad, 9) })
    end
    for _, bad in ipairs({ NAN, -1 }) do
      assert.is_false(targets:add(2, 0, 0, bad))
      assert.is_nil(targets:nearest(0, 0, bad))
      assert.same({}, within(targets, 0, 0, bad))
      assert.same({ {} }, { along(targets, -9, 0, 9, 0, bad) })
    end
    assert.equal(1, targets:count())
  end)

  it("takes huge shapes and searches", function()
    local targets = ssfx.newTargets()
    for id = 1, 3000 do targets:add(id, id * 10, 0, id % 2 == 0 and 1 or 1e30) end
    targets:addBox(3001, -1e38, 0, 1e38, 1e38)
    assert.equal(1501, #within(targets, 20, 0, 1))
    assert.equal(3001, #within(targets, 0, 0, HUGE))
    assert.equal(3001, along(targets, -3e38, 0, 3e38, 0, 1)[1])
    assert.same({ 3001, -1e38, 0 }, { targets:nearest(-3e38, 3e38) })
  end)

  it("stays quick with every target on one point #sized", function()
    local targets, start = ssfx.newTargets(), os.clock()
    for id = 65536, 1, -1 do targets:add(id, 5, 5, 9) end
    for i = 1, 20000 do assert(targets:nearest(i, -i) == 1 and targets:within(13, 13, 1, {}) == 0) end
    assert.is_true(os.clock() - start < 2)
  end)
end)

describe("a target set's memory", function()
  local function liveBlocks()
    collectgarbage()
    collectgarbage()
    return probe.liveBlocks()
  end

  it("is all taken at the start", function()
    local targets, out, except = ssfx.newTargets(), {}, { [3] = true }
    local function frame(count)
      targets:clear()
      for id = 1, count do
        targets:add(id, id * 7 % 900, id * 13 % 700, 9)
        targets:addBox(id, -id, 0, 4, 400)
      end
      for i = 1, 200 do
        targets:nearest(i, i, 99, i % 2 == 0 and except or i)
        targets:within(i, 300, i % 50, out)
        targets:along(0, i, 300, 300, targets:count() % 9, out)
      end
    end
    local function frames() for count = 500, 2500, 1000 do frame(count) end end
    if jit then jit.off() end
    finally(function() if jit then jit.on() end end)
    for i = 1, 2500 do out[i] = i end
    frame(1)
    assert.same({ true, nil, 0, 0 }, { probe.watch(frames) })
  end)

  it("is freed with it, and not lost when an allocation fails", function()
    local before, failures = liveBlocks(), 0
    for first = 1, 12 do
      local ok, message = probe.watch(function() ssfx.newTargets():add(1, 0, 0, 1) end, first, 1000)
      if not ok then
        failures = failures + 1
        expect.contains(message, "memory")
      end
    end
    assert.is_true(failures >= 2 and failures < 12)
    assert.equal(before, liveBlocks())
  end)
end)
