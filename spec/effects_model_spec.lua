-- Seeded call sequences against a model that steps each effect the plain way.
local pack = require("spec.support.pack")
local quads = require("spec.support.quads")
local Random = require("spec.support.random")
local ssfx = require("ssfx")

local Model = {}
Model.__index = Model

function Model:add(look, x, y, angle, rank)
  if #self.list == self.capacity then
    local victim
    for i = #self.list, 1, -1 do
      victim = not self.list[i].held and i or victim
    end
    if not victim then
      self.dropped = self.dropped + 1
      return nil
    end
    table.remove(self.list, victim)
  end
  local effect = { look = look, x = x, y = y, angle = angle, age = 0, ends = look.life, held = rank == "first",
    vx = look.speed * math.cos(angle), vy = look.speed * math.sin(angle) }
  self.list[#self.list + 1] = effect
  return effect
end

function Model:sweep()
  local kept = {}
  for _, effect in ipairs(self.list) do
    local ancestor = effect
    while ancestor and ancestor.age < ancestor.ends do
      ancestor = ancestor.parent
    end
    effect.gone = ancestor ~= nil
    if not effect.gone then kept[#kept + 1] = effect end
  end
  self.list = kept
end

-- Moves and turns an effect, and with it all that is attached, as one rigid body.
function Model:place(effect, x, y, angle)
  local turn = angle - effect.angle
  for _, child in ipairs(self.list) do
    if child.parent == effect then
      local dx, dy, cos, sin = child.x - effect.x, child.y - effect.y, math.cos(turn), math.sin(turn)
      self:place(child, x + dx * cos - dy * sin, y + dx * sin + dy * cos, child.angle + turn)
    end
  end
  effect.x, effect.y, effect.angle = x, y, angle
end

function Model:update(dt)
  for _, effect in ipairs(self.list) do
    local drag = effect.look.drag
    local kept = math.exp(-drag * dt)
    local distance = effect.parent and 0 or drag > 0 and (1 - kept) / drag or dt
    self:place(
      effect,
      effect.x + effect.vx * distance,
      effect.y + effect.vy * distance,
      effect.angle + effect.look.spin * dt
    )
    effect.vx, effect.vy, effect.age = effect.vx * kept, effect.vy * kept, effect.age + dt
  end
  self:sweep()
end

local function compare(fx, model)
  assert.same({ #model.list, model.dropped }, { fx:count() })
  local built, position = quads.of(fx), 0
  local additive = 0
  for _, effect in ipairs(model.list) do
    if effect.look.blend == "add" then
      additive = additive + effect.x
    else
      position = position + 1
      local quad = built[position]
      assert(math.abs(quad.x - effect.x) + math.abs(quad.y - effect.y) < 0.02, "an effect is out of place")
      assert(math.abs(quad[2].x - quad[1].x - 2 * math.cos(effect.angle)) < 0.01, "an effect is turned wrongly")
    end
  end
  for i = position + 1, #built do
    additive = additive - built[i].x
  end
  assert.near(0, additive, 0.2)
end

describe("a pool", function()
  for seed = 1, 12 do
    it("agrees with the model over random calls, seed " .. seed, function()
      pack.load({ { id = "dot" } })
      local random, looks, styles = Random.new(seed), {}, {}
      for i = 1, 6 do
        looks[i] = { component = "dot", blend = i % 3 == 0 and "add" or "alpha", life = random:integer(1, 200) / 64,
          speed = random:integer(0, 90), drag = i % 2 * random:between(0, 4), spin = random:integer(-2, 2) }
        styles[looks[i]] = ssfx.newStyle(looks[i])
      end
      local weapon = ssfx.newWeapon({ body = styles[looks[1]], impact = styles[looks[2]] })
      local capacity = random:pick({ 5, 40, 300 })
      local fx, model =
        ssfx.newEffects({ capacity = capacity }), setmetatable({ list = {}, capacity = capacity, dropped = 0 }, Model)
      local held, given = {}, {}
      local function hold(handle, effect)
        assert.equal(effect == nil, handle == nil)
        if not handle then return end
        assert(not given[handle] and handle < 2 ^ 53, "a handle came twice")
        effect.handle, given[handle], held[#held + 1] = handle, true, effect
        if #held > 25 then table.remove(held, 1) end
      end
      local function finish(effect)
        effect.ends = 0
        model:sweep()
      end
      local CALLS = {
        function(look, x, y, angle)
          hold(fx:spawn(styles[look], x, y, angle), model:add(look, x, y, angle, "first"))
        end,
        function(_, x, y, angle)
          local body = model:add(looks[1], x, y, angle, "first")
          hold(fx:fire(weapon, x, y, angle), body)
          if body then body.fired = true end
        end,
        function(look, x, y, angle)
          local count = random:integer(0, 30)
          fx:burst(styles[look], count, x, y, angle)
          local tried = math.min(count, 4 * capacity)
          for _ = 1, tried do
            model:add(look, x, y, angle)
          end
          model.dropped = model.dropped + count - tried
        end,
        function()
          local dt = random:integer(0, 8) / 64
          fx:update(dt)
          model:update(dt)
          compare(fx, model)
        end,
        function(_, x, y, angle, effect)
          if fx:move(effect.handle, x, y, angle) then model:place(effect, x, y, angle) end
        end,
        function(_, vx, vy, _, effect)
          if fx:setVelocity(effect.handle, vx, vy) then effect.vx, effect.vy = vx, vy end
        end,
        function(_, _, _, _, effect)
          if not fx:hit(effect.handle) then return end
          finish(effect)
          if effect.fired then model:add(looks[2], effect.x, effect.y, effect.angle) end
        end,
        function(_, _, _, _, effect)
          if fx:stop(effect.handle, 0.25) then effect.ends = math.min(effect.ends, effect.age + 0.25) end
        end,
        function(_, _, _, _, effect)
          local parent = random:pick(held) or effect
          local ancestor = parent
          while ancestor and ancestor ~= effect do
            ancestor = ancestor.parent
          end
          local allowed = not (effect.gone or parent.gone or ancestor)
          assert.equal(allowed, fx:attach(effect.handle, parent.handle))
          if allowed then effect.parent = parent end
        end,
      }
      for _ = 1, 1500 do
        local effect = random:pick(held) or { gone = true }
        assert.equal(not effect.gone, fx:alive(effect.handle))
        random:pick(CALLS)(
          random:pick(looks),
          random:between(-99, 99),
          random:between(-99, 99),
          random:between(-3, 3),
          effect
        )
      end
    end)
  end
end)
