-- The LÖVE side: `love spec/bench/love CASE [ARGUMENT]` prints the seconds that the case takes.
local common = require("spec.bench.common")

local clock, graphics = love.timer.getTime, love.graphics

local function decode(path)
  local file = assert(io.open(path, "rb"))
  local data = love.filesystem.newFileData(file:read("*a"), "sheet.png")
  file:close()
  return love.image.newImageData(data)
end

-- Decodes the sheets and pastes them onto shelves of 4096 px pages, tallest first. Sets each layer's place.
local function pasteAtlas(layers)
  table.sort(layers, function(a, b) return a.gridRows * a.tileSize > b.gridRows * b.tileSize end)
  local pages, x, y, shelf = {}, 0, math.huge, 0
  for _, layer in ipairs(layers) do
    local sheet = decode(layer.path)
    local w, h = sheet:getDimensions()
    if x + w > 4096 then x, y, shelf = 0, y + shelf, 0 end
    if y + h > 4096 then pages[#pages + 1], x, y, shelf = love.image.newImageData(4096, 4096), 0, 0, 0 end
    pages[#pages]:paste(sheet, x, y, 0, 0, w, h)
    sheet:release()
    layer.x, layer.y, x, shelf = x, y, x + w + 2, math.max(shelf, h + 2)
  end
  return pages
end

-- One SpriteBatch on one page, with quads made at load. Returns a function that moves and adds every sprite.
local function spriteScript(sprites, dt)
  local layers = {}
  for _, sprite in ipairs(sprites) do
    if not sprite.layer.quads then layers[#layers + 1], sprite.layer.quads = sprite.layer, {} end
  end
  local pages = pasteAtlas(layers)
  for _, layer in ipairs(layers) do
    local size, cols = layer.tileSize, layer.gridCols
    for i = 0, layer.frameCount - 1 do
      layer.quads[i + 1] =
        graphics.newQuad(layer.x + i % cols * size, layer.y + math.floor(i / cols) * size, size, size, 4096, 4096)
    end
  end
  for i, s in ipairs(sprites) do
    local layer = s.layer
    sprites[i] = {
      x = s.x,
      y = s.y,
      vx = s.vx,
      vy = s.vy,
      t = s.t,
      angle = s.angle,
      quads = layer.quads,
      fps = layer.fps,
      count = layer.frameCount,
      pivotX = layer.pivot.x,
      pivotY = layer.pivot.y,
    }
  end
  local batch, floor = graphics.newSpriteBatch(graphics.newImage(pages[1]), #sprites, "stream"), math.floor
  return batch, function()
    batch:clear()
    for i = 1, #sprites do
      local s = sprites[i]
      local x, y, t = s.x + s.vx * dt, s.y + s.vy * dt, s.t + dt
      s.x, s.y, s.t = x, y, t
      batch:add(s.quads[floor(t * s.fps) % s.count + 1], x, y, s.angle, 1, 1, s.pivotX, s.pivotY)
    end
  end
end

local function readBack()
  -- Reading one pixel back waits for the drawing to finish.
  local canvas = graphics.getCanvas()
  graphics.setCanvas()
  canvas:newImageData(1, 1, 0, 0, 1, 1):release()
  graphics.setCanvas(canvas)
end

local cases = {}

function cases.sprites(count)
  local _, frame = spriteScript(common.sprites(tonumber(count)), common.DT)
  return common.perSprite(clock, tonumber(count), frame)
end

function cases.frame(picturePath)
  local batch, fill = spriteScript(common.sprites(2000, 128), 0)
  local canvas = graphics.newCanvas(common.WIDTH, common.HEIGHT)
  graphics.setCanvas(canvas)
  local seconds = common.median(clock, 15, function()
    graphics.clear(0, 0, 0)
    fill()
    graphics.draw(batch)
    readBack()
  end)
  graphics.setCanvas()
  local file = assert(io.open(picturePath, "wb"))
  file:write(canvas:newImageData():getString())
  file:close()
  return seconds
end

function cases.particles(mode)
  local system = graphics.newParticleSystem(graphics.newImage(love.image.newImageData(1, 1)), 12000)
  system:setParticleLifetime(0.5, 1.5)
  system:setEmissionRate(10000)
  system:setSpeed(20, 200)
  system:setSpread(6.28)
  system:setLinearDamping(1.5)
  system:setSpin(-3, 3)
  system:setSizes(1, 0.5)
  system:setColors(1, 1, 1, 1, 0.5, 0.5, 1, 0)
  graphics.setCanvas(graphics.newCanvas(common.WIDTH, common.HEIGHT))
  local seconds = common.perSprite(clock, 10000, function()
    system:update(common.DT)
    if mode == "draw" then
      graphics.draw(system, common.WIDTH / 2, common.HEIGHT / 2)
      readBack()
    end
  end)
  graphics.setCanvas()
  return seconds
end

function cases.boot()
  return common.median(clock, 5, function()
    for _, page in ipairs(pasteAtlas(common.layers())) do
      page:release()
    end
  end)
end

function cases.ssfxMesh()
  require("ssfx").init({ dir = common.ART, trim = true })
  local fill, fx, step = require("ssfx.love").fill, common.steadyPool(10000)
  return common.perSprite(clock, 10000, function()
    step()
    fill(fx)
  end)
end

function love.errorhandler(message)
  print(debug.traceback(message))
  os.exit(1)
end

function love.load(arguments)
  print(cases[arguments[1]](arguments[2]))
  love.event.quit()
end
