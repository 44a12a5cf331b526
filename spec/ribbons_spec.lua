local expect = require("spec.support.expect")
local quads = require("spec.support.quads")
local ssfx = require("ssfx")
local stage = require("spec.support.stage")

local run, sorted, PI = stage.run, stage.sorted, math.pi

describe("a ribbon", function()
  local fx
  before_each(function() fx = stage.open() end)

  -- Of the 8 px tile, with a point every 10 px.
  local function spawn(parent, keys)
    keys = keys or {}
    keys.component, keys.ribbon, keys.spacing, keys.life = "tile", true, keys.spacing or 10, keys.life or 99
    parent[1], parent.life = keys, parent.life or math.huge
    return fx:spawn(ssfx.newStyle(parent), 0, 0)
  end

  -- Each piece starts on the very edge that the one before ends on. Returns the pieces.
  local function expectJoined(list)
    for i = 2, #list do
      local a, b = list[i - 1], list[i]
      assert.same({ a[2].x, a[2].y, a[3].x, a[3].y }, { b[1].x, b[1].y, b[4].x, b[4].y })
    end
    return list
  end

  local function area(list)
    local sum = 0
    for _, quad in ipairs(list) do
      local a, b, c, d = quad[1], quad[2], quad[3], quad[4]
      sum = sum + math.abs((c.x - a.x) * (d.y - b.y) - (c.y - a.y) * (d.x - b.x)) / 2
    end
    return sum
  end

  for _, steps in ipairs({ 1, 7, 240 }) do
    it("is one strip that ends at its parent, the art's height × scale wide, in " .. steps .. " steps", function()
      spawn({ speed = 35 }, { scale = 1.5 })
      run(fx, 1, steps)
      local list = expectJoined(quads.of(fx))
      expect.near({ 0, 10, 20, 30 }, quads.pluck(list, "left"))
      expect.near({ 30, -6, 35, 6 }, quads.bounds(list[4]))
    end)
  end

  it("may be a weapon's trail", function()
    fx:fire(ssfx.newWeapon({ body = { speed = 30 }, trail = { component = "tile", ribbon = true, life = 9 } }), 0, 0, 0)
    fx:update(1)
    expect.near({ 12, 24, 30 }, quads.pluck(expectJoined(quads.of(fx)), "right"))
  end)

  it("has at each point the width and colour of that point's age", function()
    spawn({ speed = 10 }, { life = 4, endScale = 0, color = "#ff0000", endColor = "#0000ff" })
    fx:update(2.5)
    local list = quads.of(fx)
    expect.near({ 3, 5, 7 }, { stage.thickness(list[1]), stage.thickness(list[2]), stage.thickness(list[3]) })
    assert.near(8, stage.distance(list[3][2], list[3][3]), 1e-3)
    -- The colour of a quad is that of its last corner, which is at its older end.
    expect.near({ 96, 0, 159, 255 }, list[1].color, 1)
    expect.near({ 223, 0, 32, 255 }, list[3].color, 1)
  end)

  it("has no gap or doubled overlap round a bend", function()
    spawn({ speed = 50, turn = 1 }, { spacing = 5 })
    run(fx, 1.5 * PI, 60)
    assert.near(8 * 50 * 1.5 * PI, area(expectJoined(quads.of(fx))), 4)
  end)

  it("covers a square corner once, though its points lie closer than its width", function()
    local pen = spawn({}, { spacing = 1 })
    for _, point in ipairs({ { 20, 0 }, { 20, 20 } }) do
      fx:update(0.1)
      fx:move(pen, point[1], point[2])
    end
    assert.near(8 * 40, area(expectJoined(quads.of(fx))), 1)
  end)

  it("breaks at place", function()
    local pen = spawn({ speed = 15 })
    fx:update(1)
    fx:place(pen, 100, 0)
    fx:update(1)
    expect.near({ 0, 10, 100, 105 }, sorted(fx, "left"))
    expect.near({ 10, 15, 105, 115 }, sorted(fx, "right"))
  end)

  it("outlives its parent, up to where that ended", function()
    for _, finish in ipairs({ fx.stop, fx.hit, function() end }) do
      fx:clear()
      local pen = spawn({ speed = 25, life = 1.000001 }, { life = 2 })
      fx:update(1)
      finish(fx, pen)
      fx:update(0.5)
      expect.near({ 10, 20, 25 }, sorted(fx, "right"))
      fx:update(1.6)
      assert.same({ 0, 0 }, { fx:build(), (fx:count()) })
    end
  end)

  it("draws its tail in smoothly, even when its points are further apart than it is long", function()
    for speed, life in pairs({ [10] = 0.3, [100] = 0.5 }) do
      fx:clear()
      spawn({ speed = speed }, { life = life, spacing = 12 })
      for tick = 1, 60 do
        fx:update(0.07)
        local list, age = quads.of(fx), tick * 0.07
        expect.near({ speed * math.max(age - life, 0), speed * age }, { list[1].left, list[#list].right })
      end
    end
  end)

  it("is one curve when its parent is both moved and swung", function()
    local blade = { follow = true, life = 9, offset = { 70, 0 }, { component = "tile", ribbon = true, spacing = 3 } }
    local hub = fx:spawn(ssfx.newStyle({ life = 9, spin = 6, blade }), 0, 0)
    for frame = 1, 40 do
      fx:move(hub, frame * 4, 0)
      fx:update(1 / 60)
    end
    local list = expectJoined(quads.of(fx))
    assert.is_true(#list > 20)
    for i = 2, #list do
      assert.is_true(math.cos(stage.angle(list[i]) - stage.angle(list[i - 1])) > 0.9)
    end
  end)

  it("is the same with follow", function()
    spawn({ speed = 25 }, { follow = true })
    fx:update(1)
    expect.near({ 10, 20, 25 }, sorted(fx, "right"))
  end)

  it("has no point where its count is drawn as 0", function()
    spawn({ speed = 50 }, { spacing = 1, count = { 0, 1 }, even = true, spread = 1, delay = { 0, 0.01 } })
    fx:update(4)
    assert.near(100, fx:build(), 25)
  end)

  it("is apart from that of another parent, and under the sprites of its layer", function()
    fx:spawn(stage.style(), 0, 50)
    local pen = ssfx.newStyle({ speed = 15, life = 9, { component = "tile", ribbon = true, spacing = 10, life = 9 } })
    fx:spawn(pen, 0, 0)
    fx:spawn(pen, 0, 20)
    run(fx, 1, 5)
    expect.near({ 0, 0, 20, 20, 50 }, sorted(fx, "y"))
    assert.equal(50, quads.of(fx)[5].y)
  end)

  it("stretches its art from end to end, or repeats it at its own size with tile", function()
    for tile, expected in pairs({ [false] = 8, [true] = 35 }) do
      fx:clear()
      spawn({ speed = 35 }, { tile = tile })
      fx:update(1)
      local texels = 0
      for _, quad in ipairs(quads.of(fx)) do
        texels = texels + (quad[2].u - quad[1].u) * ssfx.atlas.pageSize(quad.page)
      end
      assert.near(expected, texels, expected / 7)
    end
  end)

  it("keeps its tiles where they were laid, or slides them with scroll", function()
    local function seams(scroll, seconds)
      fx = ssfx.newEffects({ capacity = 99 })
      spawn({ speed = 20 }, { tile = scroll == 0, scroll = scroll, spacing = 100 })
      run(fx, seconds, 3)
      return quads.pluck(quads.of(fx), "left")
    end
    expect.near({ 0, 8, 16 }, seams(0, 1))
    expect.near({ 0, 8, 16, 24 }, seams(0, 1.5))
    expect.near({ 0, 3, 11, 19 }, seams(3, 1))
  end)

  it("keeps its tiles in place when its duration ends within a step", function()
    spawn({ speed = 20 }, { tile = true, spacing = 100, duration = 1 })
    fx:update(1.3)
    expect.near({ 8, 16, 20 }, quads.pluck(quads.of(fx), "right"))
  end)

  it("that stands still shows nothing, and holds one point at most", function()
    spawn({}, { life = 0.5 })
    run(fx, 2, 100)
    assert.equal(0, (fx:build()))
    assert.is_true(fx:count() <= 2)
  end)

  it("starts again from where its parent rested, once its old points have gone", function()
    local pen = spawn({}, { life = 0.5 })
    fx:update(0.1)
    fx:move(pen, 13, 0)
    run(fx, 1, 10)
    fx:move(pen, 18, 0)
    expect.near({ 13, -4, 18, 4 }, quads.bounds(stage.only(fx)))
  end)

  it("that doubles back has no spike", function()
    local pen = spawn({})
    for _, point in ipairs({ { 30, 0 }, { 0, 0 }, { 30, 0.01 }, { 0, 3 } }) do
      fx:update(0.1)
      fx:move(pen, point[1], point[2])
    end
    assert.near(8 * 120, area(quads.of(fx)), 10)
    for _, quad in ipairs(quads.of(fx)) do
      assert.is_true(quad.left > -5 and quad.right < 35 and quad.top > -5 and quad.bottom < 8)
    end
  end)

  it("passes over a point that is nowhere", function()
    local pen = spawn({})
    for _, x in ipairs({ 20, 0 / 0, 20, 40 }) do
      fx:update(0.1)
      fx:move(pen, x, 0)
    end
    assert.near(8 * 40, area(expectJoined(quads.of(fx))), 0.01)
  end)
end)
