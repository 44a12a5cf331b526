-- The state of `ssfx view`'s window, its controls, and how it is drawn.
local art = require("ssfx.cli.art")
local card = require("ssfx.cli.card")
local ssfx = require("ssfx")
local terminal = require("ssfx.cli.terminal")

local ZOOMS = { 0.5, 0.75, 1, 1.5, 2, 3, 4 }
local MARGIN, LINE, MOST_PROBLEMS, SCROLL_SPEED, REPLAY_PAUSE = 8, 12, 8, 1200, 0.4
local WHEEL_STEP = 60

---@class ssfx.cli.Viewer
---@field ids string[]
---@field problems string[]
---@field held table<string, boolean>
---@field batch ssfx.Batch
---@field dragY? number
local Viewer = { time = 0, steps = 0, paused = false, zoom = 3, scroll = 0, pageHeight = 0, open = true }
Viewer.__index = Viewer

Viewer.HELP = "Space pause, Left/Right step, +/- zoom, Up/Down/drag scroll, P palette, R reload, Esc quit"

---@return ssfx.cli.Viewer
function Viewer.new()
  return setmetatable({ ids = {}, problems = {}, held = {}, batch = ssfx.newBatch({ capacity = 2 ^ 17 }) }, Viewer)
end

---@param by integer
function Viewer:step(by)
  self.paused, self.steps = true, self.steps + by
end

---@param by integer
function Viewer:zoomBy(by)
  self.zoom = math.max(1, math.min(self.zoom + by, #ZOOMS))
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
  if not self.paused then self.time = self.time + dt end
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

---@param width integer
---@param height integer
function Viewer:addCards(width, height)
  local zoom = ZOOMS[self.zoom]
  local cardW, cardH = card.size(zoom)
  local columns = math.max(1, math.floor((width - MARGIN) / cardW))
  self.pageHeight = height
  self.scroll = math.max(0, math.min(self.scroll, math.ceil(#self.ids / columns) * cardH + MARGIN - height))
  local first = math.floor(self.scroll / cardH) * columns
  for i = first, math.min(#self.ids, first + (math.ceil(height / cardH) + 1) * columns) - 1 do
    local component = assert(ssfx.getComponent(self.ids[i + 1]))
    local top = MARGIN + math.floor(i / columns) * cardH - math.floor(self.scroll)
    card.add(self.batch, component, self:timeOf(component), MARGIN + i % columns * cardW, top, zoom)
  end
end

---@return string[] lines the problems, then the state and the keys
function Viewer:footer()
  local lines = {}
  for i = 1, math.min(#self.problems, MOST_PROBLEMS) do
    lines[i] = self.problems[i]
  end
  lines[#lines + 1] = ("%s, %s, %s, %s  |  %s"):format(terminal.count(#self.ids, "component"),
    terminal.count(#self.problems, "problem"), ssfx.getPalette().id, self.paused and "paused" or "playing", Viewer.HELP)
  return lines
end

---@param screen ssfx.Screen
function Viewer:draw(screen)
  local batch, lines, width, height = self.batch, self:footer(), screen:size()
  local footerTop = height - #lines * LINE - MARGIN
  batch:clear()
  self:addCards(width, math.max(footerTop, 1))
  batch:setColor("#000000")
  card.fill(batch, 0, footerTop, width, height - footerTop)
  for i, line in ipairs(lines) do
    batch:setColor(i < #lines and "#ff8070" or "#ffffff")
    batch:addText(line, MARGIN, footerTop + 6 + (i - 1) * LINE)
  end
  screen:clear("bg_deep")
  screen:draw(batch)
end

return Viewer
