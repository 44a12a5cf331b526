-- Bodies whose path has no closed form, against a twin with no targets whose path is sampled finely.
local Random = require("spec.support.random")
local ssfx = require("ssfx")
local stage = require("spec.support.stage")

describe("a body strikes a small target anywhere on its path, at any step size, with", function()
  for name, keys in pairs({
    turn = { speed = 300, turn = { 2, 9 } },
    accel = { speed = 0, accel = { 200, 900 }, gravity = { 0, 300 } },
    ["radial and tangent"] = { speed = 200, radial = -900, tangent = { -300, 300 }, offset = { 0, 40 } },
    wander = { speed = 200, wander = { pixels = 40, hertz = 4 } },
    ["turn, drag and wander"] = { speed = 400, turn = -5, drag = 0.5, wander = { pixels = 9, hertz = 3 } },
  }) do
    it(name, function()
      stage.open()
      local targets, random = ssfx.newTargets({ capacity = 9 }), Random.new(1)
      local twin = ssfx.newWeapon({ body = stage.dot(keys) })
      local gun = ssfx.newWeapon({ base = twin, targets = targets })
      for seed = 1, 15 do
        local fx, path = ssfx.newEffects({ capacity = 9, seed = seed }), {}
        local body = fx:fire(twin, 0, 0, seed)
        for i = 1, random:integer(300, 950) do
          fx:update(0.001)
          local x, y = fx:position(body)
          path[i] = { x = x, y = y }
        end
        local centre, first = path[#path], 1
        while stage.distance(path[first], centre) > 2 do
          first = first + 1
        end
        targets:clear()
        targets:add(7, centre.x, centre.y, 2)
        for _, steps in ipairs({ 1, 4, 60, 333 }) do
          fx = ssfx.newEffects({ capacity = 9, seed = seed })
          fx:fire(gun, 0, 0, seed)
          stage.run(fx, 1, steps)
          local id, _, x, y = fx:hits()()
          assert.equal(7, id)
          assert.near(0, stage.distance(path[first], { x = x, y = y }), 1.5)
        end
      end
    end)
  end
end)
