local common = require("spec.bench.common")
local field = require("spec.bench.scenes.field")
local ssfx = require("ssfx")

local DT, CELL = common.DT, common.CELL
local fight = {}

local function addEnemies(game, targets, batch, time)
  local xs, ys, radii, phases, scale = game.xs, game.ys, game.radii, game.phases, 2 / CELL
  local addTarget, addSprite = targets.add, batch.add
  targets:clear()
  batch:clear()
  for id = 1, game.count do
    local x, y, radius = xs[id], ys[id], radii[id]
    addTarget(targets, id, x, y, radius)
    addSprite(batch, "blob", time + phases[id], x, y, 0.0, radius * scale)
  end
end

-- With `walls`, 20 boxes are 100 times as long as an enemy. With `homing`, 5,000 shots home and pierce until they end.
function fight.play(host, options)
  common.loadBlob(host)
  local game = field.new(options)
  local targets, batch = ssfx.newTargets(), ssfx.newBatch({ capacity = game.count, sort = "y" })
  local fx = ssfx.newEffects({ capacity = game.shotsPerFrame * 300 })
  local gun = ssfx.newWeapon({
    body = {
      component = "blob", scale = 2 * field.SHOT_RADIUS / CELL, speed = field.SHOT_SPEED, life = field.SHOT_LIFE,
    },
    impact = not options.homing and {
      component = "blob", blend = "add", count = field.SPARKS, life = field.SPARK_LIFE, rate = "life",
      speed = { 60, 240 }, spread = 2 * math.pi, scale = 0.2, endAlpha = 0,
    } or nil,
    targets = targets, radius = field.SHOT_RADIUS, tag = 1,
    homing = options.homing and 3, pierce = options.homing and math.huge,
  })
  local due = common.perSecond(options.homing and 5000 / field.SHOT_LIFE or game.shotsPerFrame / DT)
  local health, aim, time = game.health, game.aim, 0.0

  return function()
    time = time + DT
    game.walk()
    addEnemies(game, targets, batch, time)
    for wall = 1, options.walls and 20 or 0 do
      local w = wall % 2 == 0 and 2800 or 28
      targets:addBox(wall, wall * 3700 % game.side, wall * 390, w, 2828 - w)
    end
    for _ = 1, due() do fx:fire(gun, aim()) end
    fx:update(DT)
    for id, damage in fx:hits(targets) do health[id] = health[id] - damage end
    host.zoom(game.zoom)
    host.draw(batch)
    host.draw(fx)
  end, function() return (fx:count()) end
end

return fight
