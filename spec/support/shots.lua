-- Shots that fly straight, struck against every shape in turn.
local geometry = require("spec.support.geometry")

local shots = {}

-- A shot is {x, y, angle, speed, drag, life, radius, pierce}.
local function placeAt(shot, age)
  local distance = shot.speed * (shot.drag > 0 and (1 - math.exp(-shot.drag * age)) / shot.drag or age)
  return shot.x + distance * math.cos(shot.angle), shot.y + distance * math.sin(shot.angle)
end

-- Each of `frames` is {dt, shapes}. Gives {id, frame, x, y} for each hit of a shot that is `fatter` by some pixels.
function shots.hits(shot, frames, fatter)
  local hits, struck, age = {}, {}, 0
  for frame = shot.frame, #frames do
    local x1, y1 = placeAt(shot, age)
    age = math.min(age + frames[frame].dt, shot.life)
    local x2, y2 = placeAt(shot, age)
    for _, contact in ipairs(geometry.contacts(frames[frame].shapes, x1, y1, x2, y2, shot.radius + fatter)) do
      local id, share = contact.id, contact.share
      if not struck[id] then
        struck[id] = true
        hits[#hits + 1] = { id = id, frame = frame, x = x1 + (x2 - x1) * share, y = y1 + (y2 - y1) * share }
        if #hits > shot.pierce then return hits end
      end
    end
    if age == shot.life then break end
  end
  return hits
end

-- Which ids were struck, and when.
function shots.summary(hits)
  local words = {}
  for i, hit in ipairs(hits) do words[i] = ("%d@%d"):format(hit.id, hit.frame) end
  return table.concat(words, " ")
end

return shots
