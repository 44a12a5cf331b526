-- The emitters as ParticleSystems. Those of one kind share a system, which is far quicker than one each.
local art = require("spec.bench.love.art")
local common = require("spec.bench.common")
local place = require("spec.bench.scenes.emitter").place

local graphics = love.graphics
local emitter = {}

function emitter.play(host, options)
  local image, quads = art.blob(host)
  local systems, kinds, emitters = {}, options.styles or 1, options.emitters or 1
  local shared, due, turn = emitters > kinds, common.perSecond(options.sparks), 0
  for i = 1, kinds do
    local system = graphics.newParticleSystem(image, options.sparks / kinds * 1.2)
    system:setQuads(quads)
    system:setPosition(place(i))
    system:setEmissionRate(shared and 0 or options.sparks / kinds)
    system:setParticleLifetime(1)
    system:setEmissionArea("uniform", 100, 50)
    system:setSpeed(20, 200 + i)
    system:setSpread(2 * math.pi)
    system:setLinearAcceleration(0, 200 + i)
    system:setLinearDamping(1.5)
    system:setSpin(-3, 3)
    system:setSpinVariation(1)
    system:setRadialAcceleration(options.swirl and -100 or 0)
    system:setTangentialAcceleration(options.swirl and 150 or 0)
    system:setSizes(0.1, 0.3, 0.05)
    system:setColors(1, 1, 0.6, 1, 1, 1 / (1 + i), 0.1, 0.8, 0.4, 0, 0, 0)
    systems[i] = system
  end
  graphics.setBlendMode("add")
  return function()
    for _ = 1, shared and due() or 0 do
      turn = turn % emitters + 1
      local system = systems[turn % kinds + 1]
      system:setPosition(place(turn))
      system:emit(1)
    end
    for i = 1, kinds do
      systems[i]:update(common.DT)
      graphics.draw(systems[i])
    end
  end, function()
    local count = 0
    for i = 1, kinds do count = count + systems[i]:getCount() end
    return count
  end
end

return emitter
