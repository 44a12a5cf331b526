-- The part that Aseprite's and TexturePacker's JSON have in common: frames in an image.
local check = require("ssfx.check")
local files = require("ssfx.files")
local json = require("ssfx.load.json")
local limits = require("ssfx.core").limits
local problem = require("ssfx.load.problem")

local field, optional = problem.field, check.optional

local frames = {}

local POSITION = check.integer(0, limits.imageSide)
local OFFSET = check.integer(-limits.imageSide, limits.imageSide)
local OPTIONAL_OBJECT, OPTIONAL_FLAG = optional(check.object), optional(check.boolean)
local OPTIONAL_STRING = optional(check.string)
local LIST_OR_OBJECT = check.kind("a list or an object", check.table.accepts)
local OPTIONAL_TABLE = optional(LIST_OR_OBJECT)

frames.DURATION = check.kind("milliseconds, from the limit of 0.1 up", function(value)
  return type(value) == "number" and value >= 1000 / limits.fps and value <= 2 ^ 31
end)

---@class ssfx.load.Frame
---@field name string
---@field data any its JSON
---@field file string
---@field image ssfx.load.Image
---@field picture? ssfx.load.Picture once read

---@param request ssfx.load.Request
---@param file string
---@return table document
---@return string text
function frames.readExport(request, file)
  local text, failure = request:readFile(file, limits.jsonBytes)
  local document = json.decode(text or problem.throw(tostring(failure)))
  local holder = check.object.accepts(document) and document or {}
  if holder.layers and holder.format then
    problem.throw("this is a manifest, not an export: pass its folder as `dir`")
  end
  if not (field(holder, "frames", OPTIONAL_TABLE) or field(holder, "textures", OPTIONAL_TABLE)) then
    problem.throw('unknown format: expected an Aseprite or TexturePacker export, with "frames" or "textures"')
  end
  return holder, tostring(text)
end

---Looks for the image as named, then by its base name beside the JSON. With no name, it has the JSON's own.
---@param request ssfx.load.Request
---@param file string
---@param holder table the object that has `image` and `size`
---@param path string of that object
---@return ssfx.load.Image
function frames.findImage(request, file, holder, path)
  local name = field(holder, "image", OPTIONAL_STRING, path)
  name = name and name ~= "" and name:gsub("\\", "/") or files.stem(file) .. ".png"
  local image = request:tryImage(request:resolve(file, name))
  if image.failure and not image.exists then image = request:tryImage(request:resolve(file, files.baseName(name))) end
  if image.failure then problem.throw(image.failure, image.path) end
  return image
end

---Lists the frames of a hash or an array, in the order written.
---@param holder table the object that has `frames`
---@param file string
---@param image ssfx.load.Image
---@param text? string the JSON, if `holder` is its top level
---@return ssfx.load.Frame[]
function frames.list(holder, file, image, text)
  local all, list = field(holder, "frames", LIST_OR_OBJECT), {}
  if next(all) == nil then problem.throw("frames: expected at least one frame, found none") end
  if all[1] ~= nil then
    for i, data in ipairs(all) do
      local name = type(data) == "table" and type(data.filename) == "string" and data.filename or tostring(i - 1)
      list[i] = { name = name, data = data, file = file, image = image }
    end
    return list
  end
  local names, seen = text and json.keysInOrder(text, "frames") or check.sortedKeys(all), {}
  for i, name in ipairs(names) do
    if seen[name] then
      problem.throw("frames: " .. check.describe(name) .. " names two frames; export as an array, or with unique names")
    end
    seen[name] = true
    list[i] = { name = name, data = all[name], file = file, image = image }
  end
  return list
end

---Reads where a frame lies. Its pivot is the centre of its canvas.
---@param request ssfx.load.Request
---@param frame ssfx.load.Frame
---@return ssfx.load.Picture
function frames.picture(request, frame)
  local path = 'frames["' .. frame.name:sub(1, 80) .. '"]'
  local data = problem.expect(path, check.object, frame.data)
  local box, boxPath = field(data, "frame", check.object, path), path .. ".frame"
  local x, y = field(box, "x", POSITION, boxPath), field(box, "y", POSITION, boxPath)
  local w, h = field(box, "w", check.side, boxPath), field(box, "h", check.side, boxPath)
  local rotated = field(data, "rotated", OPTIONAL_FLAG, path)
  local storedW, storedH, image = rotated and h or w, rotated and w or h, frame.image
  if x + storedW > image.w or y + storedH > image.h then
    local message = "%s: the %dx%d box at %d,%d lies outside its %dx%d image"
    problem.throw(message:format(boxPath, storedW, storedH, x, y, image.w, image.h), frame.file)
  end
  local left, top, width, height = 0, 0, w, h
  local trimmed, trimmedPath = field(data, "spriteSourceSize", OPTIONAL_OBJECT, path), path .. ".spriteSourceSize"
  if trimmed then
    -- Aseprite's `frame` includes inner padding, which its spriteSourceSize does not.
    left = field(trimmed, "x", OFFSET, trimmedPath) - math.max(w - field(trimmed, "w", check.side, trimmedPath), 0) / 2
    top = field(trimmed, "y", OFFSET, trimmedPath) - math.max(h - field(trimmed, "h", check.side, trimmedPath), 0) / 2
  end
  local canvas, canvasPath = field(data, "sourceSize", OPTIONAL_OBJECT, path), path .. ".sourceSize"
  if canvas then
    width, height = field(canvas, "w", check.side, canvasPath), field(canvas, "h", check.side, canvasPath)
  end
  return {
    cell = request:cell(image, x, y, storedW, storedH, rotated),
    left = left,
    top = top,
    width = width,
    height = height,
    pivotX = width / 2,
    pivotY = height / 2,
  }
end

return frames
