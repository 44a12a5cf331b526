local drawn = require("spec.support.drawn")
local expect = require("spec.support.expect")
local quads = require("spec.support.quads")
local ssfx = require("ssfx")
local stage = require("spec.support.stage")

describe("text", function()
  local fx, warnings
  before_each(function() fx, warnings = stage.open() end)

  local function write(keys, text)
    fx:clear()
    fx:text(ssfx.newStyle(keys), text, 100, 50)
    return quads.of(fx)
  end

  local function sketches(list)
    local letters = {}
    for i, quad in ipairs(list) do
      letters[i] = stage.sketch(quad)
    end
    return table.concat(letters)
  end

  it("shows the frames that its glyphs name, centred, and leaves a space for other characters", function()
    local font = { component = "once", glyphs = "0é2+" }
    local list = write(font, "+é20")
    assert.equal("ygbr", sketches(list))
    expect.near({ 98.5, 99.5, 100.5, 101.5 }, quads.pluck(list, "x"))
    assert.equal(50, list[1].y)
    list = write(font, "0?0")
    assert.is_true(#list == 2 and list[2].left > list[1].right)
  end)

  it("is one effect with no handle, that moves, grows and fades", function()
    local rising = { component = "once", glyphs = "01", life = 2, speed = 10, angle = -math.pi / 2, endScale = 5,
      endAlpha = 0 }
    assert.equal(0, select("#", fx:text(ssfx.newStyle(rising), 10, 100, 50)))
    fx:update(1)
    local list = quads.of(fx)
    assert.same({ 1, "gr" }, { (fx:count()), sketches(list) })
    expect.near({ 97, 38.5, 100, 41.5 }, quads.bounds(list[1]))
    expect.near({ 128, 128 }, stage.sorted(fx, stage.alpha), 1)
  end)

  it("turns as a whole if it is given an align", function()
    local list = write({ component = "once", glyphs = "01", angle = math.pi / 2, align = "birth" }, "01")
    expect.near({ 49.5, 50.5 }, quads.pluck(list, "y"))
  end)

  it("lives 1 s by default", function()
    write({ component = "once", glyphs = "01" }, 1)
    fx:update(0.99)
    assert.equal("g", sketches(quads.of(fx)))
    fx:update(0.01)
    assert.equal(0, (fx:count()))
  end)

  it("rounds a number", function()
    for number, text in pairs({ [12.4] = "12", [12.5] = "13", [-7.6] = "-8", [-0.2] = "0", [2 ^ 32] = "4294967296" }) do
      assert.same(write({}, text), write({}, number))
    end
  end)

  it("has up to 32 characters, of any string or number", function()
    assert.same(write({}, ("8"):rep(32)), write({}, ("8"):rep(1000)))
    assert.same({ 32, 32, 3, 0 }, { #write({}, ("é"):rep(40)), #write({}, 1e300), #write({}, 0 / 0), #write({}, "") })
    assert.is_true(#write({}, "%s\0\255\192\128\128\128\128\128\128") <= 10)
  end)

  it("without glyphs needs no component, and is the built-in font with a dark outline", function()
    local list = write({}, "L")
    local image, light, dark = drawn.texels(list[1]), 0, 0
    for y = 0, image.h - 1 do
      for x = 0, image.w - 1 do
        local red, _, _, alpha = image:texel(x, y):byte(1, 4)
        if alpha > 200 and red > 200 then
          light = light + 1
          for _, step in ipairs({ { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }) do
            assert.is_true(image:texel(x + step[1], y + step[2]):byte(4) > 128)
          end
        end
        dark = dark + (alpha > 128 and red < 64 and 1 or 0)
      end
    end
    assert.is_true(light > 20 and dark > 20)
    expect.near({ 100, 50 }, { list[1].x, list[1].y }, 1)
    assert.same({}, warnings)
  end)

  it("makes its style's parts", function()
    assert.equal(3, #write({ stage.dot({ follow = true }) }, 42))
  end)

  it("raises for an id in place of a style, and for what is neither a string nor a number", function()
    expect.raises(function() fx:text("dot", 1, 0, 0) end, "expected a style, got")
    expect.raises(function() write({}, nil) end, "text", "a string or a number")
  end)
end)
