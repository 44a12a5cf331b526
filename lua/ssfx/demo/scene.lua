-- Draws a game: the backdrop, the horde between two layers of effects, the ship and the HUD.
local Backdrop = require("ssfx.demo.backdrop")
local hud = require("ssfx.demo.hud")
local ssfx = require("ssfx")

local SHIP_SCALE, FLASH_SECONDS, WORLD_ZOOM = 1.7, 0.14, 0.85

---@class ssfx.demo.Scene
---@field backdrop ssfx.demo.Backdrop
---@field enemies ssfx.Batch
---@field ship ssfx.Batch
---@field hud ssfx.Batch
local Scene = { WIDTH = 1280, HEIGHT = 720 }
Scene.__index = Scene

---@return ssfx.demo.Scene
function Scene.new()
  ssfx.recolor("demo_scout", "body_drone", { "#101018", "terrain_base", "terrain_edge", "#ffffff", "#ffffff" })
  return setmetatable({
    backdrop = Backdrop.new(),
    enemies = ssfx.newBatch({ sort = "y" }),
    ship = ssfx.newBatch({ capacity = 2 }),
    hud = ssfx.newBatch(),
  }, Scene)
end

---@param game ssfx.demo.Game
function Scene:composeActors(game)
  local enemies, ship, time = self.enemies, game.ship, game.time
  enemies:clear()
  for id = 1, #game.enemies do
    local enemy = game.enemies[id]
    local flash = 1 - (time - enemy.hurtAt) / FLASH_SECONDS
    enemies:setFlash(flash > 0 and flash * math.min(1, 0.15 + enemy.blow / 5) or 0)
    enemies:add(enemy.kind.component, time + id / 7, enemy.x, enemy.y, enemy.angle, 1.15)
  end
  self.ship:clear()
  self.ship:setColor(0, 0, 0, 0.8)
  self.ship:addRegion("ssfx_glow", ship.x, ship.y, 170, 170)
  self.ship:setColor(1, 1, 1)
  self.ship:add("body_ship", time, ship.x, ship.y, ship.angle, SHIP_SCALE)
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
  screen:setCamera(ship.x - halfWidth / WORLD_ZOOM, ship.y - halfHeight / WORLD_ZOOM, zoom * WORLD_ZOOM)
  screen:draw(game.fx:layers(-8, -1))
  screen:draw(self.enemies)
  screen:draw(game.fx:layers(0, 8))
  screen:draw(self.ship)
  screen:setCamera(0, 0)
  screen:draw(self.hud)
end

return Scene
