-- Places frames whose names have a format of the user's own. It tries each meaning that their numbers can have, and
-- where none fits the tags, or several do and disagree, the tags fail rather than play other frames.
local clues = require("ssfx.load.aseprite.clues")
local limits = require("ssfx.core").limits
local owners = require("ssfx.load.aseprite.owners")
local tags = require("ssfx.load.aseprite.tags")
local timeline = require("ssfx.load.aseprite.timeline")

local countDistinct, hasAll = clues.countDistinct, timeline.hasAll

local ownnames = {}

local REMEDY = ": export with Aseprite's default frame names, or load the .aseprite file itself"
local REGROUPED = "the frames are repeated or regrouped, as by Split Layers, Split Tags or several sprites, and their "
  .. "names do not say how"
local DROPPED = "frames are missing, as with Ignore Empty or one tag exported, and the names do not say which"

---Whether the ith name suits that frame of the sprite. Returns its tag too, if it has one.
---@param said ssfx.load.Clues
---@param i integer
---@param number integer
---@return boolean
---@return ssfx.load.Tag?
local function suits(said, i, number)
  if not said.tagNames[i] then return not (next(said.tagNames) and said.innermost[number]) end
  for nth, tag in ipairs(said.byName[said.tagNames[i]]) do
    if tag.from <= number and number <= tag.to then return true, tag end
    if nth == tags.MOST_NAMESAKES then break end
  end
  return false
end

---Names that count from 1 are also those of a sprite whose first frame was dropped, unless more speaks for them.
---@param said ssfx.load.Clues
---@param base integer
---@param last integer the sprite's last frame, if they count from `base`
---@return boolean
local function mayCountFrom(said, base, last)
  local lastTagged = said.sheet.lastTagged
  if base == 0 or lastTagged < 0 then return true end
  local isBorneOut = said.isPadded or next(said.tagNames) ~= nil or lastTagged == last
  return isBorneOut and lastTagged <= last and (base == 1 or base > last + 1)
end

---Numbers that start again under names with no tag are taken for tags that lie side by side, unless those are all of
---one length: one tag's layers give the same numbers.
---@param sheet ssfx.load.AsepriteSheet
---@return boolean
local function mayRestartAtTags(sheet)
  local list, lengths = sheet.tags, {}
  for i, tag in ipairs(list) do
    if tag.from ~= (i > 1 and list[i - 1].to + 1 or 0) then return false end
    lengths[i] = tag.to - tag.from
  end
  local mayBeLayers = countDistinct(lengths) == 1 and countDistinct(sheet.layers or {}) ~= 1
  return sheet.lastTagged == #sheet.frames - 1 and not mayBeLayers
end

---The frames as written, if each name is what a plain export would give it, with {frame} or {tagframe} or neither.
---@param said ssfx.load.Clues
---@return ssfx.load.Timeline?
local function asPlain(said)
  local sheet, numbers, namesTags = said.sheet, said.numbers, next(said.tagNames) ~= nil
  local base, count, placed = numbers and numbers[1] or 0, #sheet.frames, {}
  if next(said.layers) or not mayCountFrom(said, base, count - 1) then return nil end
  if countDistinct(said.stems) > 1 and not owners.mayBeOne(sheet.tags) and numbers then return nil end
  local inner, countsFrames = said.innermost, true
  local countsInTags = sheet.lastTagged < count and (namesTags or mayRestartAtTags(sheet))
  for i, frame in ipairs(sheet.frames) do
    local isSuited, tag = suits(said, i, i - 1)
    local start = numbers and i - 1 - (numbers[i] - base) or 0
    countsFrames = countsFrames and start == 0
    countsInTags = countsInTags and start == (inner[i - 1] and inner[i - 1].from or 0)
    if not (isSuited and (countsFrames or countsInTags)) then return nil end
    placed[i] = { frame = frame, number = i - 1, tag = tag }
  end
  local sprite = timeline.new(placed)
  sprite.isPlain = true
  return sprite
end

---The frames where their numbers put them, if that fits the tags.
---@param said ssfx.load.Clues
---@param base integer
---@param countsInTags boolean
---@return ssfx.load.Timeline?
local function asNumbered(said, base, countsInTags)
  local placed, seen = {}, {}
  for i, frame in ipairs(said.frames) do
    local number, namesakes = said.numbers[i] - base, said.byName[said.tagNames[i]]
    if number < 0 or number > limits.steps or (namesakes and namesakes[2]) then return nil end
    number = number + (countsInTags and namesakes and namesakes[1].from or 0)
    local isSuited, tag = suits(said, i, number)
    local key = (said.tagNames[i] or "") .. "\0" .. (said.layers[i] or "") .. "\0" .. number
    if seen[key] or not isSuited then return nil end
    placed[i], seen[key] = { frame = frame, number = number, tag = tag, layer = said.layers[i] }, true
  end
  return timeline.new(placed)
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

---@param said ssfx.load.Clues
---@param sprite ssfx.load.Timeline
---@param base integer
---@return boolean
local function lacksNothing(said, sprite, base)
  local namesTags = next(said.tagNames) ~= nil
  for _, tag in ipairs(said.sheet.tags) do
    if (sprite.own[tag] or not namesTags) and not hasAll(sprite.at, tag) then return false end
  end
  return namesTags or (mayCountFrom(said, base, sprite.last) and sprite.at[0] ~= nil)
end

---The one placing that fits; or of several, the one that needs no frame to have been dropped.
---@param said ssfx.load.Clues
---@return ssfx.load.Timeline?
---@return string cause
local function choosePlacing(said)
  local fitting, whole = {}, {}
  for base = 0, 1 do
    for _, countsInTags in ipairs(next(said.tagNames) and { false, true } or { false }) do
      local sprite = asNumbered(said, base, countsInTags)
      if sprite and not (fitting[1] and agree(fitting[#fitting], sprite)) then
        fitting[#fitting + 1] = sprite
        if lacksNothing(said, sprite, base) then whole[#whole + 1] = sprite end
      end
    end
  end
  return not fitting[2] and fitting[1] or not whole[2] and whole[1] or nil, fitting[1] and DROPPED or REGROUPED
end

---Whether the names are labels of someone's own, in an order of their own, rather than made by a format.
---@param said ssfx.load.Clues
---@return boolean
local function areLabels(said)
  local sheet, numbers, count = said.sheet, assert(said.numbers), #said.stems
  if next(said.tagNames) or next(said.layers) or countDistinct(numbers) < count then return false end
  local isRising, least, most = true, numbers[1], numbers[1]
  for i = 2, count do
    isRising, least, most = isRising and numbers[i] > most, math.min(least, numbers[i]), math.max(most, numbers[i])
  end
  if isRising then return not sheet.tags[1] end
  local fitsTags = not sheet.tags[1] or (sheet.lastTagged == count - 1 and owners.mayBeOne(sheet.tags))
  local mayBeLayers = countDistinct(sheet.layers or {}) > 1
  return fitsTags and not mayBeLayers and (countDistinct(said.stems) == count or (least > 0 and most - least >= count))
end

---Names without the tag count from 0 for one tag as for a whole sprite. Only a tag that is cut short gives that away.
---@param said ssfx.load.Clues
---@param sprite ssfx.load.Timeline
---@return boolean
local function mayCountInATag(said, sprite)
  if next(said.tagNames) or said.sheet.lastTagged <= sprite.last then return false end
  for _, tag in ipairs(said.sheet.tags) do
    if tag.from > 0 and tag.to - tag.from >= sprite.last then return true end
  end
  return not sprite.isPlain and said.sheet.tags[2] ~= nil
end

---Whether the numbers go back where no tag or layer in the names, and no sorting of them, accounts for it.
---@param said ssfx.load.Clues
---@return boolean
local function startsAgain(said)
  if next(said.tagNames) or next(said.layers) then return false end
  for i = 2, #said.frames do
    if said.numbers[i] < said.numbers[i - 1] and said.frames[i].name < said.frames[i - 1].name then return true end
  end
  return false
end

---@param said ssfx.load.Clues
---@return ssfx.load.Timeline?
---@return string cause
local function placeFrames(said)
  local sprite, cause = asPlain(said), REGROUPED
  if not sprite and said.numbers then
    if areLabels(said) then return timeline.asWritten(said.sheet.frames), cause end
    if countDistinct(said.stems) == 1 and not startsAgain(said) then sprite, cause = choosePlacing(said) end
  end
  if sprite and mayCountInATag(said, sprite) then return nil, DROPPED end
  return sprite, cause
end

---@param list ssfx.load.Tag[]
---@param sprite ssfx.load.Timeline
local function assignTags(list, sprite)
  local named, namedCount = {}, 0
  for _, one in ipairs(sprite.placed) do
    namedCount = namedCount + (one.tag and 1 or 0)
  end
  for _, tag in ipairs(list) do
    if sprite.own[tag] then named[#named + 1] = tag end
  end
  -- If the frames may be of several sprites, each tag keeps to those that are named after it.
  local isOne = sprite.isPlain or (owners.mayBeOne(list) and not sprite.overlaps)
  local only = namedCount == #sprite.placed and not named[2] and isOne and named[1]
  for _, tag in ipairs(list) do
    local isPastTheEnd = tag.to > sprite.last
    local hasBlanks = not sprite.isPlain and (sprite.own[tag] or (namedCount == 0 and not isPastTheEnd))
    if hasAll(sprite.own[tag], tag) or (isOne and (hasBlanks or hasAll(sprite.at, tag))) then
      tag.sprite = sprite
    elseif not only or (tag.from <= only.to and only.from <= tag.to) then
      tag.failure = (not isOne and REGROUPED or isPastTheEnd and tags.pastTheEnd(tag, sprite.last) or DROPPED) .. REMEDY
    end
  end
  if namedCount < #sprite.placed then return end
  if sprite.overlaps then sprite.ranges = named else timeline.keepToTags(sprite, named) end
end

---In a sheet that is not understood as a whole, as of several sprites, a tag may yet have every frame named after it.
---@param said ssfx.load.Clues
---@param sprite ssfx.load.Timeline the frames as written
local function rescueNamedTags(said, sprite)
  local named = said.numbers and clues.onlyNamed(said)
  local placing = named and choosePlacing(named)
  if not placing then return end
  for _, tag in ipairs(said.sheet.tags) do
    if hasAll(placing.own[tag], tag) then sprite.own[tag], tag.sprite, tag.failure = placing.own[tag], sprite, nil end
  end
end

---Gives each tag its sprite or a failure.
---@param sheet ssfx.load.AsepriteSheet
---@return ssfx.load.Timeline[]
function ownnames.place(sheet)
  local asWritten, said = timeline.asWritten(sheet.frames), clues.gather(sheet, true)
  local sprite, cause = placeFrames(said)
  if sheet.frames[1].isNameless then
    sprite = asWritten
  elseif #said.tagNames == #sheet.frames and countDistinct(said.tagNames) == 1 and sheet.lastTagged < #sheet.frames then
    -- The one tag that all the names have may be just a word of the title.
    local other = clues.gather(sheet, false)
    sprite = countDistinct(other.numbers or {}) == #sheet.frames and asPlain(other) or sprite
  end
  for _, tag in ipairs(sheet.tags) do
    tag.sprite, tag.failure = nil, not sprite and cause .. REMEDY or nil
  end
  if sprite then assignTags(sheet.tags, sprite) else rescueNamedTags(said, asWritten) end
  return { sprite or asWritten }
end

return ownnames
