-- Writes Aseprite files chunk by chunk, valid or not.
local aseprite = {}

-- Little-endian numbers: "12" is one of a byte and one of two. Those not given are 0.
local function pack(sizes, ...)
  local bytes = {}
  for i = 1, #sizes do
    local number = select(i, ...) or 0
    for shift = 0, tonumber(sizes:sub(i, i)) - 1 do
      bytes[#bytes + 1] = string.char(math.floor(number / 256 ^ shift) % 256)
    end
  end
  return table.concat(bytes)
end

local function text(name) return pack("2", #name) .. name end

function aseprite.chunk(type, data) return pack("42", #data + 6, type) .. data end

aseprite.MODES = { normal = 0, multiply = 1, screen = 2, overlay = 3, darken = 4, lighten = 5, color_dodge = 6,
  color_burn = 7, hard_light = 8, soft_light = 9, difference = 10, exclusion = 11, hsl_hue = 12, hsl_saturation = 13,
  hsl_color = 14, hsl_luminosity = 15, addition = 16, subtract = 17, divide = 18 }
aseprite.HIDDEN, aseprite.BACKGROUND, aseprite.REFERENCE = 0, 1 + 8, 1 + 64
aseprite.GROUP, aseprite.TILEMAP = 1, 2

-- {name?, flags?, type?, level?, mode?, opacity?}
function aseprite.layer(layer)
  local mode = aseprite.MODES[layer.mode or "normal"]
  local head = pack("2224213", layer.flags or 1, layer.type, layer.level, 0, mode, layer.opacity or 255)
  return aseprite.chunk(0x2004, head .. text(layer.name or "layer"))
end

-- {layer?, x?, y?, opacity?, z?}, and `link` or `image`. The image's bytes are a zlib stream if `deflated`.
function aseprite.cel(cel)
  local type = cel.link and 1 or cel.deflated and 2 or 0
  local body = cel.link and pack("2", cel.link) or pack("22", cel.image.w, cel.image.h) .. cel.image.bytes
  return aseprite.chunk(0x2005, pack("2221225", cel.layer, cel.x, cel.y, cel.opacity or 255, type, cel.z) .. body)
end

-- Each is {name, from, to, direction?, plays?}. The list's `count` overrules its length.
function aseprite.tags(list)
  local parts = { pack("28", list.count or #list) }
  for i, tag in ipairs(list) do
    parts[i + 1] = pack("221264", tag.from, tag.to, tag.direction, tag.plays) .. text(tag.name)
  end
  return aseprite.chunk(0x2018, table.concat(parts))
end

-- Each key is {frame, x, y, pivotX, pivotY}.
function aseprite.slice(keys)
  local parts = { pack("444", keys.count or #keys, 2) .. text("slice") }
  for i, key in ipairs(keys) do
    parts[i + 1] = pack("4444444", key[1], key[2], key[3], 1, 1, key[4], key[5])
  end
  return aseprite.chunk(0x2022, table.concat(parts))
end

-- `colors` is RGBA bytes.
function aseprite.palette(colors, first)
  local count = #colors / 4
  local head = pack("4448", count + (first or 0), first, count + (first or 0) - 1)
  return aseprite.chunk(0x2019, head .. colors:gsub("....", "\0\0%0"))
end

-- {w, h, depth?, flags?, clearIndex?, frameCount?}, with a list of chunks for each frame, which may have a `duration`.
function aseprite.file(sprite)
  local frames = {}
  for i, chunks in ipairs(sprite) do
    local body = table.concat(chunks)
    frames[i] = pack("422224", #body + 16, 0xf1fa, #chunks, chunks.duration or 100, 0, chunks.count or #chunks) .. body
  end
  local body = table.concat(frames)
  return pack("4222224281", #body + 128, 0xa5e0, sprite.frameCount or #sprite, sprite.w, sprite.h, sprite.depth or 32,
    sprite.flags or 1, 100, 0, sprite.clearIndex) .. ("\0"):rep(99) .. body
end

return aseprite
