-- A turret against drones. It aims by itself until the mouse moves. Click for missiles, press P for another palette.
local ssfx = require("ssfx")
local ssfxLove = require("ssfx.love")

local TURRET_X, TURRET_Y, DRONE_RADIUS = 400, 300, 14

ssfx.init()
local fx, sprites, targets = ssfx.newEffects(), ssfx.newBatch({ sort = "y" }), ssfx.newTargets()
local ground, hud = ssfx.newBatch(), ssfx.newBatch()

-- A weapon with targets strikes them by itself. Its tag comes back with each hit; here it is the damage.
local rifle = ssfx.newWeapon({ base = ssfx.weapons.rifle, targets = targets, radius = 4, tag = 4 })
local missile = ssfx.newWeapon({ base = ssfx.weapons.missile, targets = targets, radius = 6, tag = 25, homing = 5 })

-- An emitter: it runs in the pool, with no Lua on each frame.
local motes = ssfx.newStyle({
  component = "ssfx_glow", blend = "add", color = "terrain_edge", layer = -1,
  every = 0.01, prewarm = 2, life = { 1, 2 }, scale = { 0.05, 0.2 },
  area = { shape = "ellipse", w = 150, h = 150, edge = true }, radial = -50, tangent = 30,
  overLife = { alpha = { 0, 1, 0 } },
})
fx:spawn(motes, TURRET_X, TURRET_Y)

local drones = {}
local time, aim, hasMouse, rifleAt, missileAt, score = 0, 0, false, 0, 0, 0
local presets, preset, fadeAt = { "deep_frost", "rose_quartz", "mint_jade", "amethyst_drift" }, 1, -1

local function respawn(drone)
  drone.angle, drone.distance = love.math.random() * 2 * math.pi, love.math.random(320, 700)
  drone.health, drone.struckAt = 10, -1
  return drone
end
for id = 1, 40 do
  drones[id] = respawn({})
end

local function fire(weapon, angle)
  fx:fire(weapon, TURRET_X + 24 * math.cos(angle), TURRET_Y + 24 * math.sin(angle), angle)
end

local function shoot()
  local x, y = love.mouse.getPosition()
  if not hasMouse then x, y = select(2, targets:nearest(TURRET_X, TURRET_Y)) end
  ---@diagnostic disable-next-line: deprecated
  aim = math.atan2(y - TURRET_Y, x - TURRET_X)
  if time >= rifleAt then
    fire(rifle, aim)
    rifleAt = time + 0.08
  end
  if time >= missileAt and (love.mouse.isDown(1) or not hasMouse) then
    fire(missile, aim - 1.2)
    fire(missile, aim + 1.2)
    missileAt = time + 0.6
  end
end

function love.update(dt)
  time = time + dt
  ssfx.blendPalette(nil, presets[preset], time - fadeAt)
  targets:clear()
  for id, drone in ipairs(drones) do
    if drone.health <= 0 or drone.distance < 50 then
      fx:spawn(ssfx.styles.explosionSmall, drone.x, drone.y)
      respawn(drone)
    end
    drone.distance = drone.distance - 50 * dt
    drone.x = TURRET_X - drone.distance * math.cos(drone.angle)
    drone.y = TURRET_Y - drone.distance * math.sin(drone.angle)
    targets:add(id, drone.x, drone.y, DRONE_RADIUS)
  end
  shoot()
  fx:update(dt)
  for id, damage, x, y in fx:hits(targets) do
    local drone = drones[id]
    if drone then
      drone.health, drone.struckAt, score = drone.health - damage, time, score + damage
      fx:text(ssfx.styles.damageNumber, damage, x, y)
    end
  end
end

function love.mousemoved(_, _, dx, dy)
  hasMouse = hasMouse or dx ~= 0 or dy ~= 0
end

function love.keypressed(key)
  if key == "escape" then love.event.quit() end
  if key == "p" then preset, fadeAt = preset % #presets + 1, time end
end

ground:setColor("terrain_base", 0.6)
ground:addRegion("ssfx_glow", TURRET_X, TURRET_Y, 900, 900)

function love.draw()
  sprites:clear()
  sprites:add("body_ship", time, TURRET_X, TURRET_Y, aim)
  for _, drone in ipairs(drones) do
    sprites:setFlash(math.max(0, 1 - (time - drone.struckAt) / 0.12))
    sprites:add("body_drone", time, drone.x, drone.y, drone.angle)
  end
  hud:clear()
  hud:addText("score " .. score, 12, 12, 2)

  love.graphics.clear(ssfx.slotColor("bg_deep"))
  ssfxLove.draw(ground)
  ssfxLove.draw(fx:layers(-8, -1))
  ssfxLove.draw(sprites)
  ssfxLove.draw(fx:layers(0, 8))
  ssfxLove.draw(hud)
end
