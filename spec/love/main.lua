-- The game that love_spec.lua runs. It saves its pictures as RGBA files, and prints what it found.
local ssfx = require("ssfx")
local ssfxLove = require("ssfx.love")

local graphics = love.graphics

local function save(name, ...)
  local canvas = graphics.newCanvas(320, 240)
  graphics.setCanvas(canvas)
  graphics.clear(ssfx.slotColor("bg_deep"))
  for _, drawable in ipairs({ ... }) do
    ssfxLove.draw(drawable)
  end
  graphics.setCanvas()
  local file = assert(io.open(name, "wb"))
  file:write(canvas:newImageData():getString())
  file:close()
end

function love.load()
  print("loaded", (ssfx.init({ dir = { ssfx.bundledDir, "art" }, read = ssfxLove.read, pageSize = 512 })))
  local batch, fx = require("scene")()
  graphics.setColor(0.5, 0.25, 0, 1)
  graphics.setBlendMode("screen", "premultiplied")
  save("scene", batch, fx)
  print("state", graphics.getColor())
  print("state", graphics.getBlendMode())

  local flag = ssfx.newBatch({ capacity = 40000 })
  flag:add("flag", 0, 1, 1)
  ssfxLove.setFilter("nearest")
  graphics.translate(1, 0)
  graphics.scale(2)
  save("transformed", flag)
  graphics.origin()
  ssfx.atlas.patch("vfx_flag", ("\255\255\255\255"):rep(4))
  for _ = 1, 30000 do
    flag:add("flag", 0, 3, 1)
  end
  flag:add("flag", 0, 5, 1)
  save("patched", flag)

  jit.off()
  jit.flush()
  collectgarbage("stop")
  local before
  for frame = 1, 110 do
    if frame == 10 then before = collectgarbage("count") end
    fx:fire(ssfx.weapons.missile, 0, 0, frame)
    fx:update(1 / 60)
    ssfxLove.draw(fx)
    ssfxLove.draw(batch)
  end
  print("garbage", collectgarbage("count") - before)
  print(pcall(ssfxLove.draw, {}))
  ssfx.shutdown()
  ssfxLove.draw(batch)
  love.event.quit()
end
