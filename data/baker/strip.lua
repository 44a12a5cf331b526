-- Pale strips for ribbons and spans. They run along x, and join end to end.
local curve = require("data.baker.curve")
local ramp = require("data.baker.ramp")

local strip = {}

local falloff, smooth, wave = curve.falloff, curve.smooth, curve.wave

---@param canvas baker.Canvas
function strip.ribbon(canvas)
  canvas:addHeat({ -8, -6, 8, 6 }, function(_, y)
    return smooth(6.2, 1.5, math.abs(y))
  end)
  canvas:develop(ramp.white)
end

---A hard core in a wide glow, which flickers. It is the same all along, as a bolt's pieces have any length.
---@param canvas baker.Canvas
---@param t number
function strip.lightning(canvas, t)
  local swell = 1 + 0.18 * wave(t + 0.1)
  canvas:addHeat({ -16, -14, 16, 14 }, function(_, y)
    return 0.75 * smooth(4 * swell, 1.6, math.abs(y)) + 0.42 * falloff(y, 14)
  end)
  canvas:develop(ramp.white)
end

---A core with two strands wound around it, which show when it scrolls.
---@param canvas baker.Canvas
function strip.laser(canvas)
  canvas:addHeat({ -32, -16, 32, 16 }, function(x, y)
    local heat = smooth(7.5 + 0.6 * wave(x / 32), 3, math.abs(y)) * 0.8 + 0.4 * falloff(y, 16)
    for side = -1, 1, 2 do
      heat = heat + (0.4 + 0.25 * side * wave(x / 64 + 0.25)) * falloff(y - side * 10 * wave(x / 64), 2.2)
    end
    return heat
  end)
  canvas:develop(ramp.white)
end

return strip
