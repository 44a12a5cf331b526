-- Writes JSON. lua-cjson would order keys by chance, round numbers and write an empty list as {}.
local check = require("ssfx.check")

local json = {}

local List = {}

---Marks a table as a list, which it takes when there may be nothing in it.
---@param items table
---@return table
function json.list(items)
  return setmetatable(items, List)
end

---@param character string
---@return string
local function escape(character)
  return ("\\u%04x"):format(character:byte(-1))
end

---@param value any
---@return string
local function scalar(value)
  if type(value) == "string" then
    return '"' .. value:gsub('["\\]', "\\%0"):gsub("%c", escape):gsub("\194[\128-\159]", escape) .. '"'
  elseif type(value) == "number" then
    local short = ("%.15g"):format(value)
    return tonumber(short) == value and short or ("%.17g"):format(value)
  end
  return tostring(value)
end

---@param value any
---@param indent string
---@return string
local function encode(value, indent)
  if type(value) ~= "table" then return scalar(value) end
  local isList, parts, inner = getmetatable(value) == List or value[1] ~= nil, {}, indent .. "  "
  for i, item in ipairs(isList and value or check.sortedKeys(value)) do
    parts[i] = isList and encode(item, inner) or scalar(item) .. ": " .. encode(value[item], inner)
  end
  local body = table.concat(parts, ", ")
  -- The top two levels have a line for each entry, which reads and diffs well.
  if #indent < 4 and #parts > 0 then body = "\n" .. inner .. table.concat(parts, ",\n" .. inner) .. "\n" .. indent end
  return isList and "[" .. body .. "]" or "{" .. body .. "}"
end

---@param value table
---@return string
function json.encode(value)
  return encode(value, "") .. "\n"
end

return json
