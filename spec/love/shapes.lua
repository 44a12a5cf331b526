-- Scenes for shapes_spec.lua, for both ssfx.sdl and ssfx.love. Each returns what to draw, in order.
local ssfx = require("ssfx")

local shapes = { SIDE = 160, scenes = {} }
local scenes, CENTRE = shapes.scenes, shapes.SIDE / 2

-- The art's white band is 16x8.
shapes.circles = {
  ["moved around a circle"] = { radius = 60, spacing = 3 },
  ["moved around a tight circle"] = { radius = 14, spacing = 4, scale = 2 },
  ["flown around a circle"] = { radius = 50, spacing = 6, isFlown = true },
  ["tiled around a circle"] = { radius = 60, spacing = 5, tile = true },
}
shapes.ARC = 6.1

for name, case in pairs(shapes.circles) do
  scenes[name] = function()
    local fx, radius, STEPS = ssfx.newEffects(), case.radius, 120
    local handle = fx:spawn(ssfx.newStyle({
      life = math.huge, speed = case.isFlown and radius * shapes.ARC or 0, turn = case.isFlown and shapes.ARC or 0,
      { component = "band", ribbon = true, spacing = case.spacing, tile = case.tile, scale = case.scale, alpha = 0.5,
        life = 9 },
    }), CENTRE + radius, CENTRE, math.pi / 2)
    for step = 1, STEPS do
      local angle = step / STEPS * shapes.ARC
      fx:update(1 / STEPS)
      if not case.isFlown then
        fx:move(handle, CENTRE + radius * math.cos(angle), CENTRE + radius * math.sin(angle), angle + math.pi / 2)
      end
    end
    return fx
  end
end

shapes.beams = {
  ["along a row"] = { 10, 80, 147, 80 },
  ["at a slant"] = { 140.3, 130.6, 21.7, 30.2 },
  ["enlarged"] = { 15.5, 20, 130, 140.5, scale = 3 },
  ["scrolled"] = { 10.4, 30, 150, 100, scroll = 37 },
  ["shorter than its art"] = { 70, 80, 81, 80 },
}

local function beam(component, case)
  local fx = ssfx.newEffects()
  local style = ssfx.newStyle({
    component = component, tile = true, scroll = case.scroll, scale = case.scale, alpha = case.alpha or 0.5, life = 9,
  })
  fx:span(fx:spawn(style, 0, 0), case[1], case[2], case[3], case[4])
  fx:update(0.25)
  return fx
end

for name, case in pairs(shapes.beams) do
  scenes[name] = function() return beam("band", case) end
end

function scenes.stripes() return beam("stripes", { 2, 80, 45, 80, alpha = 1 }) end

function scenes.scrolledStripes() return beam("stripes", { 2, 80, 45, 80, alpha = 1, scroll = 16 }) end

-- Each band starts a pixel to the right of the one that should lie under it.
function scenes.layers()
  local fx, batch = ssfx.newEffects(), ssfx.newBatch()
  for _, band in ipairs({ { 3, "#0000ff", 11 }, { 0, "#00ff00", 10 }, { -2, "#ff0000", 8 }, { 4, "#ffffff", 12 } }) do
    fx:spawn(ssfx.newStyle({ component = "band", layer = band[1], color = band[2] }), band[3], 80)
  end
  batch:setColor(1, 1, 0)
  batch:add("band", 0, 9, 80)
  return fx:layers(-8, -1), batch, fx:layers(0, 3), fx:layers(5)
end

function shapes.loadArt(read)
  local function sheet(id) return { id = id, image = id .. ".png", cols = 1, rows = 1 } end
  ssfx.init({ dir = false, read = read, sheets = { sheet("band"), sheet("stripes") } })
end

return shapes
