-- Writes PNG files chunk by chunk, valid or not.
local probe = require("probe")

local png = {}

local function u32(number)
  local function byte(shift) return math.floor(number / 2 ^ shift) % 256 end
  return string.char(byte(24), byte(16), byte(8), byte(0))
end

function png.chunk(type, data)
  return u32(#data) .. type .. data .. u32(probe.crc32(type .. data))
end

-- `rows` has its filter bytes. `before` goes ahead of the image data, and `deflated` replaces it.
function png.file(parts)
  local header = u32(parts.w) .. u32(parts.h) .. string.char(parts.depth or 8, parts.type or 6, 0, 0, 0)
  local data = parts.deflated or probe.deflate(parts.rows or "")
  return "\137PNG\r\n\26\n" .. png.chunk("IHDR", header) .. (parts.before or "") .. png.chunk("IDAT", data)
    .. png.chunk("IEND", "")
end

return png
