-- Finds the tag or the layer that each frame's name has in it, without knowing the format that made the names.
-- A title may hold a tag's name too. But take the right word out of each name, and what is left is the same for all.
local mentions = {}

mentions.LONGEST_NAME = 512

local NONE = {}
-- For one name, so that time stays in line with the file however alike its words are.
local MOST_TRIES, MOST_READINGS = 2048, 32

---@param name string
---@param first integer
---@param last integer
---@return boolean
local function standsAlone(name, first, last)
  return not (name:sub(first - 1, first - 1):find("%w") or name:sub(last + 1, last + 1):find("%a"))
end

---@param words table<string, any>
---@return table<integer, table<integer, boolean>> lengths by first byte
local function indexWords(words)
  local lengths = {}
  for word in pairs(words) do
    if word ~= "" then
      lengths[word:byte()] = lengths[word:byte()] or {}
      lengths[word:byte()][#word] = true
    end
  end
  return lengths
end

---Each way to read the name: with no word, or with any one that it holds. Of readings that are equally common, a
---word that stands alone ranks above none, and a longer above a shorter.
---@param name string
---@param words table<string, any>
---@param lengths table
---@return {word: string?, rest: string, rank: number}[]
local function readings(name, words, lengths)
  local found, tries = { { rest = name, rank = 0 } }, 0
  for first = 1, #name <= mentions.LONGEST_NAME and #name or 0 do
    for length in pairs(lengths[name:byte(first)] or NONE) do
      tries = tries + 1
      if tries > MOST_TRIES or #found == MOST_READINGS then return { found[1] } end
      local last = first + length - 1
      local word = last <= #name and name:sub(first, last)
      if words[word] then
        local rank = standsAlone(name, first, last) and length or -1 / length
        found[#found + 1] = { word = word, rest = name:sub(1, first - 1) .. name:sub(last + 1), rank = rank }
      end
    end
  end
  return found
end

---@param names string[]
---@param words? table<string, any>
---@return table<integer, string> found the word in each name that has one
---@return string[] rests each name without its word
function mentions.find(names, words)
  if not (words and next(words)) then return {}, names end
  local lengths, all, sharers = indexWords(words), {}, {}
  for i, name in ipairs(names) do
    local seen = {}
    all[i] = readings(name, words, lengths)
    for _, reading in ipairs(all[i]) do
      local shape = reading.rest:gsub("%d+", "0")
      reading.shape, sharers[shape], seen[shape] = shape, (sharers[shape] or 0) + (seen[shape] and 0 or 1), true
    end
  end
  local found, rests = {}, {}
  for i, choices in ipairs(all) do
    local best = choices[1]
    for _, reading in ipairs(choices) do
      local lead = sharers[reading.shape] - sharers[best.shape]
      if lead > 0 or (lead == 0 and reading.rank > best.rank) then best = reading end
    end
    found[i], rests[i] = best.word, best.rest
  end
  return found, rests
end

return mentions
