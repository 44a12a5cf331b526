-- ssfx.weapons: ready weapons made from the bundled pack, and examples to copy.
local core = require("ssfx.core")
local styles = require("ssfx.styles")

local style, weapon = core.public.newStyle, core.public.newWeapon

local TURN = 2 * math.pi
local ORBIT, ORBIT_SPIN = 72, 6

local sparks = style({ component = "impact_sparks", spread = TURN, scale = { 0.7, 1 } })
local pellet = style({
  component = "body_pellet", speed = { 750, 1300 }, spread = 0.65, drag = 2, life = { 0.35, 0.5 },
  scale = 1.7, endAlpha = 0.6,
})
local plasmaFlash = style({ component = "muzzle_plasma" })
local plasmaBurst = style({ component = "impact_plasma", spread = TURN })
local arc = style({
  component = "body_lightning", ribbon = true, life = 0.3, overLife = { alpha = { 1, 1, 0.6, 1, 0 } },
})
local zap = style({ component = "impact_cap", life = 0.25, endScale = 0.1 })

---@param angle number
---@return table part
local function blade(angle)
  return {
    component = "body_blade", follow = true, offset = { ORBIT * math.cos(angle), ORBIT * math.sin(angle) }, spin = 14,
    {
      component = "body_ribbon", ribbon = true, every = 0.015, color = "midtone", scale = 2.2, life = 0.26,
      endScale = 0.3, endAlpha = 0, layer = -1,
    },
  }
end

---@type ssfx.Weapons
return {
  rifle = weapon({
    muzzle = style({ component = "muzzle_flash", scale = { 0.7, 0.9 } }),
    body = style({ component = "body_bolt", speed = 900, spread = 0.06, life = 1.5, scale = 1.3 }),
    impact = sparks,
  }),
  -- Fire one shotgun and several pellets for a blast with a single flash.
  shotgun = weapon({ muzzle = style({ component = "muzzle_blast" }), body = pellet, impact = sparks }),
  pellet = weapon({ body = pellet, impact = sparks }),
  plasma = weapon({
    muzzle = plasmaFlash,
    body = style({ component = "body_plasma", speed = 420, life = 3, scale = 1.4 }),
    trail = style({
      component = "persistent_spark", color = "#38c8ff", life = { 0.25, 0.55 }, speed = { 5, 40 },
      spread = TURN, scale = { 0.8, 1.6 }, endScale = 0.2, endAlpha = 0,
    }),
    trailSpacing = 6,
    impact = plasmaBurst,
  }),
  missile = weapon({
    muzzle = style({ component = "muzzle_blast", scale = 0.6 }),
    body = style({ component = "body_missile", speed = 380, life = 4 }),
    trail = style({
      component = "persistent_smoke", color = "#ffe2c0", endColor = "midtone", alpha = 0.8, endAlpha = 0.3,
      scale = { 0.35, 0.5 }, endScale = 0.9, speed = { 0, 16 }, spread = TURN, spin = { -1.5, 1.5 },
    }),
    trailSpacing = 6,
    impact = style({ component = "impact_explosion", spread = TURN, scale = { 1.1, 1.4 } }),
    persistent = style({ component = "persistent_embers", spread = TURN, scale = 1.6 }),
  }),
  -- Fire it, then stretch the body with fx:span.
  beam = weapon({
    muzzle = plasmaFlash,
    body = style({ component = "body_beam", life = 0.35, scale = 1.6, endScale = 0.3, endAlpha = 0.3 }),
    impact = plasmaBurst,
  }),
  flamethrower = weapon({
    body = style({
      component = "body_flame", speed = { 480, 600 }, spread = 0.3, drag = 2.2, life = 0.6, scale = 0.5, endScale = 1.5,
      spin = { -3, 3 },
    }),
    persistent = style({ component = "persistent_fire", life = 0.7, scale = 0.7, endAlpha = 0 }),
  }),
  -- Fire it once and attach the body to its owner. It lasts until stopped.
  aura = weapon({
    body = style({
      component = "persistent_aura", color = "midtone", life = math.huge, spin = 0.6, scale = 1.25,
    }),
    impact = style({ component = "impact_ring", color = "midtone", scale = 0.45 }),
  }),
  -- With `targets`, it leaps from each to the next by itself.
  chainLightning = weapon({
    body = {
      speed = 2400, life = 0.3, wander = { pixels = 12, hertz = 60 },
      { base = arc, spacing = 12, color = "#4c58ff", scale = 1.3 },
      { base = arc, spacing = 12, blend = "add", scale = 0.45 },
      { base = arc, spacing = 16, color = "#98b8ff", scale = 0.4, area = { shape = "ellipse", w = 30, h = 30 } },
      { base = zap, follow = true, color = "#b0c0ff", life = 0.3, scale = 0.6, endScale = 0.6 },
    },
    muzzle = { base = zap, color = "#8c9cff", scale = 0.8, life = 0.3 },
    impact = { { base = zap, color = "#6c7cff" }, { base = zap, blend = "add", scale = 0.6 } },
    radius = 6, pierce = 5, homing = 1000, homingRange = 260,
  }),
  -- Fire it once and attach the body to its owner. It strikes all that is within the blades' reach, once for each pass.
  blades = weapon({
    body = { life = math.huge, spin = ORBIT_SPIN, blade(0), blade(TURN / 3), blade(-TURN / 3) },
    impact = {
      component = "persistent_halo", color = "terrain_edge", alpha = 0.5, endAlpha = 0, scale = 1.5, life = 0.15,
    },
    radius = ORBIT + 16, rehit = TURN / 3 / ORBIT_SPIN,
  }),
  -- It goes off when it strikes, or else when it has come to rest.
  grenade = weapon({
    body = {
      component = "body_grenade", speed = 720, drag = 1.9, spin = { 7, 11 }, life = 0.9,
      overLife = { scale = { 0.9, 1.5, 1, 1.2, 1, at = { 0, 0.3, 0.65, 0.82, 1 }, ease = "smooth" } },
    },
    trail = {
      component = "body_ribbon", ribbon = true, color = "#a8a0a0", alpha = 0.7, life = 0.4, endScale = 0.2,
      endAlpha = 0,
    },
    trailSpacing = 6,
    impact = styles.explosion,
    radius = 8, explodes = true,
  }),
}
