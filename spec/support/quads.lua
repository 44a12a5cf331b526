-- Reads what `build` gives.
local probe = require("probe")

local quads = {}

-- A list of quads, each with its corners at [1] to [4], its bounds, centre, colour, page and blend.
function quads.of(drawable, ...)
  local count, pointer = drawable:build(...)
  local list, run = {}, 1
  while drawable:run(run) do
    local page, blend, first, length = drawable:run(run)
    assert(first == #list + 1, "the runs leave a gap")
    for number = first, first + length - 1 do
      local quad =
        { page = page, blend = blend, left = math.huge, top = math.huge, right = -math.huge, bottom = -math.huge }
      for corner = 1, 4 do
        local x, y, u, v, r, g, b, a = probe.vertex(pointer, (number - 1) * 4 + corner)
        quad[corner], quad.color = { x = x, y = y, u = u, v = v }, { r, g, b, a }
        quad.left, quad.right = math.min(quad.left, x), math.max(quad.right, x)
        quad.top, quad.bottom = math.min(quad.top, y), math.max(quad.bottom, y)
      end
      quad.x, quad.y = (quad.left + quad.right) / 2, (quad.top + quad.bottom) / 2
      list[number] = quad
    end
    run = run + 1
  end
  assert(#list == count, "the runs do not cover the quads")
  list.runs = run - 1
  return list
end

function quads.bounds(quad)
  return { quad.left, quad.top, quad.right, quad.bottom }
end

-- One field of each quad.
function quads.pluck(list, key)
  local values = {}
  for i, quad in ipairs(list) do
    values[i] = quad[key]
  end
  return values
end

return quads
