-- Brute force over a list of shapes, {id, x, y, radius} or {id, x, y, w, h}. Contacts are found by searching the
-- distance along the line, which shares no formula with ssfx.
local geometry = {}

function geometry.addAll(targets, shapes)
  for _, shape in ipairs(shapes) do
    if shape.radius then
      assert(targets:add(shape.id, shape.x, shape.y, shape.radius))
    else
      assert(targets:addBox(shape.id, shape.x, shape.y, shape.w, shape.h))
    end
  end
  return targets
end

-- To the shape's edge, from a point given relative to its centre.
local function edgeDistance(shape, dx, dy)
  if shape.radius then return math.sqrt(dx * dx + dy * dy) - shape.radius end
  dx, dy = math.max(math.abs(dx) - shape.w / 2, 0), math.max(math.abs(dy) - shape.h / 2, 0)
  return math.sqrt(dx * dx + dy * dy)
end

function geometry.distance(shape, x, y)
  return edgeDistance(shape, x - shape.x, y - shape.y)
end

-- The share of the line at which a circle first touches the shape, or nil. The distance is convex along a line.
function geometry.contact(shape, x1, y1, x2, y2, radius)
  local x, y, dx, dy = x1 - shape.x, y1 - shape.y, x2 - x1, y2 - y1
  local start = edgeDistance(shape, x, y) - radius
  if start <= 0 then return 0 end
  if start > math.abs(dx) + math.abs(dy) then return nil end
  local function gap(share) return edgeDistance(shape, x + dx * share, y + dy * share) - radius end
  local low, high, inside = 0, 1, gap(1) <= 0 and 1
  while not inside and high - low > 1e-12 do
    local a, b = low + (high - low) / 3, high - (high - low) / 3
    local gapA, gapB = gap(a), gap(b)
    if math.min(gapA, gapB) > (high - low) * (math.abs(dx) + math.abs(dy)) then return nil end
    inside = gapA <= 0 and a or gapB <= 0 and b
    if gapA < gapB then high = b else low = a end
  end
  if not inside then return nil end
  low = 0
  for _ = 1, 50 do
    local middle = (low + inside) / 2
    if gap(middle) <= 0 then inside = middle else low = middle end
  end
  return inside
end

-- {id, share} for each id that it touches, in order of contact, and then of id.
function geometry.contacts(shapes, x1, y1, x2, y2, radius)
  local contacts, byId = {}, {}
  for _, shape in ipairs(shapes) do
    local share = geometry.contact(shape, x1, y1, x2, y2, radius)
    if share and byId[shape.id] then
      byId[shape.id].share = math.min(byId[shape.id].share, share)
    elseif share then
      byId[shape.id] = { id = shape.id, share = share }
      contacts[#contacts + 1] = byId[shape.id]
    end
  end
  table.sort(contacts, function(a, b) return a.share < b.share or a.share == b.share and a.id < b.id end)
  return contacts
end

-- The nearest shape within `range` whose id is not a key of `except`.
function geometry.nearest(shapes, x, y, range, except)
  local best
  for _, shape in ipairs(shapes) do
    local distance = geometry.distance(shape, x, y)
    if not except[shape.id] and (distance < range or distance == range and (not best or shape.id < best.id)) then
      best, range = shape, distance
    end
  end
  return best
end

-- Ways to lay out `count` shapes within about `spread` of x, y. Each gives one shape's offset and size.
geometry.LAYOUTS = {
  even = function(random, spread)
    return random:between(-spread, spread), random:between(-spread, spread), random:between(8, 40)
  end,
  crowded = function(random, spread)
    local distance, angle = spread * random:between(0, 1) ^ 4, random:between(0, 7)
    return distance * math.cos(angle), distance * math.sin(angle), random:between(8, 40)
  end,
  walled = function(random, spread, index)
    local size = index % 40 == 0 and random:between(300, 3000) or index % 7 == 0 and 0.01 or random:between(8, 40)
    return random:between(-spread, spread), random:between(-spread, spread), size
  end,
  straggling = function(random, spread, index)
    local reach = index % 50 == 0 and 10 ^ random:between(4, 30) or spread
    return random:between(-reach, reach), random:between(-reach, reach), random:between(8, 40)
  end,
}

-- A third are boxes, and some share an id.
function geometry.scatter(random, layout, count, x, y, spread)
  local shapes = {}
  for index = 1, count do
    local dx, dy, size = geometry.LAYOUTS[layout](random, spread, index)
    local shape = { id = random:integer(1, 3 * count), x = x + dx, y = y + dy }
    if random:integer(1, 3) == 1 then
      shape.w, shape.h = size * random:between(0.05, 1), size * random:between(0.05, 1)
    else
      shape.radius = size / 2
    end
    shapes[index] = shape
  end
  return shapes
end

return geometry
