-- A game that love_particles_spec.lua runs. For each system it prints how far its picture, averaged over many frames,
-- is from that of its conversion, and from that of a conversion that is a fifth too large.
local ssfx = require("ssfx")
local ssfxLove = require("ssfx.love")

local graphics = love.graphics

local SIDE, CELL = 128, 8
local STEP, STEPS_A_FRAME, FRAMES = 1 / 240, 23, 160
local DEFAULTS = { EmissionRate = { 300 }, ParticleLifetime = { 0.6, 1 } }

local function dot(w, h)
  return { w, h, function(x, y)
    return 1, 1, 1, math.max(0, 1 - (((x + 0.5) / w - 0.5) ^ 2 + ((y + 0.5) / h - 0.5) ^ 2) * 5.4)
  end }
end

local ART = {
  dot = dot(8, 8),
  ["wide dot"] = dot(32, 16),
  bar = { 16, 2, function(x) return x / 15, 0.5, 1 - x / 15, 0.6 end },
  flipbook = { 24, 8, function(x, y)
    local frame = math.floor(x / 8)
    return frame % 2, frame / 2, 1 - frame / 2, (x % 8 % 7 > 0 and y % 7 > 0) and 0.5 or 0
  end },
}

local function loadArt()
  local images, sheets = {}, {}
  for id, art in pairs(ART) do
    local pixels = love.image.newImageData(art[1], art[2])
    pixels:mapPixel(art[3])
    pixels:encode("png", id .. ".png")
    images[id] = graphics.newImage(pixels)
    sheets[#sheets + 1] = { id = id, image = id .. ".png", cols = id == "flipbook" and 3 or 1, rows = 1 }
  end
  ssfx.init({ dir = false, sheets = sheets })
  return images
end

local function newSystem(case, image)
  local system = graphics.newParticleSystem(image, 4000)
  for _, setters in ipairs({ DEFAULTS, case.set }) do
    for name, arguments in pairs(setters) do
      system["set" .. name](system, unpack(arguments))
    end
  end
  if case.art == "flipbook" then
    local function quad(x) return graphics.newQuad(x, 0, 8, 8, image:getDimensions()) end
    system:setQuads(quad(0), quad(8), quad(16))
  end
  return system
end

-- The red, green and blue of each cell, summed over the frames.
local function average(case, start, update, draw)
  local frame, sum = graphics.newCanvas(SIDE, SIDE), graphics.newCanvas(SIDE / 2, SIDE / 2, { format = "rgba32f" })
  for step = 0, FRAMES * STEPS_A_FRAME - 1 do
    if step == 0 or (case.period and step % (case.period * 240) == 0) then start() end
    update(STEP)
    if step % STEPS_A_FRAME == 0 then
      graphics.push("all")
      graphics.setCanvas(frame)
      graphics.clear(0, 0, 0, 1)
      graphics.setBlendMode(case.blend or "alpha")
      graphics.translate(SIDE / 2, SIDE / 2)
      draw()
      graphics.origin()
      graphics.setCanvas(sum)
      graphics.setBlendMode("add", "premultiplied")
      graphics.draw(frame, 0, 0, 0, 0.5)
      graphics.pop()
    end
  end
  local cells = {}
  sum:newImageData():mapPixel(function(x, y, ...)
    for channel = 1, 3 do
      local at = (math.floor(y * 2 / CELL) * SIDE / CELL + math.floor(x * 2 / CELL)) * 3 + channel
      cells[at] = (cells[at] or 0) + select(channel, ...)
    end
    return ...
  end)
  return cells
end

local function ofSystem(case, system)
  local function start()
    system:start()
    system:emit(case.emit or 0)
  end
  return average(case, start, function(dt) system:update(dt) end, function() graphics.draw(system) end)
end

local function ofStyle(case, options, zoom)
  local fx, style = ssfx.newEffects(), ssfx.newStyle(options)
  local function start()
    if case.emit then fx:burst(style, case.emit, 0, 0) else fx:spawn(style, 0, 0) end
  end
  return average(case, start, function(dt) fx:update(dt) end, function()
    graphics.scale(zoom)
    ssfxLove.draw(fx)
  end)
end

-- The light that differs, as a share of all the light.
local function distance(expected, actual)
  local differing, all = 0, 0
  for i, light in ipairs(expected) do
    differing, all = differing + math.abs(light - actual[i]), all + light
  end
  return differing / all
end

function love.load()
  local images = loadArt()
  for _, case in ipairs(require("systems")) do
    local id = case.art or "dot"
    local system = newSystem(case, images[id])
    local options, notes = ssfxLove.fromParticleSystem(system, case.component or id)
    options.blend = case.blend
    local expected = ofSystem(case, system)
    print(case.name, distance(expected, ofStyle(case, options, 1)), distance(expected, ofStyle(case, options, 1.2)),
      table.concat(notes, "\t"))
  end

  local odd = graphics.newParticleSystem(images.dot)
  odd:setInsertMode("bottom")
  odd:setLinearDamping(-1)
  odd:setOffset(0, 0)
  odd:setSpeed(-10, 10)
  odd:setSizes(-1, 1, 0)
  for _, id in ipairs({ "dot", "flipbook" }) do
    local options, notes = ssfxLove.fromParticleSystem(odd, id)
    print("odd " .. id, ssfx.newStyle(options) and table.concat(notes, "\t"))
  end
  print(pcall(ssfxLove.fromParticleSystem, images.dot, "dot"))
  print(pcall(ssfxLove.fromParticleSystem, io.stdout, "dot"))
  print(pcall(ssfxLove.fromParticleSystem, odd))
  love.event.quit()
end
