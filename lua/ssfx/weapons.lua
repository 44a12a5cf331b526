-- ssfx.weapons: ready weapons made from the bundled pack, and examples to copy.
local core = require("ssfx.core")

local style, weapon = core.public.newStyle, core.public.newWeapon

local TURN = 2 * math.pi

local sparks = style({ component = "impact_sparks", blend = "add", spread = TURN, scale = { 0.7, 1 } })
local pellet = style({
  component = "body_pellet", blend = "add", speed = { 750, 1300 }, spread = 0.65, drag = 2, life = { 0.35, 0.5 },
  scale = 1.7, endAlpha = 0.6,
})
local plasmaFlash = style({ component = "muzzle_plasma", blend = "add" })
local plasmaBurst = style({ component = "impact_plasma", blend = "add", spread = TURN })

---@type ssfx.Weapons
return {
  rifle = weapon({
    muzzle = style({ component = "muzzle_flash", blend = "add", scale = { 0.7, 0.9 } }),
    body = style({ component = "body_bolt", blend = "add", speed = 900, spread = 0.06, life = 1.5, scale = 1.3 }),
    impact = sparks,
  }),
  -- Fire one shotgun and several pellets for a blast with a single flash.
  shotgun = weapon({ muzzle = style({ component = "muzzle_blast", blend = "add" }), body = pellet, impact = sparks }),
  pellet = weapon({ body = pellet, impact = sparks }),
  plasma = weapon({
    muzzle = plasmaFlash,
    body = style({ component = "body_plasma", blend = "add", speed = 420, life = 3, scale = 1.4 }),
    trail = style({
      component = "persistent_spark", blend = "add", color = "#7fe8ff", life = { 0.25, 0.55 }, speed = { 5, 40 },
      spread = TURN, scale = { 0.8, 1.6 }, endScale = 0.2, endAlpha = 0,
    }),
    trailSpacing = 6,
    impact = plasmaBurst,
  }),
  missile = weapon({
    muzzle = style({ component = "muzzle_blast", blend = "add", scale = 0.6 }),
    body = style({ component = "body_missile", speed = 380, life = 4 }),
    trail = style({
      component = "persistent_smoke", color = "#ffe2c0", endColor = "midtone", alpha = 0.8, endAlpha = 0.3,
      scale = { 0.35, 0.5 }, endScale = 0.9, speed = { 0, 16 }, spread = TURN, spin = { -1.5, 1.5 },
    }),
    trailSpacing = 6,
    impact = style({ component = "impact_explosion", spread = TURN, scale = { 1.1, 1.4 } }),
    persistent = style({ component = "persistent_embers", blend = "add", spread = TURN, scale = 1.6 }),
  }),
  -- Fire it, then stretch the body with fx:span.
  beam = weapon({
    muzzle = plasmaFlash,
    body = style({ component = "body_beam", blend = "add", life = 0.35, scale = 1.6, endScale = 0.3, endAlpha = 0.3 }),
    impact = plasmaBurst,
  }),
  flamethrower = weapon({
    body = style({
      component = "body_flame", speed = { 480, 600 }, spread = 0.3, drag = 2.2, life = 0.6, scale = 0.5, endScale = 1.5,
      spin = { -3, 3 },
    }),
    persistent = style({ component = "persistent_fire", blend = "add", life = 0.7, scale = 0.7, endAlpha = 0 }),
  }),
  -- Fire it once and attach the body to its owner. It lasts until stopped.
  aura = weapon({
    body = style({
      component = "persistent_aura", blend = "add", color = "terrain_edge", life = math.huge, spin = 0.6, scale = 1.25,
    }),
    impact = style({ component = "impact_ring", blend = "add", color = "terrain_edge", scale = 0.45 }),
  }),
}
