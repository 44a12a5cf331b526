-- Seeded call sequences against a model that steps each effect the plain way.
local Model = require("spec.support.pool_model")
local quads = require("spec.support.quads")
local Random = require("spec.support.random")
local ssfx = require("ssfx")
local stage = require("spec.support.stage")

local function randomLook(random, depth)
  local look = { component = "dot", blend = random:pick({ "alpha", "alpha", "add" }), spin = random:integer(-2, 2),
    life = random:integer(1, depth and 40 or 200) * Model.TICK, speed = random:integer(0, 90),
    drag = random:integer(0, 1) * random:between(0, 4) }
  for i = 1, depth and random:integer(math.min(depth, 1), depth) or 0 do
    local part, cue = randomLook(random, depth - 1), random:integer(1, 4)
    part.offset, part.spread = { random:between(-9, 9), random:between(-9, 9) }, random:between(0, 3)
    part.count, part.even, part.delay = random:integer(1, 2), true, "end"
    if cue > 1 then part.delay, part.follow = random:pick({ 0, 3, 20 }) * Model.TICK, random:integer(1, 3) == 1 end
    if cue == 2 then
      part.every, part.duration = random:integer(6, 12) * Model.TICK, random:pick({ 0.25, math.huge })
    end
    look[i] = part
  end
  return look
end

local function isAt(quad, effect)
  return math.abs(quad.x - effect.x) + math.abs(quad.y - effect.y) < 0.02 and quad.blend == effect.look.blend
    and math.abs(quad[2].x - quad[1].x - 2 * math.cos(effect.angle)) < 0.01
end

-- Alpha effects draw in the order made, but parts of one step may be made in any.
local function compare(fx, model, hasParts)
  assert.same({ #model.list + #model.waiting, model.dropped }, { fx:count() })
  local built = quads.of(fx)
  assert.equal(#model.list, #built)
  for _, effect in ipairs(model.list) do
    local at = 1
    while built[at] and not isAt(built[at], effect) do
      at = at + 1
    end
    assert(built[at], "an effect is out of place")
    assert(at == 1 or hasParts or effect.look.blend == "add", "an effect is out of order")
    table.remove(built, at)
  end
end

local function play(seed, hasParts)
  local random, looks, styles, held, given = Random.new(seed), {}, {}, {}, {}
  for i = 1, 6 do
    looks[i] = randomLook(random, hasParts and 2)
    styles[looks[i]] = ssfx.newStyle(looks[i])
  end
  local weapon = ssfx.newWeapon({ body = looks[1], impact = looks[2] })
  local capacity = hasParts and 5000 or random:pick({ 5, 40, 300 })
  local fx, model = ssfx.newEffects({ capacity = capacity }), Model.new(capacity)
  local function hold(handle, effect)
    assert.equal(effect == nil, handle == nil)
    if not handle then return end
    assert(not given[handle] and handle < 2 ^ 53, "a handle came twice")
    effect.handle, given[handle], held[#held + 1] = handle, true, effect
    if #held > (hasParts and 6 or 25) then table.remove(held, 1) end
  end
  local CALLS = {
    function(look, x, y, angle) hold(fx:spawn(styles[look], x, y, angle), model:add(look, x, y, angle, true)) end,
    function(_, x, y, angle)
      local body = model:add(looks[1], x, y, angle, true)
      hold(fx:fire(weapon, x, y, angle), body)
      if body then body.wasFired = true end
    end,
    function(look, x, y, angle)
      local count = random:integer(0, hasParts and 1 or 30)
      fx:burst(styles[look], count, x, y, angle)
      local tried = math.min(count, 4 * capacity)
      for _ = 1, tried do
        model:add(look, x, y, angle)
      end
      model.dropped = model.dropped + count - tried
    end,
    function()
      local ticks = random:integer(0, hasParts and 16 or 8)
      fx:update(ticks * Model.TICK)
      for _ = 1, ticks do
        model:tick()
      end
      compare(fx, model, hasParts)
    end,
    function(_, x, y, angle, effect)
      -- A move would spread timed parts along its way.
      if (hasParts and fx.place or fx.move)(fx, effect.handle, x, y, angle) then model:place(effect, x, y, angle) end
    end,
    function(_, vx, vy, _, effect)
      if fx:setVelocity(effect.handle, vx, vy) then effect.vx, effect.vy = vx, vy end
    end,
    function(_, _, _, _, effect)
      if not fx:hit(effect.handle) then return end
      model:hit(effect)
      if effect.wasFired then model:add(looks[2], effect.x, effect.y, effect.angle) end
    end,
    function(_, _, _, _, effect)
      local fade = random:pick({ 0, 0.25, 0.25 })
      if fx:stop(effect.handle, fade) then model:stop(effect, fade) end
    end,
    function(_, _, _, _, effect)
      local parent = random:pick(held) or effect
      assert.equal(model:attach(effect, parent), fx:attach(effect.handle, parent.handle))
    end,
  }
  for _ = 1, hasParts and 250 or 800 do
    local effect = random:pick(held) or { isGone = true }
    assert.equal(not effect.isGone, fx:alive(effect.handle))
    local x, y = random:between(-99, 99), random:between(-99, 99)
    random:pick(CALLS)(random:pick(looks), x, y, random:between(-3, 3), effect)
  end
end

describe("a pool agrees with the model over random calls,", function()
  before_each(stage.open)
  local first, last = Random.seeds("1-6")
  for seed = first, last do
    it("when it is full, seed " .. seed, function() play(seed, false) end)
    it("with nested parts, seed " .. seed, function() play(seed, true) end)
  end
end)
