-- Places frames that have Aseprite's default names: "title (layer) #tag 0.aseprite", less the parts that do not apply.
-- The number starts again for each sprite, layer and tag, and counts the frames that Ignore Empty drops.
local mentions = require("ssfx.load.aseprite.mentions")
local owners = require("ssfx.load.aseprite.owners")
local tags = require("ssfx.load.aseprite.tags")
local timeline = require("ssfx.load.aseprite.timeline")

local defaultnames = {}

local OWN_EXTENSIONS = { aseprite = true, ase = true }
local UNMATCHED = "the frames that are named after this tag do not match it, as tags share its name: rename them"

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
  local goesOn = number and tagName and number <= byName[tagName][1].to - byName[tagName][1].from
    and before and before.tagName == tagName and before.number < number
  if wholeName and not goesOn and byName[wholeName][1].from == byName[wholeName][1].to then
    head, tagName, number = wholeHead, wholeName, nil
  end
  local title, layer = splitLayer(head, sheet.layers)
  return { bare = bare, head = head .. (unlisted or ""), title = title .. (unlisted or ""), layer = layer,
    tagName = tagName, number = number or 0, isNumbered = number ~= nil }
end

---@param sheet ssfx.load.AsepriteSheet
---@param byName table<string, ssfx.load.Tag[]>
---@return ssfx.load.Named[]? all unless some name is not of this form
local function parseAll(sheet, byName)
  local all, isLayered, looksOwn = {}, true, false
  for i, frame in ipairs(sheet.frames) do
    local bare, extension = frame.name:sub(1, mentions.LONGEST_NAME):match("^(.+)%.(%a*)$")
    if not bare then return nil end
    local named = parse(bare, sheet, byName, all[i - 1])
    named.frame, all[i] = frame, named
    isLayered = isLayered and named.layer ~= nil
    -- A sprite may have been opened from a GIF or a PNG.
    looksOwn = looksOwn or OWN_EXTENSIONS[extension:lower()] or (named.isNumbered and named.number == 0)
  end
  for _, named in ipairs(isLayered and {} or all) do
    named.title, named.layer = named.head, nil
  end
  return looksOwn and all or nil
end

---@param all ssfx.load.Named[]
---@param key string
---@return ssfx.load.Named[][] groups in the order first met
---@return string[] values
local function groupBy(all, key)
  local groups, values, byValue = {}, {}, {}
  for _, named in ipairs(all) do
    local value = named[key]
    if value and not byValue[value] then
      byValue[value] = {}
      groups[#groups + 1], values[#values + 1] = byValue[value], value
    end
    if value then table.insert(byValue[value], named) end
  end
  return groups, values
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
    return tag and tag.from > 0 and tag.to - tag.from == all[#all].number or false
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
---@param all ssfx.load.Named[]
---@return boolean isSound
local function countNamesakes(all)
  local seen, titlesOfLayer, firstOfTitle = {}, {}, {}
  for _, named in ipairs(all) do
    local track = named.title .. "\0" .. (named.layer or "")
    local key = track .. "\0" .. tostring(named.tag) .. named.number
    if named.layer and not firstOfTitle[track] then
      firstOfTitle[track] = titlesOfLayer[named.layer] or 0
      titlesOfLayer[named.layer] = firstOfTitle[track] + 1
    end
    if seen[key] and not named.layer then return false end
    seen[key] = (seen[key] or 0) + 1
    named.namesake = named.layer and firstOfTitle[track] + seen[key]
  end
  return true
end

---Cuts the frames that have one tag name into a run for each tag of that name.
---@param group ssfx.load.Named[]
---@param wanted integer
---@param layers? table<string, ssfx.load.Layer[]>
---@return ssfx.load.Named[][]
local function splitRuns(group, wanted, layers)
  local runs = groupBy(group, "title")
  if #runs >= wanted or (group[1].layer and not layers) then return runs end
  runs = {}
  for i, named in ipairs(group) do
    local before = group[i - 1]
    local rise = before and named.layer and layers and layers[named.layer][1].order - layers[before.layer][1].order or 0
    if not before or before.title ~= named.title or rise < 0 or (rise == 0 and named.number <= before.number) then
      runs[#runs + 1] = {}
    end
    table.insert(runs[#runs], named)
  end
  return runs
end

---Moves the frames that are named after a tag to that tag's place.
---@param groups ssfx.load.Named[][] by tag name
---@param sheet ssfx.load.AsepriteSheet
---@param byName table<string, ssfx.load.Tag[]>
---@return table<ssfx.load.Tag, string>? titles of the tags that have frames, unless the numbers do not fit the tags
local function moveToTags(groups, sheet, byName)
  local titles = {}
  for _, group in ipairs(groups) do
    local namesakes = byName[group[1].tagName]
    local runs = splitRuns(group, #namesakes, sheet.layers)
    for i, run in ipairs(runs) do
      local tag = namesakes[i]
      if #runs ~= #namesakes then tag = { from = 0, to = run[#run].number, failure = UNMATCHED } end
      titles[tag] = run[1].title
      for _, named in ipairs(run) do
        named.tag, named.number = tag, tag.from + named.number
        if named.number > tag.to and not tag.failure then return nil end
      end
    end
    for _, tag in ipairs(#runs ~= #namesakes and namesakes or {}) do
      titles[tag] = false
    end
  end
  return titles
end

---With one tag exported, the others are left out. With Split Tags, a tag that has no frames had only empty ones.
---@param sheet ssfx.load.AsepriteSheet
---@param sprites ssfx.load.Timeline[]
---@param titles table<ssfx.load.Tag, string|false>
---@param isOneTag boolean
local function assignSplitTags(sheet, sprites, titles, isOneTag)
  local byTitle, tagsOf = {}, {}
  for _, sprite in ipairs(sprites) do
    byTitle[sprite.title], tagsOf[sprite] = sprite, {}
  end
  for _, tag in ipairs(sheet.tags) do
    if titles[tag] == false then
      tag.failure = UNMATCHED
    elseif titles[tag] or not isOneTag then
      tag.sprite, tag.isEmpty = byTitle[titles[tag]] or sprites[1], not titles[tag] and sprites[2] ~= nil
      if not tag.isEmpty then table.insert(tagsOf[tag.sprite], tag) end
    end
  end
  for sprite, list in pairs(tagsOf) do
    if list[1] then timeline.keepToTags(sprite, list) end
  end
end

---A sprite of one frame has no number, so "enemy 2.aseprite" may be all its name.
---@param group ssfx.load.Named[]
---@param sheet ssfx.load.AsepriteSheet
local function keepStillsWhole(group, sheet)
  local named = group[1]
  if group[2] or named.number == 0 or named.layer or named.tagName then return end
  if not sheet.tags[1] or named.bare == sheet.stem then named.title, named.number = named.bare, 0 end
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

---Gives each tag its sprite or a failure. Returns nil, and changes no tag, if the names are not of this form.
---@param sheet ssfx.load.AsepriteSheet
---@return ssfx.load.Timeline[]?
function defaultnames.place(sheet)
  local byName = tags.byName(sheet.tags)
  local all = parseAll(sheet, byName)
  if not all then return nil end
  local groups, titles = groupBy(all, "title")
  local tagged = groupBy(all, "tagName")
  if (titles[2] or not tagged[1]) and titlesAreAFormat(titles, sheet, byName, all) then return nil end
  local titleOfTag = moveToTags(tagged, sheet, byName)
  if not (titleOfTag and countNamesakes(all)) then return nil end
  local sprites = {}
  for i, group in ipairs(groups) do
    keepStillsWhole(group, sheet)
    sprites[i] = timeline.new(group, group[1].title)
  end
  if tagged[1] then
    assignSplitTags(sheet, sprites, titleOfTag, not tagged[2])
  elseif not sprites[2] and looksLikeOneTag(sprites[1], sheet.tags) then
    return nil
  else
    owners.assign(sheet.tags, sprites)
  end
  return sprites
end

return defaultnames
