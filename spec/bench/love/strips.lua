local art = require("spec.bench.love.art")
local common = require("spec.bench.common")
local ffi = require("ffi")
local rules = require("spec.bench.scenes.strips")

local graphics, floor = love.graphics, math.floor
local RIBBONS, POINTS = rules.RIBBONS, rules.POINTS
local strips = {}

-- One Mesh for all, from rings of points whose normals are found once. It is filled from reused tables, or with
-- `ownVertices` by FFI.
function strips.ribbons(host, options)
  local indices, tables, frame = {}, {}, 0
  for point = 0, RIBBONS * POINTS - 1 do
    for _, corner in ipairs(point % POINTS > 0 and { -1, 0, 1, 0, 2, 1 } or {}) do
      indices[#indices + 1] = point * 2 + corner
    end
  end
  local mesh, data, vertices = art.mesh(art.blob(host), RIBBONS * POINTS * 2, indices)
  for i = 0, RIBBONS * POINTS * 2 - 1 do
    local alpha = 1 - floor(i / 2) % POINTS / POINTS
    vertices[i].u, vertices[i].v, vertices[i].color = 0.125, i % 2, 0xffffff + floor(alpha * 255) * 2 ^ 24
    tables[i + 1] = not options.ownVertices and { 0, 0, 0.125, i % 2, 1, 1, 1, alpha }
  end
  -- Each ring is written twice over, so that it can be read without wrapping.
  local points = ffi.new("struct { float x, y, nx, ny; }[?]", RIBBONS * POINTS * 2)
  graphics.setBlendMode("add")
  return function()
    frame = frame + 1
    for i = 0, RIBBONS - 1 do
      local newest, x, y = i * POINTS * 2 + -frame % POINTS, rules.head(i + 1, frame)
      local head, last = points[newest], points[newest + 1]
      local dx, dy = x - last.x, y - last.y
      local scale = rules.WIDTH / 2 / math.sqrt(dx * dx + dy * dy)
      head.x, head.y, head.nx, head.ny = x, y, -dy * scale, dx * scale
      points[newest + POINTS] = head
      for age = 0, POINTS - 1 do
        local point, width, at = points[newest + age], 1 - age * (1 / POINTS), (i * POINTS + age) * 2
        local nx, ny = point.nx * width, point.ny * width
        if options.ownVertices then
          local a, b = vertices[at], vertices[at + 1]
          a.x, a.y, b.x, b.y = point.x + nx, point.y + ny, point.x - nx, point.y - ny
        else
          local a, b = tables[at + 1], tables[at + 2]
          a[1], a[2], b[1], b[2] = point.x + nx, point.y + ny, point.x - nx, point.y - ny
        end
      end
    end
    mesh:setVertices(options.ownVertices and data or tables)
    graphics.draw(mesh)
  end, function() return #indices / 6 end
end

-- Each number's string and width are found once, and the oldest is always the next to end.
function strips.numbers()
  local due, font, ring, oldest, made, time = common.perSecond(rules.NUMBERS), graphics.getFont(), {}, 1, 0, 0
  for i = 0, 2047 do ring[i] = { text = "", x = 0, y = 0, born = 0 } end
  return function()
    for _ = 1, due() do
      made = made + 1
      local number, value, x, y = ring[made % 2048], rules.number(made)
      number.text = tostring(value)
      number.x, number.y, number.born = x - font:getWidth(number.text) / 2, y, time
    end
    time = time + common.DT
    while time - ring[oldest % 2048].born >= 1 do oldest = oldest + 1 end
    for i = oldest, made do
      local number = ring[i % 2048]
      local age = time - number.born
      graphics.setColor(1, 1, 1, 1 - age)
      graphics.print(number.text, number.x, number.y - rules.RISE * age)
    end
  end, function() return made - oldest + 1 end
end

return strips
