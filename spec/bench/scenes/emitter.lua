local common = require("spec.bench.common")

local emitter = {}

-- Where the i-th emitter stands.
function emitter.place(i)
  return (common.WIDTH / 2 + (i - 1) * 371) % common.WIDTH, (common.HEIGHT / 3 + (i - 1) * 193) % common.HEIGHT
end

-- `sparks` are alive in all, from `emitters` of `styles` kinds. With `swirl`, they curve about their emitter.
function emitter.play(host, options)
  common.loadBlob(host)
  local ssfx, styles, emitters = require("ssfx"), {}, options.emitters or 1
  local fx = ssfx.newEffects({ capacity = math.floor(options.sparks * 1.2) + emitters })
  local rate = options.sparks / emitters
  local count = math.ceil(rate / 10000)
  for i = 1, options.styles or 1 do
    styles[i] = ssfx.newStyle({
      component = "blob", blend = "add", every = count / rate, count = count, life = 1, rate = "life",
      area = { shape = "box", w = 200, h = 100 }, speed = { 20, 200 + i }, spread = 2 * math.pi,
      gravity = { 0, 200 + i }, drag = 1.5, spin = { -3, 3 },
      radial = options.swirl and -100, tangent = options.swirl and 150,
      overLife = {
        scale = { 0.1, 0.3, 0.05 }, color = { { 1, 1, 0.6, 1 }, { 1, 1 / (1 + i), 0.1, 0.8 }, { 0.4, 0, 0, 0 } },
      },
    })
  end
  for i = 1, emitters do assert(fx:spawn(styles[(i - 1) % #styles + 1], emitter.place(i))) end
  return function()
    fx:update(common.DT)
    host.draw(fx)
  end, function() return (fx:count()) end
end

return emitter
