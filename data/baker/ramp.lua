-- Colour ramps from heat to straight RGBA. Cold ends stay bright and lose only alpha: a ramp that darkened
-- instead would leave a muddy halo under alpha blending.
local mix = require("data.baker.curve").mix

---@alias baker.Ramp fun(heat: number): number, number, number, number

local ramp = {}

---@param colour integer 0xRRGGBB
---@return number r
---@return number g
---@return number b
function ramp.channels(colour)
  return (colour >> 16) / 255, (colour >> 8 & 255) / 255, (colour & 255) / 255
end

---@param stops [number, integer, number][] Heat, 0xRRGGBB and alpha, by rising heat.
---@return baker.Ramp
local function gradient(stops)
  return function(heat)
    local i = 2
    while i < #stops and heat > stops[i][1] do
      i = i + 1
    end
    local low, high = stops[i - 1], stops[i]
    local t = math.max(0, math.min(1, (heat - low[1]) / (high[1] - low[1])))
    local r0, g0, b0 = ramp.channels(low[2])
    local r1, g1, b1 = ramp.channels(high[2])
    return mix(r0, r1, t), mix(g0, g1, t), mix(b0, b1, t), mix(low[3], high[3], t)
  end
end

ramp.fire = gradient({
  { 0, 0xff5428, 0 }, { 0.12, 0xff4a1e, 0.45 }, { 0.26, 0xff6016, 0.85 }, { 0.46, 0xff9a1e, 1 },
  { 0.68, 0xffd648, 1 }, { 0.86, 0xfff5b0, 1 }, { 1, 0xffffff, 1 },
})

ramp.gold = gradient({
  { 0, 0xff8a1e, 0 }, { 0.16, 0xff9c24, 0.42 }, { 0.36, 0xffc23a, 0.9 }, { 0.62, 0xffe87c, 1 }, { 1, 0xffffff, 1 },
})

ramp.plasma = gradient({
  { 0, 0x2c78ff, 0 }, { 0.16, 0x1e9cff, 0.42 }, { 0.38, 0x1cd4ff, 0.88 }, { 0.66, 0x8cf6ff, 1 }, { 1, 0xffffff, 1 },
})

ramp.magenta = gradient({
  { 0, 0xff1848, 0 }, { 0.2, 0xff1c50, 0.55 }, { 0.45, 0xff2c84, 1 }, { 0.75, 0xff9cd4, 1 }, { 1, 0xffffff, 1 },
})

ramp.white = gradient({ { 0, 0xf0f0f0, 0 }, { 0.5, 0xf0f0f0, 0.68 }, { 1, 0xffffff, 1 } })

-- The next two colour a cloud, whose own density gives the alpha. Their input is light as much as heat.
ramp.smoke = gradient({ { 0, 0x949494, 1 }, { 1, 0xffffff, 1 } })

-- Below 0 the fire is out: soot, which pales as more daylight falls on it.
ramp.fireball = gradient({
  { -0.3, 0xd8d0cc, 0.9 }, { 0, 0x6a5452, 0.8 }, { 0.1, 0xa03c28, 0.95 }, { 0.2, 0xdc3c18, 1 },
  { 0.36, 0xff7014, 1 }, { 0.56, 0xffb428, 1 }, { 0.76, 0xffe870, 1 }, { 1, 0xffffff, 1 },
})

return ramp
