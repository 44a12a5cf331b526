-- Places frames whose names have a format of the user's own. It tries each meaning that their numbers can have, and
-- where none fits the tags, or several do and disagree, the tags fail rather than play other frames.
local limits = require("ssfx.core").limits
local mentions = require("ssfx.load.aseprite.mentions")
local tags = require("ssfx.load.aseprite.tags")
local timeline = require("ssfx.load.aseprite.timeline")

local ownnames = {}

local REMEDY = ": export with Aseprite's default frame names, or load the .aseprite file itself"
local REGROUPED = "the frames are repeated or regrouped, as by Split Layers, Split Tags or several sprites, and their "
  .. "names do not say how"
local DROPPED = "frames are missing, as with Ignore Empty or one tag exported, and the names do not say which"
local MOST_NUMBERS, MOST_NAMESAKES = 4, 64

---What the names say. The lists have an item for each frame, or in `tagNames` and `layers` for some.
---@class ssfx.load.Clues
---@field sheet ssfx.load.AsepriteSheet
---@field count integer
---@field byName table<string, ssfx.load.Tag[]>
---@field tagNames table<integer, string>
---@field layers table<integer, string>
---@field numbers? integer[]
---@field stems string[] what is left of each name
---@field isPadded? boolean as by {frame001}
---@field lastTagged integer
---@field reach table<integer, integer> the furthest end of the tags that start at or before each frame
---@field longest table<integer, integer> of those that start at it

---@param values table<integer, any>
---@return integer
local function countDistinct(values)
  local seen, count = {}, 0
  for _, value in pairs(values) do
    count, seen[value] = count + (seen[value] and 0 or 1), true
  end
  return count
end

---@param rests string[]
---@param fromEnd integer which run of digits, 1 for the last
---@return {numbers: integer[], stems: string[], isPadded: boolean, hasZero: boolean}? unless a name has no such run
local function readColumn(rests, fromEnd)
  local column, pattern = { numbers = {}, stems = {} }, "^(%D*" .. ("%d+%D+"):rep(fromEnd - 1) .. ")(%d+)(.*)$"
  for i, rest in ipairs(rests) do
    local after, digits, before = rest:sub(-mentions.LONGEST_NAME):reverse():match(pattern)
    if not digits or #digits > 9 then return nil end
    column.numbers[i], column.stems[i] = tonumber(digits:reverse()), after .. before
    column.isPadded = column.isPadded or digits:find(".0$") ~= nil
    column.hasZero = column.hasZero or column.numbers[i] == 0
  end
  return column
end

---A title may have digits too. The frames' number is the last that starts at 0, or else the last that varies.
---@param rests string[]
---@return table
local function readNumbers(rests)
  local varying
  for fromEnd = 1, MOST_NUMBERS do
    local column = readColumn(rests, fromEnd)
    if not column then break end
    if column.hasZero and (countDistinct(column.numbers) > 1 or fromEnd == 1) then return column end
    varying = varying or ((not rests[2] or countDistinct(column.numbers) > 1) and column or nil)
  end
  return varying or { stems = rests }
end

---@param sheet ssfx.load.AsepriteSheet
---@param findsTags boolean
---@return ssfx.load.Clues
local function gather(sheet, findsTags)
  local names, byName = {}, tags.byName(sheet.tags)
  for i, frame in ipairs(sheet.frames) do
    names[i] = frame.name
  end
  local tagNames, untagged = mentions.find(names, findsTags and byName or nil)
  local layers, rests = mentions.find(untagged, sheet.layers)
  local clues = readNumbers(rests)
  clues.sheet, clues.count, clues.byName, clues.tagNames = sheet, #names, byName, tagNames
  clues.layers, clues.lastTagged, clues.longest, clues.reach = countDistinct(layers) > 1 and layers or {}, -1, {}, {}
  for _, tag in ipairs(sheet.tags) do
    clues.lastTagged = math.max(clues.lastTagged, tag.to)
    clues.longest[tag.from] = math.max(clues.longest[tag.from] or 0, tag.to)
  end
  for number = 0, math.min(clues.lastTagged, limits.steps) do
    clues.reach[number] = math.max(clues.reach[number - 1] or -1, clues.longest[number] or -1)
  end
  return clues
end

---@param clues ssfx.load.Clues
---@param number integer
---@return boolean
local function isTagged(clues, number)
  return (clues.reach[number] or -1) >= number
end

---Whether the ith name suits that frame of the sprite. Returns its tag too, if it has one.
---@param clues ssfx.load.Clues
---@param i integer
---@param number integer
---@return boolean
---@return ssfx.load.Tag?
local function suits(clues, i, number)
  if not clues.tagNames[i] then return not (next(clues.tagNames) and isTagged(clues, number)) end
  for nth, tag in ipairs(clues.byName[clues.tagNames[i]]) do
    if tag.from <= number and number <= tag.to then return true, tag end
    if nth == MOST_NAMESAKES then break end
  end
  return false
end

---Names that count from 1 are also those of a sprite whose first frame was dropped, unless more speaks for them.
---@param clues ssfx.load.Clues
---@param base integer
---@param last integer the sprite's last frame, if they count from `base`
---@return boolean
local function mayCountFrom(clues, base, last)
  if base == 0 or not clues.sheet.tags[1] then return true end
  local isBorneOut = clues.isPadded or next(clues.tagNames) ~= nil or clues.lastTagged == last
  return isBorneOut and clues.lastTagged <= last and (base == 1 or base > last + 1)
end

---The frames as written, if each name is what a plain export would give it, with {frame} or {tagframe} or neither.
---@param clues ssfx.load.Clues
---@return ssfx.load.Timeline?
local function asPlain(clues)
  local numbers, placed = clues.numbers, {}
  local base = numbers and numbers[1] or 0
  local countsFrames, countsInTags = true, clues.lastTagged < clues.count
  if next(clues.layers) or not mayCountFrom(clues, base, clues.count - 1) then return nil end
  for i, frame in ipairs(clues.sheet.frames) do
    local isSuited, tag = suits(clues, i, i - 1)
    local start = numbers and i - 1 - (numbers[i] - base) or 0
    local startsItsTag = tag and tag.from == start or not tag and (clues.longest[start] or -1) >= i - 1
    countsFrames = countsFrames and start == 0
    countsInTags = countsInTags and (startsItsTag or (start == 0 and not isTagged(clues, i - 1)))
    if not (isSuited and (countsFrames or countsInTags)) then return nil end
    placed[i] = { frame = frame, number = i - 1, tag = tag }
  end
  return timeline.new(placed)
end

---The frames where their numbers put them, if that fits the tags.
---@param clues ssfx.load.Clues
---@param base integer
---@param countsInTags boolean
---@return ssfx.load.Timeline?
local function asNumbered(clues, base, countsInTags)
  local placed, seen = {}, {}
  for i, frame in ipairs(clues.sheet.frames) do
    local number, namesakes = clues.numbers[i] - base, clues.byName[clues.tagNames[i]]
    if number < 0 or number > limits.steps or (namesakes and namesakes[2]) then return nil end
    number = number + (countsInTags and namesakes and namesakes[1].from or 0)
    local isSuited, tag = suits(clues, i, number)
    local key = (clues.tagNames[i] or "") .. "\0" .. (clues.layers[i] or "") .. "\0" .. number
    if seen[key] or not isSuited then return nil end
    placed[i], seen[key] = { frame = frame, number = number, tag = tag, layer = clues.layers[i] }, true
  end
  return timeline.new(placed)
end

---@param there? table<integer, any>
---@param tag ssfx.load.Tag
---@return boolean
local function hasAll(there, tag)
  for number = tag.from, tag.to do
    if not (there and there[number]) then return false end
  end
  return true
end

---@param a ssfx.load.Timeline
---@param b ssfx.load.Timeline
---@return boolean
local function agree(a, b)
  for i, one in ipairs(a.placed) do
    if one.number ~= b.placed[i].number then return false end
  end
  return true
end

---@param clues ssfx.load.Clues
---@param sprite ssfx.load.Timeline
---@return boolean
local function lacksNothing(clues, sprite)
  for _, tag in ipairs(clues.sheet.tags) do
    local isExported = sprite.own[tag] or not next(clues.tagNames)
    if isExported and not hasAll(sprite.at, tag) then return false end
  end
  return true
end

---The one placing that fits; or of several, the one that needs no frame to have been dropped.
---@param clues ssfx.load.Clues
---@return ssfx.load.Timeline?
---@return string? cause
local function choosePlacing(clues)
  local fitting, whole = {}, {}
  for base = 0, 1 do
    for _, countsInTags in ipairs(next(clues.tagNames) and { false, true } or { false }) do
      local sprite = asNumbered(clues, base, countsInTags)
      if sprite and not (fitting[1] and agree(fitting[1], sprite)) then
        fitting[#fitting + 1] = sprite
        local isCredible = next(clues.tagNames) or (mayCountFrom(clues, base, sprite.last) and sprite.at[0])
        if isCredible and lacksNothing(clues, sprite) then whole[#whole + 1] = sprite end
      end
    end
  end
  local chosen = not fitting[2] and fitting[1] or not whole[2] and whole[1] or nil
  return chosen, fitting[1] and DROPPED or REGROUPED
end

---@param numbers integer[]
---@return boolean isRising
---@return integer least
---@return integer most
local function survey(numbers)
  local isRising, least, most = true, numbers[1], numbers[1]
  for i = 2, #numbers do
    isRising, least, most = isRising and numbers[i] > most, math.min(least, numbers[i]), math.max(most, numbers[i])
  end
  return isRising, least, most
end

---Whether the names are labels of someone's own, in an order of their own, rather than made by a format.
---@param clues ssfx.load.Clues
---@return boolean
local function areLabels(clues)
  local count = clues.count
  if next(clues.tagNames) or next(clues.layers) or countDistinct(clues.numbers) < count then return false end
  local isRising, least, most = survey(clues.numbers)
  local fitsTags = not clues.sheet.tags[1] or clues.lastTagged == count - 1
  if isRising then return not clues.sheet.tags[1] end
  local mayBeLayers = countDistinct(clues.sheet.layers or {}) > 1
  return fitsTags and not mayBeLayers and (countDistinct(clues.stems) == count or (least > 0 and most - least >= count))
end

---Names without the tag count from 0 for one tag as for a whole sprite. Only a tag that is cut short gives that away.
---@param clues ssfx.load.Clues
---@param sprite ssfx.load.Timeline
---@return boolean
local function mayBeOneTag(clues, sprite)
  if next(clues.tagNames) or clues.lastTagged <= sprite.last then return false end
  if clues.numbers and not survey(clues.numbers) and not next(clues.layers) then return true end
  for _, tag in ipairs(clues.sheet.tags) do
    local missing = tag.to - tag.from - sprite.last
    local mayBeDropped = sprite.count <= sprite.last or timeline.isLikelyTail(missing, sprite.count)
    if tag.from > 0 and missing >= 0 and mayBeDropped then return true end
  end
  return false
end

---@param clues ssfx.load.Clues
---@return ssfx.load.Timeline?
---@return string? cause
local function placeFrames(clues)
  local sprite, cause = asPlain(clues), REGROUPED
  if not sprite and clues.numbers then
    if areLabels(clues) then return timeline.asWritten(clues.sheet.frames) end
    if countDistinct(clues.stems) == 1 then sprite, cause = choosePlacing(clues) end
  end
  if sprite and mayBeOneTag(clues, sprite) then return nil, DROPPED end
  return sprite, cause
end

---@param list ssfx.load.Tag[]
---@param sprite ssfx.load.Timeline
local function assignTags(list, sprite)
  local named, namedCount = {}, 0
  for _, tag in ipairs(list) do
    if sprite.own[tag] then named[#named + 1] = tag end
  end
  for _, one in ipairs(sprite.placed) do
    namedCount = namedCount + (one.tag and 1 or 0)
  end
  local areAllNamed = namedCount == #sprite.placed
  for _, tag in ipairs(list) do
    -- Frames under two tags may be of two sprites, so each tag then keeps to its own.
    if hasAll(sprite.overlaps and (sprite.own[tag] or {}) or sprite.at, tag) then
      tag.sprite = sprite
    elseif sprite.own[tag] or not areAllNamed or named[2] then
      local cause = tag.to > sprite.last and tags.pastTheEnd(tag, sprite.last) or sprite.overlaps and DROPPED
      tag.sprite, tag.failure = sprite, cause and cause .. REMEDY
    end
  end
  if areAllNamed and sprite.overlaps then
    sprite.ranges = named
  elseif areAllNamed then
    timeline.keepToTags(sprite, named)
  end
end

---Gives each tag its sprite or a failure.
---@param sheet ssfx.load.AsepriteSheet
---@return ssfx.load.Timeline[]
function ownnames.place(sheet)
  local sprite, cause = timeline.asWritten(sheet.frames), nil
  if not sheet.frames[1].isNameless then
    local clues = gather(sheet, true)
    sprite, cause = placeFrames(clues)
    -- The one tag that all the names have may be just a word of the title.
    if not sprite and #clues.tagNames == clues.count and countDistinct(clues.tagNames) == 1 then
      local other = gather(sheet, false)
      sprite = other.lastTagged < other.count and other.numbers and asPlain(other) or nil
    end
  end
  if sprite then assignTags(sheet.tags, sprite) end
  for _, tag in ipairs(sprite and {} or sheet.tags) do
    tag.failure = cause .. REMEDY
  end
  return { sprite or timeline.asWritten(sheet.frames) }
end

return ownnames
