-- What the demo's ship carries. A weapon's tag is its damage.
local ssfx = require("ssfx")

local styles, weapons = ssfx.styles, ssfx.weapons

local TURN = 2 * math.pi

local arsenal = { BLAST = 45 }

---@class ssfx.demo.Gun
---@field weapon ssfx.Weapon
---@field every number seconds between shots
---@field side number the angle from the ship's nose at which it looks for a target
---@field spans? boolean its body is stretched to the target
---@field sweep? number radians a second: it turns at this rate, and does not aim

-- Hundreds die each second, so theirs is a brief end.
arsenal.pop = ssfx.newStyle({ component = "impact_pop", rotation = { 0, TURN }, scale = { 0.7, 1 }, rate = 1.2 })

local storm = {
  component = "body_streak", color = "#70ffd0", count = 54, even = true, spread = TURN, speed = 210,
  life = 4, scale = 0.42, aspect = 1.6, layer = -2, overLife = { alpha = { 0, 1, 1, 1, 1, 0 } },
}
local seeker = {
  component = "body_missile", count = 4, even = true, spread = 2.4, speed = 430, life = 3,
  {
    component = "body_ribbon", ribbon = true, spacing = 8, life = 0.7, color = "#ffe0b0", endColor = "#ff5020",
    endScale = 0,
  },
}

---@param targets ssfx.Targets
---@return ssfx.demo.Gun[] guns
---@return ssfx.Weapon blades
---@return ssfx.Weapon laser
function arsenal.new(targets)
  local function arm(options)
    options.targets = targets
    return ssfx.newWeapon(options)
  end
  local blades = arm({ base = weapons.blades, tag = 9, impact = false })
  local laser = arm({ body = styles.laser, radius = 8, rehit = 0.15, tag = 6 })
  return {
    { every = 1 / 18, side = 0, sweep = 0.5, weapon = arm({ body = storm, radius = 3, tag = 1, pierce = 4 }) },
    { every = 0.07, side = 0, weapon = arm({ base = weapons.rifle, tag = 4, pierce = 1 }) },
    { every = 0.4, side = -2.2, weapon = arm({ base = weapons.plasma, tag = 8, pierce = 5, radius = 14 }) },
    { every = 0.5, side = -1, weapon = arm({ base = weapons.chainLightning, tag = 18, pierce = 11 }) },
    { every = 0.45, side = 2, spans = true, weapon = arm({ body = styles.lightning, radius = 8, tag = 14 }) },
    { every = 0.7, side = 1.2, weapon = arm({ base = weapons.grenade, tag = arsenal.BLAST }) },
    {
      every = 0.9, side = 2.8, weapon = arm({ body = seeker, impact = styles.explosionSmall, homing = 2.5, tag = 30 }),
    },
  }, blades, laser
end

return arsenal
