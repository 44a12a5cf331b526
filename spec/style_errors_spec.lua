local expect = require("spec.support.expect")
local ssfx = require("ssfx")
local stage = require("spec.support.stage")

local NAN = 0 / 0

-- A right value for each key.
local RIGHT = {
  component = "dot", blend = "add", layer = -8, color = { 1, 1, 1, 1 }, colors = { "shadow", { 1, 0, 0 } },
  endColor = { "midtone", 1 }, alpha = { 0, 1 }, endAlpha = { 0, 1 }, scale = { 1, 2 }, endScale = { 1, 2 },
  overLife = { alpha = { 0, 1, at = { 0, 1 }, ease = "in" }, scale = { 0, 9 }, color = { "shadow", "#ffffff" } },
  life = { 1, 2 }, rate = { 1, 2 }, phase = { 0, 1 }, loopFrom = 1, crossfade = true, offset = { 1, 2 },
  area = { shape = "box", w = 1, h = 1, angle = 1, edge = true, outward = true }, angle = { 1, 2 }, spread = 1,
  speed = { -1, 1 }, inherit = 1, drag = { 1, 2 }, gravity = { 1, { 1, 2 } }, accel = { 1, 2 }, turn = { 1, 2 },
  radial = { 1, 2 }, tangent = { 1, 2 }, wander = { pixels = 1, hertz = 1 }, facing = 1, align = "none",
  rotation = { 1, 2 }, spin = { 1, 2 }, stretch = 1, aspect = { 1, 2 }, count = { 1, 2 }, even = true,
  delay = { 1, 2 }, every = 0.0001, spacing = 0.01, duration = 1, follow = true, prewarm = 1, ribbon = true,
  tile = true, scroll = -1, caps = { "dot", "dot" }, jitter = 1, forks = 1, glyphs = "01", base = { speed = 1 },
}

local function isColour(path)
  return path:find("%.color$") or path:find("endColor$") or path:find("colors?%[%d%]$")
end

describe("a style", function()
  before_each(stage.open)

  local function refuses(keys, ...)
    expect.raises(function() ssfx.newStyle(keys) end, ...)
  end

  it("raises for NaN or a wrong type anywhere, and for any unknown key, naming the path", function()
    local function spoil(root, holder, key, path)
      local right = holder[key]
      for _, wrong in ipairs({ NAN, print }) do
        holder[key] = wrong
        refuses(root, path)
      end
      holder[key] = right
      if type(right) ~= "table" or isColour(path) then return end
      right.bogus = 1
      refuses(root, path)
      right.bogus = nil
      for inner in pairs(right) do
        spoil(root, right, inner, path .. (type(inner) == "number" and "[" .. inner .. "]" or "." .. inner))
      end
    end
    for key, right in pairs(RIGHT) do
      local root = { "dot", { [key] = right } }
      ssfx.newStyle(root)
      spoil(root, root[2], key, "style[2]." .. key)
    end
  end)

  it("raises for a value out of bounds", function()
    for _, case in ipairs({
      { "layer", 9, -9, 0.5 }, { "align", "up" }, { "phase", -0.1, 1.1 }, { "loopFrom", 0, 1.5 }, { "rate", "lives" },
      { "count", -1, 1.5, { 1, 2.5 }, 2 ^ 20 + 1 }, { "delay", -1, "start", math.huge }, { "every", 0, 0.00009 },
      { "spacing", 0, 0.009 }, { "duration", -1 }, { "prewarm", -1, math.huge }, { "stretch", -1 }, { "jitter", -1 },
      { "forks", -1, 0.5, 1e9 }, { "glyphs", "", ("a"):rep(256) }, { "colors", {}, { "pink" } }, { "caps", { "a" } },
      { "offset", { 1 }, { x = 1, y = 2 } }, { "gravity", 9, { 1, 2, 3 } }, { "wander", { pixels = 1 } },
      { "area", { shape = "ring", w = 1, h = 1 }, { shape = "box", w = -1, h = 1 }, { w = 1, h = 1 } },
      { "life", 0, { 2, 1 }, { 1, math.huge } }, { "component", "", ("a"):rep(256) }, { "even", 1 },
    }) do
      for i = 2, #case do
        refuses({ [case[1]] = case[i] }, "style." .. case[1])
      end
    end
  end)

  it("raises for a curve of too few or too many stops, or whose shares do not fit", function()
    refuses({ "dot", { overLife = { alpha = { 0, 1, 2 } } } }, "style[2].overLife.alpha[3]")
    refuses({ overLife = { scale = { 1 } } }, "style.overLife.scale", "2 to 16")
    refuses({ overLife = { scale = { ("a"):rep(17):byte(1, -1) } } }, "style.overLife.scale", "2 to 16")
    refuses({ overLife = { scale = { 1, 2, at = { 0 } } } }, "style.overLife.scale.at")
    refuses({ overLife = { scale = { 1, 2, at = { 0.6, 0.5 } } } }, "style.overLife.scale.at[2]")
    refuses({ overLife = { scale = { 1, 2, ease = "bounce" } } }, "style.overLife.scale.ease", "smooth")
  end)

  it("raises for timing keys that exclude each other", function()
    refuses({ every = 1, spacing = 1 }, "style.spacing", "every")
    refuses({ delay = "end", every = 1 }, "style.every", "end")
    refuses({ delay = "end", follow = true }, "style.delay", "follow")
  end)

  it("raises for a hole among its parts", function()
    refuses({ "dot", nil, "dot" }, "style")
    refuses({ [2] = "dot" }, "style")
  end)

  it("raises for parts more than 8 deep, as tables, styles or bases", function()
    local nested = "dot"
    for _ = 1, 8 do
      nested = { nested }
    end
    local deepest = ssfx.newStyle(nested)
    refuses({ nested }, "style[1][1][1][1][1][1][1][1][1]", "8 deep")
    refuses({ deepest }, "style[1]", "8 deep")
    refuses({ { base = deepest } }, "style[1]", "8 deep")
  end)

  it("raises for a table that contains itself, however many times", function()
    local ring, own, wide = {}, {}, {}
    ring[1], own.base = { ring }, own
    refuses(ring, "contain itself")
    refuses(own, "contain itself")
    for _ = 1, 8 do
      local parent = {}
      for i = 1, 200 do
        parent[i] = wide
      end
      wide = parent
    end
    refuses(wide, "limit of 4096 tables")
  end)

  it("of a weapon raises under its stage's name", function()
    expect.raises(function() ssfx.newWeapon({ body = "dot", trail = { { life = -1 } } }) end, "weapon.trail[1].life")
    expect.raises(function() ssfx.newWeapon({ body = 7 }) end, "weapon.body")
    expect.raises(function() ssfx.newWeapon({ base = stage.style() }) end, "weapon.base")
    for key, value in pairs({ delay = 1, every = 1, spacing = 1, duration = 1, follow = true, prewarm = 1 }) do
      expect.raises(function() ssfx.newWeapon({ body = { [key] = value } }) end, "weapon.body", key)
    end
  end)
end)
