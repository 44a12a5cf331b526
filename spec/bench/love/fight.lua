-- The fight without ssfx. Shots and the grid are FFI arrays. An enemy goes into every cell from which a shot could
-- reach it in a frame, so a shot reads one cell. Loops that call LÖVE do nothing else, so the rest stay compiled.
local art = require("spec.bench.love.art")
local common = require("spec.bench.common")
local ffi = require("ffi")
local field = require("spec.bench.scenes.field")

local graphics, floor, sqrt, min, max = love.graphics, math.floor, math.sqrt, math.min, math.max
local DT, CELL, GRID_CELL = common.DT, common.CELL, 64
local STEP, SHOT_FRAMES = field.SHOT_SPEED * DT, floor(field.SHOT_LIFE / DT + 0.5)
local SHOT_SCALE = 2 * field.SHOT_RADIUS / CELL
local fight = {}

ffi.cdef([[
  typedef struct { double x, y, dx, dy; float angle; int32_t age; } PeerShot;
  typedef struct { float x, y, reach; int32_t id, next; } PeerEntry;
]])

local function newSparks(image, quads, capacity)
  local sparks = graphics.newParticleSystem(image, capacity)
  sparks:setQuads(quads)
  sparks:setParticleLifetime(field.SPARK_LIFE)
  sparks:setSpeed(60, 240)
  sparks:setSpread(2 * math.pi)
  sparks:setSizes(0.2)
  sparks:setColors(1, 1, 1, 1, 1, 1, 1, 0)
  return sparks
end

-- Each of these two gives a function that draws the enemies in `order`, and then the shots.
local function withSpriteBatch(game, image, quads, order, shots, capacity)
  local batch = graphics.newSpriteBatch(image, game.count + capacity, "dynamic")
  local xs, ys, radii, phases, add = game.xs, game.ys, game.radii, game.phases, batch.add
  return function(time, shotCount)
    batch:clear()
    for i = 0, game.count - 1 do
      local id = order[i]
      local scale = radii[id] * (2 / CELL)
      add(batch, quads[floor((time + phases[id]) * 10) % 4 + 1], xs[id], ys[id], 0, scale, scale, CELL / 2, CELL / 2)
    end
    for i = 0, shotCount - 1 do
      local shot = shots[i]
      local quad = quads[floor(shot.age / 6) % 4 + 1]
      add(batch, quad, shot.x, shot.y, shot.angle, SHOT_SCALE, SHOT_SCALE, CELL / 2, CELL / 2)
    end
    graphics.draw(batch)
  end
end

local function withOwnVertices(game, image, _, order, shots, capacity)
  local indices, corners = {}, { 1, 2, 3, 1, 3, 4 }
  for i = 0, (game.count + capacity) * 6 - 1 do indices[i + 1] = floor(i / 6) * 4 + corners[i % 6 + 1] end
  local mesh, data, vertices = art.mesh(image, (game.count + capacity) * 4, indices)
  for i = 0, (game.count + capacity) * 4 - 1 do vertices[i].v, vertices[i].color = floor(i / 2) % 2, 0xffffffff end
  local xs, ys, radii, phases, band = game.xs, game.ys, game.radii, game.phases, require("bit").band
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
    local enemies, half = game.count, field.SHOT_RADIUS / STEP
    for i = 0, enemies - 1 do
      local id = order[i]
      setQuad(i, (time + phases[id]) * 10, xs[id], ys[id], radii[id], 0)
    end
    for i = 0, shotCount - 1 do
      local shot = shots[i]
      setQuad(enemies + i, shot.age * (1 / 6), shot.x, shot.y, shot.dx * half, shot.dy * half)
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
  local shots, shotCount, time = ffi.new("PeerShot[?]", capacity), 0, 0
  local hitXs, hitYs = ffi.new("double[?]", capacity), ffi.new("double[?]", capacity)
  -- With a margin that no shot can fly out of.
  local margin = field.SHOT_SPEED * field.SHOT_LIFE + GRID_CELL
  local columns = floor((game.side + 2 * margin) / GRID_CELL) + 1
  local heads, entries = ffi.new("int32_t[?]", columns * columns), ffi.new("PeerEntry[?]", count * 4 + 1)
  local order, sorted = ffi.new("int32_t[?]", count), {}
  for id = 1, count do sorted[id] = id end
  table.sort(sorted, function(a, b) return ys[a] < ys[b] end)
  for i = 1, count do order[i - 1] = sorted[i] end
  local sparks = newSparks(image, quads, game.shotsPerFrame * field.SPARKS * 20)
  local draw = (options.ownVertices and withOwnVertices or withSpriteBatch)(game, image, quads, order, shots, capacity)

  local function cellOf(at) return floor((at + margin) * (1 / GRID_CELL)) end

  local function link(used, cell, id)
    local entry = entries[used + 1]
    entry.x, entry.y, entry.reach, entry.id, entry.next = xs[id], ys[id], radii[id] + field.SHOT_RADIUS, id, heads[cell]
    heads[cell] = used + 1
    return used + 1
  end

  -- Shots look up the middle of their step, so an enemy spans at most two cells each way.
  local function fillGrid()
    ffi.fill(heads, ffi.sizeof(heads))
    local used = 0
    for id = 1, count do
      local x, y, reach = xs[id], ys[id], radii[id] + field.SHOT_RADIUS + STEP / 2
      local left, right, top, bottom = cellOf(x - reach), cellOf(x + reach), cellOf(y - reach), cellOf(y + reach)
      used = link(used, top * columns + left, id)
      if right > left then used = link(used, top * columns + right, id) end
      if bottom > top then
        used = link(used, bottom * columns + left, id)
        if right > left then used = link(used, bottom * columns + right, id) end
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
      local entry = entries[at]
      local x, y = entry.x - shot.x, entry.y - shot.y
      local ahead, outside = (x * shot.dx + y * shot.dy) * (1 / STEP ^ 2), x * x + y * y - entry.reach * entry.reach
      local closest = max(0, min(1, ahead))
      if outside + (closest - 2 * ahead) * closest * STEP ^ 2 <= 0 then
        local share = max(0, ahead - sqrt(max(0, ahead * ahead - outside * (1 / STEP ^ 2))))
        if share <= first then struck, first = entry.id, share end
      end
      at = entry.next
    until at == 0
    return struck, first
  end

  -- Only shots in a cell with an enemy go on to the loop that branches.
  local near = ffi.new("struct { int32_t shot, at; }[?]", capacity + 1)
  local function strike()
    local nearCount, hits = 0, 0
    for i = 0, shotCount - 1 do
      local shot = shots[i]
      local at = heads[cellOf(shot.y + shot.dy * 0.5) * columns + cellOf(shot.x + shot.dx * 0.5)]
      near[nearCount].shot, near[nearCount].at = i, at
      nearCount = nearCount + min(at, 1)
    end
    for i = 0, nearCount - 1 do
      local shot = shots[near[i].shot]
      local id, share = firstTouched(shot, near[i].at)
      if id > 0 then
        health[id], shot.age = health[id] - 1, SHOT_FRAMES
        hitXs[hits], hitYs[hits], hits = shot.x + shot.dx * share, shot.y + shot.dy * share, hits + 1
      end
    end
    return hits
  end

  local function fly()
    local live = shotCount
    for i = live - 1, 0, -1 do
      local shot = shots[i]
      shot.x, shot.y, shot.age = shot.x + shot.dx, shot.y + shot.dy, shot.age + 1
      if shot.age >= SHOT_FRAMES then
        live = live - 1
        shots[i] = shots[live]
      end
    end
    shotCount = live
  end

  local function fire()
    for i = shotCount, shotCount + game.shotsPerFrame - 1 do
      local shot, x, y, angle = shots[i], aim()
      shot.x, shot.y, shot.dx, shot.dy = x, y, STEP * math.cos(angle), STEP * math.sin(angle)
      shot.angle, shot.age = angle, 0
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
