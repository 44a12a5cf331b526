-- A game that love_spec.lua runs. It finds files in itself and on disk, and starts a second time.
local ssfx = require("ssfx")
local ssfxLove = require("ssfx.love")

local function write(path, bytes)
  local file = assert(io.open(path, "wb"))
  file:write(bytes)
  file:close()
end

function love.load()
  local isSecond = love.filesystem.getInfo("started")
  local star = isSecond and "#222222" or "#111111"
  ssfx.definePreset({ id = "own", temperature = 0, brightness = 0, saturation = 0, overrides = { bg_star = star } })
  if not isSecond then ssfx.setPalette("own") end
  print("star", ssfx.resolveSlot("bg_star"))

  write("both.png", "The game's own file hides this one.")
  write("disk.png", love.filesystem.read("both.png"))
  local count, problems = ssfx.init({ dir = "art", sheets = { { id = "a", images = { "both.png", "disk.png" } } } })
  print("loaded", count, #problems)
  for _, path in ipairs({ "both.png", "disk.png" }) do
    print(path, select(2, ssfx.image.load(path)), ssfx.atlas.patchImage("vfx_flag", path), #ssfxLove.read(path) > 0)
  end
  print("absent", (ssfx.image.load("absent.png")), (ssfxLove.read("absent.png")))

  local batch = ssfx.newBatch()
  batch:add("flag", 0, 1, 1)
  print("drawn", require("picture")(2, 2, { 0, 0, 0 }, function() ssfxLove.draw(batch) end):byte(1, 3))
  love.filesystem.write("started", "")
  love.event.quit(not isSecond and "restart" or 0)
end
