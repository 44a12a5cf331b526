-- What the demo's ship carries, and how things blow up.
local ssfx = require("ssfx")

local style, weapons = ssfx.newStyle, ssfx.weapons

local TURN = 2 * math.pi

local arsenal = {}

---@class ssfx.demo.Gun
---@field weapon ssfx.Weapon
---@field every number seconds between shots
---@field damage number
---@field side number the angle from the ship's nose at which it looks for a target
---@field range number how far out it looks
---@field glow? string the colour of the light around each shot
---@field count? integer shots at a time
---@field rest? ssfx.Weapon for all shots but the first
---@field fan? number the angle between them
---@field homingSpeed? number
---@field beam? boolean

---@type ssfx.demo.Gun[]
arsenal.guns = {
  { weapon = weapons.rifle, every = 0.09, damage = 1, side = 0, range = 330, glow = "#ffb040" },
  { weapon = weapons.shotgun, every = 0.6, damage = 1, side = -1.5, range = 260, count = 9, rest = weapons.pellet },
  { weapon = weapons.plasma, every = 0.8, damage = 4, side = -2.5, range = 330, glow = "#30a8ff", count = 3,
    fan = 0.25 },
  { weapon = weapons.missile, every = 1.1, damage = 12, side = 3.1, range = 400, glow = "#ff9040", count = 2, fan = 1.1,
    homingSpeed = 380 },
  { weapon = weapons.beam, every = 0.6, damage = 10, side = -0.7, range = 400, beam = true },
  { weapon = weapons.flamethrower, every = 0.025, damage = 0.5, side = 1.7, range = 200, glow = "#ff5010" },
}

-- The ship's engine is a weapon's body, so that the pool lays its exhaust and carries its aura.
arsenal.engine = ssfx.newWeapon({
  body = style({ component = "persistent_spark", blend = "add", color = "#70d0ff", life = math.huge, scale = 4 }),
  trail = style({
    component = "persistent_spark", blend = "add", color = "#70d0ff", endColor = "midtone", life = { 0.4, 0.9 },
    scale = { 0.6, 1.3 }, endScale = 0.2, endAlpha = 0, speed = { 4, 24 }, spread = TURN,
  }),
  trailSpacing = 4,
})

local pop = style({ component = "impact_pop", spread = TURN, scale = { 1.2, 1.6 }, rate = 0.85 })
local fireball = style({ component = "impact_explosion", spread = TURN, scale = { 1.3, 1.5 } })
local ring = style({
  component = "impact_ring", blend = "add", color = "#ffc890", scale = 2.2, alpha = 0.6, rate = 0.8,
})
local flare = style({
  component = "persistent_spark", blend = "add", color = "#ff8a3c", rate = 0, life = 0.4, scale = 14, alpha = 0.7,
  endAlpha = 0,
})
local shard = style({
  component = "body_bolt", blend = "add", color = "#ffc080", endColor = "#ff4818", life = { 0.3, 0.7 },
  speed = { 120, 460 }, spread = TURN, drag = 3.5, scale = { 0.3, 0.6 }, endScale = 0.1,
})

---@param fx ssfx.Effects
---@param x number
---@param y number
function arsenal.pop(fx, x, y)
  fx:burst(pop, 1, x, y)
  fx:burst(flare, 1, x, y)
  fx:burst(shard, 10, x, y)
end

---@param fx ssfx.Effects
---@param x number
---@param y number
function arsenal.blast(fx, x, y)
  fx:burst(fireball, 1, x, y)
  fx:burst(ring, 1, x, y)
  fx:burst(flare, 2, x, y)
  fx:burst(shard, 40, x, y)
end

return arsenal
