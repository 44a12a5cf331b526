-- ssfx.styles: ready effects made from the bundled pack, and examples to copy. Light that is only added vanishes on
-- pale ground, so each has a body of solid colour, with a hot core added on top.
local style = require("ssfx.core").public.newStyle

local TURN, UP = 2 * math.pi, -math.pi / 2
local ANY_ANGLE, ANY_FRAME = { 0, TURN }, { 0, 1 }

local HEAT = { "#fff0b0", "#ffac28", "#f04818" }
local LATE_FADE, IN_AND_OUT = { 1, 1, 1, 0 }, { 0, 1, 1, 0 }
local POP = { 0.2, 1.15, 1, 0, at = { 0, 0.15, 0.6, 1 } }

---@param w number
---@param h? number
---@return table area
local function disc(w, h) return { shape = "ellipse", w = w, h = h or w } end

---@param w number
---@return table area
local function rim(w) return { shape = "ellipse", w = w, h = w, edge = true, outward = true } end

-- The layers that the effects share.

local glow = style({ component = "ssfx_glow", life = 0.3, endAlpha = 0, layer = -1 })
local flare = style({
  component = "impact_flare", align = "none", life = 0.2, overLife = { scale = { 0.7, 1, 0.5, 0 } },
})
local ring = style({
  component = "persistent_halo", life = 0.35,
  overLife = { scale = { 0.15, 1, ease = "out" }, alpha = { 1, 0.7, 0 } },
})
local streak = style({
  component = "body_streak", spread = TURN, drag = 4, stretch = 0.02, life = { 0.25, 0.55 }, scale = { 0.5, 0.9 },
  overLife = { scale = { 1, 0.8, 0 } },
})
local spark = style({ base = streak, aspect = 0.65, overLife = { scale = { 1, 0.8, 0 }, color = HEAT } })
local mote = style({ component = "body_dot", scale = { 0.25, 0.5 }, life = { 0.6, 1.1 }, overLife = { scale = POP } })
local ember = style({
  base = mote, spread = TURN, wander = { pixels = 8, hertz = 2 }, overLife = { scale = { 1, 1, 0 }, color = HEAT },
})
local twinkle = style({
  base = flare, life = { 0.35, 0.6 }, scale = { 0.25, 0.5 }, overLife = { scale = { 0, 1, 0.5, 0 } },
})
local cloud = style({
  component = "persistent_cloud", rate = 0, phase = ANY_FRAME, rotation = ANY_ANGLE, spin = { -0.7, 0.7 },
  overLife = { scale = { 0.4, 1, ease = "out" }, alpha = { 0, 1, 0.6, 0, at = { 0, 0.12, 0.5, 1 } } },
})
local soot = style({
  base = cloud, color = "#60545c", endColor = "#8c888c", alpha = 0.75, spread = TURN, drag = 3, layer = -1,
})
local blastWave = style({ component = "impact_ring", color = "#ffc078", rate = "life", life = 0.3, layer = -1 })
local shard = style({
  component = "impact_shard", rate = 0, phase = ANY_FRAME, rotation = ANY_ANGLE, spin = { -12, 12 }, spread = TURN,
  life = { 0.5, 0.9 }, overLife = { scale = { 1, 1, 1, 0 } },
})
local drop = style({
  component = "body_dot", stretch = 0.03, life = { 0.35, 0.6 }, scale = { 0.25, 0.65 }, gravity = { 0, 700 },
  overLife = { scale = { 1, 1, 0.2 } },
})
local flame = style({ component = "persistent_flame", rate = "life", align = "none", angle = UP, spread = 0.3 })
local fireball = style({ component = "impact_explosion", rotation = ANY_ANGLE })
local ribbon = style({ component = "body_ribbon", ribbon = true, life = 0.4, endScale = 0 })

-- With `align = "none"`, one stands upright whatever it is attached to, and whichever way a shot flew.
local styles = {}

-- Blasts and blows

styles.explosionSmall = style({
  { base = glow, color = "#ff8030", scale = 3.8, alpha = 0.8, life = 0.25 },
  { base = spark, count = 9, even = true, angle = { -0.4, 0.4 }, speed = { 180, 360 } },
  { component = "impact_pop", rotation = ANY_ANGLE, scale = { 1.1, 1.3 } },
})

styles.explosion = style({
  { base = glow, color = "#ff7828", scale = 9, alpha = 0.8, life = 0.45 },
  { base = soot, count = 9, even = true, delay = 0.1, speed = { 100, 190 }, scale = { 0.7, 1 }, life = { 0.8, 1.3 } },
  { base = blastWave, scale = 1.9 },
  { base = spark, count = 26, speed = { 300, 660 }, scale = { 0.8, 1.3 }, life = { 0.35, 0.7 } },
  {
    component = "impact_pop", count = 5, even = true, spread = TURN, angle = { -0.5, 0.5 }, delay = { 0.02, 0.1 },
    rotation = ANY_ANGLE, speed = { 220, 320 }, drag = 5, scale = { 0.8, 1.2 }, rate = 0.75,
  },
  { base = fireball, scale = 1.35, layer = 1 },
  { base = ember, count = 14, speed = { 100, 320 }, drag = 3, scale = { 0.35, 0.6 } },
  { base = flare, blend = "add", scale = 2.8, life = 0.12, layer = 1 },
})

styles.explosionLarge = style({
  { base = glow, color = "#ff6820", scale = 19, alpha = 0.8, life = 0.7 },
  { base = soot, count = 16, even = true, delay = 0.15, speed = { 170, 400 }, scale = { 1.3, 1.9 }, life = { 1.3, 2 } },
  { base = blastWave, scale = 4.2, life = 0.45 },
  { base = spark, count = 50, speed = { 500, 1200 }, scale = { 1, 1.8 }, life = { 0.5, 1 } },
  {
    base = shard, count = 8, even = true, angle = { -0.3, 0.3 }, color = "#584848", speed = { 520, 800 }, drag = 2.6,
    scale = { 0.5, 0.8 },
    {
      component = "body_flame", spacing = 6, rate = "life", phase = 0.15, life = 0.4, scale = 0.6, endScale = 0.3,
      rotation = ANY_ANGLE,
    },
  },
  {
    base = fireball, count = 6, even = true, spread = TURN, delay = { 0.03, 0.2 }, speed = { 300, 400 }, drag = 4,
    scale = { 1.1, 1.5 }, rate = { 0.8, 1 },
  },
  { base = fireball, scale = 2.2, rate = 0.7, layer = 1 },
  { base = ember, count = 40, speed = { 150, 640 }, drag = 3, life = { 1, 1.8 }, scale = { 0.4, 0.8 } },
  { base = flare, blend = "add", scale = 7, life = 0.16, layer = 1 },
})

styles.shockwave = style({
  { base = glow, color = "midtone", scale = 6, life = 0.35 },
  { base = ring, color = "terrain_base", scale = 2.3, life = 0.5 },
  { component = "impact_ring", color = "terrain_edge", rate = "life", scale = 2.1, life = 0.45 },
  {
    base = streak, colors = { "midtone", "terrain_edge" }, count = 26, even = true, speed = { 480, 780 }, life = 0.45,
    scale = { 0.8, 1.3 }, stretch = 0.05,
  },
  { base = flare, blend = "add", scale = 2, life = 0.15 },
})

styles.sparks = style({
  { base = glow, color = "#ff8020", scale = 2.2, life = 0.18 },
  {
    base = spark, count = 20, spread = 1.9, speed = { 180, 640 }, gravity = { 0, 400 }, scale = { 0.6, 1.1 },
    stretch = 0.03,
  },
  { base = flare, color = "#ff9820", scale = 1.4, life = 0.14 },
  { base = flare, blend = "add", scale = 0.8, life = 0.14 },
})

styles.debris = style({
  align = "none",
  {
    base = cloud, color = "midtone", alpha = 0.45, count = 6, even = true, spread = TURN, speed = 90, drag = 3,
    scale = 0.7, life = 0.8,
  },
  {
    base = shard, colors = { "terrain_base", "midtone", "terrain_edge" }, count = 18, angle = UP, spread = 2.4,
    speed = { 130, 340 }, gravity = { 0, 760 }, scale = { 0.4, 1.15 },
  },
})

local puff = style({
  base = cloud, color = "midtone", alpha = 0.7, spread = 0.25, speed = { 20, 280 }, drag = 5, gravity = { 0, -70 },
  scale = { 0.25, 0.5 }, life = { 0.45, 0.8 },
})
styles.dust = style({
  align = "none",
  { base = puff, count = 9, angle = -0.1 },
  { base = puff, count = 9, angle = math.pi + 0.1 },
  {
    base = drop, colors = { "terrain_base", "midtone" }, count = 12, angle = UP, spread = 2.4,
    speed = { 110, 220 }, scale = { 0.25, 0.45 }, stretch = 0, life = 0.4,
  },
})

styles.blood = style({
  {
    component = "impact_splat", rate = 0, phase = ANY_FRAME, rotation = ANY_ANGLE, color = "#d0142c",
    endColor = "#880c20", life = 1.2, scale = { 0.9, 1.2 }, layer = -1,
    overLife = { scale = { 0.3, 1, 1.05, at = { 0, 0.07, 1 } }, alpha = LATE_FADE },
  },
  {
    base = cloud, color = "#c01028", alpha = 0.6, count = 3, spread = 0.8, speed = { 60, 200 }, drag = 5, scale = 0.5,
    life = 0.4,
  },
  {
    base = drop, colors = { "#e82038", "#b01028" }, count = 22, spread = 1.2, speed = { 90, 380 }, drag = 3,
    gravity = { 0, 320 },
  },
})

styles.splash = style({
  align = "none",
  { base = ring, color = "#48a8f0", aspect = 0.3, scale = 1.1, life = 0.7 },
  { base = ring, color = "#88d0ff", delay = 0.15, aspect = 0.3, scale = 0.7, life = 0.6 },
  {
    base = drop, colors = { "#2c88e0", "#58b8f8", "#b0e4ff" }, count = 40, scale = { 0.25, 0.5 }, area = disc(22, 4),
    angle = UP, spread = 1.1, speed = { 130, 300 }, gravity = { 0, 900 },
  },
})

styles.slash = style({
  { component = "impact_slash", color = "terrain_base", scale = 1.2, alpha = 0.5, delay = 0.03 },
  { component = "impact_slash", color = "midtone", scale = 1.15 },
  {
    component = "impact_slash", blend = "add", color = "terrain_edge", scale = 0.9, aspect = 1.15, offset = { 16, 0 },
    alpha = 0.6,
  },
  {
    base = streak, color = "midtone", count = 7, delay = 0.05, offset = { 78, 10 }, area = disc(10, 50), angle = 1,
    spread = 1, speed = { 160, 380 }, life = { 0.15, 0.3 },
  },
})

-- Fire, smoke and weather, which last until they are stopped

styles.fire = style({
  align = "none",
  {
    base = cloud, every = 0.14, offset = { 0, -48 }, color = "#645c60", alpha = 0.45, angle = UP, spread = 0.4,
    speed = 55, scale = { 0.5, 0.75 }, life = 1.2, layer = -1,
  },
  {
    base = flame, every = 0.03, area = disc(30, 8), offset = { 0, -10 }, color = "#ff7818", endColor = "#e02c14",
    speed = { 20, 50 }, gravity = { 0, -130 }, radial = -25, life = { 0.5, 0.75 }, scale = { 0.9, 1.3 }, endScale = 0.7,
    overLife = { alpha = { 0, 1, 1, 1, 1, 0 } },
  },
  {
    base = flame, every = 0.045, area = disc(18, 6), offset = { 0, -8 }, blend = "add", color = "#ffd860",
    endColor = "#ff8018", speed = { 15, 35 }, gravity = { 0, -110 }, life = { 0.4, 0.55 }, scale = { 0.7, 0.95 },
    alpha = 0.7, overLife = { alpha = IN_AND_OUT },
  },
  {
    base = ember, every = 0.12, area = disc(30, 10), angle = UP, spread = 0.7, speed = { 70, 130 },
    scale = { 0.2, 0.35 },
  },
  {
    base = glow, every = 0.15, offset = { 0, -20 }, color = "#ff6820", scale = { 4, 5 }, alpha = 0.2, life = 0.5,
    overLife = { alpha = IN_AND_OUT },
  },
})

styles.smoke = style({
  align = "none",
  {
    base = cloud, every = 0.07, area = disc(10), colors = { "#78747c", "#94909a" }, alpha = 0.75, angle = UP,
    spread = 0.35, speed = { 60, 85 }, drag = 0.4, gravity = { 14, 0 }, life = { 1.7, 2.3 }, scale = { 0.25, 0.35 },
    endScale = { 1, 1.3 }, overLife = { alpha = { 0, 1, 0.5, 0, at = { 0, 0.06, 0.5, 1 } } },
  },
})

styles.exhaust = style({
  {
    base = cloud, every = 0.02, offset = { -45, 0 }, color = "#8898c0", alpha = 0.28, angle = math.pi, spread = 0.35,
    speed = { 160, 220 }, drag = 2.5, scale = { 0.3, 0.45 }, life = 0.6, layer = -1,
  },
  {
    component = "body_streak", every = 0.012, color = "#38a0ff", endColor = "#5048f0", angle = math.pi, spread = 0.1,
    speed = { 260, 340 }, inherit = 0.6, facing = math.pi, life = 0.18, scale = 1.2, aspect = 2.4, endScale = 0.5,
    endAlpha = 0,
  },
  {
    component = "body_streak", every = 0.03, follow = true, blend = "add", scale = { 1.2, 2 }, life = 0.06,
    endAlpha = 0,
  },
  {
    component = "ssfx_glow", follow = true, offset = { -20, 0 }, color = "#3080ff", alpha = 0.6, scale = 3.2,
    aspect = 0.55, layer = -1,
  },
})

styles.poison = style({
  align = "none",
  {
    base = cloud, every = 0.09, prewarm = 0.4, area = disc(90, 50), colors = { "#58b828", "#88d030", "#38903c" },
    alpha = 0.55, angle = UP, speed = { 4, 14 }, scale = { 0.6, 0.95 }, life = { 1.3, 1.8 },
  },
  {
    component = "persistent_bubble", every = 0.11, area = disc(90, 40), color = "#b8f040", angle = UP,
    speed = { 15, 40 }, scale = { 0.35, 0.7 }, life = { 0.6, 1 },
    overLife = { scale = { 0.2, 0.9, 1, 1.3 }, alpha = LATE_FADE }, layer = 1,
  },
})

styles.rain = style({
  align = "none",
  {
    component = "body_streak", every = 0.004, prewarm = 0.6, area = { shape = "box", w = 640, h = 240 },
    offset = { 30, -140 }, colors = { "#5488d0", "#88b4ec" }, alpha = { 0.6, 1 }, angle = 1.75, speed = { 620, 820 },
    stretch = 0.03, scale = { 0.4, 0.7 }, life = { 0.25, 0.45 }, overLife = { alpha = { 0, 1, 1, 1 } },
    {
      base = ring, component = "persistent_bubble", delay = "end", align = "none", color = "#70a4e0", aspect = 0.4,
      scale = { 0.5, 0.9 },
    },
  },
})

local snowfall = style({
  area = { shape = "box", w = 640, h = 360 }, offset = { 0, -60 }, angle = 1.45, spread = 0.3, life = 3,
  wander = { pixels = 14, hertz = 0.4 }, overLife = { alpha = { 0, 1, 1, 1, 1, 0 } },
})
styles.snow = style({
  align = "none",
  {
    base = snowfall, component = "body_dot", every = 0.014, prewarm = 3, colors = { "#ffffff", "#a0c0e8" },
    speed = { 22, 40 }, scale = { 0.2, 0.45 },
  },
  {
    base = snowfall, component = "persistent_snowflake", every = 0.07, prewarm = 3, colors = { "#ffffff", "#b8d8ff" },
    speed = { 42, 62 }, scale = { 0.4, 0.8 }, spin = { -1.5, 1.5 },
  },
})

-- Strips: span the first two, and move the third

local bolt = style({
  component = "body_lightning", jitter = 14, forks = 4, caps = { "impact_flare", "impact_cap" },
  overLife = { alpha = { 1, 1, 0.6, 1, 0 } },
})
styles.lightning = style({
  base = bolt, color = "#4c58ff", life = 0.3,
  { base = bolt, follow = true, blend = "add", scale = 0.4 },
})

local ray = style({ component = "body_laser", scroll = 420, caps = { "muzzle_cap", "impact_cap" } })
styles.laser = style({
  base = ray, color = "#ff2c54", life = math.huge,
  { base = ray, follow = true, blend = "add", scale = 0.5 },
})

styles.trail = style({
  { base = ribbon, spacing = 5, color = "midtone", scale = 1.7, life = 0.5 },
  { base = ribbon, spacing = 5, blend = "add", scale = 0.6, life = 0.35 },
  { base = twinkle, spacing = 22, area = disc(30), color = "terrain_edge" },
  { component = "body_dot", follow = true, color = "midtone", scale = 1.5 },
  { component = "body_dot", follow = true, blend = "add", scale = 0.85 },
})

-- Magic

styles.chargeUp = style({
  {
    component = "body_streak", every = 0.01, duration = 0.75, area = rim(170), angle = math.pi, speed = 80,
    accel = 1100, stretch = 0.03, life = 0.31, colors = { "midtone", "terrain_edge" }, scale = { 0.6, 1.1 },
    overLife = { alpha = { 0, 1, 1 } },
  },
  {
    base = ring, every = 0.25, duration = 0.7, color = "midtone", scale = 1.3, life = 0.45,
    overLife = { scale = { 1, 0.1, ease = "in" }, alpha = { 0, 0.8, 1 } },
  },
  { base = glow, color = "midtone", life = 1.4, scale = 6, endAlpha = 1, overLife = { alpha = { 0, 0.5, 0.8, 1, 0 } } },
  { component = "impact_cap", color = "terrain_base", life = 1.05, scale = 0.5, endScale = 1.9 },
  { component = "impact_cap", blend = "add", life = 1.05, scale = 0.3, endScale = 1.2 },
  { base = ring, delay = 1.05, color = "midtone", scale = 1.6 },
  { base = flare, delay = 1.05, color = "midtone", scale = 3.4, life = 0.25 },
  { base = flare, delay = 1.05, blend = "add", scale = 2.6, life = 0.25 },
})

styles.heal = style({
  align = "none",
  {
    base = ring, every = 0.25, duration = 0.55, offset = { 0, 24 }, color = "#28c860", aspect = 0.35, scale = 0.95,
    life = 0.6,
  },
  {
    component = "persistent_cross", every = 0.07, duration = 0.7, area = disc(72, 30), offset = { 0, 12 },
    align = "none", colors = { "#48e878", "#90f890" }, angle = UP, speed = { 50, 90 }, scale = { 0.5, 0.95 },
    life = { 0.6, 0.9 }, overLife = { scale = POP },
  },
  {
    base = mote, every = 0.025, duration = 0.7, area = disc(84, 26), offset = { 0, 22 }, color = "#40d870", angle = UP,
    speed = { 60, 130 },
  },
  { base = glow, color = "#30d868", scale = 4.8, life = 1.1, overLife = { alpha = IN_AND_OUT }, alpha = 0.6 },
})

styles.frost = style({
  {
    base = cloud, color = "#90c8f4", alpha = 0.55, count = 8, even = true, spread = TURN, speed = 150, drag = 4,
    scale = 0.8, life = 0.9,
  },
  { base = ring, color = "#58b4f8", scale = 1.5, life = 0.4 },
  {
    base = shard, colors = { "#60c0ff", "#b0e8ff" }, count = 14, even = true, rotation = 0, spin = 0, aspect = 0.45,
    speed = { 300, 460 }, drag = 5.5, scale = { 0.9, 1.5 }, life = { 0.5, 0.7 },
  },
  {
    base = mote, component = "persistent_snowflake", color = "#c0e4ff", count = 9, even = true, spread = TURN,
    speed = { 120, 300 }, drag = 3, spin = { -3, 3 }, scale = { 0.4, 0.8 },
  },
  { base = flare, blend = "add", color = "#c0e8ff", scale = 2.2 },
})

styles.portal = style({
  { base = ring, color = "terrain_edge", scale = 1.9 },
  { component = "ssfx_glow", follow = true, color = "shadow", scale = 6 },
  { component = "persistent_swirl", follow = true, color = "midtone", spin = 2.2, scale = 1.15 },
  {
    component = "persistent_swirl", follow = true, blend = "add", color = "terrain_edge", spin = 3.7, scale = 0.8,
    alpha = 0.7,
  },
  { component = "body_dot", follow = true, color = "bg_deep", scale = 1.8 },
  { component = "persistent_aura", follow = true, color = "midtone", scale = 1.1, spin = 1 },
  {
    component = "body_streak", every = 0.03, area = rim(180), angle = 2.1, speed = 110, radial = -420, drag = 1,
    stretch = 0.04, colors = { "midtone", "terrain_edge" }, scale = { 0.35, 0.6 }, life = 0.6,
    overLife = { alpha = IN_AND_OUT },
  },
})

styles.shield = style({
  { component = "persistent_shield", follow = true, align = "none", color = "terrain_base", scale = 0.85 },
  {
    component = "persistent_shield", follow = true, align = "none", blend = "add", color = "midtone", scale = 0.84,
    alpha = 0.55,
  },
  { base = twinkle, every = 0.2, follow = true, area = rim(90), color = "terrain_edge" },
})

styles.teleport = style({
  align = "none",
  { base = ring, offset = { 0, 36 }, color = "midtone", aspect = 0.3, scale = 1.1, life = 0.6 },
  { base = glow, color = "midtone", aspect = 2.6, scale = 3, endScale = 1, life = 0.55 },
  {
    base = streak, every = 0.008, duration = 0.3, area = disc(56, 50), offset = { 0, 14 },
    colors = { "midtone", "terrain_edge" }, angle = UP, spread = 0, speed = { 60, 240 }, drag = 0, accel = 500,
    stretch = 0.05,
  },
  { base = flare, blend = "add", aspect = 2.6, scale = 1.5, life = 0.35 },
})

-- Rewards

local star = style({
  component = "persistent_star", colors = { "#ffd030", "#ffe878" }, spread = TURN, drag = 4, spin = { -5, 5 },
  life = { 0.5, 0.7 }, scale = { 0.45, 0.75 }, overLife = { scale = POP },
})

styles.pickup = style({
  { base = ring, color = "#ffb820", scale = 0.75 },
  { base = star, count = 6, even = true, speed = 200 },
  { base = twinkle, count = 5, delay = { 0, 0.25 }, area = disc(80), color = "#ffc030" },
  { base = flare, color = "#ffb820", scale = 1.5 },
  { base = flare, blend = "add", scale = 1.1 },
})

styles.sparkle = style({
  {
    base = twinkle, every = 0.09, area = disc(64), color = "#ff9c10", scale = 0.65, life = 0.55,
    { base = twinkle, blend = "add", scale = 0.3, life = 0.55 },
  },
})

styles.levelUp = style({
  align = "none",
  { base = glow, offset = { 0, -30 }, color = "#ffc030", alpha = 0.7, aspect = 2.2, scale = 4, life = 1.1 },
  {
    base = ring, every = 0.18, duration = 0.4, offset = { 0, 30 }, color = "#ffb018", aspect = 0.32, scale = 1.5,
    life = 0.6,
  },
  {
    base = streak, every = 0.014, duration = 0.7, area = disc(90, 24), offset = { 0, 26 },
    colors = { "#ffb018", "#ffe070" }, angle = UP, spread = 0, speed = { 160, 380 }, drag = 0, stretch = 0.06,
  },
  {
    base = star, count = 12, angle = UP, spread = 2.6, speed = { 200, 380 }, drag = 2, gravity = { 0, 260 },
    life = { 0.8, 1.2 },
  },
  {
    component = "persistent_chevron", every = 0.16, duration = 0.45, align = "none", color = "#ffe060", angle = UP,
    speed = 210, drag = 1.2, scale = 1.7, life = 0.8, overLife = { scale = POP }, layer = 1,
  },
  { base = flare, blend = "add", scale = 3, life = 0.3 },
})

styles.confetti = style({
  align = "none",
  {
    component = "ssfx_white", count = 70, colors = { "#ff4868", "#ffc020", "#30c878", "#3898ff", "#b060f8" },
    angle = UP, spread = 1.5, speed = { 160, 620 }, drag = 3.2, gravity = { 0, 260 },
    wander = { pixels = 10, hertz = 1.5 }, rotation = ANY_ANGLE, spin = { -10, 10 }, aspect = { 0.4, 0.7 },
    scale = { 1.6, 2.4 }, life = { 1.3, 2 }, overLife = { scale = { 1, 1, 1, 1, 0 } },
  },
})

local bloom = style({
  component = "body_dot", spread = TURN, drag = 2.6, gravity = { 0, 70 }, life = { 1, 1.4 }, scale = 0.5,
  overLife = { scale = { 1, 1, 0.8, 0 } },
})
styles.firework = style({
  align = "none",
  {
    component = "body_streak", color = "#ffc860", angle = UP, spread = 0.15, speed = 420, gravity = { 0, 480 },
    align = "path", life = 0.65,
    { base = ribbon, spacing = 8, color = "#ff9c20", scale = 0.5, life = 0.3 },
    { base = ember, spacing = 4, speed = { 10, 45 }, life = { 0.3, 0.6 } },
    {
      base = bloom, delay = "end", count = 30, even = true, color = "#ffd0e0", speed = { 290, 380 },
      { base = ribbon, spacing = 7, color = "#ff3878", scale = 0.55, life = 0.55, endAlpha = 0 },
      { base = twinkle, delay = { 0.3, 1 }, color = "#ff78a8" },
    },
    {
      base = bloom, delay = "end", count = 16, even = true, color = "#fff0b0", speed = { 130, 190 },
      { base = ribbon, spacing = 7, color = "#ffa820", scale = 0.55, life = 0.55, endAlpha = 0 },
      { base = twinkle, delay = { 0.5, 0.9 }, color = "#ffc040" },
    },
    { base = glow, delay = "end", color = "#ff5088", scale = 11, alpha = 0.5, life = 0.6 },
    { base = flare, delay = "end", blend = "add", scale = 2.4 },
  },
})

-- For fx:text

styles.damageNumber = style({
  component = "persistent_digits", glyphs = "0123456789+-.!x%", align = "none", angle = UP, spread = 0.7, speed = 120,
  drag = 3.5, scale = 0.65, life = 0.7, layer = 4,
  overLife = { scale = { 0.6, 1.35, 1, 0.9, at = { 0, 0.1, 0.3, 1 } }, alpha = LATE_FADE },
})

styles.criticalNumber = style({
  base = styles.damageNumber, color = "#ffd030", endColor = "#ff6820", speed = 150, scale = 1.05, life = 0.9,
})

return styles --[[@as ssfx.Styles]]
