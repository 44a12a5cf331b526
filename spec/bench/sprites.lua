local common = require("spec.bench.common")
local report = require("spec.bench.report")
local sdl = require("ssfx.sdl")
local ssfx = require("ssfx")

local function poolCost(live)
  local fx, step = common.steadyPool(live)
  return common.perSprite(sdl.time, live, function()
    step()
    fx:build(0, 0, 1, common.WIDTH, common.HEIGHT)
  end)
end

-- The same pool, with the clock stopped for its births.
local function updateAndBuildCost(live)
  local fx, _, births = common.steadyPool(live)
  local inBirths = 0
  return common.perSprite(function() return sdl.time() - inBirths end, live, function()
    local started = sdl.time()
    births()
    inBirths = inBirths + sdl.time() - started
    fx:update(common.DT)
    fx:build(0, 0, 1, common.WIDTH, common.HEIGHT)
  end)
end

report.heading("Each sprite of a frame", "SpriteBatch")
local baseline = report.love("sprites", 10000)
for _, trim in ipairs({ false, true }) do
  ssfx.shutdown()
  ssfx.init({ dir = common.ART, trim = trim })
  local name = "update + build, 10,000 effects, " .. (trim and "trim" or "whole sheets")
  report.row(name, updateAndBuildCost(10000), baseline, 12)
  report.row("  with births", poolCost(10000), baseline)
end
for _, live in ipairs({ 100, 1000, 100000 }) do
  report.row(live .. " effects, trim, with births", poolCost(live), report.love("sprites", live))
end
report.row("10,000 effects inside LÖVE, mesh filled", report.love("ssfxMesh"), baseline, 8)

local sprites, batch = common.sprites(10000), ssfx.newBatch({ capacity = 10000 })
local ids, times, xs, ys, angles = {}, {}, {}, {}, {}
for i, s in ipairs(sprites) do
  ids[i], times[i], xs[i], ys[i], angles[i] = s.id, s.t, s.x, s.y, s.angle
end
report.row("batch:add", common.perSprite(sdl.time, 10000, function()
  local target, id, t, x, y, angle = batch, ids, times, xs, ys, angles
  target:clear()
  for i = 1, 10000 do
    target:add(id[i], t[i], x[i], y[i], angle[i])
  end
end), baseline, 1.7)
report.row("batch:build", common.perSprite(sdl.time, 10000, function() batch:build() end))

report.heading("10,000 effects of about a pixel, so that filling costs little", "ParticleSystem")
local screen = assert(sdl.open({ width = common.WIDTH, height = common.HEIGHT, headless = true, renderer = "opengl" }))
local pool, step = common.steadyPool(10000, 0.02)
report.row("births and update", common.perSprite(sdl.time, 10000, step), report.love("particles"))
local queueing = 0
local whole = common.median(sdl.time, 1, function()
  queueing = 0
  for _ = 1, 200 do
    local started = sdl.time()
    step()
    screen:draw(pool)
    queueing = queueing + sdl.time() - started
    screen:present()
  end
  screen:pixels()
end)
report.row("with screen:draw", queueing / 200 / 10000)
report.row("with the renderer's own work too", whole / 200 / 10000, report.love("particles", "draw"))
screen:close()

local function peakMegabytes(live)
  return report.peakMegabytes(([[
    require("ssfx").init()
    require("spec.bench.common").steadyPool(%d):build()]]):format(live))
end
local empty = peakMegabytes(1)
report.note(
  "memory: %.1f MB for 10,000 effects, %.1f MB for 100,000",
  peakMegabytes(10000) - empty,
  peakMegabytes(100000) - empty
)

report.heading("One call")
local fx, handles, id = ssfx.newEffects({ capacity = 40000 }), {}, ssfx.listComponents()[1]
local style = ssfx.newStyle({ component = id, speed = { 20, 200 }, spread = 1, life = { 1, 2 } })
local weapon = ssfx.newWeapon({ muzzle = id, body = style, impact = id, persistent = id })
local function fire()
  for i = 1, 10000 do
    handles[i] = fx:fire(weapon, i, 0, 1)
  end
end
local function callCost(name, prepare, work)
  local _, seconds = common.median(sdl.time, 31, function()
    fx:clear()
    if prepare then prepare() end
  end, work)
  report.row(name, seconds / 10000)
end
callCost("spawn", nil, function() for i = 1, 10000 do fx:spawn(style, i, 0, 1) end end)
callCost("fire (two effects)", nil, fire)
callCost("move", fire, function() for i = 1, 10000 do fx:move(handles[i], i, 1) end end)
callCost("hit (two effects)", fire, function() for i = 1, 10000 do fx:hit(handles[i]) end end)
