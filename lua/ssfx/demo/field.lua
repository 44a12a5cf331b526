-- The sums that the backdrop's pictures are painted with.
local newRandom = require("ssfx.demo.random")

local floor = math.floor

local field = {}

local SIDE = 64
local LATTICE, random = {}, newRandom(1)
for i = 1, SIDE * SIDE do
  LATTICE[i] = random(-1, 1)
end

---0 up to `from`, 1 from `to` on, and smooth between. `to` may be the smaller.
---@param from number
---@param to number
---@param value number
---@return number
function field.ramp(from, to, value)
  local share = (value - from) / (to - from)
  return share <= 0 and 0 or share >= 1 and 1 or share * share * (3 - 2 * share)
end

---Fractal value noise, within about -1 and 1.
---@param x number
---@param y number
---@param octaves integer
---@return number
function field.noise(x, y, octaves)
  local sum, weight = 0, 0.6
  for _ = 1, octaves do
    local column, row = floor(x), floor(y)
    local across, down = x - column, y - row
    across, down = across * across * (3 - 2 * across), down * down * (3 - 2 * down)
    local left, right = column % SIDE + 1, (column + 1) % SIDE + 1
    local top, bottom = row % SIDE * SIDE, (row + 1) % SIDE * SIDE
    local upper = LATTICE[top + left] + (LATTICE[top + right] - LATTICE[top + left]) * across
    local lower = LATTICE[bottom + left] + (LATTICE[bottom + right] - LATTICE[bottom + left]) * across
    sum = sum + (upper + (lower - upper) * down) * weight
    -- Turning each octave hides the lattice.
    x, y, weight = 1.6 * x + 1.2 * y + 7, 1.6 * y - 1.2 * x + 3, weight * 0.52
  end
  return sum
end

---@param share number 0 to 1, or clamped to that
---@return integer
local function byte(share)
  return share <= 0 and 0 or share >= 1 and 255 or floor(share * 255 + 0.5)
end

---@param r number
---@param g number
---@param b number
---@param a number
---@return string
function field.texel(r, g, b, a)
  return string.char(byte(r), byte(g), byte(b), byte(a))
end

return field
