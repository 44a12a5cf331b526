-- Which sprite of a sheet each tag belongs to. An export does not say: it lists the tags of one sprite after another,
-- each sprite's in order of their first frames, the longer first.
local tags = require("ssfx.load.aseprite.tags")
local timeline = require("ssfx.load.aseprite.timeline")

local owners = {}

local UNKNOWN = "the sheet has several sprites, and does not say which has this tag: export with Split Tags, "
  .. "or with the tag name format {title}_{tag}, or one sprite to a sheet"

---@param before ssfx.load.Tag
---@param after ssfx.load.Tag
---@return boolean
local function canShareSprite(before, after)
  if before.from ~= after.from then return before.from < after.from end
  return before.to > after.to or (before.to == after.to and before.name ~= after.name)
end

---Gives each tag the first sprite that it can have, or with `direction` -1 the last.
---@param list ssfx.load.Tag[]
---@param sprites ssfx.load.Timeline[]
---@param fits fun(tag: ssfx.load.Tag, sprite: ssfx.load.Timeline): boolean
---@param direction integer
---@return ssfx.load.Timeline[]? owners unless a tag is left with none
local function assign(list, sprites, fits, direction)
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

---Gives each tag its sprite or a failure. A tag that ends after its sprite's last frame lost the rest to Ignore Empty.
---@param list ssfx.load.Tag[]
---@param sprites ssfx.load.Timeline[]
function owners.assign(list, sprites)
  local hasGaps = false
  for _, sprite in ipairs(sprites) do
    hasGaps = hasGaps or sprite.count <= sprite.last
  end
  local function fitsWhole(tag, sprite) return tag.to <= sprite.last end
  local function fitsWithTail(tag, sprite)
    return hasGaps or timeline.isLikelyTail(tag.to - sprite.last, sprite.count)
  end
  local fits = not hasGaps and assign(list, sprites, fitsWhole, 1) and fitsWhole or fitsWithTail
  local named = sprites[2] and byTitle(list, sprites)
  local first, last = named or assign(list, sprites, fits, 1) or {}, named or assign(list, sprites, fits, -1) or {}
  for i, tag in ipairs(list) do
    local sprite = not sprites[2] and sprites[1] or first[i] == last[i] and first[i]
    if not sprite then
      tag.failure = UNKNOWN
    elseif not fitsWithTail(tag, sprite) then
      tag.failure = tags.pastTheEnd(tag, sprite.last) .. ": export all frames, without Ignore Empty"
    else
      tag.sprite, sprite.ranges[1].to = sprite, math.max(sprite.ranges[1].to, tag.to)
    end
  end
end

return owners
