-- How the gallery shows each ready effect: where it stands, for how long, and what a game would do with it.
local ssfx = require("ssfx")

local STEP, MOMENTS = 1 / 120, 5

local stage = { WIDTH = 176, HEIGHT = 144, GROUNDS = { "#161a2a", "#e6e0d0" } }

---@class gallery.Act
---@field seconds number
---@field from? number when the first picture is taken; by default, soon after the start
---@field width? number of the view, 240 by default
---@field x? number the middle of the view
---@field y? number
---@field start? fun(fx: ssfx.Effects, effect: any): integer?
---@field step? fun(fx: ssfx.Effects, handle: integer?, time: number, effect: any)
---@field targets? [number, number][] where drones stand

local function spawn(fx, style) return fx:spawn(style, 0, 0) end

local function fire(fx, weapon) return fx:fire(weapon, 0, 0, 0) end

local function spanned(start)
  return function(fx, effect)
    local handle = start(fx, effect)
    fx:span(handle, -100, 30, 100, -30)
    return handle
  end
end

local function fireSpanned(fx, weapon) return fx:fire(weapon, -100, 30, -0.3) end

local function text(value)
  return function(fx, style) fx:text(style, value, 0, 0) end
end

local function figureOfEight(fx, handle, time) fx:move(handle, 95 * math.sin(4 * time), 50 * math.sin(8 * time)) end

local function holdTrigger(fx, _, time, weapon)
  if time < 1 and time % 0.025 < STEP then fire(fx, weapon) end
end

---@type table<string, gallery.Act>
local STYLES = {
  explosionSmall = { seconds = 0.35, width = 170 },
  explosion = { seconds = 0.85, width = 320 },
  explosionLarge = { seconds = 1.3, width = 660 },
  shockwave = { seconds = 0.42, width = 340 },
  sparks = { seconds = 0.35, x = 45 },
  debris = { seconds = 0.6, width = 300 },
  dust = { seconds = 0.55, width = 180 },
  blood = { seconds = 0.7, x = 30, width = 200 },
  splash = { seconds = 0.5, y = -15, width = 180 },
  slash = { seconds = 0.2, x = 45, width = 220 },
  fire = { from = 0.3, seconds = 2, y = -50, width = 210 },
  smoke = { from = 0.4, seconds = 3, y = -60 },
  exhaust = { from = 0.1, seconds = 1, x = -55, width = 180 },
  poison = { from = 0.3, seconds = 2.5 },
  rain = { from = 0.2, seconds = 1, width = 380, y = 30 },
  snow = { seconds = 3, width = 380 },
  lightning = { seconds = 0.26, width = 270, start = spanned(spawn) },
  laser = { seconds = 0.2, width = 270, start = spanned(spawn) },
  trail = { from = 0.15, seconds = 1.2, step = figureOfEight },
  chargeUp = { from = 0.25, seconds = 1.15 },
  heal = { from = 0.12, seconds = 1.1, y = -15, width = 200 },
  frost = { seconds = 0.65, width = 260 },
  portal = { from = 0.2, seconds = 1.5 },
  shield = { from = 0.2, seconds = 1.5, width = 160 },
  teleport = { seconds = 0.55, y = -15 },
  pickup = { seconds = 0.48, width = 170 },
  sparkle = { from = 0.3, seconds = 1.5, width = 130 },
  levelUp = { from = 0.1, seconds = 1, y = -50, width = 320 },
  confetti = { from = 0.1, seconds = 1.5, y = -50, width = 340 },
  firework = { from = 0.55, seconds = 1.6, y = -150, width = 400 },
  damageNumber = { seconds = 0.58, y = -15, width = 130, start = text(128) },
  criticalNumber = { seconds = 0.75, y = -20, width = 170, start = text("4096!") },
}

local AHEAD, SCATTERED = { { 200, 0 } }, { { 90, -50 }, { 150, 55 }, { 215, -45 }, { 255, 70 } }

---@type table<string, gallery.Act>
local WEAPONS = {
  rifle = { from = 0.03, seconds = 0.36, x = 115, width = 280, targets = AHEAD },
  shotgun = { from = 0.03, seconds = 0.2, x = 100, width = 280 },
  pellet = { from = 0.03, seconds = 0.2, x = 100, width = 280 },
  plasma = { from = 0.06, seconds = 0.6, x = 115, width = 280, targets = AHEAD },
  missile = { from = 0.1, seconds = 1, x = 130, width = 330, targets = AHEAD },
  beam = { seconds = 0.3, width = 280, start = spanned(fireSpanned) },
  flamethrower = { from = 0.1, seconds = 0.8, x = 110, width = 300, step = holdTrigger },
  aura = { seconds = 1, width = 220 },
  chainLightning = { seconds = 0.36, x = 125, width = 320, targets = SCATTERED },
  blades = { from = 0.1, seconds = 0.7, width = 250 },
  grenade = { from = 0.05, seconds = 0.75, x = 135, width = 340, targets = AHEAD },
}

---@param kind "styles"|"weapons"
---@param name string
---@return gallery.Act
function stage.act(kind, name)
  local act = assert((kind == "styles" and STYLES or WEAPONS)[name], name .. " has no act in stage.lua")
  act.start = act.start or kind == "styles" and spawn or fire
  return act
end

---@param act gallery.Act
---@param effect any a style or a weapon
---@return ssfx.Effects fx
---@return fun(time: number) playUntil
---@return integer? handle
function stage.start(act, effect)
  local fx = ssfx.newEffects({ seed = 3 })
  if act.targets then
    local targets, drone = ssfx.newTargets(), ssfx.newStyle({ component = "body_drone", layer = -8, life = 3 })
    for id, place in ipairs(act.targets) do
      targets:add(id, place[1], place[2], 13)
      fx:spawn(drone, place[1], place[2], math.pi)
    end
    effect = ssfx.newWeapon({ base = effect, targets = targets })
  end
  local handle, steps = act.start(fx, effect), 0
  return fx, function(time)
    while steps * STEP < time do
      steps = steps + 1
      fx:update(STEP)
      if act.step then act.step(fx, handle, steps * STEP, effect) end
    end
  end, handle
end

---@param screen ssfx.Screen
---@param act gallery.Act
---@param effect any
---@return string[][] pictures RGBA, by ground and then by moment
function stage.film(screen, act, effect)
  local fx, playUntil = stage.start(act, effect)
  local width, height = screen:size()
  local zoom, from, pictures = width / (act.width or 240), act.from or act.seconds / 12, {}
  screen:setCamera((act.x or 0) - width / zoom / 2, (act.y or 0) - height / zoom / 2, zoom)
  for moment = 1, MOMENTS do
    -- Most happens early.
    playUntil(from + (act.seconds - from) * ((moment - 1) / (MOMENTS - 1)) ^ 1.3)
    for row, ground in ipairs(stage.GROUNDS) do
      screen:clear(ground)
      screen:draw(fx)
      pictures[row] = pictures[row] or {}
      pictures[row][moment] = screen:pixels()
    end
  end
  return pictures
end

return stage
