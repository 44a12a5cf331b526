-- Reads a manifest folder.
local check = require("ssfx.check")
local json = require("ssfx.load.json")
local limits = require("ssfx.core").limits
local problem = require("ssfx.load.problem")

local field = problem.field

local manifest = {}

manifest.CATEGORIES = { "muzzle", "body", "impact", "persistent" }

local FORMAT = check.optional(check.kind('"png-grid"', function(format) return format == "png-grid" end))
local LOOP_MODE = check.oneOf({ "oneshot", "loop", "parameterized" })
local PIVOT = check.optional(check.kind("an object with x and y", check.object.accepts))

---@param id string
---@return boolean
local function leavesFolder(id)
  local path = "/" .. id:gsub("\\", "/") .. "/"
  return (path:find("^//") or path:find("^/%a:/") or path:find("/../", 1, true)) ~= nil
end

---@param request ssfx.load.Request
---@param file string
---@param folder string of the sheets
---@param category string
---@param layer any
---@param number integer
local function readLayer(request, file, folder, category, layer, number)
  local path = "layers[" .. number .. "]"
  local id = field(problem.expect(path, check.object, layer), "componentId", check.name, path)
  if leavesFolder(id) then
    problem.throw("componentId: expected a file name, found a path that leads outside the folder")
  end
  local frameCount, tileSize = field(layer, "frameCount", check.stepCount), field(layer, "tileSize", check.side)
  local cols, rows = field(layer, "gridCols", check.side), field(layer, "gridRows", check.side)
  local fps, loopMode = field(layer, "fps", check.fps), field(layer, "loopMode", LOOP_MODE)
  local pivot = field(layer, "pivot", PIVOT)
  local pivotX = pivot and field(pivot, "x", check.coordinate, "pivot") or tileSize / 2
  local pivotY = pivot and field(pivot, "y", check.coordinate, "pivot") or tileSize / 2
  problem.expectFramesInGrid(frameCount, cols, rows)
  request:checkRoom(id, frameCount)
  local image = request:image(folder .. id .. ".png")
  if image.w ~= tileSize * cols or image.h ~= tileSize * rows then
    local message = "size: expected %dx%d (tileSize %d, gridCols %d, gridRows %d), found %dx%d"
    problem.throw(message:format(tileSize * cols, tileSize * rows, tileSize, cols, rows, image.w, image.h), image.path)
  end
  request:add({
    file = file,
    id = id,
    category = category,
    loopMode = loopMode,
    fps = fps,
    pivotX = pivotX,
    pivotY = pivotY,
    width = tileSize,
    height = tileSize,
    image = image.number,
    cols = cols,
    rows = rows,
    frameCount = frameCount,
  })
end

---@param request ssfx.load.Request
---@param file string
---@param folder string
---@param category string
---@param text string
local function readLayers(request, file, folder, category, text)
  local document = problem.expect("the manifest", check.object, json.decode(text))
  field(document, "format", FORMAT)
  for number, layer in ipairs(field(document, "layers", check.list)) do
    local id = type(layer) == "table" and type(layer.componentId) == "string" and layer.componentId or nil
    request:attempt(file, id, readLayer, request, file, folder, category, layer, number)
  end
end

---@param dir string
---@param category string
---@return string
function manifest.path(dir, category)
  return (dir:match("^(.*)/$") or (dir == "" and "." or dir)) .. "/" .. category .. ".manifest.json"
end

---@param request ssfx.load.Request
---@param dir string
---@param category string
---@return boolean exists
function manifest.read(request, dir, category)
  local file = manifest.path(dir, category)
  local text, failure, exists = request:readFile(file, limits.jsonBytes)
  if text then
    request:attempt(file, nil, readLayers, request, file, file:sub(1, -#".manifest.json" - 1) .. "/", category, text)
  elseif exists then
    request:attempt(file, nil, problem.throw, failure)
  end
  return text ~= nil or exists == true
end

return manifest
