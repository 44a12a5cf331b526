-- Reads an Aseprite export: a component for all frames, and one for each tag.
local check = require("ssfx.check")
local files = require("ssfx.files")
local frames = require("ssfx.load.frames")
local problem = require("ssfx.load.problem")

local field, optional = problem.field, check.optional

local aseprite = {}

local OPTIONAL_LIST, OPTIONAL_OBJECT = optional(check.list), optional(check.object)
local FRAME_NUMBER = check.integer(0, 2 ^ 31 - 1)
local DIRECTION = optional(check.oneOf({ "forward", "reverse", "pingpong", "pingpong_reverse" }))
local REPEAT = optional(check.kind("a whole number of plays", function(value)
  return type(value) == "string" and value:match("^%d+$") or FRAME_NUMBER.accepts(value)
end))

---The keys of the first slice that has a pivot, each with the pivot on the canvas, earliest first.
---@param meta table
---@return {frame: integer, x: number, y: number}[]
local function pivotKeys(meta)
  for _, slice in ipairs(field(meta, "slices", OPTIONAL_LIST, "meta") or {}) do
    local keys = {}
    for _, key in ipairs(field(problem.expect("slice", check.object, slice), "keys", OPTIONAL_LIST, "slice") or {}) do
      local pivot = field(problem.expect("slice key", check.object, key), "pivot", OPTIONAL_OBJECT, "slice")
      if pivot then
        local bounds = field(key, "bounds", check.object, "slice")
        keys[#keys + 1] = {
          frame = field(key, "frame", FRAME_NUMBER, "slice"),
          x = field(bounds, "x", check.coordinate, "slice.bounds") + field(pivot, "x", check.coordinate, "slice.pivot"),
          y = field(bounds, "y", check.coordinate, "slice.bounds") + field(pivot, "y", check.coordinate, "slice.pivot"),
        }
      end
    end
    if #keys > 0 then
      table.sort(keys, function(a, b) return a.frame < b.frame end)
      return keys
    end
  end
  return {}
end

---Returns a function from a zero-based frame number to its picture, which is read on first use.
---@param request ssfx.load.Request
---@param list ssfx.load.Frame[]
---@param meta table
---@return fun(number: integer): ssfx.load.Picture
local function pictureReader(request, list, meta)
  local keys, pivots, nextKey = pivotKeys(meta), {}, 1
  for number = 0, #list - 1 do
    while keys[nextKey] and keys[nextKey].frame <= number do
      nextKey = nextKey + 1
    end
    pivots[number] = keys[nextKey - 1]
  end
  return function(number)
    local frame = list[number + 1]
    if not frame.picture then
      local picture, pivot = frames.picture(request, frame), pivots[number]
      picture.milliseconds = field(frame.data, "duration", frames.DURATION, "frames[" .. number .. "]")
      if pivot then picture.pivotX, picture.pivotY = pivot.x, pivot.y end
      frame.picture = picture
    end
    return frame.picture
  end
end

---How many steps a tag has, and the offset from its first frame at each one.
---@param length integer its frames
---@param direction string
---@param plays number 0 for ever; each leg of a ping-pong is one
---@return number steps
---@return fun(step: integer): integer offsetAt from step 0
local function walk(length, direction, plays)
  local bounces, backward = direction:find("^pingpong") and length > 1, direction:find("reverse$")
  local period = bounces and 2 * length - 2 or length
  local steps = plays == 0 and period or bounces and plays * (length - 1) + 1 or plays * length
  return steps, function(step)
    local offset = step % period
    if offset >= length then offset = period - offset end
    return backward and length - 1 - offset or offset
  end
end

---@param request ssfx.load.Request
---@param entry ssfx.Sheet
---@param id string
---@param tag table
---@param frameCount integer
---@param pictureAt fun(number: integer): ssfx.load.Picture
local function addTag(request, entry, id, tag, frameCount, pictureAt)
  local from, to = field(tag, "from", FRAME_NUMBER, "tag"), field(tag, "to", FRAME_NUMBER, "tag")
  if to >= frameCount then
    problem.throw(("tag.to: frame %d is past the last frame, %d (they count from 0)"):format(to, frameCount - 1))
  elseif from > to then
    problem.throw(("tag.from: expected at most tag.to, %d, found %d"):format(to, from))
  end
  local direction = field(tag, "direction", DIRECTION, "tag") or "forward"
  local plays = tonumber(field(tag, "repeat", REPEAT, "tag") or 0) + 0.0
  local steps, offsetAt = walk(to - from + 1, direction, plays)
  request:checkRoom(id, steps)
  local pictures = {}
  for step = 1, math.floor(steps) do
    pictures[step] = pictureAt(from + offsetAt(step - 1))
  end
  request:addFlipbook(entry.file, id, pictures, {
    fps = entry.fps,
    loopMode = plays > 0 and "oneshot" or entry.loopMode,
    expanded = direction:find("^pingpong") ~= nil,
  })
end

---@param request ssfx.load.Request
---@param entry ssfx.Sheet
---@param document table
---@param text string
function aseprite.read(request, entry, document, text)
  local file = assert(entry.file)
  local name = entry.id or files.stem(file)
  local meta = field(document, "meta", OPTIONAL_OBJECT) or {}
  local list = frames.list(document, file, frames.findImage(request, file, meta, "meta"), text)
  local pictureAt = pictureReader(request, list, meta)
  request:attempt(file, name, addTag, request, entry, name, { from = 0, to = #list - 1 }, #list, pictureAt)
  for number, tag in ipairs(field(meta, "frameTags", OPTIONAL_LIST, "meta") or {}) do
    request:attempt(file, nil, function()
      local path = "frameTags[" .. number .. "]"
      local id = name .. "/" .. field(problem.expect(path, check.object, tag), "name", check.string, path)
      request:attempt(file, id, addTag, request, entry, id, tag, #list, pictureAt)
    end)
  end
end

return aseprite
