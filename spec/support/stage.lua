-- Tiny art and short words for the specs of effects.
local drawn = require("spec.support.drawn")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local quads = require("spec.support.quads")
local ssfx = require("ssfx")

local stage = {}

-- All play at 10 frames a second.
stage.ART = {
  { id = "dot", art = "ww ww", loopMode = "oneshot" },
  { id = "once", art = "rgby", loopMode = "oneshot" },
  { id = "loop", art = "rgb" },
  { id = "bar", art = ".w...... .w...ww. .w...ww. ........" },
  { id = "tile", art = pixels.solid(8, 8, "w") },
  -- These spread the art over several pages, so that a wrong page shows.
  { id = "left", art = pixels.solid(128, 128, "r") },
  { id = "right", art = pixels.solid(128, 128, "g") },
}

stage.FILES = pack.of(stage.ART)

-- Returns a pool, and the list that warnings go to.
function stage.open()
  local _, _, warnings = pack.init(stage.FILES, { pageSize = 128 })
  return ssfx.newEffects({ capacity = 4096 }), warnings
end

-- The keys of a 2 px square that lasts 9 s, unless they say otherwise.
function stage.dot(keys)
  keys = keys or {}
  keys.component, keys.life = keys.component or "dot", keys.life or 9
  return keys
end

function stage.style(keys)
  return ssfx.newStyle(stage.dot(keys))
end

function stage.run(fx, seconds, steps)
  for _ = 1, steps do
    fx:update(seconds / steps)
  end
end

-- One field of each quad, such as "x", or what a function makes of each; in rising order.
function stage.sorted(drawable, field)
  local values = {}
  for i, quad in ipairs(quads.of(drawable)) do
    values[i] = type(field) == "function" and field(quad) or quad[field]
  end
  table.sort(values)
  return values
end

function stage.only(drawable)
  local list = quads.of(drawable)
  assert(#list == 1, "expected one quad, and found " .. #list)
  return list[1]
end

stage.atan2 = rawget(math, "atan2") or math.atan

function stage.distance(a, b)
  return math.sqrt((b.x - a.x) ^ 2 + (b.y - a.y) ^ 2)
end

-- Of the art's own x axis.
function stage.angle(quad)
  return stage.atan2(quad[2].y - quad[1].y, quad[2].x - quad[1].x)
end

function stage.length(quad)
  return stage.distance(quad[1], quad[2])
end

function stage.thickness(quad)
  return stage.distance(quad[1], quad[4])
end

function stage.alpha(quad)
  return quad.color[4]
end

-- The texels that a quad shows, such as "r".
function stage.sketch(quad)
  return drawn.texels(quad):sketch()
end

return stage
