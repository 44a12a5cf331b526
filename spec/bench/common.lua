-- What the Lua 5.4 side and the LÖVE side of the benchmarks share, so that both do the same work.
local Random = require("spec.support.random")

local common = { DT = 1 / 60, WIDTH = 1280, HEIGHT = 720 }

-- The side of each of the four cells in the plain sheet that most scenes draw with.
common.CELL = 32

-- Other people's real art if it is beside the checkout, or else the bundled pack.
common.ART = io.open("../shared/art/endless-sky/body.manifest.json") and "../shared/art/endless-sky" or "data/vfx/atlas"

function common.middle(list)
  table.sort(list)
  return list[math.ceil(#list / 2)]
end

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
  for i, seconds in ipairs(times) do medians[i] = common.middle(seconds) end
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

-- Loads the plain sheet into ssfx, as "blob".
function common.loadBlob(host)
  local sheet = { id = "blob", image = host.sheet, cols = 4, rows = 1, fps = 10 }
  assert(require("ssfx").init({ dir = false, sheets = { sheet } }) == 1)
end

-- Gives a function that says how many are due in this frame.
function common.perSecond(rate)
  local owed = 0
  return function()
    local due = math.floor(owed + rate * common.DT)
    owed = owed + rate * common.DT - due
    return due
  end
end

return common
