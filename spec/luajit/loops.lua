-- Runs each hot call in a loop, and prints how LuaJIT's traces of it ended, and the garbage with and without them.
local traceinfo = require("jit.util").traceinfo
local ssfx = require("ssfx")

-- Keeps the replacements in use while the compiler is off.
rawset(jit, "status", function() return true end)

ssfx.init()
local batch = ssfx.newBatch({ capacity = 100000, sort = "y" })
local targets, walls = ssfx.newTargets(), ssfx.newTargets()
walls:addBox(1, 0, 0, 9, 9)
local ids, red, faint = { "body_bolt", "body_drone" }, { 1, 0, 0 }, { "midtone", 0.5 }

local fx, spark = ssfx.newEffects(), ssfx.newStyle({ component = "impact_pop", life = 0.1 })
local gun = ssfx.newWeapon({ body = { component = "body_bolt", speed = 9 }, impact = spark, targets = walls })

local LOOPS = {
  ordinary = function() batch:count() end,
  palette = function()
    return ssfx.slotColor("shadow") + #ssfx.resolveSlot("midtone") + ssfx.getPaletteRevision() + #ssfx.getPalette().id
  end,
  lookups = function(i)
    local id = ids[i % 2 + 1]
    return ssfx.frameRegion(id, i) + ssfx.frameQuad(id, i) + ssfx.frameIndex(id, -i) + ssfx.getComponent(id).fps
      + ssfx.getArtRevision()
  end,
  sprites = function(i)
    batch:add(ids[i % 2 + 1], i, i, 2)
    batch:add("body_bolt", 0, 1, 2, i, 2, -2)
    batch:addRegion("ssfx_white", i, 0, 8, 2)
    batch:addText("hi", 0, i)
  end,
  targets = function(i)
    targets:add(i, i, 0, 8)
    targets:addBox(i, 0, i, 8, 4)
    return walls:nearest(i, 0, 500, 2)
  end,
  births = function(i)
    fx:spawn(spark, i, 0)
    fx:burst("impact_pop", 2, i, 0, 1, 2, 3)
    fx:impact(gun, i, 0)
    fx:text(spark, i, 0, 0)
    fx:text(spark, "miss", 0, 0)
    fx:hit(fx:fire(gun, i, 0, 0, 50), 1, 2)
  end,
  handles = function(i)
    local handle, other = fx:spawn(spark, i, 0), fx:spawn("body_bolt", 0, i)
    fx:setColor(handle, red)
    fx:setScale(handle, 2)
    fx:setTag(handle, i)
    fx:setVelocity(handle, fx:velocity(other))
    fx:move(handle, fx:position(other))
    fx:place(handle, 1, 2)
    fx:span(other, 0, 0, i, i)
    fx:attach(other, handle)
    return fx:alive(other) and fx:stop(handle)
  end,
  hits = function()
    local nextHit, set = fx:hits(walls)
    return nextHit(set) + 1
  end,
  colours = function(i)
    batch:setColor(1, i, 0)
    batch:setColor("#ff8000", i)
    batch:setColor(red)
    batch:setColor(faint)
    batch:setFlash(0.5)
    batch:setFlash(i, red)
    batch:add("body_bolt", 0, 1, 2)
  end,
}

local endings
local function record(event, trace, _, _, reason)
  if event == "stop" then endings[traceinfo(trace).linktype] = true end
  if event == "abort" then endings["abort " .. tostring(reason)] = true end
end

local function garbageOf(loop)
  local least = math.huge
  -- The compiler allocates too, until it has seen every path.
  for _ = 1, 5 do
    batch:clear()
    targets:clear()
    fx:clear()
    for _ = 1, 1000 do
      fx:fire(gun, 0, 0, 0)
    end
    fx:update(0.01)
    local before = collectgarbage("count")
    loop()
    least = math.min(least, collectgarbage("count") - before)
  end
  return least
end
jit.off(garbageOf)

collectgarbage("stop")
for name, body in pairs(LOOPS) do
  local function loop()
    for i = 1, 1000 do
      body(i)
    end
  end
  jit.off()
  jit.flush()
  local interpreted = garbageOf(loop)
  endings = {}
  jit.on()
  jit.attach(record, "trace")
  local compiled = garbageOf(loop)
  jit.attach(record)
  print(name, endings.loop and not endings.stitch and "whole" or "broken", interpreted, compiled)
end
