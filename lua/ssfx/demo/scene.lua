-- Draws a game: the backdrop, the lights, the enemies, the effects, the ship and the HUD.
local Backdrop = require("ssfx.demo.backdrop")
local hud = require("ssfx.demo.hud")
local ssfx = require("ssfx")

local SHIP_SCALE, ENEMY_SCALE, FLASH_SECONDS = 1.45, 1.25, 0.08

---@class ssfx.demo.Scene
---@field backdrop ssfx.demo.Backdrop
---@field lights ssfx.Batch
---@field enemies ssfx.Batch
---@field flashes ssfx.Batch
---@field ship ssfx.Batch
---@field hud ssfx.Batch
local Scene = { WIDTH = 1280, HEIGHT = 720 }
Scene.__index = Scene

---@return ssfx.demo.Scene
function Scene.new()
  return setmetatable({
    backdrop = Backdrop.new(),
    lights = ssfx.newBatch({ blend = "add" }),
    enemies = ssfx.newBatch(),
    flashes = ssfx.newBatch({ blend = "add" }),
    ship = ssfx.newBatch({ capacity = 1 }),
    hud = ssfx.newBatch(),
  }, Scene)
end

---@param game ssfx.demo.Game
function Scene:composeActors(game)
  local lights, enemies, flashes = self.lights, self.enemies, self.flashes
  lights:clear()
  enemies:clear()
  flashes:clear()
  self.ship:clear()
  self.ship:add("body_ship", game.time, game.ship.x, game.ship.y, game.ship.angle, SHIP_SCALE)
  lights:setColor("midtone", 0.3)
  lights:addRegion("ssfx_glow", game.ship.x, game.ship.y, 300, 300)
  for i = 1, game.enemyCount do
    local enemy = game.enemies[i]
    local id, glow, x, y = enemy.kind.component, enemy.kind.radius * 4.5, enemy.x, enemy.y
    lights:setColor("#ff2858", 0.3)
    lights:addRegion("ssfx_glow", x, y, glow, glow)
    enemies:setColor(0, 0, 0, 0.4)
    enemies:add(id, game.time, x + 5, y + 7, enemy.angle, ENEMY_SCALE)
    enemies:setColor(1, 1, 1)
    enemies:add(id, game.time, x, y, enemy.angle, ENEMY_SCALE)
    flashes:setColor(1, 1, 1, game.time - enemy.hurtAt < FLASH_SECONDS and 1 or 0.12)
    flashes:add(id, game.time, x, y, enemy.angle, ENEMY_SCALE)
  end
  for i = 1, game.shotCount do
    local shot = game.shots[i]
    local x, y = game.fx:position(shot.body)
    if x and y and shot.gun.glow then
      lights:setColor(shot.gun.glow, 0.3)
      lights:addRegion("ssfx_glow", x, y, 90, 90)
    end
  end
end

---@param screen ssfx.Screen
---@param game ssfx.demo.Game
---@param figures ssfx.demo.Figures
function Scene:draw(screen, game, figures)
  local width, height = screen:size()
  -- A window of another shape sees less, never more, so that enemies always arrive from out of sight.
  local zoom = math.max(width / Scene.WIDTH, height / Scene.HEIGHT)
  local halfWidth, halfHeight, ship = width / zoom / 2, height / zoom / 2, game.ship
  self.backdrop:compose(ship.x, ship.y, halfWidth, halfHeight)
  self:composeActors(game)
  hud.compose(self.hud, game, figures, width, height)

  local r, g, b = ssfx.slotColor("bg_deep")
  screen:clear(r * 0.4, g * 0.4, b * 0.4 + 0.03)
  screen:setCamera(-halfWidth, -halfHeight, zoom)
  for i = 1, #self.backdrop.layers do
    screen:draw(self.backdrop.layers[i].batch)
  end
  screen:setCamera(ship.x - halfWidth, ship.y - halfHeight, zoom)
  screen:draw(self.lights)
  screen:draw(self.enemies)
  screen:draw(self.flashes)
  screen:draw(game.fx)
  screen:draw(self.ship)
  screen:setCamera(0, 0)
  screen:draw(self.hud)
end

return Scene
