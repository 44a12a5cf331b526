-- Repeatable randomness from an integer hash; math.random's sequence is not promised across Lua versions.
local curve = require("data.baker.curve")

local noise = {}

local floor, mix = math.floor, curve.mix

---@param n integer
---@return number uniform In 0..1.
local function hash(n)
  for _ = 1, 3 do
    n = (n ~ (n >> 29)) * 0x2c9277b5d3a1f46b + 0x51ed27
  end
  return (n >> 40) / (1 << 24)
end

---@param seed integer
---@return fun(low: number, high: number): number
function noise.random(seed)
  local counter = seed << 20
  return function(low, high)
    counter = counter + 1
    return mix(low, high, hash(counter))
  end
end

-- A 32 x 32 x 32 lattice that wraps; no effect spans enough cells to show the repeat.
local lattice = {}
for i = 0, 32 * 32 * 32 - 1 do
  lattice[i] = hash(i) * 2 - 1
end

---@param x number
---@param y number
---@param z number
---@return number value In -1..1.
local function valueNoise(x, y, z)
  local i, j, k = floor(x), floor(y), floor(z)
  local u, v, w = x - i, y - j, z - k
  u, v, w = u * u * (3 - 2 * u), v * v * (3 - 2 * v), w * w * (3 - 2 * w)
  local x0, x1, y0, y1 = i & 31, (i + 1) & 31, (j & 31) << 5, ((j + 1) & 31) << 5
  local sum = 0
  for layer = 0, 1 do
    local base = ((k + layer) & 31) << 10
    local a, b = lattice[base + y0 + x0], lattice[base + y1 + x0]
    a = a + (lattice[base + y0 + x1] - a) * u
    b = b + (lattice[base + y1 + x1] - b) * u
    w = 1 - w
    sum = sum + (a + (b - a) * v) * w
  end
  return sum
end

---Three octaves, each turned against the last to hide the lattice's axes.
---@param x number
---@param y number
---@param z number
---@return number value About -1..1.
function noise.fbm(x, y, z)
  local sum, amplitude = 0, 0.85
  for _ = 1, 3 do
    x, y = 0.8 * x - 0.6 * y + 3.7, 0.6 * x + 0.8 * y + 1.3
    sum = sum + amplitude * valueNoise(x, y, z)
    x, y, z, amplitude = x * 2.05, y * 2.05, z * 1.6 + 7.1, amplitude * 0.5
  end
  return sum
end

---Pushes a point about, which turns round shapes into curls and tongues.
---@param x number
---@param y number
---@param z number
---@param cell number Size of a swirl, in pixels.
---@param amount number Greatest push, in pixels.
---@return number x
---@return number y
function noise.warp(x, y, z, cell, amount)
  local u, v = x / cell, y / cell
  return x + amount * noise.fbm(u, v, z), y + amount * noise.fbm(u + 9.2, v + 4.6, z + 13.4)
end

---fbm that streams along +y and repeats as t goes from 0 to 1.
---@param x number
---@param y number
---@param z number
---@param t number
---@param travel number Cells covered in one loop.
---@return number value About -1..1.
function noise.flow(x, y, z, t, travel)
  -- One copy hands over to the next; sine and cosine weights keep the contrast level meanwhile.
  local leaving, arriving = curve.polar(t % 1 * math.pi / 2, 1)
  y = y - t % 1 * travel
  return leaving * noise.fbm(x, y, z) + arriving * noise.fbm(x, y + travel, z)
end

return noise
