-- One component or effect as `ssfx view` shows it: its picture and its labels.
local ssfx = require("ssfx")

local card = { BACKDROPS = { "#10131a", "#c4ced6" } }

local GAP, PADDING, ADVANCE, LINE = 4, 6, 6, 11
local PICTURE_SIDE, LABEL_LINES, LARGEST_SCALE = 136, 4, 4
-- An effect is judged best at its true size, so only a small one is enlarged, and to no more than this.
local ENLARGED_SIDE = 96

---@param zoom number
---@return integer width with the gap to the next
---@return integer height
function card.size(zoom)
  local width = math.floor(PICTURE_SIDE * zoom) + 2 * PADDING + GAP
  return width, width + LABEL_LINES * LINE + PADDING
end

---An effect's card is as wide as two components'.
---@param zoom number
---@return integer width with the gap to the next
---@return integer height
function card.effectSize(zoom)
  local width = 2 * card.size(zoom)
  return width, math.floor(width * 0.62) + 2 * LINE + PADDING + GAP
end

---@param largest number at which it fits
---@param zoom number
---@return number scale
local function fit(largest, zoom)
  local scale = math.min(largest, LARGEST_SCALE * math.max(zoom, 1))
  -- Whole multiples keep pixel art even.
  return scale > 1 and math.floor(scale) or scale
end

---@param take ssfx.cli.Take
---@param w number of the room for it
---@param h number
---@param zoom number
---@return number scale
function card.effectScale(take, w, h, zoom)
  local width, height = take:size()
  return fit(math.min(w / width, h / height, zoom * math.max(1, ENLARGED_SIDE / math.max(width, height))), zoom)
end

---@param text string
---@param columns integer
---@return string line
function card.label(text, columns)
  return (text:gsub("%c", "?"):sub(1, columns))
end

---@param batch ssfx.Batch
---@param left number
---@param top number
---@param w number
---@param h number
function card.fill(batch, left, top, w, h)
  batch:addRegion("ssfx_white", left + w / 2, top + h / 2, w, h)
end

---@param batch ssfx.Batch
---@param x integer
---@param y integer
local function markPivot(batch, x, y)
  for outline = 1, 0, -1 do
    batch:setColor(outline == 1 and "#000000" or "#40ff80")
    card.fill(batch, x - 4 - outline, y - outline, 9 + 2 * outline, 1 + 2 * outline)
    card.fill(batch, x - outline, y - 4 - outline, 1 + 2 * outline, 9 + 2 * outline)
  end
end

---Breaks an id over two lines. Of a longer one, the middle goes, as ids tend to differ at their ends.
---@param id string
---@param columns integer
---@return string
local function wrap(id, columns)
  id = id:gsub("%c", "?")
  if #id <= columns then return id end
  return id:sub(1, columns) .. "\n" .. (#id > 2 * columns and ".." .. id:sub(2 - columns) or id:sub(columns + 1))
end

---@param batch ssfx.Batch
---@param component ssfx.Component
---@param time number
---@param left integer
---@param top integer
---@param zoom number
function card.add(batch, component, time, left, top, zoom)
  local width, height = card.size(zoom)
  local side, pivot = width - 2 * PADDING - GAP, component.pivot
  local scale = fit(side / math.max(component.width, component.height), zoom)
  local w, h = math.ceil(component.width * scale), math.ceil(component.height * scale)
  local canvasX, canvasY = left + PADDING + math.floor((side - w) / 2), top + PADDING + math.floor((side - h) / 2)
  local x, y = canvasX + pivot.x * scale, canvasY + pivot.y * scale
  batch:setColor("shadow", 0.35)
  card.fill(batch, left, top, width - GAP, height - GAP)
  batch:setColor("shadow", 0.6)
  card.fill(batch, canvasX, canvasY, w, h)
  batch:setColor("#ffffff")
  batch:add(component.id, time, x, y, 0, scale)
  -- A pivot far outside its canvas is marked at the card's edge.
  markPivot(batch, math.floor(math.max(left, math.min(x, left + side + 2 * PADDING))),
    math.floor(math.max(top, math.min(y, top + side + 2 * PADDING))))

  local columns, textX, textY = math.floor(side / ADVANCE), left + PADDING, top + side + 2 * PADDING
  local playback = ("%d/%d %s"):format(ssfx.frameIndex(component.id, time), component.frameCount, component.loopMode)
  local size = ("%dx%d %.4gfps %.0f%%"):format(component.width, component.height, component.fps, scale * 100)
  batch:setColor("#ffffff")
  batch:addText(wrap(component.id, columns), textX, textY)
  batch:setColor("terrain_edge")
  batch:addText(playback:sub(1, columns) .. "\n" .. size:sub(1, columns), textX, textY + 2 * LINE)
end

---Adds all but the effect itself, which is drawn after the batch.
---@param batch ssfx.Batch
---@param take ssfx.cli.Take
---@param backdrop string
---@param left integer
---@param top integer
---@param zoom number
---@return number x the effect's middle
---@return number y
---@return number scale
function card.addEffect(batch, take, backdrop, left, top, zoom)
  local width, height = card.effectSize(zoom)
  local w, h = width - GAP, height - 2 * LINE - PADDING - GAP
  local scale = card.effectScale(take, w - PADDING, h - PADDING, zoom)
  local columns, time = math.floor((w - 2 * PADDING) / ADVANCE), take.ticks * take.TICK
  local state = (" %.2f/%.2fs %.3g%%"):format(time, take.duration, scale * 100)
  batch:setColor("shadow", 0.35)
  card.fill(batch, left, top, w, height - GAP)
  batch:setColor(backdrop)
  card.fill(batch, left, top, w, h)
  batch:setColor("#ffffff")
  batch:addText(card.label(take.name, columns - #state), left + PADDING, top + h + 4)
  batch:setColor("terrain_edge")
  card.fill(batch, left, top + h, w * time / take.duration, 1)
  batch:addText(state, left + w - PADDING - #state * ADVANCE, top + h + 4)
  batch:addText(card.label(take:describe(), columns), left + PADDING, top + h + 4 + LINE)
  return left + w / 2, top + h / 2, scale
end

return card
