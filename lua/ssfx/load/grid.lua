-- Reads the two kinds of sheet that have no JSON: a plain grid, and one PNG per frame.
local check = require("ssfx.check")
local problem = require("ssfx.load.problem")

local grid = {}

---@param entry ssfx.Sheet
---@param picture table a picture without its pivot
---@return ssfx.load.Picture
local function withPivot(entry, picture)
  picture.pivotX = entry.pivot and entry.pivot.x or picture.width / 2
  picture.pivotY = entry.pivot and entry.pivot.y or picture.height / 2
  return picture
end

---Components that cut one image the same way share its cells.
---@param request ssfx.load.Request
---@param image ssfx.load.Image|{grids: table?}
---@param cols integer
---@param rows integer
---@param index integer from 0
---@return integer
local function sharedCell(request, image, cols, rows, index)
  local key = cols * 65536 + rows
  image.grids = image.grids or {}
  local cells = image.grids[key] or {}
  image.grids[key] = cells
  local w, h = math.floor(image.w / cols), math.floor(image.h / rows)
  cells[index] = cells[index] or request:cell(image, index % cols * w, math.floor(index / cols) * h, w, h)
  return cells[index]
end

---@param request ssfx.load.Request
---@param entry ssfx.Sheet
function grid.readGrid(request, entry)
  local cols, rows = problem.expect("cols", check.side, entry.cols), problem.expect("rows", check.side, entry.rows)
  local count = problem.expect("frameCount", check.stepCount, entry.frameCount or cols * rows)
  problem.expectFramesInGrid(count, cols, rows)
  request:checkRoom(entry.id, count)
  local image = request:image(entry.image)
  if image.w % cols ~= 0 or image.h % rows ~= 0 then
    problem.throw(("cols, rows: a %dx%d grid does not divide the %dx%d image"):format(cols, rows, image.w, image.h))
  end
  local pictures = {}
  for i = 1, count do
    local cell = sharedCell(request, image, cols, rows, i - 1)
    pictures[i] = withPivot(entry, { cell = cell, left = 0, top = 0, width = image.w / cols, height = image.h / rows })
  end
  request:addFlipbook(entry.image, entry.id, pictures, entry)
end

---@param request ssfx.load.Request
---@param entry ssfx.Sheet
function grid.readFrames(request, entry)
  request:checkRoom(entry.id, #entry.images)
  local images, pictures, width, height = {}, {}, 0, 0
  for i, path in ipairs(entry.images) do
    images[i] = request:image(path)
    width, height = math.max(width, images[i].w), math.max(height, images[i].h)
  end
  for i, image in ipairs(images) do
    local left, top = (width - image.w) / 2, (height - image.h) / 2
    local cell = sharedCell(request, image, 1, 1, 0)
    pictures[i] = withPivot(entry, { cell = cell, left = left, top = top, width = width, height = height })
  end
  request:addFlipbook(entry.images[1], entry.id, pictures, entry)
end

return grid
