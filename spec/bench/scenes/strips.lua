local common = require("spec.bench.common")

local DT = common.DT
local strips = { RIBBONS = 500, POINTS = 40, WIDTH = 8, NUMBERS = 1000, RISE = 40 }

-- Where the i-th ribbon's head is in a frame: on a circle, 10 px further on than in the last.
function strips.head(i, frame)
  local angle = i + frame * 0.1
  return i * 371 % common.WIDTH + 100 * math.cos(angle), i * 193 % common.HEIGHT + 100 * math.sin(angle)
end

-- The value and place of the i-th damage number.
function strips.number(i)
  return 10 + i * 37 % 990, i * 371 % common.WIDTH, i * 193 % common.HEIGHT
end

function strips.ribbons(host)
  common.loadBlob(host)
  local ssfx, handles, frame = require("ssfx"), {}, 0
  local fx = ssfx.newEffects()
  local style = ssfx.newStyle({
    life = math.huge,
    { component = "blob", ribbon = true, spacing = 10, life = strips.POINTS * DT, blend = "add", rate = 0,
      scale = strips.WIDTH / common.CELL, endScale = 0, endAlpha = 0 },
  })
  for i = 1, strips.RIBBONS do handles[i] = assert(fx:spawn(style, strips.head(i, 0))) end
  return function()
    frame = frame + 1
    for i = 1, strips.RIBBONS do fx:move(handles[i], strips.head(i, frame)) end
    fx:update(DT)
    host.draw(fx)
  end, function() return (fx:build()) end
end

function strips.numbers(host)
  common.loadBlob(host)
  local ssfx, due, made = require("ssfx"), common.perSecond(strips.NUMBERS), 0
  local fx = ssfx.newEffects()
  local style = ssfx.newStyle({ life = 1, speed = strips.RISE, angle = -math.pi / 2, endAlpha = 0 })
  return function()
    for _ = 1, due() do
      made = made + 1
      fx:text(style, strips.number(made))
    end
    fx:update(DT)
    host.draw(fx)
  end, function() return (fx:count()) end
end

return strips
