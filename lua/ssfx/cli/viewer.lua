-- The state of `ssfx view`'s window, its controls, and how it is drawn.
local Take = require("ssfx.cli.take")
local art = require("ssfx.cli.art")
local card = require("ssfx.cli.card")
local ssfx = require("ssfx")
local terminal = require("ssfx.cli.terminal")

local ZOOMS, TRUE_SIZE, LARGEST_UNASKED = { 0.5, 0.75, 1, 1.5, 2, 3, 4 }, 3, 5
local MARGIN, LINE, MOST_PROBLEMS, SCROLL_SPEED, REPLAY_PAUSE = 8, 12, 8, 1200, 0.4
local WHEEL_STEP, ADVANCE, LINES_PER_PROBLEM = 60, 6, 6
local SPEEDS = { 1, 1 / 4, 1 / 16 }
-- A key that is held steps again after this delay, and then at this interval.
local REPEAT_DELAY, REPEAT_SECONDS = 0.35, 1 / 30

---@class ssfx.cli.Viewer
---@field noun string
---@field ids string[]
---@field takes ssfx.cli.Take[]
---@field problems string[]
---@field held table<string, boolean>
---@field batch ssfx.Batch
---@field dragY? number
local Viewer = {
  time = 0, steps = 0, effectTime = 0, untilRepeat = 0, paused = false, speed = 1,
  zoom = TRUE_SIZE, isZoomChosen = false, scroll = 0, pageHeight = 0, backdrop = 1, open = true,
}
Viewer.__index = Viewer

Viewer.HELP = "Space pause, Left/Right step, S slow, Enter restart, +/- zoom, B backdrop, P palette, R reload, Esc quit"

---@param noun? "component"|"effect" what is counted even if there is none
---@return ssfx.cli.Viewer
function Viewer.new(noun)
  local batch = ssfx.newBatch({ capacity = 2 ^ 17 })
  return setmetatable({ noun = noun, ids = {}, takes = {}, problems = {}, held = {}, batch = batch }, Viewer)
end

---New effects start from their beginning. While paused, they show the same moment, so that it can be tuned.
---@param ids string[]
---@param takes ssfx.cli.Take[]
---@param problems string[]
function Viewer:show(ids, takes, problems)
  if not self.paused and takes ~= self.takes then self.effectTime = 0 end
  self.ids, self.takes, self.problems = ids, takes, problems
end

---@param by integer
function Viewer:step(by)
  self.paused, self.steps, self.untilRepeat = true, self.steps + by, REPEAT_DELAY
  self.effectTime = (math.floor(self.effectTime / Take.TICK + 0.5) + by) * Take.TICK
end

---@param by integer
function Viewer:zoomBy(by)
  self.zoom, self.isZoomChosen = math.max(1, math.min(self.zoom + by, #ZOOMS)), true
end

local function nextPalette()
  local presets, active = ssfx.listPresets(), ssfx.getPalette().id
  for i, preset in ipairs(presets) do
    if preset == active then ssfx.setPalette(presets[i % #presets + 1]) end
  end
end

---@type table<string, fun(self: ssfx.cli.Viewer)>
local KEYS = {
  space = function(self) self.paused, self.steps = not self.paused, 0 end,
  right = function(self) self:step(1) end,
  left = function(self) self:step(-1) end,
  ["+"] = function(self) self:zoomBy(1) end,
  ["-"] = function(self) self:zoomBy(-1) end,
  pagedown = function(self) self.scroll = self.scroll + self.pageHeight end,
  pageup = function(self) self.scroll = self.scroll - self.pageHeight end,
  home = function(self) self.scroll = 0 end,
  ["end"] = function(self) self.scroll = math.huge end,
  s = function(self) self.speed = self.speed % #SPEEDS + 1 end,
  b = function(self) self.backdrop = self.backdrop % #card.BACKDROPS + 1 end,
  ["return"] = function(self) self.time, self.steps, self.effectTime = 0, 0, 0 end,
  p = nextPalette,
  escape = function(self) self.open = false end,
}
KEYS["="], KEYS["keypad +"], KEYS["keypad -"], KEYS.q = KEYS["+"], KEYS["+"], KEYS["-"], KEYS.escape

---Takes an event, as from screen:poll.
---@param event string
---@param key any
---@param y any
function Viewer:handle(event, key, y)
  if event == "quit" then self.open = false end
  if event == "keydown" or event == "keyup" then self.held[key] = event == "keydown" end
  if event == "keydown" and KEYS[key] then KEYS[key](self) end
  if event == "mousemove" and self.dragY then self.scroll, self.dragY = self.scroll + self.dragY - y, y end
  if event == "wheel" then self.scroll = self.scroll - y * WHEEL_STEP end
  if event == "mousedown" or event == "mouseup" then self.dragY = event == "mousedown" and y or nil end
end

---@param dt number
function Viewer:update(dt)
  local played = self.paused and 0 or dt * SPEEDS[self.speed]
  self.time, self.effectTime, self.untilRepeat = self.time + played, self.effectTime + played, self.untilRepeat - dt
  if (self.held.left or self.held.right) and self.untilRepeat <= 0 then
    self:step(self.held.left and -1 or 1)
    self.untilRepeat = REPEAT_SECONDS
  end
  if self.held.down then self.scroll = self.scroll + SCROLL_SPEED * dt end
  if self.held.up then self.scroll = self.scroll - SCROLL_SPEED * dt end
end

---A one-shot plays again after a pause. A step is one frame of each component, whatever its rate.
---@param component ssfx.Component
---@return number
function Viewer:timeOf(component)
  local time = component.loopMode == "oneshot" and self.time % (component.duration + REPLAY_PAUSE) or self.time
  if self.steps == 0 then return time end
  return art.stepTimes(component.id)[(ssfx.frameIndex(component.id, time) - 1 + self.steps) % component.frameCount + 1]
end

---@param take ssfx.cli.Take
function Viewer:seek(take)
  take:seek((self.effectTime + 1e-9) % (take.duration + REPLAY_PAUSE))
end

---@param count integer
---@param width integer
---@param cardW integer
---@param cardH integer
---@return {count: integer, columns: integer, w: integer, h: integer, height: integer}
local function newGrid(count, width, cardW, cardH)
  local columns = math.max(1, math.floor((width - MARGIN) / cardW))
  return { count = count, columns = columns, w = cardW, h = cardH, height = math.ceil(count / columns) * cardH }
end

---Calls `visit(index, left, top)` for each card of a grid that is in view.
---@param grid table
---@param top integer
---@param height integer
---@param visit fun(index: integer, left: integer, top: integer)
local function eachInView(grid, top, height, visit)
  local first = math.max(0, math.floor(-top / grid.h)) * grid.columns
  for i = first, math.min(grid.count, math.ceil((height - top) / grid.h) * grid.columns) - 1 do
    visit(i + 1, MARGIN + i % grid.columns * grid.w, top + math.floor(i / grid.columns) * grid.h)
  end
end

---Until a zoom is chosen, a few cards grow to fill the window.
---@param width integer
---@param height integer
function Viewer:fitZoom(width, height)
  if self.isZoomChosen then return end
  self.zoom = TRUE_SIZE
  for zoom = TRUE_SIZE + 1, LARGEST_UNASKED do
    local effects = newGrid(#self.takes, width, card.effectSize(ZOOMS[zoom]))
    local components = newGrid(#self.ids, width, card.size(ZOOMS[zoom]))
    if effects.w < width and effects.height + components.height + MARGIN <= height then self.zoom = zoom end
  end
end

---The effects come first, and then the components.
---@param width integer
---@param height integer
---@return {take: ssfx.cli.Take, x: number, y: number, scale: number}[] stages to draw after the batch
function Viewer:addCards(width, height)
  local zoom, stages = ZOOMS[self.zoom], {}
  local effects = newGrid(#self.takes, width, card.effectSize(zoom))
  local components = newGrid(#self.ids, width, card.size(zoom))
  self.pageHeight = height
  self.scroll = math.max(0, math.min(self.scroll, effects.height + components.height + MARGIN - height))
  local start = MARGIN - math.floor(self.scroll)
  eachInView(effects, start, height, function(index, left, top)
    local take = self.takes[index]
    self:seek(take)
    local x, y, scale = card.addEffect(self.batch, take, card.BACKDROPS[self.backdrop], left, top, zoom)
    stages[#stages + 1] = { take = take, x = x, y = y, scale = scale }
  end)
  eachInView(components, start + effects.height, height, function(index, left, top)
    local component = assert(ssfx.getComponent(self.ids[index]))
    card.add(self.batch, component, self:timeOf(component), left, top, zoom)
  end)
  return stages
end

---@return string
function Viewer:summary()
  local effects = (self.takes[1] or self.noun == "effect") and terminal.count(#self.takes, "effect") .. ", " or ""
  local components = (self.ids[1] or effects == "") and terminal.count(#self.ids, "component") .. ", " or ""
  return effects .. components .. terminal.count(#self.problems, "problem")
end

---@param columns integer
---@return string[] lines the problems, then the state and the keys
function Viewer:footer(columns)
  local lines = {}
  for i = 1, math.min(#self.problems, MOST_PROBLEMS) do
    for first = 1, math.min(#self.problems[i], LINES_PER_PROBLEM * columns), columns do
      lines[#lines + 1] = self.problems[i]:sub(first, first + columns - 1)
    end
  end
  local pace = self.speed == 1 and "playing" or ("1/%g speed"):format(1 / SPEEDS[self.speed])
  local state = self.paused and "paused" or pace
  lines[#lines + 1] = ("%s, %s, %s  |  %s"):format(self:summary(), ssfx.getPalette().id, state, Viewer.HELP)
  return lines
end

---@param screen ssfx.Screen
function Viewer:draw(screen)
  local batch, width, height = self.batch, screen:size()
  local lines = self:footer(math.max(1, math.floor((width - 2 * MARGIN) / ADVANCE)))
  local footerTop = height - #lines * LINE - MARGIN
  batch:clear()
  -- Not by the footer's height, or a problem would move the cards.
  self:fitZoom(width, height - LINE - MARGIN)
  local stages = self:addCards(width, math.max(footerTop, 1))
  screen:clear("bg_deep")
  screen:draw(batch)
  for _, stage in ipairs(stages) do
    stage.take:draw(screen, stage.x, stage.y, stage.scale)
  end
  batch:clear()
  batch:setColor(self.problems[1] and "#901818" or "#000000")
  card.fill(batch, 0, footerTop, width, height - footerTop)
  batch:setColor("#ffffff")
  for i, line in ipairs(lines) do
    batch:addText(line, MARGIN, footerTop + 6 + (i - 1) * LINE)
  end
  screen:draw(batch)
end

return Viewer
