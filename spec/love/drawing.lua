-- A game that love_spec.lua runs. It saves its pictures as RGBA files, and prints what it found.
local picture = require("picture")
local ssfx = require("ssfx")
local ssfxLove = require("ssfx.love")

local graphics = love.graphics

local function save(name, draw)
  local file = assert(io.open(name, "wb"))
  file:write(picture(320, 240, { ssfx.slotColor("bg_deep") }, draw))
  file:close()
end

local function drawScene(batch, fx)
  save("scene", function()
    graphics.setColor(0.5, 0.25, 0, 1)
    graphics.setBlendMode("screen", "premultiplied")
    graphics.setMeshCullMode("back")
    ssfxLove.draw(batch)
    ssfxLove.draw(fx)
    print("state", graphics.getColor())
    print("state", graphics.getMeshCullMode(), graphics.getBlendMode())
  end)
  save("filled", function()
    for _, drawable in ipairs({ batch, fx }) do
      local mesh = ssfxLove.fill(drawable)
      for i = 1, math.huge do
        local page, blend, first, count = drawable:run(i)
        if not page then break end
        mesh:setTexture(ssfxLove.texture(page))
        mesh:setDrawRange((first - 1) * 6 + 1, count * 6)
        graphics.setBlendMode(blend)
        graphics.draw(mesh)
      end
    end
  end)
  local layer = graphics.newCanvas(320, 240)
  layer:renderTo(function() ssfxLove.draw(fx) end)
  save("layered", function()
    ssfxLove.draw(batch)
    graphics.setBlendMode("alpha", "premultiplied")
    graphics.draw(layer)
  end)
end

local function drawFlags()
  local flag = ssfx.newBatch({ capacity = 40000 })
  flag:add("flag", 0, 1, 1)
  local function enlarged()
    graphics.translate(1, 0)
    graphics.scale(2)
    ssfxLove.draw(flag)
  end
  save("linear", enlarged)
  graphics.setDefaultFilter("nearest")
  save("default nearest", enlarged)
  ssfxLove.setFilter("linear")
  save("set linear", enlarged)
  graphics.setDefaultFilter("linear")
  ssfxLove.setFilter("nearest")
  save("shaded", function()
    graphics.setShader(graphics.newShader(
      "vec4 effect(vec4 color, Image page, vec2 uv, vec2 at) { return Texel(page, uv).gbra * color; }",
      "vec4 position(mat4 transform, vec4 at) { return transform * (at + vec4(1, 0, 0, 0)); }"
    ))
    enlarged()
  end)

  ssfx.atlas.patch("vfx_flag", ("\255\255\255\255"):rep(4))
  for _ = 1, 30000 do
    flag:add("flag", 0, 3, 1)
  end
  flag:add("flag", 0, 5, 1)
  save("patched", function() ssfxLove.draw(flag) end)
end

local function garbageOf(work)
  jit.off()
  jit.flush()
  collectgarbage("stop")
  local before = collectgarbage("count")
  work()
  local kilobytes = collectgarbage("count") - before
  collectgarbage("restart")
  return kilobytes
end

-- Each frame has its own count of sprites, all on one row.
local function drawCrowds()
  local mapping, crowd, mapped = require("ssfx.love.mapping"), ssfx.newBatch({ capacity = 9000 }), {}
  local build = mapping.build
  function mapping.build(...)
    local quads = build(...)
    mapped[#mapped + 1] = quads or "none"
    return quads
  end
  for frame, count in ipairs({ 600, 700, 900, 800, 9000, 600, 1000, 0, 600 }) do
    crowd:clear()
    for i = 1, count do
      crowd:addRegion("ssfx_white", i == count and frame + 0.5 or 0.5, 0.5, 1, 1)
    end
    if frame == 4 then love.window.setMode(420, 300) end
    save("crowd " .. frame, function() ssfxLove.draw(crowd) end)
  end
  mapping.build = build
  print("mapped", table.concat(mapped, " "))
  print("mapped garbage", garbageOf(function()
    for _ = 1, 9 do
      ssfxLove.draw(crowd)
    end
  end))
end

local function patchTiles()
  local tiles, green = ssfx.newBatch(), ("\0\255\0\255"):rep(4)
  for i = 1, 40 do
    tiles:addRegion(ssfx.atlas.reserve("tile" .. i, 2, 2).name, i * 2 - 1, 1, 2, 2)
  end
  ssfxLove.draw(tiles)
  print("patching", garbageOf(function()
    for i = 1, 40 do
      ssfx.atlas.patch("tile" .. i, green)
    end
    ssfxLove.draw(tiles)
  end) < 32)
  love.window.setMode(400, 300, { msaa = 2 })
  save("new mode", function() ssfxLove.draw(tiles) end)
end

function love.load()
  print("loaded", (ssfx.init({ dir = { ssfx.bundledDir, "art" }, read = ssfxLove.read, pageSize = 512 })))
  local batch, fx = require("scene")()
  local images, one = graphics.getStats().images, ssfx.newBatch()
  one:add("flag", 0, 0, 0)
  ssfxLove.draw(one)
  print("uploaded", graphics.getStats().images - images, ssfx.atlas.pageCount() > 1)
  drawScene(batch, fx)
  drawFlags()
  patchTiles()
  drawCrowds()

  local function play()
    for frame = 1, 100 do
      if frame % 10 == 0 then fx:fire(ssfx.weapons.missile, 0, 0, frame) end
      fx:update(0.2)
      ssfxLove.draw(fx)
      ssfxLove.draw(batch)
    end
  end
  garbageOf(play)
  print("garbage", garbageOf(play))

  local huge = ssfx.newEffects({ capacity = 65536 })
  huge:burst("flag", 10, 0, 0)
  print("small mesh", ssfxLove.fill(huge):getVertexCount() <= 4096)
  print(pcall(ssfxLove.draw, {}))
  print(pcall(ssfxLove.texture, 99))

  ssfx.shutdown()
  ssfxLove.draw(batch)
  ssfx.atlas.reserve("wide", 2000, 2)
  batch:addRegion("wide", 0, 0, 9, 9)
  rawset(graphics, "getSystemLimits", function() return { texturesize = 1024 } end)
  graphics.setColor(1, 0, 0)
  print(pcall(ssfxLove.draw, batch))
  print("after failing", graphics.getColor())
  love.event.quit()
end
