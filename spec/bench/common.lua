-- What the Lua 5.4 side and the LÖVE side of the benchmarks share, so that both do the same work.
local Random = require("spec.support.random")

local common = { DT = 1 / 60, WIDTH = 1280, HEIGHT = 720 }

-- Other people's real art if it is beside the checkout, or else the bundled pack.
common.ART = io.open("../shared/art/endless-sky/body.manifest.json") and "../shared/art/endless-sky" or "data/vfx/atlas"

-- Runs the functions in turn, and returns the median seconds of each after a warm-up.
function common.median(clock, rounds, ...)
  local works, times, medians = { ... }, {}, {}
  for round = 0, rounds do
    for i, work in ipairs(works) do
      times[i] = times[i] or {}
      local started = clock()
      work()
      times[i][round] = clock() - started
    end
  end
  for i, seconds in ipairs(times) do
    table.sort(seconds)
    medians[i] = seconds[math.ceil(rounds / 2)]
  end
  return (table.unpack or unpack)(medians)
end

-- Every layer of the art's manifests, each with the `path` of its sheet.
function common.layers()
  local layers = {}
  for category in ("muzzle body impact persistent"):gmatch("%S+") do
    local file = assert(io.open(common.ART .. "/" .. category .. ".manifest.json"))
    for _, layer in ipairs(require("cjson").decode(file:read("*a")).layers) do
      layer.path = common.ART .. "/" .. category .. "/" .. layer.componentId .. ".png"
      layers[#layers + 1] = layer
    end
    file:close()
  end
  return layers
end

-- Sprites of mixed components, scattered over the screen.
function common.sprites(count, largestTile)
  local random, layers, sprites = Random.new(1), {}, {}
  for _, layer in ipairs(common.layers()) do
    if layer.tileSize <= (largestTile or math.huge) then layers[#layers + 1] = layer end
  end
  for i = 1, count do
    local layer = random:pick(layers)
    sprites[i] = {
      layer = layer, id = layer.componentId, t = (random:integer(1, layer.frameCount) - 0.5) / layer.fps,
      x = random:between(0, common.WIDTH), y = random:between(0, common.HEIGHT), angle = random:between(0, 6.28),
      vx = random:between(-9, 9), vy = random:between(-9, 9),
    }
  end
  return sprites
end

-- A pool that holds about `live` effects: every component, both blends, drag, spin and fades, and lives of 0.5 to
-- 1.5 s. Returns it, a function that makes one frame's births and then updates it, and one for the births alone.
function common.steadyPool(live, scale)
  local ssfx, styles = require("ssfx"), {}
  for i, id in ipairs(ssfx.listComponents()) do
    styles[i] = ssfx.newStyle({
      component = id, blend = i % 2 == 0 and "add" or "alpha", life = { 0.5, 1.5 }, speed = { 20, 200 }, spread = 6.28,
      drag = 1.5, spin = { -3, 3 }, endAlpha = 0, endColor = "midtone", scale = scale or 1, endScale = (scale or 1) / 2,
    })
  end
  local fx, turn, owed = ssfx.newEffects({ capacity = math.floor(live * 1.2) + 50 }), 0, 0
  local function births()
    owed = owed + live * common.DT
    while owed >= 1 do
      local count = math.min(math.floor(owed), 8)
      turn, owed = turn + 1, owed - count
      fx:burst(styles[turn % #styles + 1], count, turn * 37 % common.WIDTH, turn * 91 % common.HEIGHT)
    end
  end
  local function step()
    births()
    fx:update(common.DT)
  end
  for _ = 1, 150 do
    step()
  end
  return fx, step, births
end

-- Seconds for each sprite of a frame, timed in runs long enough to include the occasional squeeze.
function common.perSprite(clock, sprites, frame)
  local frames = math.max(30, math.floor(300000 / sprites))
  return common.median(clock, 15, function()
    for _ = 1, frames do
      frame()
    end
  end) / frames / sprites
end

return common
