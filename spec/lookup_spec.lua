local expect = require("spec.support.expect")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local Random = require("spec.support.random")
local ssfx = require("ssfx")

local INF, NAN = math.huge, 0 / 0

describe("a frame lookup", function()
  before_each(function()
    pack.load({
      { id = "once", art = "rgb", loopMode = "oneshot" },
      { id = "loop", art = "rgb" },
      { id = "dial", art = "rgb", loopMode = "parameterized" },
      { id = ("long"):rep(20), art = pixels.solid(8, 4, "r") },
    })
  end)

  it("holds a oneshot at both ends, and wraps the others both ways", function()
    for _, case in ipairs({
      { 0, 1, 1 }, { 0.0999, 1, 1 }, { 0.1, 2, 2 }, { 0.25, 3, 3 }, { 0.35, 3, 1 }, { -0.01, 1, 3 }, { -0.35, 1, 3 },
      { -1e-300, 1, 3 }, { 1e12 + 0.15, 3, 3 }, { NAN, 1, 1 }, { INF, 3, 1 }, { -INF, 1, 1 }, { 1.7e308, 3, 1 },
    }) do
      local t = case[1]
      assert.same({ case[2], case[3], case[3] },
        { ssfx.frameIndex("once", t), ssfx.frameIndex("loop", t), ssfx.frameIndex("dial", t) }, "at " .. t)
    end
  end)

  it("pulls the region in by half a texel", function()
    local id = ("long"):rep(20)
    local region = ssfx.atlas.find("vfx_" .. id)
    local w, h = ssfx.atlas.pageSize(region.page)
    assert.same({ (region.x + 4.5) / w, (region.y + 0.5) / h, (region.x + 7.5) / w, (region.y + 3.5) / h, region.page },
      { ssfx.frameRegion(id, 0.1) })
  end)

  it("gives nil for an id that is not loaded, and raises for a wrong type", function()
    for _, name in ipairs({ "getComponent", "frameRegion", "frameQuad", "frameIndex" }) do
      assert.equal("nil", type(ssfx[name]("ssfx_glow", 0)))
      assert.is_nil(ssfx[name]("loop\0", 0))
      expect.raises(function() ssfx[name](1, 0) end, "id", "a string")
    end
    expect.raises(function() ssfx.frameRegion("loop") end, "t: expected a number")
  end)

  it("follows floor(t * fps) for any time and count, with UVs in 0..1", function()
    local random, layers = Random.new(1), {}
    for i, count in ipairs({ 1, 2, 3, 7, 64, 255, 4093 }) do
      layers[i] = { id = "n" .. count, art = pixels.solid(count, 1, "r"), fps = random:integer(1, 100000) / 10 }
    end
    ssfx.shutdown()
    pack.load(layers)
    for _ = 1, 20000 do
      local layer, t = random:pick(layers), random:between(-1, 3) * 10 ^ random:integer(-3, 10)
      local u0, v0, u1, v1 = ssfx.frameRegion(layer.id, t)
      local inRange = 0 < u0 and u0 <= u1 and u1 < 1 and 0 < v0 and v0 <= v1 and v1 < 1
      if not inRange or ssfx.frameIndex(layer.id, t) ~= math.floor(t * layer.fps) % layer.art.w + 1 then
        error(("%s at %.17g"):format(layer.id, t))
      end
    end
  end)
end)
