-- Sculpts and lights a rock. It is grey, for a slot to tint.
local field = require("ssfx.demo.field")
local newRandom = require("ssfx.demo.random")
local ssfx = require("ssfx")

local ceil, floor, max, min, sqrt = math.ceil, math.floor, math.max, math.min, math.sqrt
local noise, ramp = field.noise, field.ramp

local rock = {}

-- Heights are in pixels, in one list of rows. The rock is where they are above 0.
local VOID, FACES, GOLDEN_ANGLE = -8, 26, 2.399963

---Raises a boulder: the space under a dome of flat faces.
---@param heights number[]
---@param side integer
---@param random ssfx.demo.Random
---@param centreX number
---@param centreY number
---@param radius number
local function addBoulder(heights, side, random, centreX, centreY, radius)
  local faces, turn = {}, random(0, 6)
  for i = 1, FACES do
    local up, angle = 0.2 + 0.79 * ((i - 0.5) / FACES) ^ 1.3, turn + i * GOLDEN_ANGLE + random(-0.3, 0.3)
    local slope = sqrt(1 - up * up) / up
    faces[i] = { x = slope * math.cos(angle), y = slope * math.sin(angle), top = radius * random(0.86, 1) / up }
  end
  local reach = radius * 1.3
  for y = max(1, floor(centreY - reach)), min(side - 2, ceil(centreY + reach)) do
    for x = max(1, floor(centreX - reach)), min(side - 2, ceil(centreX + reach)) do
      local at, dx, dy, lowest = y * side + x + 1, x - centreX, y - centreY, radius
      local ground = heights[at]
      for i = 1, FACES do
        local face = faces[i]
        local height = face.top - face.x * dx - face.y * dy
        if height < lowest then lowest = height end
        if lowest < ground then break end
      end
      if lowest > ground then heights[at] = lowest end
    end
  end
end

---@param heights number[]
---@param side integer
---@param centreX number
---@param centreY number
---@param radius number
local function addCrater(heights, side, centreX, centreY, radius)
  for y = floor(centreY - 1.5 * radius), ceil(centreY + 1.5 * radius) do
    for x = floor(centreX - 1.5 * radius), ceil(centreX + 1.5 * radius) do
      local at, distance = y * side + x + 1, sqrt((x - centreX) ^ 2 + (y - centreY) ^ 2) / radius
      local relief = distance < 1 and 0.1 - 0.36 * (1 - distance ^ 3) or 0.1 * ramp(1.5, 0.9, distance) ^ 2
      heights[at] = heights[at] + radius * relief * ramp(0, radius, heights[at])
    end
  end
end

---@param side integer
---@param seed integer
---@return number[] heights
local function sculpt(side, seed)
  local heights, random, middle = {}, newRandom(seed), side / 2
  for at = 1, side * side do
    heights[at] = VOID
  end
  addBoulder(heights, side, random, middle, middle, side * 0.31)
  local angle = random(0, 6)
  for _ = 1, 6 do
    local radius = side * random(0.1, 0.25)
    local distance = side * 0.46 - radius * 1.15
    angle = angle + random(0.5, 1.5)
    addBoulder(heights, side, random, middle + distance * math.cos(angle), middle + distance * math.sin(angle), radius)
  end
  for i = 1, floor(side / 28) do
    local x, y = side * random(0.22, 0.78), side * random(0.22, 0.78)
    addCrater(heights, side, x, y, side * (0.012 + 0.065 / i))
  end
  for at = 1, side * side do
    if heights[at] > VOID then
      heights[at] = heights[at] + 2.2 * noise(at % side / 26 + seed, floor(at / side) / 26, 3)
    end
  end
  return heights
end

---Paints a region. The sun is at the top left.
---@param region string
---@param side integer
---@param seed integer
function rock.paint(region, side, seed)
  local heights, shadows, pixels = sculpt(side, seed), {}, {}
  for at = 1, side * side do
    local height = heights[at]
    -- The height below which this pixel is hidden from the sun.
    local shadow = (shadows[at - side - 1] or VOID) - 0.95
    shadows[at], pixels[at] = max(shadow, height), "\0\0\0\0"
    if height > -3 then
      local left, right, above, below = heights[at - 1], heights[at + 1], heights[at - side], heights[at + side]
      local slopeX, slopeY = (right - left) / 2, (below - above) / 2
      local length = sqrt(slopeX * slopeX + slopeY * slopeY + 1)
      local facing = (0.58 * slopeX + 0.58 * slopeY + 0.57) / length
      local sun = max(facing, 0) * ramp(-5, 0, height - shadow)
      local ridge = max(-1, min(1, (4 * height - left - right - above - below) / length))
      local rim = ramp(5 * length, 0, height)
      local light = 0.12 + 0.1 / length + 0.66 * sun ^ 1.4 + ridge * (0.06 + 0.25 * sun) + rim * (0.14 + 0.3 * sun)
      pixels[at] = field.texel(light, light, light, ramp(-0.7, 0.7, height / length))
    end
  end
  ssfx.atlas.reserve(region, side, side)
  ssfx.atlas.patch(region, table.concat(pixels))
end

return rock
