-- The fight without ssfx. Shots and the grid are FFI arrays. An enemy goes into every cell from which a shot could
-- reach it in a frame, so a shot reads one cell. Loops that call LÖVE do nothing else, so the rest stay compiled.
local art = require("spec.bench.love.art")
local common = require("spec.bench.common")
local ffi = require("ffi")
local field = require("spec.bench.scenes.field")

local graphics, floor, sqrt, min, max = love.graphics, math.floor, math.sqrt, math.min, math.max
local band = require("bit").band
local DT, CELL, GRID_CELL = common.DT, common.CELL, 64
local STEP, SHOT_FRAMES = field.SHOT_SPEED * DT, floor(field.SHOT_LIFE / DT + 0.5)
local SHOT_RADIUS, SHOT_SCALE = field.SHOT_RADIUS, 2 * field.SHOT_RADIUS / CELL
local fight = {}

-- An array for each field. A reference to a struct would be boxed whenever a trace ends, as at each call to LÖVE.
local function columns(length, types)
  local arrays = {}
  for name, type in pairs(types) do arrays[name] = ffi.new(type .. "[?]", length) end
  return arrays
end

local function newSparks(image, quads, capacity)
  local sparks = graphics.newParticleSystem(image, capacity)
  sparks:setQuads(quads)
  -- They are born at the end of the step, and ssfx's on average in the middle of it.
  sparks:setParticleLifetime(field.SPARK_LIFE - DT / 2)
  sparks:setSpeed(60, 240)
  sparks:setSpread(2 * math.pi)
  sparks:setSizes(0.2)
  sparks:setColors(1, 1, 1, 1, 1, 1, 1, 0)
  return sparks
end

-- Each of these two gives a function that draws the enemies in `order`, and then the shots.
local function withSpriteBatch(game, image, quads, order, shots, capacity)
  local batch = graphics.newSpriteBatch(image, game.count + capacity, art.USAGE)
  local xs, ys, radii, phases, add = game.xs, game.ys, game.radii, game.phases, batch.add
  local shotXs, shotYs, angles, ages = shots.x, shots.y, shots.angle, shots.age
  return function(time, shotCount)
    batch:clear()
    for i = 0, game.count - 1 do
      local id = order[i]
      local quad, scale = quads[band(floor((time + phases[id]) * 10), 3) + 1], radii[id] * (2 / CELL)
      add(batch, quad, xs[id], ys[id], 0, scale, scale, CELL / 2, CELL / 2)
    end
    for i = 0, shotCount - 1 do
      local quad = quads[band(floor(ages[i] * (1 / 6)), 3) + 1]
      add(batch, quad, shotXs[i], shotYs[i], angles[i], SHOT_SCALE, SHOT_SCALE, CELL / 2, CELL / 2)
    end
    graphics.draw(batch)
  end
end

local function withOwnVertices(game, image, _, order, shots, capacity)
  local indices, corners = {}, { 1, 2, 3, 1, 3, 4 }
  for i = 0, (game.count + capacity) * 6 - 1 do indices[i + 1] = floor(i / 6) * 4 + corners[i % 6 + 1] end
  local mesh, data, vertices = art.mesh(image, (game.count + capacity) * 4, indices)
  for i = 0, (game.count + capacity) * 4 - 1 do vertices[i].v, vertices[i].color = floor(i / 2) % 2, 0xffffffff end
  local xs, ys, radii, phases = game.xs, game.ys, game.radii, game.phases
  local shotXs, shotYs, dxs, dys, ages = shots.x, shots.y, shots.dx, shots.dy, shots.age
  -- ax, ay is half the way along it. The rest of each vertex never changes.
  local function setQuad(index, frame, x, y, ax, ay)
    local a, b, c, d = vertices[index * 4], vertices[index * 4 + 1], vertices[index * 4 + 2], vertices[index * 4 + 3]
    local u = band(floor(frame), 3) * 0.25
    a.x, a.y, a.u = x - ax + ay, y - ay - ax, u
    b.x, b.y, b.u = x + ax + ay, y + ay - ax, u + 0.25
    c.x, c.y, c.u = x + ax - ay, y + ay + ax, u + 0.25
    d.x, d.y, d.u = x - ax - ay, y - ay + ax, u
  end
  return function(time, shotCount)
    local enemies, half = game.count, SHOT_RADIUS / STEP
    for i = 0, enemies - 1 do
      local id = order[i]
      setQuad(i, (time + phases[id]) * 10, xs[id], ys[id], radii[id], 0)
    end
    for i = 0, shotCount - 1 do
      setQuad(enemies + i, ages[i] * (1 / 6), shotXs[i], shotYs[i], dxs[i] * half, dys[i] * half)
    end
    mesh:setVertices(data, 1, (enemies + shotCount) * 4)
    mesh:setDrawRange(1, (enemies + shotCount) * 6)
    graphics.draw(mesh)
  end
end

function fight.play(host, options)
  local game, image, quads = field.new(options), art.blob(host)
  local xs, ys, radii, health, aim, count = game.xs, game.ys, game.radii, game.health, game.aim, game.count
  local capacity = game.shotsPerFrame * SHOT_FRAMES
  local shots =
    columns(capacity, { x = "float", y = "float", dx = "float", dy = "float", angle = "float", age = "int" })
  local shotXs, shotYs, dxs, dys, angles, ages = shots.x, shots.y, shots.dx, shots.dy, shots.angle, shots.age
  local shotCount, time = 0, 0
  local hitXs, hitYs = ffi.new("double[?]", capacity), ffi.new("double[?]", capacity)
  -- With a margin that no shot can fly out of.
  local margin = field.SHOT_SPEED * field.SHOT_LIFE + GRID_CELL
  local cells = floor((game.side + 2 * margin) / GRID_CELL) + 1
  local heads, entries = ffi.new("int[?]", cells * cells), columns(count * 4 + 1, { id = "int", next = "int" })
  local ids, nexts = entries.id, entries.next
  local order, sorted = ffi.new("int[?]", count), {}
  for id = 1, count do sorted[id] = id end
  table.sort(sorted, function(a, b) return ys[a] < ys[b] end)
  for i = 1, count do order[i - 1] = sorted[i] end
  local sparks = newSparks(image, quads, game.shotsPerFrame * field.SPARKS * 20)
  local draw = (options.ownVertices and withOwnVertices or withSpriteBatch)(game, image, quads, order, shots, capacity)

  local function cellOf(at) return floor((at + margin) * (1 / GRID_CELL)) end

  local function link(used, cell, id)
    ids[used + 1], nexts[used + 1], heads[cell] = id, heads[cell], used + 1
    return used + 1
  end

  -- Shots look up the middle of their step, so an enemy spans at most two cells each way.
  local function fillGrid()
    ffi.fill(heads, cells * cells * 4)
    local used = 0
    for id = 1, count do
      local x, y, reach = xs[id], ys[id], radii[id] + SHOT_RADIUS + STEP / 2
      local left, right, top, bottom = cellOf(x - reach), cellOf(x + reach), cellOf(y - reach), cellOf(y + reach)
      used = link(used, top * cells + left, id)
      if right > left then used = link(used, top * cells + right, id) end
      if bottom > top then
        used = link(used, bottom * cells + left, id)
        if right > left then used = link(used, bottom * cells + right, id) end
      end
    end
  end

  local function sortByY()
    for i = 1, count - 1 do
      local id, at = order[i], i
      local y = ys[id]
      while at > 0 and ys[order[at - 1]] > y do order[at], at = order[at - 1], at - 1 end
      order[at] = id
    end
  end

  -- The first enemy on a chain that the shot touches in this step, and the share of the step.
  local function firstTouched(shot, at)
    local struck, first = 0, 1
    repeat
      local id = ids[at]
      local x, y, reach = xs[id] - shotXs[shot], ys[id] - shotYs[shot], radii[id] + SHOT_RADIUS
      local ahead, outside = (x * dxs[shot] + y * dys[shot]) * (1 / STEP ^ 2), x * x + y * y - reach * reach
      local closest = max(0, min(1, ahead))
      if outside + (closest - 2 * ahead) * closest * STEP ^ 2 <= 0 then
        local share = max(0, ahead - sqrt(max(0, ahead * ahead - outside * (1 / STEP ^ 2))))
        if share <= first then struck, first = id, share end
      end
      at = nexts[at]
    until at == 0
    return struck, first
  end

  -- Only shots in a cell with an enemy go on to the loop that branches.
  local nearShots, nearChains = ffi.new("int[?]", capacity + 1), ffi.new("int[?]", capacity + 1)
  local function strike()
    local nearCount, hits = 0, 0
    for i = 0, shotCount - 1 do
      local at = heads[cellOf(shotYs[i] + dys[i] * 0.5) * cells + cellOf(shotXs[i] + dxs[i] * 0.5)]
      nearShots[nearCount], nearChains[nearCount] = i, at
      nearCount = nearCount + min(at, 1)
    end
    for near = 0, nearCount - 1 do
      local i = nearShots[near]
      local id, share = firstTouched(i, nearChains[near])
      if id > 0 then
        health[id], ages[i] = health[id] - 1, SHOT_FRAMES
        hitXs[hits], hitYs[hits], hits = shotXs[i] + dxs[i] * share, shotYs[i] + dys[i] * share, hits + 1
      end
    end
    return hits
  end

  local function fly()
    local live = shotCount
    for i = live - 1, 0, -1 do
      shotXs[i], shotYs[i], ages[i] = shotXs[i] + dxs[i], shotYs[i] + dys[i], ages[i] + 1
      if ages[i] >= SHOT_FRAMES then
        live = live - 1
        shotXs[i], shotYs[i], dxs[i], dys[i] = shotXs[live], shotYs[live], dxs[live], dys[live]
        angles[i], ages[i] = angles[live], ages[live]
      end
    end
    shotCount = live
  end

  local function fire()
    for i = shotCount, shotCount + game.shotsPerFrame - 1 do
      local x, y, angle = aim()
      shotXs[i], shotYs[i], dxs[i], dys[i] = x, y, STEP * math.cos(angle), STEP * math.sin(angle)
      angles[i], ages[i] = angle, 0
    end
    shotCount = shotCount + game.shotsPerFrame
  end

  return function()
    time = time + DT
    game.walk()
    fillGrid()
    sortByY()
    fire()
    sparks:update(DT)
    for i = 0, strike() - 1 do
      sparks:setPosition(hitXs[i], hitYs[i])
      sparks:emit(field.SPARKS)
    end
    fly()
    host.zoom(game.zoom)
    draw(time, shotCount)
    graphics.setBlendMode("add")
    graphics.draw(sparks)
    graphics.setBlendMode("alpha")
  end, function() return shotCount + sparks:getCount() end
end

return fight
