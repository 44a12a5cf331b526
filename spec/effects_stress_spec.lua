-- Random styles and calls with hostile numbers, in tiny pools. The sanitizers see what the assertions do not.
local probe = require("probe")
local quads = require("spec.support.quads")
local Random = require("spec.support.random")
local randomStyle = require("spec.support.random_style")
local ssfx = require("ssfx")
local stage = require("spec.support.stage")

local EXTREMES = { 0, 1e-40, 1e-9, 1e-4, 0.01, 1, 1e4, 1e9, 1e19, 3e38 }
local HOSTILE = { 0 / 0, math.huge, -math.huge, 1e300, -1e300, 3e38, -3e38, 1e9, -1e9, 1e-300, 0 }

local Game = {}
Game.__index = Game

function Game:isHostile()
  return self.random:between(0, 1) < self.hostility
end

function Game:number(size)
  return self:isHostile() and self.random:pick(HOSTILE) or self.random:between(-size, size)
end

function Game:seconds()
  return self:isHostile() and self.random:pick(EXTREMES) or self.random:pick({ 0, 1 / 60, 1 / 60, 0.1, 0.7 })
end

function Game:style(isTimed)
  local function number(min, max)
    if not self:isHostile() then return self.random:between(min, max) end
    local extreme = self.random:pick(EXTREMES) * (min < 0 and self.random:pick({ -1, 1 }) or 1)
    return max == 1 and min >= 0 and math.min(extreme, 1) or extreme
  end
  while true do
    local options = { depth = self.random:integer(0, 3), timed = isTimed, strips = true, number = number }
    local isMade, result = pcall(ssfx.newStyle, randomStyle(self.random, options))
    if isMade then return result end
    assert(result:find("%.life") or result:find("%.every") or result:find("%.spacing"), result)
  end
end

function Game:restock(place)
  local random = self.random
  self.styles[place] = self:style(random:pick({ true, false }))
  self.weapons[place] = ssfx.newWeapon({
    body = { base = self.styles[place], count = random:pick({ 1, 1, 4 }) }, muzzle = random:pick(self.styles),
    trail = random:pick(self.styles), impact = random:pick(self.styles), persistent = random:pick(self.styles),
    targets = random:pick({ self.targets, false }), radius = 3, pierce = random:pick({ 0, 2, math.huge }),
    rehit = random:pick({ 0, 0.1, math.huge }), homing = random:pick({ 0, 5 }), explodes = random:pick({ true, false }),
  })
end

function Game:keep(handle, another)
  if not handle then return end
  assert(not self.given[handle], "a handle came twice")
  self.given[handle], self.handles[self.random:integer(1, #self.handles)] = true, handle
  self:keep(another)
end

function Game:look(drawable)
  local count, pointer = drawable:build()
  assert(count <= 4 * self.capacity + 4096, "too many quads")
  for vertex = 1, count * 4, math.ceil(count / 8) * 2 + 1 do
    local x, y, u, v = probe.vertex(pointer, vertex)
    assert(math.abs(x) + math.abs(y) < math.huge, "a vertex is nowhere")
    assert(u >= 0 and u <= 1 and v >= 0 and v <= 1, "a vertex is off its page")
  end
end

local function callsOf(game, fx)
  local random = game.random
  local function x() return game:number(60) end
  local function angle() return game:number(4) end
  local function handle() return random:pick(game.handles) end
  local function subject() return random:pick({ random:pick(game.styles), random:pick(game.styles), "loop" }) end
  local function update() fx:update(game:seconds()) end
  local function move() fx:move(handle(), x(), x(), random:pick({ angle(), n = 2 })) end
  local function attach() fx:attach(handle(), handle()) end
  local function spawn() game:keep(fx:spawn(subject(), x(), x(), angle(), x(), x())) end
  local RARE = {
    function() fx:clear() end,
    function() game:restock(random:integer(1, 4)) end,
    function() game:restock(random:integer(1, 4)) end,
    function() ssfx.setPalette(random:pick({ "noir", "seafoam" })) end,
    function() collectgarbage("step") end,
    ssfx.reload,
  }
  return {
    update, update, update, move, move, move, attach, attach, spawn, spawn,
    function() game:keep(fx:fire(random:pick(game.weapons), x(), x(), angle(), random:pick({ x(), n = 2 }))) end,
    function() fx:burst(subject(), random:pick({ 1, 9, 2 ^ 20 }), x(), x(), angle(), x(), x()) end,
    function() fx:impact(random:pick(game.weapons), x(), x(), angle()) end,
    function() fx:text(random:pick(game.styles), random:pick({ x(), "", ("0é\255"):rep(20) }), x(), x()) end,
    function() fx:place(handle(), x(), x(), random:pick({ angle(), n = 2 })) end,
    function() fx:span(handle(), x(), x(), x(), x()) end,
    function() fx:setVelocity(handle(), x(), x()) end,
    function() fx:setScale(handle(), game:number(2), game:number(2)) end,
    function() fx:setColor(handle(), random:pick({ "midtone", { 0.5, 0.5, 0.5, 0.5 } })) end,
    function() fx:setTag(handle(), x()) end,
    function() fx:stop(handle(), game:seconds()) end,
    function() fx:hit(handle()) end,
    function() for _, _, _, _, body in fx:hits() do fx:stop(body, 0.1) end end,
    function() game:look(random:pick({ fx, fx, fx:layers(-8, 0) })) end,
    function() assert(fx:count() <= game.capacity, "the pool is over its capacity") end,
    function()
      local effect = handle()
      assert((fx:position(effect) ~= nil) == fx:alive(effect) and (fx:velocity(effect) ~= nil) == fx:alive(effect))
    end,
    function() return random:integer(1, 4) == 1 and random:pick(RARE)() end,
  }
end

describe("a tiny pool under hostile calls", function()
  local first, last = Random.seeds("1-18")
  for seed = first, last do
    it("keeps within its bounds, and can be emptied, seed " .. seed, function()
      stage.open()
      local random = Random.new(seed)
      local game = setmetatable({ random = random, capacity = random:pick({ 1, 2, 5, 20, 70, 200 }), given = {},
        hostility = seed % 3 * 0.05, styles = {}, weapons = {}, handles = { 0, 0, 0, 0, 0, 0 },
        targets = ssfx.newTargets({ capacity = 9 }) }, Game)
      for id = 1, 4 do
        game.targets:add(id, random:between(-60, 60), random:between(-60, 60), 9)
        game:restock(id)
      end
      local fx = ssfx.newEffects({ capacity = game.capacity, seed = seed })
      local calls = callsOf(game, fx)
      for _ = 1, 2000 do
        random:pick(calls)()
      end

      -- With every handle stopped, all that is left gives way in the end. So no place has leaked.
      for handle in pairs(game.given) do
        fx:stop(handle)
      end
      if game.hostility > 0 then fx:clear() else stage.run(fx, 400, 4) end
      for _ = 1, game.capacity do
        assert.is_number(fx:spawn("dot", 3, 4))
      end
      local list = quads.of(fx)
      assert.same({ game.capacity, { 2, 3, 4, 5 } }, { #list, quads.bounds(list[#list]) })
    end)
  end
end)
