-- JSON text to tables, with lua-cjson.
local problem = require("ssfx.load.problem")

local json = {}

local BOM = "\239\187\191"

---A private instance, made for each use: the game's settings do not reach it, and it sees the current locale.
---@return table
function json.codec()
  local found, cjson = pcall(require, "cjson")
  if not found then error("ssfx needs lua-cjson to read JSON (Debian: lua-cjson): " .. tostring(cjson), 0) end
  local codec = cjson.new()
  codec.decode_invalid_numbers(false)
  return codec
end

---@param text string
---@param reason string lua-cjson's, which ends in a byte position
---@return string
local function syntaxMessage(text, reason)
  local cause, position = reason:match("^(.*) at character (%d+)$")
  if not cause then return "invalid JSON: " .. reason end
  local before = text:sub(1, tonumber(position) - 1)
  local _, newlines = before:gsub("\n", "")
  if cause:find("T_END") or cause:find("unexpected end") then
    cause = "the file is cut off"
  elseif cause:match("T_%u+_END$") and before:reverse():match("^%s*,") then
    cause = "a trailing comma"
  else
    cause = cause .. ", at: " .. text:sub(#before + 1, #before + 24):match("^[^\r\n]*")
  end
  return ("invalid JSON at line %d: %s"):format(newlines + 1, cause)
end

---@param text string
---@return any
function json.decode(text)
  local start = text:sub(1, 2)
  if text:sub(5, 6) == "\224\165" and text:sub(4, 4) == "\0" then
    problem.throw("the file is an Aseprite file, expected JSON: end its name in .aseprite")
  end
  if start == "\255\254" or start == "\254\255" or start:find("\0", 1, true) then
    problem.throw("the file is UTF-16 or UTF-32, expected JSON in UTF-8")
  end
  if start == "\137P" then problem.throw("the file is a PNG, expected JSON") end
  -- lua-cjson would take it for the end.
  if text:find("\0", 1, true) then problem.throw("the file holds a zero byte, so it is half-written or not JSON") end
  if text:sub(1, 3) == BOM then text = text:sub(4) end
  if not text:find("%S") then problem.throw("the file is empty, expected JSON") end
  local ok, value = pcall(json.codec().decode, text)
  if not ok then problem.throw(value == "not enough memory" and "out of memory" or syntaxMessage(text, value)) end
  return value
end

---@param text string
---@param opening integer the position of a quote
---@return integer closing
local function stringEnd(text, opening)
  local at = opening
  while true do
    at = assert(text:find('["\\]', at + 1))
    if text:byte(at) == 34 then return at end
    at = at + 1
  end
end

---The keys of a top-level field in the order written, which decoding loses, and where each one's value is if that is
---an object. The text must be valid JSON.
---@param text string
---@param field string
---@return {key: string, first: integer?, last: integer?, data: any}[]
function json.membersInOrder(text, field)
  local decode = json.codec().decode
  local members, depth, inField = {}, 0, false
  local at, _, mark = text:find('(["{}])')
  while at do
    if mark == '"' then
      local opening = at
      at = stringEnd(text, opening)
      local key = (depth == 1 or (depth == 2 and inField))
        and text:find("^%s*:", at + 1)
        and decode(text:sub(opening, at))
      if key and depth == 1 then
        inField = key == field
        members = inField and {} or members
      elseif key then
        members[#members + 1] = { key = key }
      end
    else
      local member = inField and depth == (mark == "{" and 2 or 3) and members[#members]
      if member then member[mark == "{" and "first" or "last"] = at end
      depth = depth + (mark == "{" and 1 or -1)
    end
    at, _, mark = text:find('(["{}])', at + 1)
  end
  return members
end

return json
