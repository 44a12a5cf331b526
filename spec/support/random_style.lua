-- Random style tables that use every key. `number(min, max)` gives each value, and may stray beyond those bounds.
local COMPONENTS = { "dot", "once", "loop", "tile" }

local Maker = {}
Maker.__index = Maker

function Maker:chance(share)
  return self.random:between(0, 1) < share
end

function Maker:range(min, max)
  local a, b = self.number(min, max), self.number(min, max)
  return self:chance(0.5) and a or { math.min(a, b), math.max(a, b) }
end

local function number(min, max) return function(maker) return maker.number(min, max) end end
local function range(min, max) return function(maker) return maker:range(min, max) end end
local function oneOf(...)
  local choices = { ... }
  return function(maker) return maker.random:pick(choices) end
end

local KEYS = {
  { "blend", oneOf("add") }, { "layer", oneOf(-8, -1, 8) }, { "colors", oneOf({ "#ff0000", "midtone", { 0, 0, 1 } }) },
  { "alpha", range(0.2, 1) }, { "endAlpha", range(0, 1) }, { "scale", range(0.5, 2) }, { "endScale", range(0.5, 2) },
  { "rate", range(0.5, 3) }, { "rate", oneOf("life") }, { "phase", range(0, 1) }, { "loopFrom", oneOf(1, 2, 99) },
  { "angle", range(-3, 3) }, { "spread", number(0, 7) }, { "inherit", number(-1, 1) }, { "drag", range(0, 3) },
  { "accel", range(0, 60) }, { "turn", range(-3, 3) }, { "radial", range(0, 60) }, { "tangent", range(-60, 60) },
  { "facing", number(-3, 3) }, { "align", oneOf("path", "none") }, { "rotation", range(-3, 3) },
  { "spin", range(-3, 3) }, { "stretch", number(0, 0.1) }, { "aspect", range(0.5, 2) },
  { "offset", function(maker) return { maker.number(-9, 9), maker.number(-9, 9) } end },
  { "gravity", function(maker) return { maker:range(-60, 60), maker:range(-60, 60) } end },
  { "wander", function(maker) return { pixels = maker.number(0, 9), hertz = maker.number(0, 3) } end },
  { "area", function(maker)
    return { shape = maker.random:pick({ "box", "ellipse", "normal" }), w = maker.number(0, 30),
      h = maker.number(0, 30), edge = maker:chance(0.5), outward = maker:chance(0.5) }
  end },
  { "overLife", function(maker)
    return { alpha = { 0.2, 1, 0.5, ease = "smooth" }, color = { "shadow", "#ffffff" },
      scale = { maker.number(1, 2), 1, 2, at = { 0.1, 0.2, 0.9 } } }
  end },
}

local STRIP_KEYS = {
  { "crossfade", oneOf(true) }, { "ribbon", oneOf(true) }, { "ribbon", oneOf(true) }, { "tile", oneOf(true) },
  { "scroll", number(-99, 99) }, { "jitter", number(0, 9) }, { "forks", oneOf(1, 64) }, { "glyphs", oneOf("01é") },
  { "caps", oneOf({ "dot", "missing" }) }, { "component", oneOf("missing", "ssfx_white", "bar") },
}

function Maker:time(style)
  local cue = self.random:integer(1, 6)
  if self:chance(0.4) then style.count, style.even = self.random:pick({ 0, 2, 3, { 0, 3 } }), self:chance(0.5) end
  if cue == 1 then
    style.delay = "end"
    return
  end
  style.delay, style.follow = self:chance(0.4) and self:range(0, 0.8) or nil, self:chance(0.25)
  if cue == 2 or cue == 3 then
    style.every, style.prewarm = self.number(0.1, 0.4), self:chance(0.2) and self.number(0, 1) or nil
  elseif cue == 4 then
    style.spacing = self.number(8, 30)
  end
  if cue <= 4 and self:chance(0.4) then style.duration = self.number(0, 1) end
end

function Maker:style(depth, isTimed)
  local style = { component = (depth == 0 or self:chance(0.7)) and self.random:pick(COMPONENTS) or nil }
  style.life, style.speed = self:chance(0.6) and self:range(0.2, 2) or nil, self:range(20, 90)
  for _, keys in ipairs({ KEYS, self.strips and STRIP_KEYS or nil }) do
    for _, key in ipairs(keys) do
      if self:chance(0.15) then style[key[1]] = key[2](self) end
    end
  end
  if isTimed then self:time(style) end
  for i = 1, depth > 0 and self.random:integer(1, 2) or 0 do
    style[i] = self:style(self.random:integer(0, depth - 1), true)
  end
  return style
end

-- The options are `depth`, `timed`, `strips` and `number`.
return function(random, options)
  local maker = { random = random, strips = options.strips }
  maker.number = options.number or function(min, max) return random:between(min, max) end
  return setmetatable(maker, Maker):style(options.depth, options.timed)
end
