-- Pictures of effects at eight moments, on a dark and a light backdrop.
local Take = require("ssfx.cli.take")
local card = require("ssfx.cli.card")
local ssfx = require("ssfx")

local filmstrip = {}

local MOMENTS, WIDTH, PAGE_HEIGHT, GAP, HEADER, PADDING = 8, 1540, 4096, 4, 28, 4
local LOWEST_CELL, TALLEST_CELL, TIME_LABEL = 64, 256, 10

---@class ssfx.cli.Strip
---@field take ssfx.cli.Take
---@field columns integer
---@field w integer of a cell
---@field h integer
---@field scale number
---@field height integer
---@field top? integer

---Most of what there is to judge happens just after a birth or a hit, so the moments crowd there.
---@param take ssfx.cli.Take
---@return number[] seconds
local function momentsOf(take)
  local ticks, last = {}, take.duration / Take.TICK - 1
  local start = take.hitAt or take.seenAt or 0
  if take.hitAt then
    local inFlight = last - start >= MOMENTS / 2 and 3 or MOMENTS
    for i = 1, inFlight do
      ticks[i] = 1 + (start - 2) * (i - 1) / (inFlight - 1)
    end
  end
  local remaining = MOMENTS - #ticks
  for i = 1, remaining do
    local tick = start + (last - start) * (i / (remaining + 0.5)) ^ 1.6
    ticks[#ticks + 1] = math.max(tick, math.min((ticks[#ticks] or 0) + 1, last))
  end
  for i, tick in ipairs(ticks) do
    ticks[i] = math.max(0, math.floor(tick + 0.5)) * Take.TICK
  end
  return ticks
end

---An effect that would shrink by much in a row of eight gets two rows of four.
---@param take ssfx.cli.Take
---@return ssfx.cli.Strip
local function layOut(take)
  local _, height = take:size()
  local strip
  for columns = MOMENTS, MOMENTS / 2, -MOMENTS / 2 do
    local w = math.floor((WIDTH - GAP) / columns) - GAP
    local scale = card.effectScale(take, w - 2 * PADDING, TALLEST_CELL, 1)
    local h = math.max(LOWEST_CELL, math.ceil(height * scale) + 2 * PADDING + TIME_LABEL)
    if not strip or scale > strip.scale * 1.25 and strip.scale < 1 then
      local rows = math.floor(MOMENTS / columns) * #card.BACKDROPS
      strip = { take = take, columns = columns, w = w, h = h, scale = scale, height = HEADER + rows * (h + GAP) }
    end
  end
  return strip
end

---@param screen ssfx.Screen
---@param strip ssfx.cli.Strip
local function drawStrip(screen, strip)
  local take, top, w, h, batch = strip.take, strip.top, strip.w, strip.h, ssfx.newBatch()
  batch:setColor("#ffffff")
  local nameWidth = batch:addText(card.label(take.name, 60), GAP + 2, top + 5, 2)
  batch:setColor("#b0b8c4")
  local details = ("%.2f s, %s, shown at %.3g%%"):format(take.duration, take:describe(), strip.scale * 100)
  batch:addText(details, GAP + nameWidth + 16, top + 12)
  screen:draw(batch)
  for i, time in ipairs(momentsOf(take)) do
    take:seek(time)
    for which, backdrop in ipairs(card.BACKDROPS) do
      local row = ((which - 1) * MOMENTS + i - 1) / strip.columns
      local x, y = GAP + (i - 1) % strip.columns * (w + GAP), top + HEADER + math.floor(row) * (h + GAP)
      batch:clear()
      batch:setColor(backdrop)
      card.fill(batch, x, y, w, h)
      batch:setColor("#707888")
      batch:addText(("%.2f"):format(time), x + 3, y + 2)
      screen:draw(batch)
      take:draw(screen, x + w / 2, y + (h + TIME_LABEL) / 2, strip.scale)
    end
  end
end

---@param takes ssfx.cli.Take[]
---@param filter string
---@return ssfx.cli.Picture[]
function filmstrip.pages(takes, filter)
  local pages = {}
  for _, take in ipairs(takes) do
    local strip, page = layOut(take), pages[#pages]
    if not page or page.height + strip.height > PAGE_HEIGHT then
      page = { width = WIDTH, height = 0, filter = filter, strips = {} }
      function page.draw(screen)
        screen:clear("#30343c")
        for _, each in ipairs(page.strips) do
          drawStrip(screen, each)
        end
      end
      pages[#pages + 1] = page
    end
    strip.top, page.height = page.height, page.height + strip.height
    table.insert(page.strips, strip)
  end
  return pages
end

return filmstrip
