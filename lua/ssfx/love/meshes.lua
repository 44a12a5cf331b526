-- Built quads, in LÖVE's meshes.
local buildQuads = require("ssfx.core").internal.build
local ffi = require("ffi")
local mapping = require("ssfx.love.mapping")

local love = package.loaded.love

local VERTEX_FORMAT = {
  { "VertexPosition", "float", 2 },
  { "VertexTexCoord", "float", 2 },
  { "VertexColor", "byte", 4 },
}
local QUAD_BYTES = 80
local QUAD_CORNERS = { 0, 1, 2, 0, 2, 3 }
local LEAST_ROOM = 1024
-- Fewer quads are quicker to copy than a buffer is to map.
local WORTH_MAPPING = 512

local meshes = {}

-- Everything is built here first, so this memory tends to stay in the cache.
local scratch, scratchPointer, scratchRoom = nil, nil, 0
-- Each drawable fills two meshes in turn, so that filling one never waits for the GPU to finish with the other.
---@type table<any, {room: integer, quads: integer, front: any, back: any}>
local held = setmetatable({}, { __mode = "k" })

---@param quads integer
---@return integer
local function roomFor(quads)
  local room = LEAST_ROOM
  while room < quads do
    room = room * 2
  end
  return room
end

---@param drawable ssfx.Drawable
---@return integer quads
local function buildInScratch(drawable)
  local quads, needed = buildQuads(drawable, scratchPointer, scratchRoom)
  while not quads do
    local room = roomFor(needed)
    local larger = love.data.newByteData(room * QUAD_BYTES)
    if scratch then scratch:release() end
    scratch, scratchPointer, scratchRoom = larger, larger:getPointer(), room
    quads, needed = buildQuads(drawable, scratchPointer, scratchRoom)
  end
  return quads
end

---@param room integer quads
local function newPair(room)
  local indexData = love.data.newByteData(room * 6 * 4)
  local indices = ffi.cast("uint32_t *", indexData:getPointer())
  for i = 0, room * 6 - 1 do
    indices[i] = math.floor(i / 6) * 4 + QUAD_CORNERS[i % 6 + 1]
  end
  local pair = { room = room, quads = 0 }
  for _, side in ipairs({ "front", "back" }) do
    -- Only a "static" mesh always uploads just what was set. The others replace their whole buffer.
    local mesh = love.graphics.newMesh(VERTEX_FORMAT, room * 4, "triangles", "static")
    mesh:setVertexMap(indexData, "uint32")
    pair[side] = mesh
  end
  indexData:release()
  return pair
end

---@param drawable ssfx.Drawable
---@return any mesh nil if there is nothing to draw
function meshes.fill(drawable)
  local quads = buildInScratch(drawable)
  local pair = held[drawable]
  if pair then pair.quads = quads end
  if quads == 0 then return nil end
  if not pair or pair.room < quads then
    local smaller = pair
    pair = newPair(roomFor(quads))
    held[drawable] = pair
    if smaller then
      smaller.front:release()
      smaller.back:release()
    end
  end
  pair.front, pair.back = pair.back, pair.front
  pair.front:setVertices(scratch, 1, quads * 4)
  return pair.front
end

---Grouping additive sprites by page reads them back, which is very slow in mapped memory.
---@param drawable ssfx.Drawable
---@return boolean
local function wasGrouped(drawable)
  local lastBlend
  for run = 1, math.huge do
    local page, blend = drawable:run(run)
    if not page then break end
    if blend == "add" and lastBlend == "add" then return true end
    lastBlend = blend
  end
  return false
end

---Like `fill`, for a mesh that will only be drawn.
---@param drawable ssfx.Drawable
---@return any mesh
function meshes.fillToDraw(drawable)
  local pair = held[drawable]
  local maps = pair and pair.quads >= WORTH_MAPPING and mapping.isPossible() and not wasGrouped(drawable)
  local quads = maps and mapping.build(drawable, pair.back, pair.room)
  if not quads then return meshes.fill(drawable) end
  pair.quads, pair.front, pair.back = quads, pair.back, pair.front
  return quads > 0 and pair.front or nil
end

return meshes
