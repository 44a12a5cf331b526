-- Stars, nebulae, a planet and rocks, in layers that scroll at their own speeds and repeat without end.
local newRandom = require("ssfx.demo.random")
local paintRock = require("ssfx.demo.rock").paint
local sky = require("ssfx.demo.sky")
local ssfx = require("ssfx")

-- Every layer repeats over this much, which is more than the view and the largest piece together.
local PERIOD_X, PERIOD_Y = 3000, 2200
local ROCK_SIDES = { 400, 280, 200, 140, 96 }

---@class ssfx.demo.Backdrop
---@field layers {batch: ssfx.Batch, pieces: table[]}[] from far to near
local Backdrop = {}
Backdrop.__index = Backdrop

---@param region string
---@param depth number how fast it scrolls: 1 is the ship's plane
---@param color string
---@param alpha number
---@param box number[] x, y, width, and optionally height and angle
---@return table
local function piece(region, depth, color, alpha, box)
  return {
    region = region, depth = depth, color = color, alpha = alpha,
    x = box[1], y = box[2], w = box[3], h = box[4] or box[3], angle = box[5] or 0,
  }
end

---@param random ssfx.demo.Random
---@return table[]
local function farLights(random)
  local pieces = {
    piece("ssfx_glow", 0.02, "shadow", 0.4, { -100, -60, 1700, 1400 }),
    piece("ssfx_glow", 0.03, "bg_haze", 0.5, { 520, 330, 1100, 800 }),
    piece("demo_nebula", 0.04, "shadow", 0.9, { -260, -90, 1500, 950, -0.45 }),
    piece("demo_nebula", 0.04, "#2860d0", 0.4, { -160, -40, 1300, 850, -0.45 }),
    piece("demo_nebula", 0.05, "#8a3cd8", 0.5, { 300, 170, 1300, 800, 2.7 }),
    piece("demo_nebula", 0.06, "midtone", 0.55, { -470, -210, 800, 560, 2.2 }),
    piece("demo_nebula", 0.05, "terrain_base", 0.7, { 1400, 800, 1500, 1100, 1 }),
    piece("demo_nebula", 0.05, "midtone", 0.5, { -300, 1100, 1400, 1000, 4 }),
    piece("demo_nebula", 0.05, "midtone", 0.5, { 1300, -300, 1300, 900, 5 }),
    piece("ssfx_glow", 0.08, "midtone", 0.55, { 345, -190, 600 }),
  }
  for i = 1, 2600 do
    local x, y, depth = random(0, PERIOD_X), random(0, PERIOD_Y), random(0.01, 0.07)
    local color, size = i % 3 == 0 and "bg_star" or "terrain_edge", 2.2 + 3 * random(0, 1) ^ 4
    pieces[#pieces + 1] = piece("ssfx_glow", depth, color, random(0.35, 1), { x, y, size })
    if i % 40 == 0 then
      for _, box in ipairs({ { x, y, 30, 2.5 }, { x, y, 2.5, 30 }, { x, y, 9 } }) do
        pieces[#pieces + 1] = piece("ssfx_glow", depth, color, 0.8, box)
      end
    end
  end
  return pieces
end

---Adds rocks in a loose grid, so that they neither pile up nor leave a wide gap.
---@param pieces table[]
---@param rocks table[]
---@param random ssfx.demo.Random
---@param belt {columns: integer, rows: integer, depth: number, scale: number, color: string, largest: integer}
---@return table[] pieces
local function addBelt(pieces, rocks, random, belt)
  for i = 0, belt.columns * belt.rows - 1 do
    local x = (i % belt.columns + random(0.1, 0.9)) * PERIOD_X / belt.columns
    local y = (math.floor(i / belt.columns) + random(0.1, 0.9)) * PERIOD_Y / belt.rows
    local rock = rocks[math.floor(random(belt.largest, #rocks + 1))]
    local side = rock.side * belt.scale * random(0.6, 1)
    pieces[#pieces + 1] = piece(rock.region, belt.depth, belt.color, 1, { x, y, side, side, random(-0.4, 0.4) })
  end
  return pieces
end

-- Rock, x, y and scale. These frame the start; the rest of the near layer is scattered.
local LANDMARKS = {
  { 1, -520, 270, 1.15 }, { 3, -265, 350, 0.9 }, { 4, -625, 15, 0.8 }, { 2, 560, 290, 1.1 }, { 5, 375, 345, 0.9 },
  { 4, -170, -345, 1 }, { 1, 1150, -350, 1.1 }, { 2, -1100, -420, 1.1 }, { 1, 150, 950, 1.1 }, { 2, -750, 900, 1 },
  { 2, 250, -720, 1.1 }, { 3, 1250, 300, 1 }, { 1, -1300, 420, 1 }, { 3, 950, 880, 1.1 }, { 1, -550, -850, 1 },
}

---@param rocks table[]
---@param random ssfx.demo.Random
---@return table[]
local function nearRocks(rocks, random)
  local pieces = addBelt({}, rocks, random, {
    columns = 9, rows = 7, depth = 0.42, scale = 0.45, color = "shadow", largest = 3,
  })
  for _, landmark in ipairs(LANDMARKS) do
    local rock, x, y = rocks[landmark[1]], landmark[2], landmark[3]
    local side = rock.side * landmark[4]
    pieces[#pieces + 1] = piece("ssfx_glow", 0.7, "#000000", 0.7, { x + side * 0.1, y + side * 0.1, side * 1.5 })
    pieces[#pieces + 1] = piece(rock.region, 0.7, "terrain_base", 1, { x, y, side })
  end
  return pieces
end

---@return ssfx.demo.Backdrop
function Backdrop.new()
  sky.paint()
  local self, random, rocks = setmetatable({ layers = {} }, Backdrop), newRandom(5), {}
  for i, side in ipairs(ROCK_SIDES) do
    rocks[i] = { region = "demo_rock" .. i, side = side }
    paintRock(rocks[i].region, side, i + 10)
  end
  local function addLayer(blend, pieces)
    table.insert(self.layers, { batch = ssfx.newBatch({ capacity = #pieces, blend = blend }), pieces = pieces })
  end
  local planet = piece("demo_planet", 0.08, "midtone", 1, { 370, -165, 720, 360, -0.3 })
  addLayer("add", farLights(random))
  -- So that the fight stands out under a pale palette too.
  local veil = piece("ssfx_white", 0, "#000008", 0.25, { 0, 0, 1400 })
  addLayer("alpha", addBelt({ planet, veil }, rocks, random, {
    columns = 16, rows = 12, depth = 0.2, scale = 0.16, color = "shadow", largest = 2,
  }))
  addLayer("add", {
    piece("demo_nebula", 0.3, "terrain_base", 0.35, { -250, 330, 1400, 600, 3.3 }),
    piece("demo_nebula", 0.3, "terrain_base", 0.35, { 1200, -700, 1400, 900, 1 }),
    piece("ssfx_glow", 0.02, "midtone", 0.3, { -430, -215, 620 }),
    piece("ssfx_glow", 0.02, "bg_star", 0.9, { -430, -215, 130 }),
    piece("ssfx_glow", 0.02, "#ffffff", 1, { -430, -215, 46 }),
    piece("ssfx_glow", 0.02, "terrain_edge", 0.8, { -430, -215, 640, 9 }),
  })
  addLayer("alpha", nearRocks(rocks, random))
  return self
end

---Fills the batches, in coordinates whose origin is the middle of the view.
---@param x number the point of the world that is in the middle
---@param y number
---@param halfWidth number
---@param halfHeight number
function Backdrop:compose(x, y, halfWidth, halfHeight)
  for i = 1, #self.layers do
    local batch, pieces = self.layers[i].batch, self.layers[i].pieces
    batch:clear()
    for j = 1, #pieces do
      local p = pieces[j]
      local across = (p.x - x * p.depth + PERIOD_X / 2) % PERIOD_X - PERIOD_X / 2
      local down = (p.y - y * p.depth + PERIOD_Y / 2) % PERIOD_Y - PERIOD_Y / 2
      local reachX, reachY = halfWidth + p.w + p.h, halfHeight + p.w + p.h
      if across < reachX and across > -reachX and down < reachY and down > -reachY then
        batch:setColor(p.color, p.alpha)
        batch:addRegion(p.region, across, down, p.w, p.h, p.angle)
      end
    end
  end
end

return Backdrop
