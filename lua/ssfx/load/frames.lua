-- The part that Aseprite's and TexturePacker's JSON have in common: frames in an image.
local check = require("ssfx.check")
local json = require("ssfx.load.json")
local limits = require("ssfx.core").limits
local problem = require("ssfx.load.problem")

local field, floor, optional = problem.field, math.floor, check.optional

local frames = {}

---A scaled export has fractions, which are rounded down.
---@param least integer
---@return ssfx.Kind
local function pixelsFrom(least)
  return check.kind(("a number from %d to the limit of %d"):format(least, limits.imageSide), function(value)
    return type(value) == "number" and value >= least and value <= limits.imageSide
  end)
end

local PIXELS, OFFSET = pixelsFrom(0), pixelsFrom(-limits.imageSide)
local OPTIONAL_PIXELS = optional(PIXELS)
local OPTIONAL_OBJECT, OPTIONAL_FLAG = optional(check.object), optional(check.boolean)
local LIST_OR_OBJECT = check.kind("a list or an object", check.table.accepts)
local OPTIONAL_TABLE = optional(LIST_OR_OBJECT)

frames.DURATION = check.kind("milliseconds, from the limit of 0.1 up", function(value)
  return type(value) == "number" and value >= 1000 / limits.fps and value <= 2 ^ 31
end)

---@class ssfx.load.Frame
---@field name string
---@field isNameless? boolean its name is just its position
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

---ShoeBox ends its frames with an item that is none.
---@param name string
---@param data any
---@return boolean
local function isEndMarker(name, data)
  if type(data) ~= "table" then return name == "EOL" end
  return data.frame == nil and (name == "EOL" or data.EOL ~= nil)
end

---@param all table a hash of frames
---@param text? string
---@param mayRepeat? boolean
---@return {key: string, data: any}[]
local function membersOf(all, text, mayRepeat)
  local members, byKey = text and json.membersInOrder(text, "frames") or {}, {}
  for i, key in ipairs(text and {} or check.sortedKeys(all)) do
    members[i] = { key = key }
  end
  for _, member in ipairs(members) do
    local earlier = byKey[member.key]
    if earlier and not mayRepeat then
      problem.throw(("frames: %s names two frames; export with unique names"):format(check.describe(member.key)))
    end
    -- Decoding keeps only the last value of a key.
    if earlier then earlier.data = earlier.first and json.decode(assert(text):sub(earlier.first, earlier.last)) end
    member.data, byKey[member.key] = all[member.key], member
  end
  return members
end

---Lists the frames of a hash or an array, in the order written.
---@param holder table the object that has `frames`
---@param file string
---@param image ssfx.load.Image
---@param text? string the JSON, if `holder` is its top level
---@param mayRepeat? boolean a hash may have one name twice
---@return ssfx.load.Frame[]
function frames.list(holder, file, image, text, mayRepeat)
  local all, list = field(holder, "frames", LIST_OR_OBJECT), {}
  local function add(name, data, isNameless)
    if isEndMarker(name, data) then return end
    list[#list + 1] = { name = name, isNameless = isNameless, data = data, file = file, image = image }
  end
  for i, data in ipairs(all) do
    local name = type(data) == "table" and type(data.filename) == "string" and data.filename
    add(name or tostring(i - 1), data, not name)
  end
  for _, member in ipairs(all[1] == nil and membersOf(all, text, mayRepeat) or {}) do
    add(member.key, member.data)
  end
  if not list[1] then problem.throw("frames: expected at least one frame, found none") end
  return list
end

---@param frame ssfx.load.Frame
---@return string path for messages
function frames.pathOf(frame)
  return 'frames["' .. frame.name:sub(1, 80) .. '"]'
end

---Reads where a frame lies. Its pivot is the centre of its canvas.
---@param frame ssfx.load.Frame
---@return ssfx.load.Picture picture without its cell
---@return ssfx.load.Box? box unless it is empty
function frames.measure(frame)
  local path = frames.pathOf(frame)
  local data = problem.expect(path, check.object, frame.data)
  local box, boxPath = field(data, "frame", check.object, path), path .. ".frame"
  local x, y = floor(field(box, "x", PIXELS, boxPath)), floor(field(box, "y", PIXELS, boxPath))
  local w, h = floor(field(box, "w", PIXELS, boxPath)), floor(field(box, "h", PIXELS, boxPath))
  local rotated, isEmpty = field(data, "rotated", OPTIONAL_FLAG, path), w == 0 or h == 0
  local storedW, storedH, image = rotated and h or w, rotated and w or h, frame.image
  if not isEmpty and (x + storedW > image.w or y + storedH > image.h) then
    local message = "%s: the %dx%d box at %d,%d lies outside its %dx%d image"
    problem.throw(message:format(boxPath, storedW, storedH, x, y, image.w, image.h), frame.file)
  end
  local left, top, width, height = 0, 0, w, h
  local trimmed, trimmedPath = field(data, "spriteSourceSize", OPTIONAL_OBJECT, path), path .. ".spriteSourceSize"
  if trimmed and not isEmpty then
    -- Aseprite's `frame` includes inner padding, which its spriteSourceSize does not.
    local paddingX = w - floor(field(trimmed, "w", OPTIONAL_PIXELS, trimmedPath) or w)
    local paddingY = h - floor(field(trimmed, "h", OPTIONAL_PIXELS, trimmedPath) or h)
    left = floor(field(trimmed, "x", OFFSET, trimmedPath)) - math.max(paddingX, 0) / 2
    top = floor(field(trimmed, "y", OFFSET, trimmedPath)) - math.max(paddingY, 0) / 2
  end
  local canvas, canvasPath = field(data, "sourceSize", OPTIONAL_OBJECT, path), path .. ".sourceSize"
  if canvas then
    width, height = floor(field(canvas, "w", PIXELS, canvasPath)), floor(field(canvas, "h", PIXELS, canvasPath))
  end
  return { left = left, top = top, width = width, height = height, pivotX = width / 2, pivotY = height / 2 },
    not isEmpty and { x = x, y = y, w = storedW, h = storedH, rotated = rotated } or nil
end

---@param request ssfx.load.Request
---@param frame ssfx.load.Frame
---@return ssfx.load.Picture picture of nothing, on that frame's canvas
function frames.blank(request, frame)
  local picture, image = frames.measure(frame), frame.image
  image.blank = image.blank or request:stack(image, 1, 1, {})
  picture.cell, picture.left, picture.top = image.blank, 0, 0
  return picture
end

---@param request ssfx.load.Request
---@param frame ssfx.load.Frame
---@return ssfx.load.Picture
function frames.picture(request, frame)
  local picture, box = frames.measure(frame)
  if not box then return frames.blank(request, frame) end
  picture.cell = request:cell(frame.image, box)
  return picture
end

return frames
