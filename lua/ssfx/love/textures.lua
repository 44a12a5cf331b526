-- The atlas's pages, as LÖVE's images. Each is uploaded when it is first asked for.
local core = require("ssfx.core")

local love = package.loaded.love
local atlas, internal = core.atlas, core.internal

local TOO_LARGE = "an atlas page is %dx%d, but this renderer's textures go up to %dx%d: give ssfx.init a pageSize "
  .. "within that, and keep each frame and region within it too"

local textures = {}

---`pixels` is the ImageData that the image was made from. LÖVE makes it again from that after love.window.setMode.
---@type table<integer, {image: any, pixels: any, revision: integer, min: string?, mag: string?}>
local pages = {}
local artRevision
---@type string? nil while it follows LÖVE's default
textures.filter = nil

-- The same sizes are patched again and again, so their ImageData are kept, by width and height, up to a limit.
local MOST_SPARE_PIXELS, LEAST_PIXELS_COUNTED = 2 ^ 22, 2 ^ 10
local spares, sparePixels = {}, 0

---@param w integer
---@param h integer
---@return any imageData
local function spareOfSize(w, h)
  local key = w * 2 ^ 16 + h
  if spares[key] then return spares[key] end
  if sparePixels > MOST_SPARE_PIXELS then
    for _, spare in pairs(spares) do
      spare:release()
    end
    spares, sparePixels = {}, 0
  end
  spares[key], sparePixels = love.image.newImageData(w, h), sparePixels + math.max(w * h, LEAST_PIXELS_COUNTED)
  return spares[key]
end

---Fills an ImageData from a page, with x, y at its top left.
---@param imageData any
---@param number integer
---@param x integer
---@param y integer
local function copyInto(imageData, number, x, y)
  local w, h = imageData:getDimensions()
  internal.copyPixels(number, x, y, w, h, imageData:getPointer())
end

---@param number integer
local function uploadWhole(number)
  local w, h = atlas.pageSize(number)
  local largest = love.graphics.getSystemLimits().texturesize
  -- LÖVE would draw a pink chequerboard.
  if w > largest or h > largest then error(TOO_LARGE:format(w, h, largest, largest), 0) end
  local pixels = love.image.newImageData(w, h)
  copyInto(pixels, number, 0, 0)
  pages[number] = { image = love.graphics.newImage(pixels), pixels = pixels }
end

---@param number integer
local function uploadChanges(number)
  local page = pages[number]
  local cursor, x, y, w, h = internal.nextChange(number, page.revision, 0)
  while cursor do
    -- LÖVE keeps the ImageData of a whole upload, so that cannot be a spare.
    local isWhole = w == page.pixels:getWidth() and h == page.pixels:getHeight()
    local box = isWhole and page.pixels or spareOfSize(w, h)
    copyInto(box, number, x, y)
    page.image:replacePixels(box, 1, 1, x, y)
    if not isWhole then page.pixels:paste(box, x, y, 0, 0, w, h) end
    cursor, x, y, w, h = internal.nextChange(number, page.revision, cursor)
  end
end

---@param number integer
---@param pixels any
---@return boolean
local function stillFits(number, pixels)
  if number > atlas.pageCount() then return false end
  local w, h = atlas.pageSize(number)
  return w == pixels:getWidth() and h == pixels:getHeight()
end

---Frees the images of pages that a load or a shutdown has removed or resized. Call it before `get`.
function textures.dropStale()
  local revision = core.public.getArtRevision()
  if revision == artRevision then return end
  artRevision = revision
  for number, page in pairs(pages) do
    if not stillFits(number, page.pixels) then
      page.image:release()
      page.pixels:release()
      pages[number] = nil
    end
  end
end

---@param number integer
---@return any image
function textures.get(number)
  local revision = atlas.revision(number)
  if not pages[number] then
    uploadWhole(number)
  elseif pages[number].revision ~= revision then
    uploadChanges(number)
  end
  local page, min, mag = pages[number], textures.filter, textures.filter
  page.revision = revision
  if not min then min, mag = love.graphics.getDefaultFilter() end
  if page.min ~= min or page.mag ~= mag then
    page.min, page.mag = min, mag
    page.image:setFilter(min, mag)
  end
  return page.image
end

return textures
