-- Whole nested styles, with all their random draws, look the same however time is cut into steps.
local quads = require("spec.support.quads")
local Random = require("spec.support.random")
local randomStyle = require("spec.support.random_style")
local ssfx = require("ssfx")
local stage = require("spec.support.stage")

-- `move` is left out, since it is spread over the last step.
local CALLS = {
  function(fx, handle) fx:place(handle, 40, -30, 2) end,
  function(fx, handle) fx:setVelocity(handle, -30, 50) end,
  function(fx, handle) fx:setScale(handle, -1.5, 1.5) end,
  function(fx, handle) fx:setColor(handle, 1, 0.5, 0) end,
  function(fx, handle) fx:stop(handle, 0.9) end,
  function(fx, handle) fx:hit(handle) end,
  function(fx, handle) fx:span(handle, 0, 0, 30, 40) end,
  function(fx, handle) fx:attach(handle, fx:spawn(stage.style({ speed = 30, turn = 1, spin = -2 }), 9, 9)) end,
}

-- The style is spawned and burst, and its handle gets two calls on the way.
local function play(scene, count, random)
  local fx, style = ssfx.newEffects({ capacity = 20000, seed = 3 }), ssfx.newStyle(scene.keys)
  local handle = fx:spawn(style, 0, 0, 1, 5, -5)
  fx:burst(style, 2, 300, 0)
  for leg, left in ipairs({ 0.313, 0.419, 0.637 }) do
    for steps = count, 1, -1 do
      local dt = left / steps * (random and steps > 1 and random:between(0, 2) or 1)
      fx:update(dt)
      left = left - dt
    end
    if scene[leg] then CALLS[scene[leg]](fx, handle) end
  end
  assert.equal(0, select(2, fx:count()))
  return quads.of(fx)
end

-- The parts of a ribbon's two end points, and of a follower from before its parent was there, do depend on the steps.
local function prune(keys)
  if keys[1] then keys.ribbon, keys.prewarm = nil, not keys.follow and keys.prewarm or nil end
  for _, part in ipairs(keys) do
    prune(part)
  end
  return keys
end

local function isAlike(a, b)
  if stage.distance(a[1], b[1]) + stage.distance(a[3], b[3]) > 0.05 then return false end
  for channel = 1, 4 do
    if math.abs(a.color[channel] - b.color[channel]) > 2 then return false end
  end
  return math.abs(a[1].u - b[1].u) + math.abs(a[1].v - b[1].v) < 1e-3 and a.blend == b.blend
end

-- The order among births of one step is free.
local function expectAlike(expected, actual)
  assert.equal(#expected, #actual)
  for _, quad in ipairs(expected) do
    local at = 1
    while actual[at] and not isAlike(quad, actual[at]) do
      at = at + 1
    end
    assert(actual[at], ("nothing is like the quad at %g, %g"):format(quad.x, quad.y))
    table.remove(actual, at)
  end
end

describe("a random style", function()
  local first, last = Random.seeds("1-60")
  for seed = first, last do
    it("is the same after long steps, short ones and ragged ones, seed " .. seed, function()
      stage.open()
      local random, expected = Random.new(seed), {}
      local scene = { random:integer(1, #CALLS), random:integer(1, #CALLS) }
      while #expected < 3 or #expected > 400 do
        scene.keys = prune(randomStyle(random, { depth = seed % 3 + 1, timed = seed % 2 == 0, strips = seed % 5 < 2 }))
        expected = play(scene, 1)
      end
      expectAlike(expected, play(scene, 25))
      expectAlike(expected, play(scene, 170))
      expectAlike(expected, play(scene, 4, random))
    end)
  end
end)
