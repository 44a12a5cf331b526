-- Turns a LÖVE ParticleSystem into options for newStyle.
local core = require("ssfx.core")

local MOST_EMISSIONS_A_SECOND = 10000
local SHORTEST_LIFE = 0.001
local AREAS = {
  uniform = { shape = "box" },
  borderrectangle = { shape = "box", edge = true },
  ellipse = { shape = "ellipse" },
  borderellipse = { shape = "ellipse", edge = true },
  normal = { shape = "normal" },
}

---@alias ssfx.love.Note fun(text: string, ...: any)

---LÖVE takes a range's ends in either order.
---@param a number
---@param b number
---@return number|number[]
local function range(a, b)
  return a == b and a or { math.min(a, b), math.max(a, b) }
end

---The same, for a key whose default is 0.
---@param a number
---@param b number
---@return number|number[]|nil
local function unlessZero(a, b)
  return (a ~= 0 or b ~= 0) and range(a, b) or nil
end

---@param value number|number[] a number or a range
---@param factor number
---@return number|number[]
local function scaled(value, factor)
  return type(value) == "table" and range(value[1] * factor, value[2] * factor) or value * factor
end

---@param stops number[] two or more
---@param share number
---@return number
local function along(stops, share)
  local place = share * (#stops - 1)
  local before = math.min(math.floor(place), #stops - 2)
  return stops[before + 1] + (stops[before + 2] - stops[before + 1]) * (place - before)
end

---@param system any
---@param style table
---@param note ssfx.love.Note
local function readTiming(system, style, note)
  local shortest, longest = system:getParticleLifetime()
  if math.max(shortest, longest) <= 0 then note("particle lifetime: none is set, so nothing will be seen") end
  shortest, longest = math.max(shortest, SHORTEST_LIFE), math.max(longest, SHORTEST_LIFE)
  style.life = range(shortest, longest)

  local rate, duration = system:getEmissionRate(), system:getEmitterLifetime()
  if rate == 0 then return end
  style.duration = duration ~= -1 and math.max(duration, SHORTEST_LIFE) or nil
  local mostRate = system:getBufferSize() / math.min((shortest + longest) / 2, style.duration or math.huge)
  if rate > mostRate then
    note("buffer size: it would fill, so the emission rate is %.4g and not %.4g", mostRate, rate)
    rate = mostRate
  end
  local count = math.ceil(rate / MOST_EMISSIONS_A_SECOND)
  style.count, style.every = count > 1 and count or nil, count / rate
end

---@param system any
---@param style table
---@param note ssfx.love.Note
local function readMotion(system, style, note)
  local leastX, leastY, mostX, mostY = system:getLinearAcceleration()
  if unlessZero(leastX, mostX) or unlessZero(leastY, mostY) then
    style.gravity = { range(leastX, mostX), range(leastY, mostY) }
  end
  style.speed = unlessZero(system:getSpeed())
  -- At rest, an effect that follows its path points as it was sent, but LÖVE's particle does not.
  if style.speed then
    style.angle = unlessZero(system:getDirection(), system:getDirection())
    style.spread = system:getSpread() ~= 0 and math.abs(system:getSpread()) or nil
  end
  style.radial = unlessZero(system:getRadialAcceleration())
  style.tangent = unlessZero(system:getTangentialAcceleration())
  local least, most = system:getLinearDamping()
  if math.min(least, most) < 0 then note("linear damping: what is below 0 counts as 0") end
  style.drag = unlessZero(math.max(least, 0), math.max(most, 0))
end

---@param system any
---@param style table
---@param note ssfx.love.Note
local function readTurning(system, style, note)
  style.align = system:hasRelativeRotation() and "path" or "none"
  style.rotation = unlessZero(system:getRotation())
  -- LÖVE's spin goes from `first` to `last` over life, each varied by the size of the other. These weights give the
  -- steady spin that keeps closest to it.
  local first, last = system:getSpin()
  local spin = (5 * first + 3 * last) / 8
  local stray = system:getSpinVariation() / 2 * math.sqrt((5 * last) ^ 2 + (3 * first) ^ 2) / 8
  style.spin = unlessZero(spin - stray, spin + stray)
  if first ~= last or stray ~= 0 then note("spin: each particle keeps one rate, where LÖVE changes it over life") end
end

---Each particle of LÖVE's plays its own stretch of the sizes, leaving out up to `variation` of them at either end.
---@param sizes number[]
---@param variation number
---@return number[] stops the mean size over life
---@return number stray half the width of an even range of multipliers that varies as much
local function averageSizes(sizes, variation)
  local STOPS, SAMPLES = 16, 16
  local stops, squares, squaredMeans = {}, 0, 0
  for stop = 1, STOPS do
    local age, mean = (stop - 1) / (STOPS - 1), 0
    for from = 0.5, SAMPLES do
      for to = 0.5, SAMPLES do
        local size = along(sizes, (1 - age) * variation * from / SAMPLES + age * (1 - variation * to / SAMPLES))
        mean, squares = mean + size / SAMPLES ^ 2, squares + (size / SAMPLES) ^ 2
      end
    end
    stops[stop], squaredMeans = mean, squaredMeans + mean ^ 2
  end
  return stops, squares > squaredMeans and math.min(math.sqrt(3 * (squares / squaredMeans - 1)), 1) or 0
end

---@param system any
---@param style table
---@param note ssfx.love.Note
local function readSizes(system, style, note)
  local sizes, variation = { system:getSizes() }, system:getSizeVariation()
  if #sizes == 1 then
    style.scale = sizes[1]
  elseif #sizes == 2 then
    style.scale = range(sizes[1], along(sizes, variation))
    style.endScale = range(sizes[2], along(sizes, 1 - variation))
  elseif variation == 0 then
    style.overLife.scale = sizes
  else
    local stops, stray = averageSizes(sizes, variation)
    style.overLife.scale, style.scale = stops, range(1 - stray, 1 + stray)
    note("size variation: every particle follows the average of the sizes, at its own scale")
  end
end

---@param system any
---@param style table
local function readColors(system, style)
  local colors = { system:getColors() }
  if #colors == 1 then
    style.color = colors[1]
    return
  end
  style.overLife.color, style.overLife.alpha = colors, {}
  for i, color in ipairs(colors) do
    style.overLife.alpha[i], color[4] = color[4], nil
  end
end

---@param system any
---@param style table
---@param note ssfx.love.Note
local function readArt(system, style, note)
  local quads = system:getQuads()
  style.rate = #quads > 1 and "life" or nil
  if system:getInsertMode() ~= "top" then note("insert mode: new particles always draw on top") end
  local component = core.public.getComponent(style.component)
  if not component then return end
  local w, h = system:getTexture():getDimensions()
  if quads[1] then w, h = select(3, quads[1]:getViewport()) end
  local wider, taller = w / component.width, h / component.height
  if wider ~= 1 or taller ~= 1 then
    style.scale, style.endScale = scaled(style.scale or 1, wider), style.endScale and scaled(style.endScale, wider)
    style.aspect = taller ~= wider and taller / wider or nil
    note("texture: the component is %dx%d, so it is scaled to %gx%g", component.width, component.height, w, h)
  end
  local x, y = system:getOffset()
  if math.abs(x - component.pivot.x * wider) + math.abs(y - component.pivot.y * taller) > 0.01 then
    note("offset: to match it, give the component a pivot of %g, %g", x / wider, y / taller)
  end
  if math.max(#quads, 1) ~= component.frameCount then
    note("quads: there are %d, but the component has %d frames", #quads, component.frameCount)
  end
end

---@param system any
---@param style table
---@param note ssfx.love.Note
local function readArea(system, style, note)
  local distribution, x, y, turn, outward = system:getEmissionArea()
  local area = AREAS[distribution]
  if area then
    -- LÖVE's sizes are from the centre.
    local factor = area.shape == "normal" and 1 or 2
    style.area = { shape = area.shape, edge = area.edge, angle = unlessZero(turn, turn) }
    style.area.outward = style.speed and outward or nil
    style.area.w, style.area.h = math.abs(x) * factor, math.abs(y) * factor
  end
  if distribution == "ellipse" then note("emission area: the ellipse fills evenly, where LÖVE's is denser outside") end
  if distribution == "borderellipse" and math.abs(x) ~= math.abs(y) then
    note("emission area: the outline fills evenly, where LÖVE's is denser at its narrow ends")
  end
end

---@param system any a ParticleSystem
---@param componentId string
---@return ssfx.StyleOptions options
---@return string[] notes
return function(system, componentId)
  local style, notes = { component = componentId, overLife = {} }, {}
  local function note(text, ...)
    notes[#notes + 1] = text:format(...)
  end
  readTiming(system, style, note)
  readMotion(system, style, note)
  readTurning(system, style, note)
  readSizes(system, style, note)
  readColors(system, style)
  readArt(system, style, note)
  readArea(system, style, note)
  if not next(style.overLife) then style.overLife = nil end
  return style, notes
end
