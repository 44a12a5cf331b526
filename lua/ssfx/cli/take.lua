-- One style or weapon, played in the way that shows it. A pool is seeded, so playing again reaches any moment.
local ssfx = require("ssfx")

local RATE = 60
-- In ticks. What outlasts the horizon counts as endless, and is shown for a while and then stopped.
local HORIZON, SHOWN, AFTERMATH = 12 * RATE, 3 * RATE, RATE
local FADE_SECONDS, SPAN, RANGE, NUMBER = 0.25, 240, 280, 128
local LOOP_RADIUS, LOOP_SECONDS = 90, 1.5
local FAR, QUADS_PER_TICK, PATIENCE_SECONDS = 2 ^ 20, 5000, 3

---@class ssfx.cli.Take
---@field name string
---@field effect any
---@field kind? "style"|"weapon"
---@field way? "span"|"text"|"trail"
---@field duration number
---@field box {left: number, top: number, right: number, bottom: number} around all that it ever draws
---@field peak integer the most effects alive at once
---@field seenAt? integer the first tick at which it draws
---@field hitAt? integer
---@field stopAt? integer
---@field capacity? integer
---@field deadline? number by os.clock, while it is played unseen
---@field fx ssfx.Effects
---@field handle? integer
---@field ticks number since the start
local Take = { TICK = 1 / RATE }
Take.__index = Take

---@type fun(value: any): "style"|"weapon"|nil, "span"|"text"|"trail"|nil
Take.kindOf = require("ssfx.core").internal.kindOf

---A figure of eight, which has bends both ways and a crossing.
---@param ticks number
---@return number x
---@return number y
---@return number angle
local function loopAt(ticks)
  local turn = 2 * math.pi * ticks / RATE / LOOP_SECONDS
  local dx, dy = math.cos(turn), math.cos(2 * turn)
  local angle = math.acos(dx / math.sqrt(dx * dx + dy * dy))
  return LOOP_RADIUS * math.sin(turn), LOOP_RADIUS / 2 * math.sin(2 * turn), dy < 0 and -angle or angle
end

function Take:restart()
  local fx, effect = ssfx.newEffects({ capacity = self.capacity }), self.effect
  self.fx, self.ticks, self.handle = fx, 0, nil
  if self.kind == "weapon" then
    self.handle = fx:fire(effect, 0, 0, 0)
    if self.way == "span" then fx:impact(effect, SPAN, 0) end
  elseif self.way == "text" then
    fx:text(effect, NUMBER, 0, 0)
  elseif self.way == "trail" then
    self.handle = fx:spawn(effect, loopAt(0))
  else
    self.handle = fx:spawn(effect, 0, 0)
  end
  if self.way == "span" then fx:span(self.handle, 0, 0, SPAN, 0) end
end

---@param ticks number not before the present
function Take:advance(ticks)
  while self.ticks < ticks do
    local fx, now = self.fx, math.min(math.floor(self.ticks) + 1, ticks)
    fx:update((now - self.ticks) / RATE)
    self.ticks = now
    if self.deadline and os.clock() > self.deadline then
      error(("it is too heavy to play, with %d effects alive: check `count` and `every`"):format(fx:count()), 0)
    end
    if self.way == "trail" and self.kind == "style" then fx:move(self.handle, loopAt(now)) end
    if now == self.hitAt then fx:hit(self.handle) end
    if now == self.stopAt then fx:stop(self.handle, FADE_SECONDS) end
  end
end

---@param seconds number
function Take:seek(seconds)
  -- Rounded, so that a whole number of steps lands on its tick.
  local ticks = math.floor(math.min(seconds, self.duration) * RATE * 1024 + 0.5) / 1024
  if ticks < self.ticks then self:restart() end
  self:advance(ticks)
end

---A plain body is a beam only because the game spans it, so the weapon's name has to tell.
---@return boolean
function Take:isPlainBeam()
  local name = self.name:lower()
  if self.kind ~= "weapon" or not (name:find("beam") or name:find("laser")) then return false end
  self:restart()
  local vx, vy = self.fx:velocity(self.handle)
  return vx == 0 and vy == 0
end

---Decides when a body hits, or when an endless effect is stopped.
function Take:direct()
  local flies, firstSeen, lastAlive = self.kind == "weapon" and self.way ~= "span", nil, 1
  self:restart()
  for tick = 1, flies and SHOWN or HORIZON do
    self:advance(tick)
    firstSeen = firstSeen or self.fx:build() > 0 and tick
    local x, y = self.fx:position(self.handle)
    if x then lastAlive = tick end
    if x and flies and x * x + y * y >= RANGE * RANGE then break end
  end
  self.hitAt = flies and lastAlive or nil
  self.stopAt = lastAlive == HORIZON and (firstSeen or 0) + SHOWN or nil
end

---@return integer ticks until nothing is left
function Take:measureLength()
  local last = 1
  self:restart()
  for tick = 1, HORIZON do
    self:advance(tick)
    local live = self.fx:count()
    if live > 0 then last, self.peak = tick, math.max(self.peak, live) end
  end
  return last < HORIZON and last + 1 or (self.stopAt or self.hitAt or SHOWN) + AFTERMATH
end

---Widens the box until a camera beyond each of its sides sees nothing.
function Take:widenBox()
  local box, fx = self.box, self.fx
  local function beyond(edge) return edge + math.max(1, edge / 32) end
  while box.right < FAR and fx:build(box.right, -FAR, 1, FAR, 2 * FAR) > 0 do box.right = beyond(box.right) end
  while box.bottom < FAR and fx:build(-FAR, box.bottom, 1, 2 * FAR, FAR) > 0 do box.bottom = beyond(box.bottom) end
  while box.left > -FAR and fx:build(box.left - FAR, -FAR, 1, FAR, 2 * FAR) > 0 do box.left = -beyond(-box.left) end
  while box.top > -FAR and fx:build(-FAR, box.top - FAR, 1, 2 * FAR, FAR) > 0 do box.top = -beyond(-box.top) end
end

---Plays the effect through unseen, to learn how long and how large it is.
---@param name string
---@param effect any a style or a weapon
---@return ssfx.cli.Take
function Take.new(name, effect)
  local box = { left = -1, top = -1, right = 1, bottom = 1 }
  local self = setmetatable({ name = name, effect = effect, box = box, peak = 0 }, Take)
  self.kind, self.way = Take.kindOf(effect)
  if self:isPlainBeam() then self.way = "span" end
  self.deadline = os.clock() + PATIENCE_SECONDS
  self:direct()
  local length = self:measureLength()
  local stride, last = math.ceil((self.peak + 1) / QUADS_PER_TICK), length
  self:restart()
  for tick = 0, length, stride do
    self:advance(tick)
    if self.fx:build() > 0 then
      self.seenAt, last = self.seenAt or tick, math.min(tick + stride, length)
      self:widenBox()
    end
  end
  self.duration, self.deadline = last / RATE, nil
  -- Every card keeps a pool, so most take less than the default.
  self.capacity = self.peak < 1024 and 4096 or nil
  self:restart()
  return self
end

---@return number width
---@return number height
function Take:size()
  return self.box.right - self.box.left, self.box.bottom - self.box.top
end

---@return string
function Take:describe()
  local ending = self.hitAt and (", hits at %.2f s"):format(self.hitAt / RATE)
    or self.stopAt and (", stops at %.2f s"):format(self.stopAt / RATE) or ""
  local size = self.seenAt and ("%.0fx%.0f"):format(self:size()) or "draws nothing"
  return ("%s, %s, up to %d live%s"):format(self.way or self.kind, size, self.peak, ending)
end

---Draws the present moment, with the middle of its box at x, y.
---@param screen ssfx.Screen
---@param x number
---@param y number
---@param scale number
function Take:draw(screen, x, y, scale)
  local box = self.box
  local originX = math.floor(x - (box.left + box.right) / 2 * scale + 0.5)
  local originY = math.floor(y - (box.top + box.bottom) / 2 * scale + 0.5)
  screen:setCamera(-originX / scale, -originY / scale, scale)
  screen:draw(self.fx)
  screen:setCamera(0, 0, 1)
end

return Take
