-- The other specs prove where sprites go. This one pins the very bits, which every processor, vector width and compiler
-- must give. A fused multiply-add, for one, changes them.
local pack = require("spec.support.pack")
local probe = require("probe")
local Random = require("spec.support.random")
local ssfx = require("ssfx")

-- Of places and colours. Texture coordinates are left out, so that packing may improve.
local function hashOf(drawable, hash)
  local quads, pointer = drawable:build(-300, -200, 1.25, 900, 700)
  for vertex = 1, quads * 4 do
    local x, y, _, _, r, g, b, a = probe.vertex(pointer, vertex)
    for _, value in ipairs({ x * 2 ^ 32, y * 2 ^ 32, r, g, b, a }) do
      hash = (hash * 48271 + math.floor(value) % 2147483647) % 2147483647
    end
  end
  return hash, quads
end

local function play(styles, weapon)
  local random, fx, hash, drawn = Random.new(1), ssfx.newEffects({ seed = 5 }), 0.0, 0
  for frame = 1, 90 do
    fx:burst(random:pick(styles), 6, random:between(-99, 99), random:between(-99, 99), random:between(-9, 9))
    if frame % 9 == 1 then fx:fire(weapon, 0, 0, random:between(-9, 9)) end
    fx:update(1 / 60)
    if frame % 15 == 0 then
      local quads
      hash, quads = hashOf(fx, hash)
      drawn = drawn + quads
    end
  end
  assert.is_true(drawn > 1000)
  return hash
end

describe("a seeded scene gives the pinned vertices", function()
  before_each(function()
    pack.load({ { id = "spark", art = ".w..ww.. ww..ww.w .ww..w.. ........" } })
    ssfx.setPalette("noir")
  end)

  it("with plain effects and trails", function()
    local spark = ssfx.newStyle({
      component = "spark", life = { 0.4, 1.5 }, speed = { 20, 300 }, spread = 2, drag = 1.5, spin = { -6, 6 },
      scale = { 1, 9 }, endScale = 0.5, color = "#ffc040", endColor = "#203080", endAlpha = 0.1, facing = 0.3,
    })
    local glow = ssfx.newStyle({ component = "spark", blend = "add", life = 1, speed = 90, spread = 7, scale = 3 })
    local hash = play({ spark, glow }, ssfx.newWeapon({ body = spark, trail = glow, trailSpacing = 7 }))
    assert.equal(1143159645, hash)
  end)

  it("with parts, forces, curves, ribbons and strikes", function()
    local mote = ssfx.newStyle({
      component = "spark", life = { 0.4, 1 }, speed = { 20, 200 }, spread = 2, alpha = { 0.5, 1 }, phase = { 0, 1 },
      colors = { "midtone", "#40c0ff" },
      overLife = { scale = { 1, 6, 2, ease = "smooth" }, color = { "#ffffff", "shadow" } },
    })
    local targets = ssfx.newTargets()
    for id = 1, 12 do
      targets:add(id, id * 37 % 200 - 100, id * 53 % 200 - 100, 9)
    end
    local styles = {
      ssfx.newStyle({ base = mote, radial = -90, tangent = { 0, 80 }, area = { shape = "ellipse", w = 60, h = 20 } }),
      ssfx.newStyle({ base = mote, accel = 70, turn = { -3, 3 }, stretch = 0.05, aspect = { 0.5, 2 }, blend = "add" }),
      ssfx.newStyle({
        base = mote, gravity = { 0, 300 }, drag = 2, wander = { pixels = 9, hertz = 3 }, crossfade = true,
        { base = mote, every = 0.2, inherit = 0.5, area = { shape = "normal", w = 4, h = 4 }, layer = -1 },
        { base = mote, follow = true, offset = { 9, 0 }, spin = 5 },
      }),
    }
    local hash = play(styles, ssfx.newWeapon({
      body = { base = mote, speed = 300, align = "path" },
      trail = { component = "spark", ribbon = true, scroll = 30, scale = 3, life = 0.5 },
      impact = { base = mote, count = 5, even = true },
      targets = targets, pierce = 2, homing = 6,
    }))
    assert.equal(1311284868, hash)
  end)
end)
