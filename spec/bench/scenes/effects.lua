-- Scenes that the last release can play too.
local common = require("spec.bench.common")
local ssfx = require("ssfx")

local DT, WIDTH, HEIGHT = common.DT, common.WIDTH, common.HEIGHT
local effects = {}

-- A pool that holds about `live` effects: every component, both blends, drag, spin and fades, and lives of 0.5 to
-- 1.5 s. Returns it, and a function that makes one frame's births and then updates it.
function effects.steadyPool(live)
  local styles = {}
  for i, id in ipairs(ssfx.listComponents()) do
    styles[i] = ssfx.newStyle({
      component = id, blend = i % 2 == 0 and "add" or "alpha", life = { 0.5, 1.5 }, speed = { 20, 200 }, spread = 6.28,
      drag = 1.5, spin = { -3, 3 }, endAlpha = 0, endColor = "midtone", scale = 0.2, endScale = 0.1,
    })
  end
  local fx, turn, due = ssfx.newEffects({ capacity = math.floor(live * 1.2) + 50 }), 0, common.perSecond(live)
  return fx, function()
    for left = due(), 1, -8 do
      turn = turn + 1
      fx:burst(styles[turn % #styles + 1], math.min(left, 8), turn * 37 % WIDTH, turn * 91 % HEIGHT)
    end
    fx:update(DT)
  end
end

-- With `unseen` it is built and not drawn. With `blend`, each frame is a step between two palettes.
function effects.steady(host, options)
  ssfx.init({ dir = common.ART, trim = true })
  local fx, step = effects.steadyPool(options.live)
  local presets, t = ssfx.listPresets(), 0
  return function()
    t = t % 0.9 + 0.01
    if options.blend then ssfx.blendPalette(presets[1], presets[2], t) end
    step()
    if options.unseen then fx:build(0, 0, 1, WIDTH, HEIGHT) else host.draw(fx) end
  end, function() return (fx:count()) end
end

-- Updates 10,000 bodies: with a `trail` too sparse to lay anything, or `attached`, or neither.
function effects.bodies(host, options)
  common.loadBlob(host)
  local fx, body = ssfx.newEffects({ capacity = 20000 }), ssfx.newStyle({ component = "blob", speed = 1, life = 1e9 })
  local weapon = ssfx.newWeapon({ body = body, trail = options.trail and "blob", trailSpacing = options.trail and 1e6 })
  local carrier = fx:fire(weapon, 0, 0, 0)
  for i = 2, 10000 do
    local handle = fx:fire(weapon, i, 0, i)
    if options.attached then fx:attach(handle, carrier) end
  end
  return function()
    fx:update(DT)
    if options.builds then fx:build() end
  end, function() return (fx:count()) end
end

-- Each of the `links` is attached to the one before, and is moved on every frame.
function effects.chain(host, options)
  common.loadBlob(host)
  local fx, links, sway = ssfx.newEffects({ capacity = options.links }), {}, 0
  local style = ssfx.newStyle({ component = "blob", life = math.huge })
  for i = 1, options.links do
    links[i] = fx:spawn(style, i * 8, 0)
    assert(i == 1 or fx:attach(links[i], links[i - 1]))
  end
  return function()
    sway = 1 - sway
    for i = 1, #links do fx:move(links[i], i * 8, i % 2 * sway) end
    fx:update(DT)
    fx:build()
  end, function() return (fx:position(links[#links])) end
end

-- 10,000 calls of `spawn`, `fire`, `move` or `hit`, where each hit comes with a fire.
function effects.calls(host, options)
  common.loadBlob(host)
  local fx, handles = ssfx.newEffects({ capacity = 40000 }), {}
  local style = ssfx.newStyle({ component = "blob", speed = { 20, 200 }, spread = 1, life = { 1, 2 } })
  local weapon = ssfx.newWeapon({ muzzle = "blob", body = style, impact = "blob", persistent = "blob" })
  local calls = {}
  function calls.spawn()
    fx:clear()
    for i = 1, 10000 do fx:spawn(style, i, 0, 1) end
  end
  function calls.fire()
    fx:clear()
    for i = 1, 10000 do handles[i] = fx:fire(weapon, i, 0, 1) end
  end
  function calls.move()
    for i = 1, 10000 do fx:move(handles[i], i, 1) end
  end
  function calls.hit()
    calls.fire()
    for i = 1, 10000 do fx:hit(handles[i]) end
  end
  calls.fire()
  return calls[options.call], function() return (fx:count()) end
end

return effects
