-- Scalar shaping: blends, easings and falloffs.
local curve = {}

curve.TAU = 2 * math.pi

---@param x number
---@return number clamped To 0..1.
function curve.saturate(x)
  return x < 0 and 0 or x > 1 and 1 or x
end

---@param from number
---@param to number
---@param t number
---@return number
function curve.mix(from, to, t)
  return from + (to - from) * t
end

---Smoothstep: 0 at `from`, 1 at `to`, which may be the smaller of the two.
---@param from number
---@param to number
---@param x number
---@return number
function curve.smooth(from, to, x)
  local t = curve.saturate((x - from) / (to - from))
  return t * t * (3 - 2 * t)
end

---Starts fast and settles on 1, like anything thrown against drag.
---@param t number
---@param power number
---@return number
function curve.easeOut(t, power)
  return 1 - (1 - curve.saturate(t)) ^ power
end

---A peak of 1 that reaches exactly 0 at `radius`, so that light never leaks to a tile's edge.
---@param distance number
---@param radius number
---@return number
function curve.falloff(distance, radius)
  local rest = 1 - math.abs(distance) / radius
  return rest > 0 and rest * rest or 0
end

---A sine in -1..1 with a period of 1.
---@param turns number
---@return number
function curve.wave(turns)
  return math.sin(turns * curve.TAU)
end

---@param x number
---@param y number
---@return number
function curve.length(x, y)
  return math.sqrt(x * x + y * y)
end

---@param angle number
---@param distance number
---@return number x
---@return number y
function curve.polar(angle, distance)
  return math.cos(angle) * distance, math.sin(angle) * distance
end

---From the nearest point of the segment (0, 0)-(dx, dy) to (x, y).
---@param x number
---@param y number
---@param dx number
---@param dy number
---@return number offsetX
---@return number offsetY
---@return number along Where that nearest point lies, 0..1.
function curve.fromSegment(x, y, dx, dy)
  local along = curve.saturate((x * dx + y * dy) / (dx * dx + dy * dy + 1e-9))
  return x - dx * along, y - dy * along, along
end

return curve
