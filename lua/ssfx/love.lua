-- require "ssfx.love": drawing inside LÖVE 11.
local check = require("ssfx.check")
local core = require("ssfx.core")

local love = package.loaded.love or error("ssfx.love works only inside LÖVE 11.3 or later", 0)
local ffi = require("ffi")

local atlas, buildQuads = core.atlas, core.internal.build

local VERTEX_FORMAT = {
  { "VertexPosition", "float", 2 },
  { "VertexTexCoord", "float", 2 },
  { "VertexColor", "byte", 4 },
}
local QUAD_BYTES = 80
local QUAD_CORNERS = { 0, 1, 2, 0, 2, 3 }
local FILTER = check.oneOf({ "linear", "nearest" })

local adapter = {}

local filter = "linear"
---@type {image: any, revision: integer}[]
local pages = {}
-- Each batch and pool has its own mesh, so that filling one never waits for the GPU to finish with another.
local buffers = setmetatable({}, { __mode = "k" })

local function uploadPages()
  local count = atlas.pageCount()
  for page = #pages, count + 1, -1 do
    pages[page].image:release()
    pages[page] = nil
  end
  for page = 1, count do
    local held, revision = pages[page], atlas.revision(page)
    if not held or held.revision ~= revision then
      local x, y, w, h, pixels = core.internal.pageChanges(page, held and held.revision or 0)
      local pageW, pageH = atlas.pageSize(page)
      local data = love.image.newImageData(w, h, "rgba8", pixels)
      if w == pageW and h == pageH then
        if held then held.image:release() end
        held = { image = love.graphics.newImage(data), revision = revision }
        held.image:setFilter(filter, filter)
        pages[page] = held
      else
        held.image:replacePixels(data, 1, 1, x, y)
        held.revision = revision
      end
      data:release()
    end
  end
end

---@param capacity integer quads
---@return {capacity: integer, mesh: any, data: any, pointer: lightuserdata}
local function newBuffer(capacity)
  local mesh = love.graphics.newMesh(VERTEX_FORMAT, capacity * 4, "triangles", "stream")
  local indexData = love.data.newByteData(capacity * 6 * 4)
  local indices = ffi.cast("uint32_t *", indexData:getPointer())
  for i = 0, capacity * 6 - 1 do
    indices[i] = math.floor(i / 6) * 4 + QUAD_CORNERS[i % 6 + 1]
  end
  mesh:setVertexMap(indexData, "uint32")
  indexData:release()
  local data = love.data.newByteData(capacity * QUAD_BYTES)
  return { capacity = capacity, mesh = mesh, data = data, pointer = data:getPointer() }
end

---Builds the quads straight into a buffer of LÖVE's, and sends that to the mesh.
---@param drawable ssfx.Batch|ssfx.Effects
---@return any mesh nil if there is nothing to draw
function adapter.fill(drawable)
  local buffer = buffers[drawable]
  local quads, needed = buildQuads(drawable, buffer and buffer.pointer, buffer and buffer.capacity or 0)
  if not quads then
    if buffer then
      buffer.mesh:release()
      buffer.data:release()
    end
    buffer = newBuffer(needed)
    buffers[drawable] = buffer
    quads = buildQuads(drawable, buffer.pointer, buffer.capacity)
  end
  if quads == 0 then return nil end
  buffer.mesh:setVertices(buffer.data, 1, quads * 4)
  return buffer.mesh
end

---@param batchOrEffects ssfx.Batch|ssfx.Effects
function adapter.draw(batchOrEffects)
  local mesh = adapter.fill(batchOrEffects)
  uploadPages()
  if not mesh then return end
  local graphics = love.graphics
  local r, g, b, a = graphics.getColor()
  local blendMode, alphaMode = graphics.getBlendMode()
  graphics.setColor(1, 1, 1, 1)
  for run = 1, math.huge do
    local page, blend, first, count = batchOrEffects:run(run)
    if not page then break end
    graphics.setBlendMode(blend, "alphamultiply")
    mesh:setTexture(pages[page].image)
    mesh:setDrawRange((first - 1) * 6 + 1, count * 6)
    graphics.draw(mesh)
  end
  -- Or the mesh would keep a replaced page alive.
  mesh:setTexture()
  graphics.setBlendMode(blendMode, alphaMode)
  graphics.setColor(r, g, b, a)
end

---@param mode "linear"|"nearest"
function adapter.setFilter(mode)
  check.argument("mode", FILTER, mode)
  filter = mode
  for _, held in ipairs(pages) do
    held.image:setFilter(mode, mode)
  end
end

---@param path string
---@return string? bytes
---@return string? message
function adapter.read(path)
  -- The bundled pack may be installed outside the game.
  local bundled = require("ssfx.bundled")
  if path:sub(1, #bundled) == bundled and not love.filesystem.getInfo(bundled) then
    return require("ssfx.files").read(path, core.limits.pngBytes)
  end
  local bytes, message = love.filesystem.read(path)
  if bytes then return bytes end
  return nil, message
end

return adapter --[[@as ssfx.love]]
