-- The demo's gameplay. It needs ssfx.init() and no screen, and its tables are all made at the start.
local arsenal = require("ssfx.demo.arsenal")
local newRandom = require("ssfx.demo.random")
local ssfx = require("ssfx")

local atan2 = rawget(math, "atan2") or math.atan
local cos, sin, TURN = math.cos, math.sin, 2 * math.pi

local MAX_ENEMIES, MAX_SHOTS, WAVE_SECONDS, SHIP_SPEED, AURA_RADIUS, LOST_AT = 70, 128, 20, 260, 76, 1400
local BIOMES = ssfx.listBiomes()
local DRONE = { component = "body_drone", health = 2, speed = 95, radius = 20, score = 10, death = arsenal.pop }
local BRUTE = { component = "body_brute", health = 24, speed = 60, radius = 38, score = 100, death = arsenal.blast }

---@class ssfx.demo.Game
---@field fx ssfx.Effects
---@field random ssfx.demo.Random
---@field ship table
---@field enemies table[] the first `enemyCount` are in play
---@field shots table[] the first `shotCount` are in flight
---@field beam table the last one fired, which stays stretched from the ship to where it struck
---@field cooldowns number[]
---@field biome string
local Game = { time = 0, score = 0, wave = 0, waveTime = 0, visits = 0, arrivals = 0, enemyCount = 0, shotCount = 0 }
Game.__index = Game

---@param seed integer
---@param wave? integer the first, by default 1
---@return ssfx.demo.Game
function Game.new(seed, wave)
  local fx = ssfx.newEffects({ seed = seed })
  local ship = { x = 0, y = 0, vx = 0, vy = 0, angle = 0, hull = 1, engine = fx:fire(arsenal.engine, 0, 0, 0) }
  local self = setmetatable({ fx = fx, ship = ship, enemies = {}, shots = {}, cooldowns = {} }, Game)
  fx:attach(fx:fire(ssfx.weapons.aura, 0, 0, 0), ship.engine)
  for i = 1, MAX_ENEMIES do
    self.enemies[i] = { kind = DRONE, x = 0, y = 0, angle = 0, health = 0, hurtAt = 0 }
  end
  for i = 1, MAX_SHOTS do
    self.shots[i] = { gun = arsenal.guns[1], body = 0 }
  end
  for i, gun in ipairs(arsenal.guns) do
    self.cooldowns[i] = gun.every
  end
  self.random, self.visits, self.beam = newRandom(seed), (wave or 1) - 1, { body = 0, x = 0, y = 0 }
  self:startWave(wave or 1)
  return self
end

function Game:nextBiome()
  self.biome = BIOMES[self.visits % #BIOMES + 1]
  ssfx.setBiome(self.biome, self.visits / #BIOMES)
  self.visits = self.visits + 1
end

---@param wave integer
function Game:startWave(wave)
  self.wave, self.waveTime, self.arrivals = wave, 0, 12
  self:nextBiome()
end

---@param x number
---@param y number
---@param range number to the enemy's edge
---@param except? table
---@return table? enemy
function Game:nearest(x, y, range, except)
  local enemies, found, best = self.enemies, nil, (range + BRUTE.radius) ^ 2
  for i = 1, self.enemyCount do
    local enemy = enemies[i]
    local dx, dy = enemy.x - x, enemy.y - y
    local squared = dx * dx + dy * dy
    if squared < best and enemy ~= except and squared < (range + enemy.kind.radius) ^ 2 then
      found, best = enemy, squared
    end
  end
  return found
end

---@param enemy table
---@param damage number
function Game:hurt(enemy, damage)
  enemy.health, enemy.hurtAt = enemy.health - damage, self.time
end

---Swaps an entry past the end of those in use, where it waits to be used again.
---@param list table[]
---@param i integer
---@param count integer
---@return integer count
local function remove(list, i, count)
  list[i], list[count] = list[count], list[i]
  return count - 1
end

---Turns `angle` part of the way towards a direction.
---@param angle number
---@param dx number
---@param dy number
---@param share number
---@return number
local function turn(angle, dx, dy, share)
  return (angle + ((atan2(dy, dx) - angle + math.pi) % TURN - math.pi) * math.min(share, 1)) % TURN
end

---@param dt number
---@param right number
---@param down number
function Game:fly(dt, right, down)
  local ship, grip = self.ship, 1 - math.exp(-6 * dt)
  local speed = SHIP_SPEED / math.max(1, math.sqrt(right * right + down * down))
  ship.vx, ship.vy = ship.vx + (right * speed - ship.vx) * grip, ship.vy + (down * speed - ship.vy) * grip
  ship.x, ship.y = ship.x + ship.vx * dt, ship.y + ship.vy * dt
  if right ~= 0 or down ~= 0 then ship.angle = turn(ship.angle, right, down, 10 * dt) end
  self.fx:move(ship.engine, ship.x, ship.y, ship.angle)
  ship.hull = math.min(1, ship.hull + 0.02 * dt)
  if ship.hull > 0 then return end
  arsenal.blast(self.fx, ship.x, ship.y)
  ship.hull, self.score, self.enemyCount = 1, 0, 0
  self:startWave(1)
end

---@param dt number
function Game:sendEnemies(dt)
  self.waveTime = self.waveTime + dt
  if self.waveTime >= WAVE_SECONDS then self:startWave(self.wave + 1) end
  self.arrivals = math.min(self.arrivals + (5 + 1.5 * self.wave) * dt, MAX_ENEMIES - self.enemyCount)
  while self.arrivals >= 1 do
    self.arrivals, self.enemyCount = self.arrivals - 1, self.enemyCount + 1
    local enemy, side = self.enemies[self.enemyCount], self.random(0, TURN)
    enemy.kind = self.random(0, 1) < 0.06 + 0.005 * self.wave and BRUTE or DRONE
    enemy.x, enemy.y = self.ship.x + 860 * cos(side), self.ship.y + 600 * sin(side)
    enemy.angle, enemy.health, enemy.hurtAt = side + math.pi, enemy.kind.health, -1
  end
end

---@param dt number
function Game:moveEnemies(dt)
  local enemies, ship = self.enemies, self.ship
  for i = self.enemyCount, 1, -1 do
    local enemy = enemies[i]
    local kind, dx, dy = enemy.kind, ship.x - enemy.x, ship.y - enemy.y
    local distance, neighbour = math.sqrt(dx * dx + dy * dy), self:nearest(enemy.x, enemy.y, kind.radius, enemy)
    if neighbour then dx, dy = enemy.x - neighbour.x, enemy.y - neighbour.y end
    enemy.angle = turn(enemy.angle, dx, dy, 3 * dt)
    enemy.x, enemy.y = enemy.x + cos(enemy.angle) * kind.speed * dt, enemy.y + sin(enemy.angle) * kind.speed * dt
    if distance < AURA_RADIUS + kind.radius and self.time - enemy.hurtAt > 0.25 then
      self.fx:impact(ssfx.weapons.aura, enemy.x, enemy.y)
      self:hurt(enemy, 1)
    end
    if distance < 20 + kind.radius then ship.hull = ship.hull - 0.3 * dt end
    if enemy.health <= 0 then
      kind.death(self.fx, enemy.x, enemy.y)
      self.score = self.score + kind.score
    end
    if enemy.health <= 0 or distance > LOST_AT then self.enemyCount = remove(enemies, i, self.enemyCount) end
  end
end

---Each gun aims at the enemy nearest to a point on its own side of the ship.
---@param gun ssfx.demo.Gun
function Game:shoot(gun)
  local fx, ship, side = self.fx, self.ship, self.ship.angle + gun.side
  local target = self:nearest(ship.x + cos(side) * gun.range, ship.y + sin(side) * gun.range, gun.range)
  if not target then return end
  local aim = atan2(target.y - ship.y, target.x - ship.x)
  local x, y = ship.x + 30 * cos(aim), ship.y + 30 * sin(aim)
  if gun.beam then
    self.beam.body, self.beam.x, self.beam.y = fx:fire(gun.weapon, x, y, aim), target.x, target.y
    fx:impact(gun.weapon, target.x, target.y)
    return self:hurt(target, gun.damage)
  end
  local count = gun.count or 1
  for i = 1, math.min(count, MAX_SHOTS - self.shotCount) do
    self.shotCount = self.shotCount + 1
    local shot, angle = self.shots[self.shotCount], aim + (i - (count + 1) / 2) * (gun.fan or 0)
    shot.gun, shot.body = gun, fx:fire(i > 1 and gun.rest or gun.weapon, x, y, angle)
  end
end

---@param dt number
function Game:moveShots(dt)
  local fx, shots = self.fx, self.shots
  for i = self.shotCount, 1, -1 do
    local shot = shots[i]
    local gun, x, y, angle = shot.gun, fx:position(shot.body)
    local victim = x and self:nearest(x, y, 4)
    local prey = x and gun.homingSpeed and self:nearest(x + 200 * cos(angle), y + 200 * sin(angle), 400)
    if victim then
      fx:hit(shot.body)
      self:hurt(victim, gun.damage)
    elseif prey then
      angle = turn(angle, prey.x - x, prey.y - y, 3 * dt)
      fx:move(shot.body, x, y, angle)
      fx:setVelocity(shot.body, gun.homingSpeed * cos(angle), gun.homingSpeed * sin(angle))
    end
    if victim or not x then self.shotCount = remove(shots, i, self.shotCount) end
  end
end

---@param dt number
---@param right? number the steering, -1 to 1
---@param down? number
function Game:update(dt, right, down)
  self.time = self.time + dt
  self.fx:update(dt)
  self:fly(dt, right or 0, down or 0)
  self:sendEnemies(dt)
  self:moveShots(dt)
  for i = 1, #arsenal.guns do
    self.cooldowns[i] = self.cooldowns[i] - dt
    if self.cooldowns[i] <= 0 then
      self.cooldowns[i] = arsenal.guns[i].every
      self:shoot(arsenal.guns[i])
    end
  end
  self.fx:span(self.beam.body, self.ship.x, self.ship.y, self.beam.x, self.beam.y)
  self:moveEnemies(dt)
end

return Game
