-- One sprite of an export, once each exported frame has its place among the sprite's own frames.
local frames = require("ssfx.load.frames")
local pivots = require("ssfx.load.aseprite.pivots")
local problem = require("ssfx.load.problem")

local timeline = {}

local FEW_FRAMES = 4

---An export, as the readers of its frames' names see it.
---@class ssfx.load.AsepriteSheet
---@field frames ssfx.load.Frame[]
---@field tags ssfx.load.Tag[]
---@field listsTags boolean
---@field layers? table<string, any> by name
---@field lastTagged integer or -1
---@field stem string
---@field hasSortedFields boolean it is a hash, and `duration` comes first in its frames

---@class ssfx.load.Placed
---@field frame ssfx.load.Frame
---@field number integer among the sprite's own frames
---@field tag? ssfx.load.Tag that its name has
---@field layer? string
---@field namesake? integer which of the layers of that name

---@class ssfx.load.Timeline: ssfx.load.Sprite
---@field placed ssfx.load.Placed[]
---@field at table<integer, ssfx.load.Placed[]> the layers of each frame
---@field own table<any, table<integer, ssfx.load.Placed[]>> the same, under the tag that their names have
---@field count integer of its frames that are there
---@field last integer
---@field overlaps? boolean a frame is there under two tags
---@field isPlain? boolean it is all of its export, in the order written
---@field isSplit? boolean it was exported tag by tag

local NO_TAG, NO_FRAMES = {}, {}

---@param placed ssfx.load.Placed[]
---@param title? string
---@return ssfx.load.Timeline
function timeline.new(placed, title)
  local self = { title = title, placed = placed, at = {}, own = {}, count = 0, last = 0 }
  for _, one in ipairs(placed) do
    local own, number = self.own[one.tag or NO_TAG] or {}, one.number
    self.own[one.tag or NO_TAG] = own
    if own[number] then table.insert(own[number], one) else own[number] = { one } end
    if not self.at[number] then self.at[number], self.count = own[number], self.count + 1 end
    self.overlaps = self.overlaps or self.at[number] ~= own[number]
    self.last = math.max(self.last, number)
  end
  self.ranges = { { from = 0, to = self.last } }
  return self
end

---@generic T
---@param list T[]
---@param key string
---@return T[][] groups in the order first met
---@return string[] values
function timeline.groupBy(list, key)
  local groups, values, byValue = {}, {}, {}
  for _, item in ipairs(list) do
    local value = item[key]
    if value and not byValue[value] then
      byValue[value] = {}
      groups[#groups + 1], values[#values + 1] = byValue[value], value
    end
    if value then table.insert(byValue[value], item) end
  end
  return groups, values
end

---The frames as written, for when their names tell nothing more.
---@param list ssfx.load.Frame[]
---@return ssfx.load.Timeline
function timeline.asWritten(list)
  local placed = {}
  for i, frame in ipairs(list) do
    placed[i] = { frame = frame, number = i - 1 }
  end
  local self = timeline.new(placed)
  self.isPlain = true
  return self
end

-- For each set of frames, where the unbroken run that leads up to each one starts. Many tags may ask about one set.
local runStarts = setmetatable({}, { __mode = "k" })

---@param there? table<integer, any> a timeline's `at`, or one of its `own`
---@param tag ssfx.load.Tag
---@return boolean
function timeline.hasAll(there, tag)
  if not (there and there[tag.to]) then return false end
  if not runStarts[there] then
    local starts = {}
    for first in pairs(there) do
      local number = first
      while there[number] and not there[first - 1] do
        starts[number], number = first, number + 1
      end
    end
    runStarts[there] = starts
  end
  return runStarts[there][tag.to] <= tag.from
end

---Whether Ignore Empty may well have dropped so many frames from the end of a sprite that has `count` left.
---@param missing integer
---@param count integer
---@return boolean
function timeline.isLikelyTail(missing, count)
  return missing <= math.max(count, FEW_FRAMES)
end

---Has the sprite play only the frames of these tags, each once, as the export has no others.
---@param self ssfx.load.Timeline
---@param tags ssfx.load.Tag[]
function timeline.keepToTags(self, tags)
  table.sort(tags, function(a, b) return a.from < b.from end)
  local ranges, done = {}, -1
  for _, tag in ipairs(tags) do
    if tag.to > done then ranges[#ranges + 1] = { from = math.max(tag.from, done + 1), to = tag.to } end
    done = math.max(done, tag.to)
  end
  self.ranges = ranges
end

---Turns tags that count only the exported frames into ones that count the sprite's own.
---@param tags ssfx.load.Tag[]
function timeline.reopenGaps(tags)
  for _, list in ipairs((timeline.groupBy(tags, "sprite"))) do
    local sprite, numbers, fits = list[1].sprite --[[@as ssfx.load.Timeline]], {}, true
    for i, one in ipairs(sprite.placed) do
      numbers[i], fits = one.number, fits and not (one.tag or one.layer)
    end
    table.sort(numbers)
    for _, tag in ipairs(list) do
      fits = fits and tag.to < #numbers
    end
    for _, tag in ipairs(fits and list or {}) do
      tag.from, tag.to = numbers[tag.from + 1], numbers[tag.to + 1]
    end
  end
end

---The duration of a dropped frame is not in the export, so it gets the commonest.
---@param placed ssfx.load.Placed[]
---@return ssfx.load.Frame
local function typicalFrame(placed)
  local counts, typical, most = {}, placed[1].frame, 0
  for _, one in ipairs(placed) do
    local duration = type(one.frame.data) == "table" and one.frame.data.duration
    if type(duration) == "number" then
      counts[duration] = (counts[duration] or 0) + 1
      if counts[duration] > most then typical, most = one.frame, counts[duration] end
    end
  end
  return typical
end

---Gives the sprite its `pictureAt`, which reads each picture on first use.
---@param self ssfx.load.Timeline
---@param stacker ssfx.load.Stacker
---@param keys ssfx.load.PivotKey[]
function timeline.attach(self, stacker, keys)
  local made, typical = {}, nil
  function self.pictureAt(number, tag)
    local layers = (self.own[tag] or NO_FRAMES)[number] or self.at[number]
    if made[layers or number] then return made[layers or number] end
    if not layers then typical = typical or typicalFrame(self.placed) end
    local frame = layers and layers[1].frame or typical
    local picture = layers and stacker:picture(layers) or frames.blank(stacker.request, frame)
    picture.milliseconds = problem.field(frame.data, "duration", frames.DURATION, frames.pathOf(frame))
    local pivot = pivots.at(keys, number)
    if pivot then picture.pivotX, picture.pivotY = pivot.x, pivot.y end
    made[layers or number] = picture
    return picture
  end
end

return timeline
