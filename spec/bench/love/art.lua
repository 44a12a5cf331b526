-- Art and meshes for the peers.
local common = require("spec.bench.common")
local ffi = require("ffi")

local graphics = love.graphics
-- The quickest usage: the others upload a whole buffer, however little of it was set.
local art = { USAGE = "static" }

ffi.cdef("typedef struct { float x, y, u, v; uint32_t color; } PeerVertex;")

function art.read(path)
  local file = assert(io.open(path, "rb"))
  local data = love.filesystem.newFileData(file:read("*a"), "sheet.png")
  file:close()
  return data
end

-- The plain sheet, and its four quads.
function art.blob(host)
  local image, quads = graphics.newImage(art.read(host.sheet)), {}
  for i = 1, 4 do
    quads[i] = graphics.newQuad((i - 1) * common.CELL, 0, common.CELL, common.CELL, image:getDimensions())
  end
  return image, quads
end

-- Pastes the layers' sheets onto shelves of 4096 px pages, and sets each layer's place. `decode` gives
-- the sheet of the i-th.
function art.paste(layers, decode)
  local pages, x, y, shelf = {}, 0, math.huge, 0
  for i, layer in ipairs(layers) do
    local sheet = decode and decode(i) or love.image.newImageData(art.read(layer.path))
    local w, h = sheet:getDimensions()
    if x + w > 4096 then x, y, shelf = 0, y + shelf, 0 end
    if y + h > 4096 then pages[#pages + 1], x, y, shelf = love.image.newImageData(4096, 4096), 0, 0, 0 end
    pages[#pages]:paste(sheet, x, y, 0, 0, w, h)
    sheet:release()
    layer.x, layer.y, x, shelf = x, y, x + w + 2, math.max(shelf, h + 2)
  end
  return pages
end

function art.tallestFirst(layers)
  table.sort(layers, function(a, b) return a.gridRows * a.tileSize > b.gridRows * b.tileSize end)
  return layers
end

-- A mesh of triangles, its bytes, and those as PeerVertex from 0.
function art.mesh(image, vertices, indices)
  local mesh, data = graphics.newMesh(vertices, "triangles", art.USAGE), love.data.newByteData(vertices * 20)
  mesh:setVertexMap(indices)
  mesh:setTexture(image)
  return mesh, data, ffi.cast("PeerVertex *", data:getFFIPointer())
end

return art
