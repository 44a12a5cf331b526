-- Reads the two kinds of sheet that have no JSON: a plain grid, and one PNG per frame.
local check = require("ssfx.check")
local frames = require("ssfx.load.frames")
local limits = require("ssfx.core").limits
local playback = require("ssfx.load.playback")
local problem = require("ssfx.load.problem")

local expect = problem.expect

local grid = {}

local OPTIONAL_SIDE, GAP = check.optional(check.side), check.integer(0, limits.imageSide)
local NO_GAP = { x = 0, y = 0 }
local ACROSS = { count = "cols", cell = "cellWidth", gap = "x", side = "w" }
local DOWN = { count = "rows", cell = "cellHeight", gap = "y", side = "h" }
local SECONDS = check.kind("seconds, from the limit of 0.0001 up", function(value)
  return type(value) == "number" and frames.DURATION.accepts(value * 1000)
end)

---The cells along one side of a grid.
---@alias ssfx.load.Axis {count: integer, size: integer, start: integer, stride: integer}

---Components that cut the same box out of an image share its cell.
---@param request ssfx.load.Request
---@param image ssfx.load.Image|{boxes: table?}
---@param box {x: integer, y: integer, w: integer, h: integer}
---@param width integer of the canvas that it is centred on
---@param height integer
---@return ssfx.load.Picture
local function pictureOf(request, image, box, width, height)
  local key = ("%d %d %d %d"):format(box.x, box.y, box.w, box.h)
  image.boxes = image.boxes or {}
  image.boxes[key] = image.boxes[key] or request:cell(image, box)
  return { cell = image.boxes[key], left = (width - box.w) / 2, top = (height - box.h) / 2, width = width,
    height = height, pivotX = width / 2, pivotY = height / 2 }
end

---@param entry ssfx.Sheet
---@param image ssfx.load.Image
---@param keys table ACROSS or DOWN
---@return ssfx.load.Axis
local function measure(entry, image, keys)
  local count, size = entry[keys.count], expect(keys.cell, OPTIONAL_SIDE, entry[keys.cell])
  local margin = expect("margin", GAP, (entry.margin or NO_GAP)[keys.gap])
  local spacing = expect("spacing", GAP, (entry.spacing or NO_GAP)[keys.gap])
  local whole = ("the %dx%d image"):format(image.w, image.h)
  if margin + spacing > 0 then whole = ("%s with a margin of %d and a spacing of %d"):format(whole, margin, spacing) end
  if not size then
    size = (image[keys.side] - 2 * margin + spacing) / count - spacing
    if size < 1 or size % 1 ~= 0 then
      local message = "%s: a grid of %d %s does not divide %s; give `%s` to leave pixels over"
      problem.throw(message:format(keys.count, count, keys.count, whole, keys.cell))
    end
  end
  local room = math.max(math.floor((image[keys.side] - margin + spacing) / (size + spacing)), 0)
  if (count or 1) > room then
    local message = "%s: %s has room for %d %s of %d px, not %d"
    problem.throw(message:format(count and keys.count or keys.cell, whole, room, keys.count, size, count or 1))
  end
  return { count = count or room, size = size, start = margin, stride = size + spacing }
end

---Calls `visit` with each number of 7, "7", "5-8" or "8-5".
---@param name string
---@param range any
---@param most integer
---@param visit fun(number: integer)
local function eachIn(name, range, most, visit)
  local first, last = range, range
  if type(range) == "string" then first, last = range:match("^%s*(%d+)%s*%-%s*(%d+)%s*$") end
  first, last = tonumber(first or range) or 0, tonumber(last or range) or 0
  local accepts = check.integer(1, most).accepts
  if not (accepts(first) and accepts(last)) then
    local message = '%s: expected a number from 1 to %d, or a range of them such as "1-%d", found %s'
    problem.throw(message:format(name, most, most, check.describe(range)))
  end
  for number = math.floor(first), math.floor(last), first <= last and 1 or -1 do
    visit(number)
  end
end

---@param pictures ssfx.load.Picture[]
---@param durations number|table seconds for all, or by step or range of steps
local function setDurations(pictures, durations)
  for steps, seconds in pairs(type(durations) == "table" and durations or { ["1-" .. #pictures] = durations }) do
    eachIn("durations", steps, #pictures, function(step)
      if pictures[step].milliseconds then problem.throw(("durations: step %d has two"):format(step)) end
      pictures[step].milliseconds = expect("durations", SECONDS, seconds) * 1000
    end)
  end
  for step, picture in ipairs(pictures) do
    if not picture.milliseconds then problem.throw(("durations: step %d of %d has none"):format(step, #pictures)) end
  end
end

---@param request ssfx.load.Request
---@param entry ssfx.Sheet
function grid.readGrid(request, entry)
  local cols, rows = expect("cols", OPTIONAL_SIDE, entry.cols), expect("rows", OPTIONAL_SIDE, entry.rows)
  local file, prefix = assert(entry.image), assert(entry.id)
  if cols and rows then expect("frameCount", check.stepCount, entry.frameCount or cols * rows) end
  local image = request:image(file)
  local across, down = measure(entry, image, ACROSS), measure(entry, image, DOWN)
  cols, rows = across.count, down.count

  local function pictureAt(cell)
    local x, y = (cell - 1) % cols * across.stride, math.floor((cell - 1) / cols) * down.stride
    local box = { x = across.start + x, y = down.start + y, w = across.size, h = down.size }
    return pictureOf(request, image, box, box.w, box.h)
  end

  local function add(id, name, animation)
    local pictures, how = {}, playback.of(entry, name)
    local first, stride, count = 1, 1, cols * rows
    if animation.row then first, count = (expect("row", check.integer(1, rows), animation.row) - 1) * cols + 1, cols end
    if animation.col then first, stride, count = expect("col", check.integer(1, cols), animation.col), cols, rows end
    for _, range in ipairs(animation.frames or { "1-" .. math.floor(count) }) do
      eachIn("frames", range, count, function(number)
        if #pictures == limits.steps then request:checkRoom(id, #pictures + 1) end
        pictures[#pictures + 1] = pictureAt(first + (number - 1) * stride)
      end)
    end
    if animation.durations then
      setDurations(pictures, animation.durations)
      how.fps = nil
    end
    request:addFlipbook(file, id, pictures, how)
  end

  request:attempt(file, prefix, function()
    local count = expect("frameCount", check.stepCount, entry.frameCount or cols * rows)
    problem.expectFramesInGrid(count, cols, rows)
    request:checkRoom(prefix, count)
    add(prefix, nil, { frames = { "1-" .. math.floor(count) } })
  end)
  for _, name in ipairs(check.sortedKeys(entry.animations or {})) do
    request:attempt(file, prefix .. "/" .. name, add, prefix .. "/" .. name, name, entry.animations[name])
  end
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
    pictures[i] = pictureOf(request, image, { x = 0, y = 0, w = image.w, h = image.h }, width, height)
  end
  request:addFlipbook(entry.images[1], entry.id, pictures, playback.of(entry))
end

return grid
