local expect = require("spec.support.expect")
local geometry = require("spec.support.geometry")
local pack = require("spec.support.pack")
local probe = require("probe")
local quads = require("spec.support.quads")
local Random = require("spec.support.random")
local shots = require("spec.support.shots")
local ssfx = require("ssfx")

local NAN, HUGE, PI = 0 / 0, math.huge, math.pi
local fx, targets, warnings

local function begin()
  warnings = {}
  pack.load({ { id = "a" } }, { warn = function(problem) warnings[#warnings + 1] = problem.message end })
  fx, targets = ssfx.newEffects(), ssfx.newTargets()
end

-- A weapon that strikes `targets`, with a body that flies at 100 px/s for 10 s unless `body` says otherwise.
local function gun(options, body)
  options, body = options or {}, body or {}
  body.component, body.speed, body.life = "a", body.speed or 100, body.life or 10
  options.body, options.targets = body, options.targets or targets
  return ssfx.newWeapon(options)
end

-- A still mark, which `marks` tells from others by its red.
local function mark(red)
  return { component = "a", color = { red / 255, 0, 0 }, life = 100 }
end

local function marks(red)
  local xs = {}
  for _, quad in ipairs(quads.of(fx)) do
    if quad.color[1] == red then xs[#xs + 1] = quad.x end
  end
  table.sort(xs)
  return xs
end

-- Circles of radius 5 at these places on the x axis, with ids from 1.
local function row(...)
  for id, x in ipairs({ ... }) do targets:add(id, x, 0, 5) end
end

local function read(set)
  local hits = {}
  for id, tag, x, y, body in fx:hits(set) do hits[#hits + 1] = { id = id, tag = tag, x = x, y = y, body = body } end
  return hits
end

local function play(seconds, steps)
  for _ = 1, steps or 1 do fx:update(seconds / (steps or 1)) end
  return read()
end

local function ids(hits)
  return quads.pluck(hits, "id")
end

local function onlyHit(hits, id, x, y, tolerance)
  assert.same({ id }, ids(hits))
  expect.near({ x, y }, { hits[1].x, hits[1].y }, tolerance)
end

describe("a shot", function()
  before_each(begin)

  it("ends where it first touches, and tells its target, tag, place and handle once", function()
    row(50, 80)
    local body = fx:fire(gun({ radius = 3, tag = 12.5 }), 0, 0, 0)
    assert.same({}, play(0.4))
    local hits = play(1)
    onlyHit(hits, 1, 42, 0)
    assert.same({ 12.5, body }, { hits[1].tag, hits[1].body })
    assert.is_false(fx:alive(body))
    assert.same({}, play(1))
  end)

  it("has no radius and a tag of 0 by default, and strikes nothing without targets", function()
    row(50)
    fx:fire(gun(), 0, 5.01, 0)
    fx:fire(gun(), 0, 3, 0)
    local harmless = fx:fire(ssfx.newWeapon({ body = { component = "a", speed = 100 } }), 0, 0, 0)
    local hits = play(1)
    onlyHit(hits, 1, 46, 3)
    assert.equal(0, hits[1].tag)
    assert.is_true(fx:alive(harmless))
  end)

  it("cannot tunnel through a wall of no thickness", function()
    targets:addBox(7, 5000, 0, 0, 10)
    fx:fire(gun({}, { speed = 1e7 }), 0, 0, 0)
    onlyHit(play(1), 7, 5000, 0, 0.01)
  end)

  it("strikes what it rests on, even in no time", function()
    row(2)
    fx:fire(gun({}, { speed = 0 }), 0, 0, 0)
    onlyHit(play(0), 1, 0, 0)
  end)

  it("strikes in its last step, but no further than its life takes it", function()
    row(104, 106)
    fx:fire(gun({ pierce = 9 }, { life = 1 }), 0, 0, 0)
    onlyHit(play(3), 1, 99, 0)
  end)

  it("follows a curved path, at any step size", function()
    targets:add(1, 100, -50, 2)
    targets:add(2, 100, 0, 2)
    local lob = gun({ pierce = 9 }, { speed = 100 * math.sqrt(2), gravity = { 0, 100 } })
    for _, steps in ipairs({ 120, 7, 1 }) do
      fx:clear()
      fx:fire(lob, 0, 0, -PI / 4)
      onlyHit(play(2, steps), 1, 98, -50, 0.6)
    end
  end)

  it("takes the tag that it is given, and leaves the weapon's other bodies theirs", function()
    row(50)
    local weapon = gun({ tag = 1 })
    local near, far = fx:fire(weapon, 10, 0, 0), fx:fire(weapon, 0, 0, 0)
    assert.is_true(fx:setTag(near, -2 ^ 40 - 0.5))
    local tags = {}
    for _, hit in ipairs(play(1)) do tags[hit.body] = hit.tag end
    assert.same({ [near] = -2 ^ 40 - 0.5, [far] = 1 }, tags)
    assert.is_false(fx:setTag(near, 3) or fx:setTag(nil, 3))
  end)

  it("is one of several that each strike for themselves, with `count`", function()
    targets:addBox(1, 100, 0, 0, 999)
    local first = fx:fire(gun({}, { count = 3, even = true, spread = PI / 2 }), 0, 0, 0)
    local ys, bodies = {}, {}
    for i, hit in ipairs(play(2)) do ys[i], bodies[hit.body] = hit.y, true end
    table.sort(ys)
    expect.near({ -100, 0, 100 }, ys, 0.01)
    assert.is_true(bodies[first])
  end)

  it("keeps the rules of the weapon that is its `base`", function()
    row(50, 80, 110)
    fx:fire(ssfx.newWeapon({ base = gun({ radius = 3, tag = 4, pierce = 1 }), tag = 9 }), 0, 0, 0)
    local hits = play(2)
    assert.same({ 9, 9 }, quads.pluck(hits, "tag"))
    expect.near({ 42, 72 }, quads.pluck(hits, "x"))
  end)

  it("strikes nothing once stopped, or ended by the script's own `hit`", function()
    row(50)
    fx:stop(fx:fire(gun(), 0, 0, 0))
    fx:stop(fx:fire(gun(), 0, 0, 0), 5)
    fx:hit(fx:fire(gun(), 0, 0, 0))
    assert.same({}, play(1))
  end)
end)

describe("a strike's effects", function()
  before_each(begin)

  it("are an impact for each, and a persistent part and the trail's end at the last", function()
    row(30, 60, 90)
    fx:fire(gun({ pierce = 1, impact = mark(1), persistent = mark(2), trail = mark(3), trailSpacing = 10 }), 0, 0, 0)
    play(2)
    expect.near({ 25, 55 }, marks(1))
    expect.near({ 55 }, marks(2))
    expect.near({ 10, 20, 30, 40, 50 }, marks(3))
  end)

  it("are born at the instant of the strike", function()
    local impact = mark(1)
    impact.speed = 10
    row(30)
    fx:fire(gun({ impact = impact }), 0, 0, 0)
    play(1)
    expect.near({ 25 + 7.5 }, marks(1))
  end)

  it("include the body's parts that wait for its end, and take what is attached", function()
    local last = mark(1)
    last.delay = "end"
    row(30)
    local body, rider = fx:fire(gun({}, { last }), 0, 0, 0), fx:spawn("a", 0, 0)
    fx:attach(rider, body)
    play(1)
    expect.near({ 25 }, marks(1))
    assert.is_false(fx:alive(rider))
  end)

  it("come at the end of its life if it explodes, with a hit of id 0 if it has targets", function()
    local parts = { explodes = true, impact = mark(1), persistent = mark(2), tag = 7 }
    parts.body = { component = "a", speed = 50, life = 1 }
    fx:fire(ssfx.newWeapon(parts), 0, 0, 0)
    local body = fx:fire(gun(parts, { life = 1 }), 0, 0, 0)
    fx:fire(gun({ impact = mark(1) }, { life = 0.2 }), 0, 0, 0)
    local hits = play(3)
    onlyHit(hits, 0, 100, 0)
    assert.same({ 7, body }, { hits[1].tag, hits[1].body })
    expect.near({ 50, 100 }, marks(1))
    expect.near({ 50, 100 }, marks(2))
  end)

  it("do not come again for one that explodes, after it strikes or is stopped", function()
    row(50)
    local grenade = gun({ explodes = true, impact = mark(1) }, { life = 1 })
    fx:fire(grenade, 0, 0, 0)
    fx:stop(fx:fire(grenade, 0, 99, 0), 0.1)
    onlyHit(play(3), 1, 45, 0)
    expect.near({ 45 }, marks(1))
  end)
end)

describe("piercing", function()
  before_each(begin)

  it("passes through so many in order of contact, at any step size", function()
    row(90, 30, 120, 60)
    for _, steps in ipairs({ 1, 3, 200 }) do
      local body = fx:fire(gun({ pierce = 2 }), 0, 0, 0)
      local hits = play(2, steps)
      assert.same({ 2, 4, 1 }, ids(hits))
      expect.near({ 25, 55, 85 }, quads.pluck(hits, "x"))
      assert.is_false(fx:alive(body))
    end
  end)

  it("counts shapes that share an id as one target", function()
    for x = 20, 60, 20 do targets:add(1, x, 0, 5) end
    targets:add(2, 80, 0, 5)
    fx:fire(gun({ pierce = 1 }), 0, 0, 0)
    assert.same({ 1, 2 }, ids(play(1, 10)))
  end)

  it("remembers its last 64 ids on the way back", function()
    for id = 1, 64 do targets:add(id, id * 20, 0, 5) end
    local body = fx:fire(gun({ pierce = HUGE }, { speed = 1400 }), 0, 0, 0)
    assert.equal(64, #play(1, 20))
    fx:setVelocity(body, -1400, 0)
    assert.same({}, play(1, 20))
  end)

  it("remembers all that it still touches, however many", function()
    for id = 1, 500 do targets:add(id, id % 25, id / 25, 5) end
    fx:fire(gun({ pierce = HUGE, radius = 60 }, { speed = 1 }), 0, 0, 0)
    assert.equal(500, #play(0.1))
    assert.same({}, play(2, 20))
  end)

  it("starts afresh for the body that takes an ended one's place", function()
    row(50, 80)
    local weapon = gun({ pierce = 1 })
    for _ = 1, 5 do
      fx:fire(weapon, 0, 0, 0)
      assert.same({ 1, 2 }, ids(play(1, 4)))
    end
  end)

  it("with `rehit` has no end, and strikes each id again on its own clock", function()
    local aura, frames = fx:fire(gun({ rehit = 0.5, radius = 20 }, { speed = 0 }), 0, 0, 0), { {}, {} }
    for frame = 1, 120 do
      targets:clear()
      row(10, frame > 20 and -10 or -99)
      for _, hit in ipairs(play(1 / 64)) do table.insert(frames[hit.id], frame) end
    end
    expect.near({ 1, 33, 65, 97 }, frames[1], 1)
    expect.near({ 21, 53, 85, 117 }, frames[2], 1)
    assert.is_true(fx:alive(aura))
  end)

  it("counts a rehit toward an explicit `pierce`", function()
    row(0)
    local body = fx:fire(gun({ rehit = 0.25, pierce = 2 }, { speed = 0 }), 0, 0, 0)
    assert.same({ 1, 1, 1 }, ids(play(3, 60)))
    assert.is_false(fx:alive(body))
  end)
end)

describe("a body that the script steers", function()
  before_each(begin)

  it("strikes along a `move`, but not along a `place`", function()
    row(50, 150)
    local body = fx:fire(gun({ pierce = 9 }, { speed = 0 }), 0, 0, 0)
    play(0.1)
    fx:place(body, 100, 0)
    assert.same({}, play(0.1))
    fx:move(body, 200, 0)
    onlyHit(play(0.1), 2, 145, 0)
    fx:place(body, 52, 0)
    onlyHit(play(0.1), 1, 52, 0)
  end)

  it("ends at the strike, and not where it was moved to", function()
    row(50)
    local body = fx:fire(gun({ persistent = mark(1) }, { speed = 0 }), 0, 0, 0)
    play(0.1)
    fx:move(body, 200, 0)
    onlyHit(play(0.1), 1, 45, 0)
    expect.near({ 45 }, marks(1))
  end)

  it("strikes on its new course after `setVelocity`", function()
    row(80)
    targets:add(2, 50, 50, 5)
    local body = fx:fire(gun(), 0, 0, 0)
    play(0.5)
    fx:setVelocity(body, 0, 100)
    onlyHit(play(1), 2, 50, 45)
  end)

  it("strikes as it is carried by a parent that flies, is moved or spins, but not one that is placed", function()
    local function carried(parentStyle)
      fx:clear()
      parentStyle.component, parentStyle.life = "a", 10
      local parent, blade = fx:spawn(ssfx.newStyle(parentStyle), 0, 0), fx:fire(gun({}, { speed = 0 }), 0, 40, 0)
      fx:attach(blade, parent)
      fx:update(0)
      return parent
    end
    targets:add(1, 50, 40, 5)
    carried({ speed = 100 })
    onlyHit(play(1), 1, 45, 40)
    fx:move(carried({}), 100, 0)
    onlyHit(play(0.1), 1, 45, 40)
    fx:place(carried({}), 100, 0)
    assert.same({}, play(0.1))
    targets:add(2, -40, 0, 5)
    carried({ spin = PI })
    onlyHit(play(1, 60), 2, -40 * math.cos(0.125), 40 * math.sin(0.125), 0.1)
  end)

  it("strikes all along a span, from its start, and once each", function()
    row(250, 50, 150, 306)
    targets:add(5, 100, 8, 5)
    targets:add(6, 200, 9.5, 5)
    local beam = fx:fire(gun({ radius = 4 }), 0, 0, 0)
    fx:span(beam, 0, 0, 295, 0)
    local hits = play(0.1)
    assert.same({ 2, 5, 3, 1 }, ids(hits))
    expect.near({ 41, 100 - math.sqrt(17), 141, 241 }, quads.pluck(hits, "x"))
    assert.same({}, play(0.1))
    assert.is_true(fx:alive(beam))
  end)

  it("strikes with a span only where it lies, and keeps to an explicit `pierce`", function()
    targets:add(9, 100, 50, 5)
    row(30, 60, 90)
    local beam = fx:fire(gun({ pierce = 1 }), 0, 100, 0)
    fx:span(beam, 0, 100, 200, 100)
    play(0.1)
    fx:span(beam, 0, 0, 200, 0)
    assert.same({ 1, 2 }, ids(play(0.1)))
    assert.is_false(fx:alive(beam))
  end)
end)

describe("homing", function()
  before_each(begin)

  local function placeOf(body)
    local x, y = fx:position(body)
    return { x, y }
  end

  local function heading(body)
    local vx, vy = fx:velocity(body)
    return (math.atan2 or math.atan)(vy, vx), math.sqrt(vx * vx + vy * vy)
  end

  it("turns the shorter way at its rate and keeps its speed, art and all", function()
    for _, side in ipairs({ 1, -1 }) do
      fx:clear()
      targets:clear()
      targets:add(1, -1e4, side * 1e4, 5)
      local body = fx:fire(gun({ homing = 2 }), 0, 0, 0)
      play(0.5, 50)
      expect.near({ side, 100 }, { heading(body) }, 0.03)
      expect.near({ 50 * math.sin(1), side * 50 * (1 - math.cos(1)) }, placeOf(body), 1)
      local quad = quads.of(fx)[1]
      assert.near(math.tan(side), (quad[2].y - quad[1].y) / (quad[2].x - quad[1].x), 0.1)
    end
  end)

  it("does not turn past its target, and strikes it", function()
    targets:add(1, 300, 300, 5)
    local body = fx:fire(gun({ homing = 1000 }), 0, 0, 0)
    play(0.5, 30)
    assert.near(PI / 4, heading(body), 0.01)
    assert.same({ 1 }, ids(play(5, 300)))
  end)

  it("flies straight with nothing in range", function()
    targets:add(1, 100, 60, 5)
    local short = fx:fire(gun({ homing = 5, homingRange = 50 }), 0, 0, 0)
    local alone = fx:fire(gun({ homing = 5, targets = ssfx.newTargets() }), 0, 0, 0)
    fx:fire(gun({ homing = 5, homingRange = 80, tag = 80 }), 0, 0, 0)
    assert.same({ 80 }, quads.pluck(play(2, 120), "tag"))
    expect.near({ 200, 0 }, placeOf(short), 0.01)
    expect.near({ 200, 0 }, placeOf(alone), 0.01)
  end)

  it("goes on to the nearest that it has not struck", function()
    geometry.addAll(targets, {
      { id = 3, x = 50, y = 0, radius = 5 }, { id = 1, x = 50, y = 60, radius = 5 },
      { id = 4, x = -20, y = 80, radius = 5 }, { id = 2, x = 300, y = 0, radius = 5 },
    })
    fx:fire(gun({ homing = 50, pierce = 3 }), 0, 0, 0)
    assert.same({ 3, 1, 4, 2 }, ids(play(8, 480)))
  end)
end)

describe("the list of hits", function()
  before_each(begin)

  local function strike(count, set)
    local weapon = gun({ targets = set }, { speed = 0 })
    for tag = 1, count do fx:setTag(fx:fire(weapon, 0, 0, 0), tag) end
    fx:update(0.01)
  end

  it("keeps them across updates, oldest first", function()
    row(30, 60, 90)
    fx:fire(gun({ pierce = 9 }), 0, 0, 0)
    for _ = 1, 50 do fx:update(0.1) end
    assert.same({ 1, 2, 3 }, ids(read()))
    assert.same({}, read())
  end)

  it("gives one set's hits, and leaves the others'", function()
    local others = ssfx.newTargets()
    targets:add(1, 0, 0, 5)
    others:add(2, 0, 0, 5)
    for _ = 1, 2 do
      strike(1, targets)
      strike(2, others)
    end
    assert.same({}, read(ssfx.newTargets()))
    assert.same({ 2, 2, 2, 2 }, ids(read(others)))
    strike(1, others)
    assert.same({ 1, 1, 2 }, ids(read()))
  end)

  it("keeps the rest when a loop is left early", function()
    row(0)
    strike(5)
    for _ in fx:hits(targets) do break end -- luacheck: ignore
    assert.has_error(function()
      for _ in fx:hits() do error("in the loop") end -- luacheck: ignore
    end)
    assert.equal(3, #read())
  end)

  it("lets the loop fire, update, clear the set and read hits itself, and gives each hit once", function()
    local seen, made = 0, 40
    row(0)
    strike(made)
    for _ in fx:hits(targets) do
      seen = seen + 1
      if made < 3000 then
        targets:clear()
        row(0)
        strike(seen * 50)
        made = made + seen * 50
        collectgarbage()
      end
      if seen == 7 then seen = seen + #read() end
    end
    assert.equal(made, seen + #read())
  end)

  it("belongs to its pool, and goes when that is cleared", function()
    row(0)
    strike(3)
    for _ in ssfx.newEffects():hits(targets) do error("another pool's hit") end -- luacheck: ignore
    local seen = 0
    for _ in fx:hits() do
      seen = seen + 1
      fx:clear()
    end
    assert.equal(1, seen)
  end)

  it("drops the oldest past 2^20, with one warning #sized", function()
    for id = 1, 1024 do targets:add(id, 0, 0, 5) end
    local weapon = gun({ pierce = HUGE }, { speed = 0, life = 0.001 })
    for tag = 1, 1100 do
      fx:setTag(fx:fire(weapon, 0, 0, 0), tag)
      fx:update(0.01)
    end
    local count, first, last = 0, nil, nil
    for _, tag in fx:hits() do count, first, last = count + 1, first or tag, tag end
    assert.same({ 2 ^ 20, 77, 1100 }, { count, first, last })
    assert.equal(1, #warnings)
    expect.contains(warnings[1], "unread")
  end)
end)

describe("seeded fights agree with brute force", function()
  before_each(begin)

  local function walk(random, shapes)
    local moved = {}
    for i, s in ipairs(shapes) do
      local x, y = s.x + random:between(-3, 3), s.y + random:between(-3, 3)
      moved[i] = { id = s.id, x = x, y = y, radius = s.radius, w = s.w, h = s.h }
    end
    return moved
  end

  local function fire(random, frame, x, y)
    local shot = {
      frame = frame, x = x + random:between(-500, 500), y = y + random:between(-500, 500),
      angle = random:between(-4, 4), hits = {},
      speed = 10 ^ random:between(1.5, 4), drag = random:pick({ 0, 0, 3 }), life = random:between(0.05, 0.6),
      radius = random:pick({ 0.25, 4, 30 }), pierce = random:pick({ 0, 0, 1, 5, 60 }),
    }
    local body = { speed = shot.speed, drag = shot.drag, life = shot.life }
    return fx:fire(gun({ radius = shot.radius, pierce = shot.pierce }, body), shot.x, shot.y, shot.angle), shot
  end

  local function fight(random, layout, origin)
    local frames, fired = {}, {}
    local shapes = geometry.scatter(random, layout, 150, origin, -origin, 500)
    for frame = 1, 15 do
      shapes = walk(random, shapes)
      frames[frame] = { dt = random:between(0.002, 0.06), shapes = shapes }
      targets:clear()
      geometry.addAll(targets, shapes)
      for _ = 1, 14 do
        local body, shot = fire(random, frame, origin, -origin)
        fired[body] = shot
      end
      for _, hit in ipairs(play(frames[frame].dt)) do
        hit.frame = frame
        table.insert(fired[hit.body].hits, hit)
      end
    end
    return fired, frames
  end

  -- Rounding may decide a graze, so each shot has to lie between a thinner and a fatter one where those two agree.
  local function compare(shot, frames, slack)
    local thin, fat = shots.hits(shot, frames, -slack), shots.hits(shot, frames, slack)
    if shots.summary(thin) ~= shots.summary(fat) then return 0, 1 end
    assert.equal(shots.summary(fat), shots.summary(shot.hits))
    for i, hit in ipairs(shot.hits) do
      local doubt = math.abs(thin[i].x - fat[i].x) + math.abs(thin[i].y - fat[i].y) + slack
      expect.near({ fat[i].x, fat[i].y }, { hit.x, hit.y }, doubt)
    end
    return #fat, 0
  end

  for seed, layout in ipairs({ "even", "crowded", "walled", "straggling" }) do
    for origin, slack in pairs({ [0] = 0.003, [250000] = 0.04 }) do
      it(("among %s shapes around %d"):format(layout, origin), function()
        local fired, frames = fight(Random.new(seed + origin), layout, origin)
        local hits, grazes = 0, 0
        for _, shot in pairs(fired) do
          local struck, grazed = compare(shot, frames, slack)
          hits, grazes = hits + struck, grazes + grazed
        end
        assert.is_true(hits > 50 and grazes < 20, ("%d hits, %d grazes"):format(hits, grazes))
      end)
    end
  end
end)

describe("bad input to a fight", function()
  before_each(begin)

  it("raises for a wrong value, and names it", function()
    for key, values in pairs({
      targets = { 5, {}, fx }, radius = { -1, NAN, "big" }, tag = { "orc", {} }, pierce = { -1, 1.5, NAN },
      rehit = { -1, NAN }, homing = { -1, NAN }, homingRange = { -1, NAN }, explodes = { 1 },
    }) do
      for _, value in ipairs(values) do
        expect.raises(function() gun({ [key] = value }) end, key)
      end
    end
    expect.raises(function() fx:hits(fx) end, "targets", "a target set")
    expect.raises(function() fx:setTag(fx:fire(gun(), 0, 0, 0), "orc") end, "expected a number")
  end)

  it("leaves a weapon and its shots their set, when the script lets go of both", function()
    local function fireAndForget()
      local set = ssfx.newTargets()
      set:add(4, 50, 0, 5)
      fx:fire(gun({ targets = set }), 0, 0, 0)
    end
    fireAndForget()
    for _ = 1, 3 do collectgarbage() end
    fx:update(1)
    for _ = 1, 3 do collectgarbage() end
    for _ = 1, 20 do assert.same({}, read(ssfx.newTargets())) end
    onlyHit(read(), 4, 45, 0)
  end)

  it("sees a set as it is at each update", function()
    row(50)
    fx:fire(gun({ homing = 1 }), 0, 0, 0)
    play(0.3)
    targets:clear()
    assert.same({}, play(0.5))
    targets:add(1, 20, 0, 5)
    targets:add(2, 100, 0, 5)
    onlyHit(play(0.5), 2, 95, 0)
  end)

  it("sees each shape that is added to a set that is never cleared", function()
    local weapon = gun()
    for id = 1, 300 do
      local x, y = id * 370 % 4999, id * 30
      targets:add(id, x, y, 5)
      fx:fire(weapon, x - 10, y, 0)
      onlyHit(play(0.1), id, x - 5, y, 0.01)
    end
  end)

  it("lets shots that are nowhere, or go nowhere, harm no other", function()
    row(50)
    for _, bad in ipairs({ NAN, HUGE, -HUGE, 1e300, 3e38 }) do
      for _, weapon in ipairs({ gun({ tag = 1 }), gun({ tag = 1, homing = 3, rehit = 0, explodes = true }) }) do
        fx:fire(weapon, bad, 900, 0)
        fx:fire(weapon, 0, 900, bad)
        fx:move(fx:fire(weapon, 0, 900, 0), bad, bad)
        fx:setVelocity(fx:fire(weapon, 0, 900, 0), bad, 0)
        fx:span(fx:fire(weapon, 0, 900, 0), 0, 900, bad, 900)
      end
    end
    fx:fire(gun({ tag = 2 }), 0, 0, 0)
    onlyHit(play(1, 10), 1, 45, 0)
    play(1e9)
    assert.equal(0, (fx:count()))
  end)

  it("strikes huge shapes, and with a huge radius", function()
    targets:addBox(1, 1e30, 0, 2e30 + 1e20, 1e30)
    targets:add(2, -1e9, 0, 1)
    fx:fire(gun({ pierce = 9 }), 0, 0, 0)
    assert.same({ 1 }, ids(play(1)))
    fx:fire(gun({ pierce = 9, radius = 1e30 }), 0, 0, 0)
    assert.same({ 1, 2 }, ids(play(1)))
  end)

  it("stays quick with every target on one point #sized", function()
    local start = os.clock()
    for id = 65536, 1, -1 do targets:add(id, 50, 0, 5) end
    local plain, piercing = gun({ homing = 1 }), gun({ pierce = 3 })
    for _ = 1, 2000 do fx:fire(plain, 0, 0, 0) fx:fire(piercing, 0, 0, 0) end
    assert.equal(2000 * 5, #play(1, 10))
    fx:fire(gun({ pierce = HUGE, homing = 1 }, { speed = 1 }), 50, 0, 0)
    assert.equal(65536, #play(1, 10))
    assert.is_true(os.clock() - start < 3)
  end)

  it("ends an update of any length, whatever the rehit", function()
    row(0)
    fx:fire(gun({ rehit = 0, homing = 9, impact = "a" }, { speed = 1, life = HUGE }), 0, 0, 0)
    fx:fire(gun({ rehit = 1e-9, impact = "a" }, { speed = 0, life = HUGE }), 0, 0, 0)
    local count = #play(1e9)
    assert.is_true(count >= 2 and count <= 1000)
  end)

  it("loses no hit to a pool that has no room for the impacts", function()
    fx = ssfx.newEffects({ capacity = 8 })
    row(50, 80)
    local weapon = gun({ pierce = 1, impact = { component = "a", count = 50 }, persistent = "a" })
    for _ = 1, 8 do assert(fx:fire(weapon, 0, 0, 0)) end
    assert.equal(16, #play(1))
  end)
end)

describe("a fight's memory", function()
  before_each(begin)

  local function newFight()
    local weapons = {
      gun({ impact = { component = "a", count = 8, life = 0.2 }, trail = "a" }, { speed = 600, life = 0.5 }),
      gun({ pierce = HUGE, radius = 150, explodes = true }, { speed = 600, life = 0.5 }),
      gun({ rehit = 0.1, homing = 4 }, { speed = 300, life = 0.5 }),
    }
    return function(frames)
      local damage = 0
      for _ = 1, frames do
        targets:clear()
        for id = 1, 400 do targets:add(id, id * 37 % 500, id * 91 % 503, 6) end
        for i = 1, 9 do fx:setTag(fx:fire(weapons[i % 3 + 1], i * 50, 250, i), 1) end
        fx:update(1 / 32)
        for _, tag in fx:hits(frames % 2 == 0 and targets or nil) do damage = damage + tag end
      end
      return damage > 100 * frames
    end
  end

  local function liveBlocks()
    collectgarbage()
    collectgarbage()
    return probe.liveBlocks()
  end

  it("does not grow once it is under way", function()
    if jit then jit.off() end
    finally(function() if jit then jit.on() end end)
    local fight = newFight()
    fight(100)
    assert.same({ true, true, 0, 0 }, { probe.watch(function() return fight(200) and fight(201) end) })
  end)

  it("is all given back, even if an allocation fails on the way", function()
    local function wholeFight()
      fx, targets = ssfx.newEffects({ capacity = 2000 }), ssfx.newTargets({ capacity = 400 })
      return newFight()(6)
    end
    local function run(...)
      local ok, result, lua, c = probe.watch(wholeFight, ...)
      if not ok then expect.contains(result, "memory") end
      fx, targets = nil, nil
      return liveBlocks(), lua + c
    end
    if jit then jit.off() end
    finally(function() if jit then jit.on() end end)
    run()
    local before, allocations = run()
    for first = 1, allocations do assert.equal(before, (run(first, first))) end
  end)
end)
