-- A turret against drones. Aim with the mouse, click for a missile, press B for another biome.
local ssfx = require("ssfx")
local ssfxLove = require("ssfx.love")

local fx, sprites = ssfx.newEffects(), ssfx.newBatch()
local drones, shots = {}, {}
local turretX, turretY, aim = 400, 300, 0
local time, reloadedAt, score, biome = 0, 0, 0, 1

local function respawn(drone)
  drone.angle = love.math.random() * 2 * math.pi
  drone.distance = love.math.random(300, 600)
  return drone
end

local function fire(weapon)
  shots[#shots + 1] = fx:fire(weapon, turretX + 24 * math.cos(aim), turretY + 24 * math.sin(aim), aim)
end

function love.load()
  ssfx.init({ read = ssfxLove.read })
  for i = 1, 24 do
    drones[i] = respawn({})
  end
  fx:fire(ssfx.weapons.aura, turretX, turretY, 0)
end

function love.update(dt)
  ---@diagnostic disable-next-line: deprecated
  time, aim = time + dt, math.atan2(love.mouse.getY() - turretY, love.mouse.getX() - turretX)
  if time >= reloadedAt then
    fire(ssfx.weapons.rifle)
    reloadedAt = time + 0.1
  end
  fx:update(dt)
  for _, drone in ipairs(drones) do
    drone.distance = drone.distance - 50 * dt
    drone.x, drone.y =
      turretX - drone.distance * math.cos(drone.angle), turretY - drone.distance * math.sin(drone.angle)
    local destroyed = drone.distance < 60
    for _, shot in ipairs(shots) do
      local x, y = fx:position(shot)
      if x and (x - drone.x) ^ 2 + (y - drone.y) ^ 2 < 18 ^ 2 then destroyed, score = fx:hit(shot), score + 1 end
    end
    if destroyed then
      fx:burst("impact_pop", 1, drone.x, drone.y)
      respawn(drone)
    end
  end
  for i = #shots, 1, -1 do
    if not fx:alive(shots[i]) then table.remove(shots, i) end
  end
end

function love.mousepressed()
  fire(ssfx.weapons.missile)
end

function love.keypressed(key)
  if key == "escape" then love.event.quit() end
  if key ~= "b" then return end
  biome = biome % #ssfx.listBiomes() + 1
  ssfx.setBiome(ssfx.listBiomes()[biome])
end

function love.draw()
  love.graphics.clear(ssfx.slotColor("bg_deep"))
  sprites:clear()
  sprites:setColor("terrain_base", 0.6)
  sprites:addRegion("ssfx_glow", turretX, turretY, 900, 900)
  sprites:setColor(1, 1, 1)
  for _, drone in ipairs(drones) do
    sprites:add("body_drone", time, drone.x, drone.y, drone.angle)
  end
  sprites:add("body_ship", time, turretX, turretY, aim)
  sprites:addText("score " .. score, 12, 12, 2)
  ssfxLove.draw(sprites)
  ssfxLove.draw(fx)
end
