-- Frames that were exported tag by tag, under default names. Their numbers count from their tag's first frame.
local tags = require("ssfx.load.aseprite.tags")
local timeline = require("ssfx.load.aseprite.timeline")

local splittags = {}

local UNMATCHED = "the frames that are named after this tag do not match it, as tags share its name: rename them"

---If as many sprites have frames of a tag name as there are tags of that name, each has its own.
---@param sprites ssfx.load.Timeline[]
---@param byName table<string, ssfx.load.Tag[]>
---@return table<ssfx.load.Tag, ssfx.load.Timeline>
function splittags.knownOwners(sprites, byName)
  local holders, known = {}, {}
  for _, sprite in ipairs(sprites) do
    for _, name in ipairs(select(2, timeline.groupBy(sprite.placed, "tagName"))) do
      holders[name] = holders[name] or {}
      table.insert(holders[name], sprite)
    end
  end
  for name, list in pairs(holders) do
    for i, sprite in ipairs(#list == #byName[name] and list or {}) do
      known[byName[name][i]] = sprite
    end
  end
  return known
end

---Cuts the frames of tags that share a name wherever the numbers or the layers start again.
---@param group ssfx.load.Named[]
---@param layers? table<string, ssfx.load.Layer[]>
---@return ssfx.load.Named[][]
local function cutIntoRuns(group, layers)
  if group[1].layer and not layers then return {} end
  local runs = {}
  for i, named in ipairs(group) do
    local before = group[i - 1]
    local rise = before and named.layer and layers and layers[named.layer][1].order - layers[before.layer][1].order or 0
    if not before or rise < 0 or (rise == 0 and named.number <= before.number) then runs[#runs + 1] = {} end
    table.insert(runs[#runs], named)
  end
  return runs
end

---Moves each frame to its tag's place. With one tag exported, the others are left out. With several, a tag that has
---no frames had only empty ones.
---@param sprite ssfx.load.Timeline as numbered
---@param list ssfx.load.Tag[] its own
---@param layers? table<string, ssfx.load.Layer[]>
---@return ssfx.load.Placed[]? placed unless the numbers do not fit the tags
---@return table<ssfx.load.Tag, true|string> outcomes a failure, or true for a tag that plays
function splittags.place(sprite, list, layers)
  local groups, names = timeline.groupBy(sprite.placed, "tagName")
  local byName, placed, outcomes = tags.byName(list), {}, {}
  for _, tag in ipairs(groups[2] and list or {}) do
    outcomes[tag] = true
  end
  for i, group in ipairs(groups) do
    local namesakes = byName[names[i]] or {}
    local runs = namesakes[2] and cutIntoRuns(group, layers) or { group }
    for nth, tag in ipairs(namesakes) do
      outcomes[tag] = #runs == #namesakes or UNMATCHED
      for _, named in ipairs(outcomes[tag] == true and runs[nth] or {}) do
        if tag.from + named.number > tag.to then return nil, outcomes end
        placed[#placed + 1] = { frame = named.frame, layer = named.layer, tag = tag, number = tag.from + named.number }
      end
    end
  end
  return placed, outcomes
end

return splittags
