-- Places frames that have Aseprite's default names: "title (layer) #tag 0.aseprite", less the parts that do not apply.
-- The number starts again for each sprite, layer and tag, and counts the frames that Ignore Empty drops.
local mentions = require("ssfx.load.aseprite.mentions")
local owners = require("ssfx.load.aseprite.owners")
local splittags = require("ssfx.load.aseprite.splittags")
local tags = require("ssfx.load.aseprite.tags")
local timeline = require("ssfx.load.aseprite.timeline")

local defaultnames = {}

local OWN_EXTENSIONS = { aseprite = true, ase = true }
local RENAMED = "some frames are named after a tag that is not listed, which may be this one renamed: export again"

---@class ssfx.load.Named: ssfx.load.Placed
---@field bare string its name without the extension
---@field head string its title, if what looks like a layer is none
---@field title string
---@field tagName? string
---@field isNumbered? boolean

---Splits "title (layer) #tag". A tag's name format may have put the title before its name in the list.
---@param body string
---@param sheet ssfx.load.AsepriteSheet
---@param byName table<string, ssfx.load.Tag[]>
---@return string head
---@return string? tagName as listed
---@return string? unlisted " #tag", if the export lists no tags
local function splitTag(body, sheet, byName)
  for mark in body:gmatch("() #") do
    ---@cast mark -string, +integer
    local head, name = body:sub(1, mark - 1), body:sub(mark + 2)
    if not sheet.listsTags then return head, nil, body:sub(mark) end
    if byName[name] then return head, name end
    for separator in ("_- :/."):gmatch(".") do
      local listed = (head:match("^(.-) %(") or head) .. separator .. name
      if byName[listed] then return head, listed end
    end
  end
  return body
end

---@param head string
---@param known? table<string, any>
---@return string title
---@return string? layer
local function splitLayer(head, known)
  for mark in head:sub(-1) == ")" and head:gmatch("() %(") or function() end do
    local layer = head:sub(mark + 2, -2)
    if not known or known[layer] then return head:sub(1, mark - 1), layer end
  end
  return head
end

---@param list ssfx.load.Tag[]
---@param least number
---@param most number
---@return boolean
local function hasLength(list, least, most)
  for nth = 1, math.min(#list, tags.MOST_NAMESAKES) do
    local length = list[nth].to - list[nth].from + 1
    if least <= length and length <= most then return true end
  end
  return false
end

---@param bare string
---@param sheet ssfx.load.AsepriteSheet
---@param byName table<string, ssfx.load.Tag[]>
---@param before? ssfx.load.Named
---@return ssfx.load.Named
local function parse(bare, sheet, byName, before)
  local body, digits = bare:match("^(.*) (%d+)$")
  local number = digits and #digits < 10 and not digits:find("^0.") and tonumber(digits) or nil
  local head, tagName, unlisted = splitTag(number and body or bare, sheet, byName)
  -- A tag of one frame has no number, so "#hit 2" may be all its name.
  local wholeHead, wholeName = splitTag(bare, sheet, byName)
  local goesOn = number and tagName and before and before.tagName == tagName and before.number < number
  if wholeName and not (goesOn and hasLength(byName[tagName], number + 1, math.huge))
    and hasLength(byName[wholeName], 1, 1) then
    head, tagName, number = wholeHead, wholeName, nil
  end
  local title, layer = splitLayer(head, sheet.layers)
  return { bare = bare, head = head .. (unlisted or ""), title = title .. (unlisted or ""), layer = layer,
    tagName = tagName, number = number or 0, isNumbered = number ~= nil }
end

---A formatter that sorts keys loses the order of sprites and layers. The next best is where they lie in the image.
---@param sheet ssfx.load.AsepriteSheet
---@return ssfx.load.Frame[]
local function inExportedOrder(sheet)
  local list, places, wasSorted = {}, {}, sheet.hasSortedFields
  for i, frame in ipairs(sheet.frames) do
    local before, box = i > 1 and list[i - 1].name or "", type(frame.data) == "table" and frame.data.frame
    local x, y = type(box) == "table" and tonumber(box.x), type(box) == "table" and tonumber(box.y)
    if not (x and y) or before >= frame.name then return sheet.frames end
    wasSorted = wasSorted or (#before > #frame.name and before:gsub("%d+", "") == frame.name:gsub("%d+", ""))
    list[i], places[frame] = frame, { x = x, y = y, i = i }
  end
  if not wasSorted then return list end
  table.sort(list, function(first, second)
    local a, b = places[first], places[second]
    return a.y < b.y or (a.y == b.y and (a.x < b.x or (a.x == b.x and a.i < b.i)))
  end)
  return list
end

---@param sheet ssfx.load.AsepriteSheet
---@param byName table<string, ssfx.load.Tag[]>
---@return ssfx.load.Named[]? all unless some name is not of this form
local function parseAll(sheet, byName)
  local all, isLayered, looksOwn = {}, true, false
  for i, frame in ipairs(inExportedOrder(sheet)) do
    local bare, extension = frame.name:sub(1, mentions.LONGEST_NAME):match("^(.+)%.(%a*)$")
    if not bare or bare:find(" # %d+$") then return nil end
    local named = parse(bare, sheet, byName, all[i - 1])
    named.frame, all[i] = frame, named
    isLayered = isLayered and named.layer ~= nil
    -- A sprite may have been opened from a GIF or a PNG.
    looksOwn = looksOwn or OWN_EXTENSIONS[extension:lower()] or (named.isNumbered == true and named.number == 0)
  end
  for _, named in ipairs(isLayered and {} or all) do
    named.title, named.layer = named.head, nil
  end
  return looksOwn and all or nil
end

---A format such as "{tag} {frame}.{extension}" looks like the default, with a sprite for each tag.
---@param titles string[]
---@param sheet ssfx.load.AsepriteSheet
---@param byName table<string, ssfx.load.Tag[]>
---@param all ssfx.load.Named[]
---@return boolean
local function titlesAreAFormat(titles, sheet, byName, all)
  local found, rests = mentions.find(titles, byName)
  if not titles[2] then
    local tag = found[1] and byName[found[1]][1]
    if not tag or tag.to - tag.from < all[#all].number then return false end
    return rests[1] == "" or (tag.from > 0 and tag.to - tag.from == all[#all].number)
  end
  rests = select(2, mentions.find(rests, sheet.layers))
  local hidesNumbers = sheet.tags[1] and #titles == #all and not all[1].isNumbered
  for _, rest in ipairs(rests) do
    local isAlike = rest == rests[1] or (hidesNumbers and rest:gsub("%d+", "") == rests[1]:gsub("%d+", ""))
    if not isAlike then return false end
  end
  return true
end

---Tells apart the layers that share a name, by their numbers starting again. Without layers, that is not this form.
---@param placed ssfx.load.Placed[] of one sprite
---@param earlier table<string, integer> how many sprites before it have a layer of each name
---@return boolean isSound
local function countNamesakes(placed, earlier)
  local seen, first = {}, {}
  for _, one in ipairs(placed) do
    local layer = one.layer or ""
    local key = layer .. "\0" .. tostring(one.tag) .. " " .. one.number
    if seen[key] and not one.layer then return false end
    if not first[layer] then first[layer], earlier[layer] = earlier[layer] or 0, (earlier[layer] or 0) + 1 end
    seen[key] = (seen[key] or 0) + 1
    one.namesake = first[layer] + seen[key]
  end
  return true
end

---A sprite of one frame has no number, so "enemy 2.aseprite" may be all its name.
---@param group ssfx.load.Named[]
---@param sheet ssfx.load.AsepriteSheet
local function keepStillsWhole(group, sheet)
  local named = group[1]
  if group[2] or named.number == 0 or named.layer or named.tagName then return end
  if named.number > sheet.lastTagged or named.bare == sheet.stem then named.title, named.number = named.bare, 0 end
end

---The frames of one tag, exported as a range, are named like a whole sprite whose later frames are all empty.
---@param sprite ssfx.load.Timeline
---@param list ssfx.load.Tag[]
---@return boolean
local function looksLikeOneTag(sprite, list)
  for _, tag in ipairs(sprite.count > 1 and sprite.count > sprite.last and list or {}) do
    if tag.from > sprite.last and tag.to - tag.from == sprite.last then return true end
  end
  return false
end

---@param sheet ssfx.load.AsepriteSheet
---@param byName table<string, ssfx.load.Tag[]>
---@return ssfx.load.Timeline[]? sprites with their frames as numbered, unless the names are not of this form
local function findSprites(sheet, byName)
  local all, sprites = parseAll(sheet, byName), {}
  if not all then return nil end
  local groups, titles = timeline.groupBy(all, "title")
  if (titles[2] or not all[1].tagName) and titlesAreAFormat(titles, sheet, byName, all) then return nil end
  for i, group in ipairs(groups) do
    keepStillsWhole(group, sheet)
    sprites[i] = timeline.new(group, group[1].title)
    sprites[i].isSplit = group[1].tagName ~= nil
    for _, named in ipairs(group) do
      if (named.tagName ~= nil) ~= sprites[i].isSplit then return nil end
    end
  end
  if not (sprites[2] or sprites[1].isSplit) and looksLikeOneTag(sprites[1], sheet.tags) then return nil end
  return sprites
end

---A tag that ends after its sprite's last frame lost the rest to Ignore Empty.
---@param sprite ssfx.load.Timeline
---@param list ssfx.load.Tag[] its own
---@param reaches fun(tag: ssfx.load.Tag, sprite: ssfx.load.Timeline): boolean
---@return ssfx.load.Placed[] placed
---@return table<ssfx.load.Tag, true|string> outcomes
local function placeWhole(sprite, list, reaches)
  local outcomes = {}
  for _, tag in ipairs(list) do
    outcomes[tag] = reaches(tag, sprite)
      or tags.pastTheEnd(tag, sprite.last) .. ": export all frames, without Ignore Empty"
  end
  return sprite.placed, outcomes
end

---@param numbered ssfx.load.Timeline
---@param placed ssfx.load.Placed[]
---@param list ssfx.load.Tag[] its own
---@param outcomes table<ssfx.load.Tag, true|string>
---@return ssfx.load.Timeline
local function finishSprite(numbered, placed, list, outcomes)
  local sprite, playing = numbered.isSplit and placed[1] and timeline.new(placed, numbered.title) or numbered, {}
  for _, tag in ipairs(list) do
    local outcome = outcomes[tag]
    tag.sprite, tag.failure = outcome and sprite, type(outcome) == "string" and outcome or nil
    if outcome == true then
      playing[#playing + 1], sprite.ranges[1].to = tag, math.max(sprite.ranges[1].to, tag.to)
    end
  end
  if numbered.isSplit and playing[1] then timeline.keepToTags(sprite, playing) end
  return sprite
end

---@param sprites ssfx.load.Timeline[]
---@return boolean
local function namesUnlistedTag(sprites)
  for _, sprite in ipairs(sprites[2] and sprites or {}) do
    if not sprite.isSplit and sprite.title:find(" #%D") then return true end
  end
  return false
end

---Gives each tag its sprite or a failure. Returns nil if the names are not of this form.
---@param sheet ssfx.load.AsepriteSheet
---@return ssfx.load.Timeline[]?
function defaultnames.place(sheet)
  local byName = tags.byName(sheet.tags)
  local sprites = findSprites(sheet, byName)
  if not sprites then return nil end
  local known, isEdited = splittags.knownOwners(sprites, byName), namesUnlistedTag(sprites)
  local found, reaches = owners.find(sheet.tags, sprites, known)
  local tagsOf, earlier = {}, {}
  for i, tag in ipairs(sheet.tags) do
    local owner = known[tag] or (not isEdited and found[i])
    tag.failure, tagsOf[owner] = isEdited and RENAMED or owners.UNKNOWN, tagsOf[owner] or {}
    table.insert(tagsOf[owner], tag)
  end
  for i, sprite in ipairs(sprites) do
    local list = tagsOf[sprite] or {}
    local placed, outcomes
    if sprite.isSplit then
      placed, outcomes = splittags.place(sprite, list, sheet.layers)
    else
      placed, outcomes = placeWhole(sprite, list, reaches)
    end
    if not (placed and countNamesakes(placed, earlier)) then return nil end
    sprites[i] = finishSprite(sprite, placed, list, outcomes)
  end
  return sprites
end

return defaultnames
