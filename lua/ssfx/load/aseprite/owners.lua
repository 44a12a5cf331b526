-- Which sprite of a sheet each tag belongs to. An export does not say: it lists the tags of one sprite after another,
-- each sprite's in order of their first frames, the longer first.
local timeline = require("ssfx.load.aseprite.timeline")

local owners = {}

owners.UNKNOWN = "the sheet has several sprites, and does not say which has this tag: export with Split Tags, "
  .. "or with the tag name format {title}_{tag}, or one sprite to a sheet"

---@param before ssfx.load.Tag
---@param after ssfx.load.Tag
---@return boolean
local function canShareSprite(before, after)
  if before.from ~= after.from then return before.from < after.from end
  return before.to > after.to or (before.to == after.to and before.name ~= after.name)
end

---@param list ssfx.load.Tag[]
---@return boolean
function owners.mayBeOne(list)
  for i = 2, #list do
    if not canShareSprite(list[i - 1], list[i]) then return false end
  end
  return true
end

---Gives each tag the first sprite that it can have, or with `direction` -1 the last.
---@param list ssfx.load.Tag[]
---@param sprites ssfx.load.Timeline[]
---@param fits fun(tag: ssfx.load.Tag, sprite: ssfx.load.Timeline): boolean
---@param direction integer
---@return ssfx.load.Timeline[]? owners unless a tag is left with none
local function sweep(list, sprites, fits, direction)
  local found, at = {}, direction > 0 and 1 or #sprites
  for i = direction > 0 and 1 or #list, direction > 0 and #list or 1, direction do
    local earlier = math.min(i, i - direction)
    if list[i - direction] and not canShareSprite(list[earlier], list[earlier + 1]) then at = at + direction end
    while sprites[at] and not fits(list[i], sprites[at]) do
      at = at + direction
    end
    if not sprites[at] then return nil end
    found[i] = sprites[at]
  end
  return found
end

---@param list ssfx.load.Tag[]
---@param sprites ssfx.load.Timeline[]
---@return ssfx.load.Timeline[]? owners if each tag's name starts with a title
local function byTitle(list, sprites)
  local titled, found = {}, {}
  for _, sprite in ipairs(sprites) do
    titled[sprite.title] = sprite
  end
  for i, tag in ipairs(list) do
    for separator in tag.name:sub(1, 255):gmatch("()%W") do
      found[i] = titled[tag.name:sub(1, separator - 1)] or found[i]
    end
    if not found[i] then return nil end
  end
  return found
end

---@param sprites ssfx.load.Timeline[] whose frames are as numbered in their names
---@return boolean
local function hasGaps(sprites)
  for _, sprite in ipairs(sprites) do
    local lacking = {}
    for _, named in ipairs(sprite.placed --[=[@as ssfx.load.Named[]]=]) do
      local track = (named.layer or "") .. "\0" .. (named.tagName or "") .. "\0"
      local before = track .. math.max(named.number - 1, 0)
      lacking[before] = lacking[before] ~= false
      lacking[track .. named.number] = false
    end
    for _, isLacking in pairs(lacking) do
      if isLacking then return true end
    end
  end
  return false
end

---@param list ssfx.load.Tag[]
---@param sprites ssfx.load.Timeline[]
---@param known table<ssfx.load.Tag, ssfx.load.Timeline> from the frames that are named after them
---@return (ssfx.load.Timeline|false)[] owners false where it could be any of several
---@return fun(tag: ssfx.load.Tag, sprite: ssfx.load.Timeline): boolean reaches whether a tag can end where it does
function owners.find(list, sprites, known)
  local dropsFrames = hasGaps(sprites)
  local function reaches(tag, sprite)
    if known[tag] then return known[tag] == sprite end
    return sprite.isSplit or dropsFrames or timeline.isLikelyTail(tag.to - sprite.last, sprite.count)
  end
  local function isWhole(tag, sprite)
    return reaches(tag, sprite) and (sprite.isSplit or tag.to <= sprite.last)
  end
  local fits = not dropsFrames and sweep(list, sprites, isWhole, 1) and isWhole or reaches
  local named, found = sprites[2] and byTitle(list, sprites), {}
  local first, last = named or sweep(list, sprites, fits, 1) or {}, named or sweep(list, sprites, fits, -1) or {}
  for i, tag in ipairs(list) do
    found[i] = known[tag] or (not sprites[2] and sprites[1]) or (first[i] == last[i] and first[i]) or false
  end
  return found, reaches
end

return owners
