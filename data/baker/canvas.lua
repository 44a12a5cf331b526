-- One supersampled frame. Coordinates are pixels from the pivot. Paint goes straight on; heat is summed first and
-- coloured afterwards, so that overlapping lights burn to white together.

---@alias baker.Box [number, number, number, number] Left, top, right, bottom.

---@class baker.Canvas
---@field private side integer
---@field private samples integer
---@field private pivotX integer
---@field private pivotY integer
---@field private colour table<integer, number> Premultiplied RGBA, four entries a sample.
---@field private heat table<integer, number>
local Canvas = {}
Canvas.__index = Canvas

local ALPHA_CUTOFF = 6
-- Both divide 255, so white and opaque stay exact. The steps cannot be seen, and they shrink the PNGs.
local COLOUR_STEP, ALPHA_STEP = 5, 3

---@param tile integer
---@param samples integer
---@param pivotX integer
---@param pivotY integer
---@return baker.Canvas
function Canvas.new(tile, samples, pivotX, pivotY)
  local side, colour = tile * samples, {}
  for i = 1, side * side * 4 do
    colour[i] = 0
  end
  return setmetatable({ side = side, samples = samples, pivotX = pivotX, pivotY = pivotY, colour = colour, heat = {} },
    Canvas)
end

---The box around a point.
---@param x number
---@param y number
---@param radius number
---@return baker.Box
function Canvas.around(x, y, radius)
  return { x - radius, y - radius, x + radius, y + radius }
end

---@private
---@param box baker.Box
---@param visit fun(index: integer, x: number, y: number)
function Canvas:eachSample(box, visit)
  local samples, last = self.samples, self.side - 1
  local left = math.max(0, math.floor((box[1] + self.pivotX) * samples))
  local top = math.max(0, math.floor((box[2] + self.pivotY) * samples))
  local right = math.min(last, math.floor((box[3] + self.pivotX) * samples))
  local bottom = math.min(last, math.floor((box[4] + self.pivotY) * samples))
  for row = top, bottom do
    local y = (row + 0.5) / samples - self.pivotY
    for column = left, right do
      visit(row * self.side + column, (column + 0.5) / samples - self.pivotX, y)
    end
  end
end

---@private
---@param index integer
---@param r? number Nil leaves the sample alone.
---@param g? number
---@param b? number
---@param a? number
function Canvas:blend(index, r, g, b, a)
  if r and a then
    local colour, at, keep = self.colour, index * 4, 1 - a
    colour[at + 1] = colour[at + 1] * keep + r * a
    colour[at + 2] = colour[at + 2] * keep + g * a
    colour[at + 3] = colour[at + 3] * keep + b * a
    colour[at + 4] = colour[at + 4] * keep + a
  end
end

---@param box baker.Box
---@param shader fun(x: number, y: number): number?, number?, number?, number? Straight RGBA, or nothing.
function Canvas:paint(box, shader)
  self:eachSample(box, function(index, x, y)
    self:blend(index, shader(x, y))
  end)
end

---@param box baker.Box
---@param field fun(x: number, y: number): number
function Canvas:addHeat(box, field)
  local heat = self.heat
  self:eachSample(box, function(index, x, y)
    local amount = field(x, y)
    if amount > 0 then
      heat[index] = (heat[index] or 0) + amount
    end
  end)
end

---Paints the heat summed so far, and clears it.
---@param ramp baker.Ramp
function Canvas:develop(ramp)
  for index, amount in pairs(self.heat) do
    self:blend(index, ramp(amount))
  end
  self.heat = {}
end

---@param value number
---@param step integer
---@return integer byte
local function quantise(value, step)
  return math.min(255, math.floor(value * 255 / step + 0.5) * step)
end

---A finished pixel as straight RGBA8.
---@param x integer From the tile's left.
---@param y integer From the tile's top.
---@return integer r
---@return integer g
---@return integer b
---@return integer a
function Canvas:pixel(x, y)
  local colour, samples = self.colour, self.samples
  local r, g, b, a = 0.0, 0.0, 0.0, 0.0
  for row = y * samples, (y + 1) * samples - 1 do
    for column = x * samples, (x + 1) * samples - 1 do
      local at = (row * self.side + column) * 4
      r, g, b, a = r + colour[at + 1], g + colour[at + 2], b + colour[at + 3], a + colour[at + 4]
    end
  end
  local alpha = quantise(a / (samples * samples), ALPHA_STEP)
  if alpha < ALPHA_CUTOFF then
    return 0, 0, 0, 0
  end
  return quantise(r / a, COLOUR_STEP), quantise(g / a, COLOUR_STEP), quantise(b / a, COLOUR_STEP), alpha
end

return Canvas
