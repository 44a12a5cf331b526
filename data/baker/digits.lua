-- A bold, slanted font for damage numbers: white strokes in a dark outline, one character a frame.
local around = require("data.baker.canvas").around
local curve = require("data.baker.curve")

local digits = { CHARACTERS = "0123456789+-.!x%" }

local STROKE, OUTLINE, SLANT = 2.9, 2.2, 0.12

---@alias baker.Stroke number[] x, y, x, y...

---Part of an ellipse, from and to angles in degrees, and then straight on through any further points.
---@param ellipse [number, number, number, number] Centre and radii.
---@param from number
---@param to number
---@param ... number
---@return baker.Stroke
local function arc(ellipse, from, to, ...)
  local points = {}
  for i = 0, 20 do
    local x, y = curve.polar(math.rad(curve.mix(from, to, i / 20)), 1)
    points[2 * i + 1], points[2 * i + 2] = ellipse[1] + x * ellipse[3], ellipse[2] + y * ellipse[4]
  end
  return table.move({ ... }, 1, select("#", ...), #points + 1, points)
end

---@type table<string, baker.Stroke[]>
local STROKES = {
  ["0"] = { arc({ 0, 0, 6.6, 11 }, 0, 360) },
  ["1"] = { { -4.5, -7, 1, -11, 1, 11 }, { -4.5, 11, 6, 11 } },
  ["2"] = { arc({ 0, -5.2, 6.2, 5.8 }, 195, 395, -6.2, 11, 6.5, 11) },
  ["3"] = { arc({ -0.3, -5.8, 5.8, 5.2 }, 205, 450), arc({ -0.2, 5.2, 6.6, 5.8 }, 270, 515) },
  ["4"] = { { 3.4, 11, 3.4, -11, -7, 5, 7, 5 } },
  ["5"] = { arc({ -0.4, 4.2, 6.8, 6.8 }, 505, 228, -4.2, -11, 5.5, -11) },
  ["6"] = { arc({ 0, 4.6, 6.4, 6.4 }, 0, 360), arc({ 4, 3, 10.4, 14 }, 175, 268) },
  ["7"] = { { -6.4, -11, 6.4, -11, -2, 11 } },
  ["8"] = { arc({ 0, -5.9, 5.4, 5.1 }, 0, 360), arc({ 0, 5.1, 6.5, 5.9 }, 0, 360) },
  ["9"] = { arc({ 0, -4.6, 6.4, 6.4 }, 0, 360), arc({ -4, -3, 10.4, 14 }, -5, 88) },
  ["+"] = { { -6, 0, 6, 0 }, { 0, -6, 0, 6 } },
  ["-"] = { { -5, 0, 5, 0 } },
  ["."] = { { 0, 10.6, 0, 11 } },
  ["!"] = { { 0, -11, 0, 2.5 }, { 0, 10.6, 0, 11 } },
  ["x"] = { { -5, -1, 5, 11 }, { 5, -1, -5, 11 } },
  ["%"] = { { 5.5, -11, -5.5, 11 }, arc({ -5.5, -7.5, 0.8, 1.4 }, 0, 360), arc({ 5.5, 7.5, 0.8, 1.4 }, 0, 360) },
}

---@param strokes baker.Stroke[]
---@param x number
---@param y number
---@return number
local function distanceTo(strokes, x, y)
  local nearest = math.huge
  for _, points in ipairs(strokes) do
    for i = 1, #points - 2, 2 do
      local fromX, fromY = points[i], points[i + 1]
      local dx, dy = curve.fromSegment(x - fromX, y - fromY, points[i + 2] - fromX, points[i + 3] - fromY)
      nearest = math.min(nearest, curve.length(dx, dy))
    end
  end
  return nearest
end

---@param canvas baker.Canvas
---@param t number
function digits.draw(canvas, t)
  local index = math.floor(t * #digits.CHARACTERS + 1.5)
  local strokes = STROKES[digits.CHARACTERS:sub(index, index)]
  canvas:paint(around(0, 0, 18), function(x, y)
    local distance = distanceTo(strokes, x + SLANT * y, y)
    local face = curve.mix(1, 0.84, curve.smooth(-4, 12, y))
    local grey = curve.mix(0.08, face, curve.smooth(STROKE + 0.3, STROKE - 0.3, distance))
    return grey, grey, grey, curve.smooth(0.4, -0.4, distance - STROKE - OUTLINE)
  end)
end

return digits
