-- A pool that steps each effect the plain way. A look is a style's table, with every key that is read here given.
local Model = {}
Model.__index = Model

-- Every time is a whole number of these, so the model can stop at each instant at which something happens.
Model.TICK = 1 / 64

function Model.new(capacity)
  return setmetatable({ list = {}, waiting = {}, capacity = capacity, dropped = 0 }, Model)
end

local function turned(x, y, angle)
  return x * math.cos(angle) - y * math.sin(angle), x * math.sin(angle) + y * math.cos(angle)
end

-- Only pools of effects without parts are filled, so a handle is all that can keep one from giving way.
function Model:add(look, x, y, angle, isHeld)
  if #self.list == self.capacity then
    local victim
    for i = #self.list, 1, -1 do
      victim = not self.list[i].isHeld and i or victim
    end
    if not victim then
      self.dropped = self.dropped + 1
      return nil
    end
    table.remove(self.list, victim)
  end
  local effect = { look = look, x = x, y = y, angle = angle, age = 0, ends = look.life, isHeld = isHeld }
  effect.vx, effect.vy = turned(look.speed, 0, angle)
  self.list[#self.list + 1] = effect
  self:makeDue(effect)
  return effect
end

function Model:make(part, parent)
  local dx, dy = turned(part.offset[1], part.offset[2], parent.angle)
  for i = 1, part.count do
    local turn = part.count > 1 and part.spread * ((i - 1) / (part.count - 1) - 0.5) or 0
    local effect = self:add(part, parent.x + dx, parent.y + dy, parent.angle + turn)
    if part.follow then effect.parent, effect.follows, parent.isParent = parent, true, true end
  end
end

-- Makes the parts that are due at this very age. Returns whether any will come though the effect has gone.
function Model:makeDue(effect)
  local hasMore = false
  for _, part in ipairs((effect.isStopped or effect.isCutShort) and {} or effect.look) do
    local since = part.delay ~= "end" and effect.age - part.delay
    if since and (part.every or part.follow) then
      local isDue = part.every and since >= 0 and since < part.duration and since % part.every == 0 or since == 0
      if isDue and not effect.isGone then self:make(part, effect) end
    elseif since then
      if since == 0 and effect.madeAt ~= effect.age then self:make(part, effect) end
      hasMore = hasMore or since < 0
    end
  end
  effect.madeAt = effect.age
  return hasMore
end

local function hasEnded(effect)
  return effect and (effect.age >= effect.ends or hasEnded(effect.parent))
end

function Model:sweep()
  local kept, gone = {}, {}
  for _, effect in ipairs(self.list) do
    table.insert(hasEnded(effect) and gone or kept, effect)
  end
  self.list = kept
  for _, effect in ipairs(gone) do
    effect.isGone, effect.isCutShort = true, effect.age < effect.ends and not effect.follows
    for _, part in ipairs(effect.look) do
      if part.delay == "end" and not (effect.isStopped or effect.isCutShort) then self:make(part, effect) end
    end
    if self:makeDue(effect) then self.waiting[#self.waiting + 1] = effect end
  end
end

-- Moves and turns an effect, and with it all that is attached, as one rigid body.
function Model:place(effect, x, y, angle)
  local turn = angle - effect.angle
  for _, child in ipairs(effect.isParent and self.list or {}) do
    if child.parent == effect then
      local dx, dy = turned(child.x - effect.x, child.y - effect.y, turn)
      child.vx, child.vy = turned(child.vx, child.vy, turn)
      self:place(child, x + dx, y + dy, child.angle + turn)
    end
  end
  effect.x, effect.y, effect.angle = x, y, angle
end

function Model:tick()
  for _, effect in ipairs(self.list) do
    local drag, dt = effect.look.drag, Model.TICK
    local kept = math.exp(-drag * dt)
    local distance = effect.parent and not effect.follows and 0 or drag > 0 and (1 - kept) / drag or dt
    self:place(effect, effect.x + effect.vx * distance, effect.y + effect.vy * distance,
      effect.angle + effect.look.spin * dt)
    effect.vx, effect.vy, effect.age = effect.vx * kept, effect.vy * kept, effect.age + dt
  end
  local aged, waiting = self.list, self.waiting
  self.waiting = {}
  self:sweep()
  for _, effect in ipairs(aged) do
    if not effect.isGone then self:makeDue(effect) end
  end
  for _, effect in ipairs(waiting) do
    effect.age = effect.age + Model.TICK
    if self:makeDue(effect) then self.waiting[#self.waiting + 1] = effect end
  end
end

function Model:fade(effect, seconds)
  effect.isStopped, effect.fadeEnds = true, math.min(effect.fadeEnds or math.huge, effect.age + seconds)
  effect.ends = math.min(effect.ends, effect.fadeEnds)
  for _, child in ipairs(self.list) do
    if child.parent == effect then self:fade(child, seconds) end
  end
end

function Model:stop(effect, seconds)
  self:fade(effect, math.min(seconds, effect.ends - effect.age))
  self:sweep()
end

function Model:hit(effect)
  effect.ends = effect.age
  self:sweep()
end

function Model:attach(effect, parent)
  local ancestor = parent
  while ancestor and ancestor ~= effect do
    ancestor = ancestor.parent
  end
  if effect.isGone or parent.isGone or ancestor then return false end
  effect.parent, parent.isParent = parent, true
  if parent.fadeEnds then self:fade(effect, parent.fadeEnds - parent.age) end
  return true
end

return Model
