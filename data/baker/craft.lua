-- The solid bodies: the missile, the grenade, a blade, the player's ship and two enemies. All face +x.
local curve = require("data.baker.curve")
local hull = require("data.baker.hull")
local light = require("data.baker.light")
local ramp = require("data.baker.ramp")

local craft = {}

local wave = curve.wave

local PEARL, SILVER, STEEL, GUNMETAL = 0xf6f8fc, 0xc8d2e2, 0x8c96ac, 0x4a5268
local SIGNAL_RED, COBALT, CRIMSON, SLATE, PLUM = 0xf03c30, 0x2484f0, 0xd02c48, 0x8478a0, 0x443858

---@type baker.Plate[]
local MISSILE = {
  { colour = GUNMETAL, bevel = 1.5, points = { -10, 0, -10, 1.6, -13, 2.1, -13, 0 } },
  { colour = SIGNAL_RED, bevel = 0.9, points = { -4, 2, -9.5, 6.5, -12.5, 6.5, -10.5, 2 } },
  { colour = STEEL, bevel = 0.7, points = { 5, 2, 2, 4.8, 0.6, 4.8, 1, 2 } },
  { colour = SIGNAL_RED, bevel = 2.6, points = { 13, 0, 11.5, 1.3, 9, 2.4, 5, 2.8, 5, 0 } },
  { colour = PEARL, bevel = 2.8, points = { 6, 0, 6, 2.8, -9, 2.8, -11, 2.1, -11, 0 } },
  { colour = 0xffb020, bevel = 0, points = { 4, 0, 4, 2.6, 2.6, 2.6, 2.6, 0 } },
  { colour = SIGNAL_RED, bevel = 0, points = { -4, 0, -6, 0.7, -11.5, 0.7, -11.5, 0 } },
}

---@type baker.Plate[]
local SHIP = {
  { colour = STEEL, bevel = 0.9, points = { 7, 10.2, 7, 11.4, -7, 11.8, -7, 9.8 } },
  { colour = SILVER, bevel = 1.4, points = { 9, 3, 0, 8, -12, 17.5, -17, 17.5, -12.5, 9, -13, 3 } },
  { colour = COBALT, bevel = 0, points = { -4.4, 9.6, -8.4, 12.8, -12.6, 12.8, -11, 9.6 } },
  { colour = PEARL, bevel = 1, points = { -5, 17, -12, 18.6, -19.5, 18.2, -17.5, 16, -11, 15.8 } },
  { colour = GUNMETAL, bevel = 1.6, points = { -15, 3, -15, 7, -20, 6.6, -20, 3.4 } },
  { colour = PEARL, bevel = 2.2, points = { 1, 3, -2, 7.2, -15, 7.8, -17.5, 7, -17.5, 3 } },
  { colour = PEARL, bevel = 3, points = { 23, 0, 18, 2, 9, 4.2, 0, 4.8, -10, 3.4, -18, 1.4, -18, 0 } },
  { colour = COBALT, bevel = 0, points = { -2, 0, -2, 1.3, -15, 0.6, -15, 0 } },
  { colour = 0x10c4f4, bevel = 2.2, points = { 14.5, 0, 11.5, 1.7, 5, 2.5, 1.5, 1.7, 0.5, 0 } },
}

---@type baker.Plate[]
local DRONE = {
  { colour = STEEL, bevel = 1, points = { -4, 0, -4, 3.4, -11.5, 4.2, -8.5, 1.4, -10, 0 } },
  { colour = GUNMETAL, bevel = 1, points = { 1.5, 3, 0, 10, -4, 10, -3, 3 } },
  { colour = 0xb4a8cc, bevel = 1.5, points = { 12.5, 5, 7, 10, -1, 12.4, -10, 11.5, -5, 7.6, 3, 7.6 } },
  { colour = CRIMSON, bevel = 0, points = { 11, 5.9, 6.7, 9.7, 2.5, 10.9, 3.6, 8 } },
  { colour = SLATE, bevel = 2.2, points = { 8.5, 0, 5, 4.8, -2, 6.2, -7, 3, -7, 0 } },
  { colour = 0x280c24, bevel = 0, points = { 6.2, 0, 3.4, 3.2, -1, 3.6, -3.6, 0 } },
}

---@type baker.Plate[]
local BRUTE = {
  { colour = GUNMETAL, bevel = 2, points = { -12, 4, -12, 11, -21, 10.2, -21, 4.8 } },
  { colour = STEEL, bevel = 1.5, points = { 23, 7.6, 23, 10.4, 4, 10.8, 4, 7.2 } },
  { colour = GUNMETAL, bevel = 1.2, points = { 25, 6.8, 25, 11.2, 21, 11.2, 21, 6.8 } },
  { colour = PLUM, bevel = 1.5, points = { 11, 0, 10, 15, -12, 18, -17, 11, -18, 0 } },
  { colour = 0xd8d0e0, bevel = 1.4, points = { 22, 15.5, 12, 21, 4, 21, 6, 15 } },
  { colour = SLATE, bevel = 1.8, points = { -4, 14, -4, 23, -13, 23, -22, 19.5, -15, 13.5 } },
  { colour = CRIMSON, bevel = 2.2, points = { 13, 14.5, 9, 22, 0, 24.5, -9, 23.5, -10.5, 15.5, -5, 12.8, 7, 12.8 } },
  { colour = PLUM, bevel = 0.8, points = { 6, 17, 4.5, 19.8, -5, 20.4, -5.5, 17 } },
  { colour = SLATE, bevel = 2, points = { -4, 0, -4, 9, -12, 8.4, -17, 4, -19, 0 } },
  { colour = 0xa094bc, bevel = 2.8, points = { 20, 0, 14, 5.4, 6, 9.6, -4, 10, -9, 5.5, -10, 0 } },
  { colour = CRIMSON, bevel = 1.6, points = { 1, 0, -1.5, 3, -11, 2.2, -15, 0 } },
  { colour = 0x280c24, bevel = 0, points = { 15, 0, 11, 3.4, 4, 5, 2, 2.5, 2, 0 } },
}

---@type baker.Plate[]
local GRENADE = {
  { colour = STEEL, bevel = 1.2, points = { 12, 0, 12, 2.6, 6, 3.2, 6, 0 } },
  { colour = 0x7c9c48, bevel = 4.5, points = { 8, 0, 7.4, 4, 4, 7.2, -1, 8.2, -6, 7, -9.6, 3.8, -10.5, 0 } },
  { colour = 0x2c3c20, bevel = 0, points = { -5, 0, -4.4, 7.2, -5.4, 7, -6, 0 } },
  { colour = 0x2c3c20, bevel = 0, points = { 7.6, 3.2, 7.4, 4, -9.4, 4, -9.7, 3.2 } },
  { colour = 0xffb020, bevel = 0, points = { 3.8, 0, 3, 7.3, 0.6, 7.8, 1.2, 0 } },
}

---Heat for a flickering engine flame that points backward.
---@param canvas baker.Canvas
---@param t number
---@param x number
---@param y number
---@param reach number
---@param radius number
local function exhaust(canvas, t, x, y, reach, radius)
  local flicker = 0.86 + 0.08 * wave(3 * t + y / 7) + 0.06 * wave(t + 0.3)
  light.jet(canvas, {
    x = x + 2, y = y, angle = math.pi, reach = (reach + 2) * flicker, radius = radius, belly = 0.26, heat = 1.25,
    ragged = 0.35, seed = y, t = t,
  })
  light.glow(canvas, x - 1, y, radius * 2.4, 0.5 * flicker)
end

---@param canvas baker.Canvas
---@param t number
function craft.missile(canvas, t)
  exhaust(canvas, t, -13, 0, 17, 3.2)
  canvas:develop(ramp.fire)
  hull.draw(canvas, MISSILE)
end

---@param canvas baker.Canvas
---@param t number
function craft.ship(canvas, t)
  for side = -1, 1, 2 do
    exhaust(canvas, t, -20, 5 * side, 10, 2.3)
  end
  canvas:develop(ramp.plasma)
  hull.draw(canvas, SHIP)
  light.streak(canvas, 9, -0.6, 2, -0.9, 1.6, 1.1)
  for side = -1, 1, 2 do
    light.glow(canvas, -15, 17.1 * side, 3, 0.8 + 0.4 * wave(t))
  end
  canvas:develop(ramp.plasma)
end

---@param canvas baker.Canvas
---@param t number
function craft.drone(canvas, t)
  light.glow(canvas, -8.5, 0, 5.5, 0.8 + 0.25 * wave(2 * t))
  canvas:develop(ramp.magenta)
  hull.draw(canvas, DRONE)
  light.glow(canvas, 1.5, 0, 5.4, 1.3 + 0.35 * wave(t))
  light.glow(canvas, 1.5, 0, 9, 0.16 + 0.06 * wave(t))
  canvas:develop(ramp.magenta)
end

---@param canvas baker.Canvas
---@param t number
function craft.brute(canvas, t)
  for side = -1, 1, 2 do
    exhaust(canvas, t, -21, 7.5 * side, 9, 2.9)
  end
  canvas:develop(ramp.magenta)
  hull.draw(canvas, BRUTE)
  light.glow(canvas, 8, 0, 6, 1.3 + 0.3 * wave(t))
  for side = -1, 1, 2 do
    light.streak(canvas, 1, 7 * side, -8, 5 * side, 1.8, 0.8 + 0.2 * wave(t))
    for vent = 0, 2 do
      light.glow(canvas, 3 - 3 * vent, 18.6 * side, 2.4, 0.9 + 0.45 * wave(t - vent / 4))
    end
  end
  canvas:develop(ramp.magenta)
end

---@param canvas baker.Canvas
---@param t number
function craft.grenade(canvas, t)
  hull.draw(canvas, GRENADE)
  light.glow(canvas, 9.5, 0, 4.4, 1 + 0.7 * wave(t))
  canvas:develop(ramp.fire)
end

---Four hooked teeth around a hub, which cut when it spins clockwise.
---@param canvas baker.Canvas
function craft.blade(canvas)
  canvas:paint({ -22, -22, 22, 22 }, function(x, y)
    local distance = curve.length(x, y)
    local tooth = (math.atan(y, x) / curve.TAU * 4 - distance / 34) % 1
    local back = (curve.mix(9.5, 21.5, tooth ^ 0.9) - distance) * 0.8
    local depth = math.min(back, math.max((1 - tooth) * distance * 1.2, 9 - distance), distance - 2.4)
    local grey = distance < 6.5 and 0.5 or back < 3.4 and 1 or 0.62 + 0.18 * tooth
    grey = curve.mix(0.14, grey, curve.smooth(0.4, 1, math.min(depth, math.abs(distance - 6.5) + 0.5)))
    return grey, grey, grey, depth > 0 and 1 or 0
  end)
end

return craft
