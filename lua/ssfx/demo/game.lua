-- The demo's gameplay. It needs ssfx.init() and no screen, and its tables are all made at the start.
local arsenal = require("ssfx.demo.arsenal")
local newRandom = require("ssfx.demo.random")
local ssfx = require("ssfx")

local atan2 = rawget(math, "atan2") or math.atan
local cos, sin, TURN, styles = math.cos, math.sin, 2 * math.pi, ssfx.styles

local HORDE, SWARMS, THINK_EVERY, ARRIVES_AT, LOST_AT = 2000, 7, 4, 920, 1700
local WAVE_SECONDS, FADE_SECONDS, DYING_SECONDS, SHIP_SPEED = 20, 2, 0.06, 260
local BIOMES = ssfx.listBiomes()
local DRONE = { component = "body_drone", health = 16, speed = 95, radius = 13, death = arsenal.pop }
local SCOUT = { component = "demo_scout", health = 11, speed = 125, radius = 13, death = arsenal.pop }
local BRUTE = { component = "body_brute", health = 200, speed = 75, radius = 27, death = styles.explosion }

---@class ssfx.demo.Game
---@field fx ssfx.Effects
---@field targets ssfx.Targets the enemies, by their places in the list
---@field enemies table[] one that dies comes again from out of sight
---@field random ssfx.demo.Random
---@field ship table
---@field guns ssfx.demo.Gun[]
---@field laser integer
---@field found integer[]
---@field biome string
---@field oldPalette string
---@field palette string
local Game = { time = 0, score = 0, wave = 0, waveTime = 0, visits = 0, fade = 0, thinker = 0 }
Game.__index = Game

---@param seed integer
---@param wave? integer the first, by default 1
---@param horde? integer how many enemies
---@return ssfx.demo.Game
function Game.new(seed, wave, horde)
  local fx, targets = ssfx.newEffects({ seed = seed }), ssfx.newTargets()
  local guns, blades, laser = arsenal.new(targets)
  local ship = { x = 0, y = 0, vx = 0, vy = 0, angle = 0, hull = 1, engine = fx:spawn(styles.trail, 0, 0) }
  local self = setmetatable({
    fx = fx, targets = targets, guns = guns, ship = ship, laser = fx:fire(laser, 0, 0, 0), enemies = {}, found = {},
    random = newRandom(seed), visits = (wave or 1) - 1,
  }, Game)
  fx:attach(fx:fire(blades, 0, 0, 0), ship.engine)
  self:startWave(wave or 1)
  for id = 1, horde or HORDE do
    local kind = id % 50 == 0 and BRUTE or id % SWARMS % 3 == 1 and SCOUT or DRONE
    self.enemies[id], self.found[id] = { kind = kind, vx = 0, vy = 0, blow = 0 }, 0
    self:send(id, self.random(500, 1500))
  end
  return self
end

function Game:nextBiome()
  self.biome = BIOMES[self.visits % #BIOMES + 1]
  local palette = ssfx.setBiome(self.biome, self.visits / #BIOMES)
  self.oldPalette, self.palette, self.fade, self.visits = self.palette or palette, palette, 0, self.visits + 1
end

---@param wave integer
function Game:startWave(wave)
  self.wave, self.waveTime = wave, 0
  self.fx:attach(self.fx:spawn(styles.levelUp, self.ship.x, self.ship.y), self.ship.engine)
  self:nextBiome()
end

---Puts an enemy, whole again, at the back of its swarm.
---@param id integer
---@param distance number
function Game:send(id, distance)
  local enemy, side = self.enemies[id], id % SWARMS / SWARMS * TURN + self.time / 30 + self.random(-0.2, 0.2)
  enemy.x, enemy.y = self.ship.x + distance * cos(side), self.ship.y + distance * sin(side)
  enemy.angle, enemy.health, enemy.hurtAt = side + math.pi, enemy.kind.health * (0.9 + 0.1 * self.wave), -1
end

---@param id integer
---@param damage number
function Game:hurt(id, damage)
  local enemy = self.enemies[id]
  if enemy.health <= 0 then return end
  damage = damage * self.random(0.75, 1.25)
  enemy.health, enemy.hurtAt, enemy.blow = enemy.health - damage, self.time, damage
  if damage < 8 then return end
  self.fx:text(damage > 48 and styles.criticalNumber or styles.damageNumber, damage, enemy.x, enemy.y)
end

---@param x number
---@param y number
---@param radius number
---@param damage number
function Game:blast(x, y, radius, damage)
  for i = 1, self.targets:within(x, y, radius, self.found) do
    self:hurt(self.found[i], damage)
  end
end

---Turns `angle` part of the way towards a direction.
---@param angle number
---@param dx number
---@param dy number
---@param share number
---@return number
local function turn(angle, dx, dy, share)
  return angle + ((atan2(dy, dx) - angle + math.pi) % TURN - math.pi) * math.min(share, 1)
end

---@param dt number
---@param right number
---@param down number
function Game:fly(dt, right, down)
  local ship, grip = self.ship, 1 - math.exp(-6 * dt)
  local speed = SHIP_SPEED / math.max(1, math.sqrt(right * right + down * down))
  ship.vx, ship.vy = ship.vx + (right * speed - ship.vx) * grip, ship.vy + (down * speed - ship.vy) * grip
  ship.x, ship.y = ship.x + ship.vx * dt, ship.y + ship.vy * dt
  if right ~= 0 or down ~= 0 then ship.angle = turn(ship.angle, right, down, 10 * dt) % TURN end
  self.fx:move(ship.engine, ship.x, ship.y)
  ship.hull = math.min(1, ship.hull + (0.05 - 0.08 * self.targets:within(ship.x, ship.y, 24, self.found)) * dt)
  if ship.hull <= 0 then
    self.fx:spawn(styles.explosionLarge, ship.x, ship.y)
    self:blast(ship.x, ship.y, 260, 500)
    ship.hull, self.score = 1, 0
    self:startWave(1)
  end
end

---Enemies make for the ship, and turn away from a neighbour that is too near. They take turns to think.
---@param dt number
function Game:moveEnemies(dt)
  local enemies, targets, ship = self.enemies, self.targets, self.ship
  self.thinker = self.thinker % THINK_EVERY + 1
  for id = self.thinker, #enemies, THINK_EVERY do
    local enemy = enemies[id]
    local dx, dy, speed = ship.x - enemy.x, ship.y - enemy.y, enemy.kind.speed
    if dx * dx + dy * dy > LOST_AT * LOST_AT then self:send(id, ARRIVES_AT) end
    local neighbour, x, y = targets:nearest(enemy.x, enemy.y, enemy.kind.radius, id)
    if neighbour then dx, dy = enemy.x - x, enemy.y - y end
    enemy.angle = turn(enemy.angle, dx, dy, 2 * THINK_EVERY * dt)
    enemy.vx, enemy.vy = speed * cos(enemy.angle), speed * sin(enemy.angle)
  end
  targets:clear()
  for id = 1, #enemies do
    local enemy = enemies[id]
    if enemy.health <= 0 and self.time - enemy.hurtAt > DYING_SECONDS then
      self.fx:burst(enemy.kind.death, 1, enemy.x, enemy.y)
      self.score = self.score + enemy.kind.health
      self:send(id, ARRIVES_AT + self.random(0, 300))
    end
    enemy.x, enemy.y = enemy.x + enemy.vx * dt, enemy.y + enemy.vy * dt
    targets:add(id, enemy.x, enemy.y, enemy.kind.radius)
  end
end

---Each gun aims at the enemy nearest to a point on its own side of the ship. The laser sweeps around.
---@param dt number
function Game:shoot(dt)
  local fx, x, y, time = self.fx, self.ship.x, self.ship.y, self.time
  for i = 1, #self.guns do
    local gun = self.guns[i]
    if time % gun.every < dt then
      local side = self.ship.angle + gun.side
      local _, aimX, aimY = self.targets:nearest(x + 450 * cos(side), y + 450 * sin(side))
      local body = fx:fire(gun.weapon, x, y, gun.sweep and gun.sweep * time or atan2(aimY - y, aimX - x))
      if gun.spans then fx:span(body, x, y, aimX, aimY) end
    end
  end
  fx:span(self.laser, x, y, x + 540 * cos(-time / 2), y + 540 * sin(-time / 2))
end

---@param dt number
---@param right? number the steering, -1 to 1
---@param down? number
function Game:update(dt, right, down)
  self.time, self.waveTime, self.fade = self.time + dt, self.waveTime + dt, self.fade + dt / FADE_SECONDS
  if self.waveTime >= WAVE_SECONDS then self:startWave(self.wave + 1) end
  self:moveEnemies(dt)
  self.fx:update(dt)
  for id, damage, x, y in self.fx:hits() do
    if damage == arsenal.BLAST then
      self:blast(x, y, 60, damage)
    else
      self:hurt(id, damage)
    end
  end
  self:fly(dt, right or 0, down or 0)
  self:shoot(dt)
  ssfx.blendPalette(self.oldPalette, self.palette, self.fade)
end

return Game
