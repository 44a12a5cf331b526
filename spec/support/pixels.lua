-- Small images for specs: {w, h, bytes}, as RGBA8.
local pixels = {}

local Image = {}
Image.__index = Image

pixels.CLEAR = "\0\0\0\0"
pixels.COLORS = {
  ["."] = pixels.CLEAR,
  r = "\255\0\0\255",
  g = "\0\255\0\255",
  b = "\0\0\255\255",
  y = "\255\255\0\255",
  w = "\255\255\255\255",
  k = "\0\0\0\255",
}

function pixels.wrap(bytes, w, h)
  return setmetatable({ w = w, h = h, bytes = bytes }, Image)
end

-- `colorAt(x, y)` gives four bytes; x and y count from 0.
function pixels.paint(w, h, colorAt)
  local texels = {}
  for i = 0, w * h - 1 do
    texels[i + 1] = colorAt(i % w, math.floor(i / w))
  end
  return pixels.wrap(table.concat(texels), w, h)
end

function pixels.solid(w, h, letter)
  return pixels.wrap(pixels.COLORS[letter]:rep(w * h), w, h)
end

-- From rows of letters, such as "rg. .bb".
function pixels.sketch(rows)
  local _, breaks = rows:gsub(" ", "")
  return pixels.wrap((rows:gsub(" ", ""):gsub(".", pixels.COLORS)), #rows:match("%S+"), breaks + 1)
end

function pixels.load(path)
  return pixels.wrap(assert(require("ssfx").image.load(path)))
end

function pixels.ofScreen(screen)
  return pixels.wrap(screen:pixels(), screen:size())
end

function pixels.ofPage(page)
  local atlas = require("ssfx").atlas
  return pixels.wrap(atlas.pixels(page), atlas.pageSize(page))
end

function Image:texel(x, y)
  if x < 0 or y < 0 or x >= self.w or y >= self.h then return pixels.CLEAR end
  local at = (y * self.w + x) * 4
  return self.bytes:sub(at + 1, at + 4)
end

function Image:rgba(x, y)
  return self:texel(x, y):byte(1, 4)
end

function Image:crop(x, y, w, h)
  local rows = {}
  for row = 1, h do
    local at = ((y + row - 1) * self.w + x) * 4
    rows[row] = self.bytes:sub(at + 1, at + w * 4)
  end
  return pixels.wrap(table.concat(rows), w, h)
end

-- The inverse of sketch. Transparent is ".", whatever its colour; a colour with no letter is "?".
function Image:sketch()
  local rows = {}
  for y = 0, self.h - 1 do
    rows[y + 1] = self:crop(0, y, self.w, 1).bytes:gsub("....", function(texel)
      for letter, color in pairs(pixels.COLORS) do
        if texel == color then return letter end
      end
      return texel:byte(4) == 0 and "." or "?"
    end)
  end
  return table.concat(rows, " ")
end

-- The largest difference in any channel, and the mean. Colour does not count where both are transparent.
function Image:difference(other)
  assert(self.w == other.w and self.h == other.h, "the sizes differ")
  local mine, theirs, worst, total = self.bytes, other.bytes, 0, 0
  for at = 1, mine == theirs and 0 or #mine, 4 do
    local r, g, b, a = mine:byte(at, at + 3)
    local r2, g2, b2, a2 = theirs:byte(at, at + 3)
    if a + a2 > 0 then
      local gap = math.max(math.abs(r - r2), math.abs(g - g2), math.abs(b - b2), math.abs(a - a2))
      worst, total = math.max(worst, gap), total + gap
    end
  end
  return worst, total / (self.w * self.h)
end

function Image:png()
  return require("ssfx.core").internal.encodePng(self.w, self.h, self.bytes)
end

-- The stored pixels of a frame, found through frameRegion, and their place from frameQuad.
-- `pages` is a cache for callers that fetch many.
function pixels.ofFrame(id, t, pages)
  local ssfx = require("ssfx")
  local u0, v0, u1, v1, number = ssfx.frameRegion(id, t)
  pages = pages or {}
  pages[number] = pages[number] or pixels.ofPage(number)
  local page = pages[number]
  local x, y, w, h = ssfx.frameQuad(id, t)
  assert((u1 - u0) * page.w + 1 == w and (v1 - v0) * page.h + 1 == h, "frameRegion and frameQuad disagree on the size")
  return page:crop(math.floor(u0 * page.w), math.floor(v0 * page.h), w, h), x, y
end

-- A frame put back on a canvas of the component's size.
function pixels.ofCanvas(id, t, pages)
  local component = require("ssfx").getComponent(id)
  local stored, x, y = pixels.ofFrame(id, t, pages)
  local left, top = math.floor(x + component.pivot.x + 0.5), math.floor(y + component.pivot.y + 0.5)
  local rows, clear = {}, pixels.CLEAR
  for row = 0, component.height - 1 do
    local inside = row >= top and row < top + stored.h
    local middle = inside and stored:crop(0, row - top, stored.w, 1).bytes or clear:rep(stored.w)
    rows[row + 1] = clear:rep(left) .. middle .. clear:rep(component.width - left - stored.w)
  end
  return pixels.wrap(table.concat(rows), component.width, component.height)
end

return pixels
