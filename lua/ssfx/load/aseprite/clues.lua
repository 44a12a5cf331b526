-- What the names of frames say, without knowing the format that made them: a tag, a layer and a number.
local mentions = require("ssfx.load.aseprite.mentions")
local tags = require("ssfx.load.aseprite.tags")

local clues = {}

local MOST_NUMBERS = 4

---The lists have an item for each frame, or in `tagNames` and `layers` for some.
---@class ssfx.load.Clues
---@field sheet ssfx.load.AsepriteSheet
---@field frames ssfx.load.Frame[]
---@field byName table<string, ssfx.load.Tag[]>
---@field innermost table<integer, ssfx.load.Tag> by the sprite's frame
---@field tagNames table<integer, string>
---@field layers table<integer, string> if there are several
---@field numbers? integer[]
---@field stems string[] what is left of each name
---@field isPadded? boolean as by {frame001}

---@param values table
---@return integer
function clues.countDistinct(values)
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

---A title may have digits too. The frames' number is the last that starts at 0, or else the last that varies, or else
---a last 1.
---@param rests string[]
---@return table
local function readNumbers(rests)
  local varying, one
  for fromEnd = 1, MOST_NUMBERS do
    local column = readColumn(rests, fromEnd)
    if not column then break end
    local varies = clues.countDistinct(column.numbers) > 1
    if column.hasZero and (varies or fromEnd == 1) then return column end
    varying = varying or ((varies or not rests[2]) and column or nil)
    one = one or (fromEnd == 1 and column.numbers[1] == 1 and column or nil)
  end
  return varying or one or { stems = rests }
end

---@param sheet ssfx.load.AsepriteSheet
---@param findsTags boolean
---@return ssfx.load.Clues
function clues.gather(sheet, findsTags)
  local names, byName = {}, tags.byName(sheet.tags)
  for i, frame in ipairs(sheet.frames) do
    names[i] = frame.name
  end
  local tagNames, untagged = mentions.find(names, findsTags and byName or nil)
  local layers, rests = mentions.find(untagged, sheet.layers)
  local found = readNumbers(rests)
  found.sheet, found.byName, found.tagNames, found.innermost = sheet, byName, tagNames, tags.innermost(sheet.tags)
  found.frames = sheet.frames
  found.layers = clues.countDistinct(layers) > 1 and layers or {}
  return found
end

---The same for just the frames that are named after a tag whose name no other has.
---@param said ssfx.load.Clues with numbers
---@return ssfx.load.Clues? unless there are none, or the rest of the name varies within a tag
function clues.onlyNamed(said)
  local named, stems = setmetatable({ frames = {}, tagNames = {}, layers = {}, numbers = {} }, { __index = said }), {}
  for i, frame in ipairs(said.frames) do
    local name, at = said.tagNames[i], #named.frames + 1
    if name and not said.byName[name][2] then
      stems[name] = stems[name] or said.stems[i]
      if stems[name] ~= said.stems[i] then return nil end
      named.frames[at], named.tagNames[at] = frame, name
      named.layers[at], named.numbers[at] = said.layers[i], said.numbers[i]
    end
  end
  return named.frames[1] and named
end

return clues
