-- Random sprites, and what Aseprite's Export Sprite Sheet makes of them.
-- A cel is two texels of a colour that names it: one in its layer's own column, and one that all layers cover.
local cjson = require("cjson")
local pixels = require("spec.support.pixels")

local exporter = {}

local WIDTH = 4
local TITLES = { "hero", "bat", "orb_2", "big slime", "enemy 3", "Knight" }
local LAYERS = { "body", "Layer 1", "Layer 2", "fx", "arm (left)", "shadow" }
local TAGS = { "idle", "run", "run_fast", "hit", "attack1", "attack2", "die", "Jump Up", "walk-left", "fx", "combo 2" }

exporter.OPTIONS = { "ignoreEmpty", "splitTags", "splitLayers", "oneTag", "several" }

local function draw(random, list, count)
  local left, drawn = { (table.unpack or unpack)(list) }, {}
  for i = 1, count do
    drawn[i] = table.remove(left, random:integer(1, #left))
  end
  return drawn
end

-- Mostly one after another, with some frames untagged; at times one more that nests or overlaps.
local function randomTags(random, frameCount)
  local names, tags, from = draw(random, TAGS, 6), {}, random:pick({ 0, 0, 0, 1 }) % frameCount
  while from < frameCount and #tags < 5 do
    local to = math.min(from + random:integer(0, 4), frameCount - 1)
    tags[#tags + 1], from = { name = names[#tags + 1], from = from, to = to }, to + random:pick({ 1, 1, 1, 2 })
  end
  if random:integer(1, 3) == 1 then
    from = random:integer(0, frameCount - 1)
    local extra = { name = names[6], from = from, to = random:integer(from, frameCount - 1) }
    for _, tag in ipairs(tags) do
      if extra and tag.from == extra.from and tag.to == extra.to then extra = nil end
    end
    tags[#tags + 1] = extra
  end
  table.sort(tags, function(a, b) return a.from < b.from or (a.from == b.from and a.to > b.to) end)
  return tags
end

local function randomSprite(random, title, number)
  local sprite = { title = title, layers = draw(random, LAYERS, random:integer(1, 3)), frames = {} }
  -- Nothing tells a still called "enemy 3" from the one frame left of a sprite called "enemy".
  local count = random:integer(title:find(" %d") and 2 or 1, 14)
  local drawn = random:integer(0, count - 1)
  for frame = 0, count - 1 do
    local cels, isEmpty = {}, random:integer(1, 6) == 1
    for layer = 1, #sprite.layers do
      local isThere = frame == drawn or (not isEmpty and random:integer(1, 5) > 1)
      cels[layer] = isThere and string.char(number, frame, layer, 255)
    end
    sprite.frames[frame] = { cels = cels, duration = 10 * random:integer(5, 20) }
  end
  sprite.last, sprite.tags = count - 1, randomTags(random, count)
  return sprite
end

function exporter.randomSprites(random, count)
  local sprites = {}
  for i, title in ipairs(draw(random, TITLES, count)) do
    sprites[i] = randomSprite(random, title, i)
  end
  return sprites
end

-- The bytes of a frame, or of one of its layers.
function exporter.render(sprite, frame, onlyLayer)
  local texels = { pixels.CLEAR, pixels.CLEAR, pixels.CLEAR, pixels.CLEAR }
  for layer, cel in ipairs(sprite.frames[frame].cels) do
    if cel and (onlyLayer or layer) == layer then texels[layer], texels[WIDTH] = cel, cel end
  end
  return table.concat(texels)
end

exporter.EMPTY = pixels.CLEAR:rep(WIDTH)

local function innerTag(sprite, frame)
  local found
  for _, tag in ipairs(sprite.tags) do
    local isShorter = not found or tag.to - tag.from < found.to - found.from
    if tag.from <= frame and frame <= tag.to and isShorter then found = tag end
  end
  return found
end

local function defaultFormat(layer, tag, isAnimated)
  return "{title}" .. (layer and " ({layer})" or "") .. (tag and " #{tag}" or "") .. (isAnimated and " {frame}" or "")
    .. ".{extension}"
end

-- {frame001} counts from 1, in three digits.
local function fill(format, values)
  return (format:gsub("{(%a+)(%d*)}", function(key, digits)
    return digits == "" and values[key] or ("%0" .. #digits .. "d"):format(values[key] + tonumber(digits))
  end))
end

-- One pass over a sprite's frames, or a tag's, with all layers or one.
local function addSamples(samples, sprite, tag, layer, options)
  local from, to = tag and tag.from or 0, tag and tag.to or sprite.last
  for frame = from, to do
    local inner, bytes = tag or innerTag(sprite, frame), exporter.render(sprite, frame, layer)
    local name = fill(options.format or defaultFormat(layer, tag, to > from), {
      title = sprite.title, extension = "aseprite", layer = sprite.layers[layer] or "",
      tag = inner and inner.name or "", frame = frame - from, tagframe = frame - (inner and inner.from or from),
    })
    if bytes ~= exporter.EMPTY or not options.ignoreEmpty then
      samples[#samples + 1] = { name = name, bytes = bytes, duration = sprite.frames[frame].duration }
    end
  end
end

local function framesJson(samples, options)
  local items = {}
  for i, sample in ipairs(samples) do
    local name = cjson.encode(sample.name)
    local fields = { ('"frame":{"x":0,"y":%d,"w":%d,"h":1}'):format(i - 1, WIDTH), '"duration":' .. sample.duration }
    if options.sortedKeys then table.sort(fields) end
    items[i] = (options.array and '{"filename":' .. name .. "," or name .. ":{") .. table.concat(fields, ",") .. "}"
  end
  if options.sortedKeys then table.sort(items) end
  return (options.array and "[%s]" or "{%s}"):format(table.concat(items, ","))
end

-- Returns the JSON and the PNG, or nothing if a sprite has no frame left.
-- `options.oneTag` is a tag of the first sprite.
function exporter.export(sprites, options)
  local samples, meta = {}, { app = "https://www.aseprite.org/", version = "1.3.7", frameTags = {}, layers = {} }
  for i, sprite in ipairs(sprites) do
    local tags = i == 1 and options.oneTag and { options.oneTag } or options.splitTags and sprite.tags or { false }
    local before = #samples
    for _, tag in ipairs(tags) do
      for layer = 1, options.splitLayers and #sprite.layers or 1 do
        addSamples(samples, sprite, tag or nil, options.splitLayers and layer or nil, options)
      end
    end
    if #samples == before then return nil end
    for _, tag in ipairs(sprite.tags) do
      table.insert(meta.frameTags, { name = tag.name, from = tag.from, to = tag.to, direction = "forward" })
    end
    for _, name in ipairs(sprite.layers) do
      table.insert(meta.layers, { name = name, opacity = 255, blendMode = "normal" })
    end
  end
  local rows = {}
  for i, sample in ipairs(samples) do
    rows[i] = sample.bytes
  end
  if options.unlistedLayers then meta.layers = nil end
  return ('{"frames":%s,"meta":%s}'):format(framesJson(samples, options), cjson.encode(meta)),
    pixels.wrap(table.concat(rows), WIDTH, #rows):png()
end

return exporter
