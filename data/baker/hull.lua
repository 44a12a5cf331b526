-- Hard surfaces: bevelled, outlined plates, mirrored about the x axis.
local curve = require("data.baker.curve")
local ramp = require("data.baker.ramp")

local hull = {}

local mix, smooth = curve.mix, curve.smooth

local OUTLINE_COLOUR, OUTLINE_WIDTH = 0x10121e, 0.6

---@class baker.Plate
---@field colour integer 0xRRGGBB
---@field bevel number Width of the sloping rim. 0 makes a flat marking with no outline.
---@field points number[] x, y, x, y... on the +y side. An outline with both ends on the axis joins its mirror image.

---Distance into a polygon, with the direction in which its surface falls away.
---@param points number[]
---@param x number
---@param y number
---@return number depth Negative outside.
---@return number slopeX
---@return number slopeY
local function measure(points, x, y)
  local nearest, towardX, towardY, inside = math.huge, 0.0, 0.0, false
  local ax, ay = points[#points - 1], points[#points]
  for i = 1, #points, 2 do
    local bx, by = points[i], points[i + 1]
    if (ay > y) ~= (by > y) and x < mix(ax, bx, (y - ay) / (by - ay)) then
      inside = not inside
    end
    -- An edge along the axis is a seam with the mirror image, not a rim.
    if ay ~= 0 or by ~= 0 then
      local dx, dy = curve.fromSegment(x - ax, y - ay, bx - ax, by - ay)
      local distance = curve.length(dx, dy) + 1e-9
      if distance < nearest then
        nearest, towardX, towardY = distance, -dx / distance, -dy / distance
      end
    end
    ax, ay = bx, by
  end
  return inside and nearest or -nearest, towardX, towardY
end

---@param points number[]
---@return baker.Box
local function bounds(points)
  local left, right, halfSpan = math.huge, -math.huge, 0.0
  for i = 1, #points, 2 do
    left, right, halfSpan = math.min(left, points[i]), math.max(right, points[i]), math.max(halfSpan, points[i + 1])
  end
  return { left - 1, -halfSpan - 1, right + 1, halfSpan + 1 }
end

---@param canvas baker.Canvas
---@param plate baker.Plate
local function drawPlate(canvas, plate)
  local r, g, b = ramp.channels(plate.colour)
  local outlineR, outlineG, outlineB = ramp.channels(OUTLINE_COLOUR)
  local box = bounds(plate.points)
  canvas:paint(box, function(x, y)
    local depth, slopeX, slopeY = measure(plate.points, x, math.abs(y))
    if plate.bevel == 0 then
      return r, g, b, depth > 0 and 1 or 0
    elseif depth <= 0 then
      return outlineR, outlineG, outlineB, depth > -OUTLINE_WIDTH and 0.85 or 0
    end
    -- The light comes from ahead and one side, so that the craft still looks right as it turns.
    local facing = (0.45 * slopeX + (y < 0 and 0.9 or -0.9) * slopeY) * smooth(plate.bevel, plate.bevel * 0.3, depth)
    local shade = mix(0.76, 1, (x - box[1]) / (box[3] - box[1])) * (1 + 0.45 * math.min(0, facing))
    local shine = 0.55 * math.max(0, facing) ^ 2
    -- Blue darkens least: cool shadows read as metal.
    return mix(r * shade, 1, shine), mix(g * shade ^ 0.92, 1, shine), mix(b * shade ^ 0.72, 1, shine), 1
  end)
end

---@param canvas baker.Canvas
---@param plates baker.Plate[] Bottom first.
function hull.draw(canvas, plates)
  for _, plate in ipairs(plates) do
    drawPlate(canvas, plate)
  end
end

return hull
