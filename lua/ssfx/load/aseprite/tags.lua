-- Aseprite's tags: reading them, naming them, and playing one.
local check = require("ssfx.check")
local limits = require("ssfx.core").limits
local playback = require("ssfx.load.playback")
local problem = require("ssfx.load.problem")

local field, optional = problem.field, check.optional

local tags = {}

tags.FRAME_NUMBER = check.integer(0, 2 ^ 31 - 1)
-- How many tags of one name a frame is compared with, so that time stays in line with the file.
tags.MOST_NAMESAKES = 64

local OPTIONAL_LIST = optional(check.list)
local DIRECTION = optional(check.oneOf({ "forward", "reverse", "pingpong", "pingpong_reverse" }))
local REPEAT = optional(check.kind("a whole number of plays", function(value)
  return type(value) == "string" and value:match("^%d+$") or tags.FRAME_NUMBER.accepts(value)
end))

---It ends up with a sprite, or a failure, or neither if it was left out of the export on purpose.
---@class ssfx.load.Tag
---@field name string
---@field from integer counted from 0, in its sprite's own frames
---@field to integer
---@field data table its JSON
---@field sprite? ssfx.load.Sprite
---@field failure? string

---@param name string
---@param data table
---@return ssfx.load.Tag
local function readTag(name, data)
  local from, to = field(data, "from", tags.FRAME_NUMBER, "tag"), field(data, "to", tags.FRAME_NUMBER, "tag")
  if from > to then problem.throw(("tag.from: expected at most tag.to, %d, found %d"):format(to, from)) end
  return { name = name, from = math.floor(from), to = math.floor(to), data = data }
end

---@param request ssfx.load.Request
---@param file string
---@param prefix string
---@param meta table
---@return ssfx.load.Tag[] sound
function tags.read(request, file, prefix, meta)
  local list = {}
  for number, data in ipairs(field(meta, "frameTags", OPTIONAL_LIST, "meta") or {}) do
    request:attempt(file, nil, function()
      local path = "frameTags[" .. number .. "]"
      local name = field(problem.expect(path, check.object, data), "name", check.string, path)
      request:attempt(file, prefix .. "/" .. name, function() list[#list + 1] = readTag(name, data) end)
    end)
  end
  return list
end

---@param list ssfx.load.Tag[]
---@return table<string, ssfx.load.Tag[]>
function tags.byName(list)
  local byName = {}
  for _, tag in ipairs(list) do
    byName[tag.name] = byName[tag.name] or {}
    table.insert(byName[tag.name], tag)
  end
  return byName
end

---The tag that Aseprite names each frame after: the shortest that holds it, and of those the first.
---@param list ssfx.load.Tag[]
---@return table<integer, ssfx.load.Tag>
function tags.innermost(list)
  local inner, budget = {}, limits.totalSteps
  for _, tag in ipairs(list) do
    for number = tag.from, budget > 0 and math.min(tag.to, limits.steps) or -1 do
      local other = inner[number]
      if not other or tag.to - tag.from < other.to - other.from then inner[number] = tag end
      budget = budget - 1
    end
  end
  return inner
end

---Returns a function that gives each name once: "idle", then "idle#2". A name that a tag has is kept for that tag.
---@param list ssfx.load.Tag[]
---@return fun(name: string, isTag: boolean?): string
function tags.namer(list)
  local reserved, taken, counts = tags.byName(list), {}, {}
  return function(name, isTag)
    local unique = name
    while taken[unique] or (reserved[unique] and not (isTag and unique == name)) do
      counts[name] = (counts[name] or 1) + 1
      unique = name .. "#" .. counts[name]
    end
    taken[unique] = true
    return unique
  end
end

---@param tag ssfx.load.Tag
---@param last integer
---@return string
function tags.pastTheEnd(tag, last)
  return ("tag.to: frame %d is past the last frame, %d (they count from 0)"):format(tag.to, last)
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
---@param name string
---@param tag ssfx.load.Tag
function tags.add(request, entry, id, name, tag)
  if tag.failure then problem.throw(tag.failure) end
  local direction = field(tag.data, "direction", DIRECTION, "tag") or "forward"
  local plays = tonumber(field(tag.data, "repeat", REPEAT, "tag") or 0) + 0.0
  local steps, offsetAt = walk(tag.to - tag.from + 1, direction, plays)
  request:checkRoom(id, steps)
  local pictures = {}
  for step = 1, math.floor(steps) do
    pictures[step] = tag.sprite.pictureAt(tag.from + offsetAt(step - 1), tag)
  end
  local how = playback.of(entry, name, plays > 0 and "oneshot" or nil)
  how.expanded = direction:find("^pingpong") ~= nil
  request:addFlipbook(assert(entry.file), id, pictures, how)
end

return tags
