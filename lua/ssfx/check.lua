-- Kinds of value, for arguments and for the fields of art files.
local core = require("ssfx.core")

local limits = core.limits

local check = {}

---@class ssfx.Kind
---@field expected string
---@field accepts fun(value: any): any
---@field optional? boolean

local LONGEST_SHOWN = 60

---A value from a file, in JSON's terms.
---@param value any
---@return string
function check.describe(value)
  if type(value) == "string" then
    if #value > LONGEST_SHOWN then return ("a string of %d bytes"):format(#value) end
    return 'the string "' .. value .. '"'
  elseif type(value) == "number" then
    return (("%.14g"):format(value):gsub(",", "."))
  elseif type(value) == "table" then
    return next(value) == nil and "an empty list" or value[1] ~= nil and "a list" or "an object"
  elseif type(value) == "boolean" then
    return tostring(value)
  end
  return value == nil and "nothing" or "a " .. type(value)
end

---What is wrong with a value from a file.
---@param name string
---@param kind ssfx.Kind
---@param value any
---@return string
function check.complaint(name, kind, value)
  return name .. ": expected " .. kind.expected .. ", found " .. check.describe(value)
end

---@param expected string
---@param accepts fun(value: any): any
---@return ssfx.Kind
function check.kind(expected, accepts)
  return { expected = expected, accepts = accepts }
end

---@param kind ssfx.Kind
---@return ssfx.Kind
function check.optional(kind)
  return { expected = kind.expected, accepts = kind.accepts, optional = true }
end

---@param min integer
---@param max integer
---@return ssfx.Kind
function check.integer(min, max)
  return check.kind(("a whole number from %d to the limit of %d"):format(min, max), function(value)
    return type(value) == "number" and value >= min and value <= max and value % 1 == 0
  end)
end

---@param names string[]
---@return ssfx.Kind
function check.oneOf(names)
  local set = {}
  for _, name in ipairs(names) do
    set[name] = true
  end
  return check.kind("one of " .. table.concat(names, ", "), function(value) return set[value] end)
end

---@param name type
---@param expected string
---@return ssfx.Kind
local function ofType(name, expected)
  return check.kind(expected, function(value) return type(value) == name end)
end

check.string = ofType("string", "a string")
check.boolean = ofType("boolean", "true or false")
check.callback = ofType("function", "a function")
check.table = ofType("table", "a table")
check.object = check.kind("an object", function(value) return type(value) == "table" and value[1] == nil end)
check.list = check.kind("a list", function(value)
  return type(value) == "table" and (value[1] ~= nil or next(value) == nil)
end)
check.coordinate = check.kind("a number within a million of 0", function(value)
  return type(value) == "number" and value >= -1e6 and value <= 1e6
end)
check.fps = check.kind(("a number above 0, up to the limit of %d"):format(limits.fps), function(value)
  return type(value) == "number" and value > 0 and value <= limits.fps
end)
check.name = check.kind(("a name of 1 to the limit of %d bytes"):format(limits.nameBytes), function(value)
  return type(value) == "string" and #value >= 1 and #value <= limits.nameBytes and not value:find("\0", 1, true)
end)
check.loopMode = check.oneOf({ "oneshot", "loop", "parameterized", "pingpong" })
check.side = check.integer(1, limits.imageSide)
check.stepCount = check.integer(1, limits.steps)

---@param byName table<string, any>
---@return string[]
function check.sortedKeys(byName)
  local names = {}
  for name in pairs(byName) do
    names[#names + 1] = name
  end
  table.sort(names)
  return names
end

---Raises for a programmer's mistake, in the words of the C functions.
---@param name string
---@param kind ssfx.Kind
---@param value any
---@param level? integer as for `error`, from the caller
function check.argument(name, kind, value, level)
  if kind.accepts(value) or (value == nil and kind.optional) then return end
  error(core.internal.complaint(name, kind.expected, value), (level or 2) + 1)
end

---Raises for an unknown key or a bad value. Returns a copy, which the caller of ssfx can no longer change.
---@param name string
---@param kinds table<string, ssfx.Kind>
---@param options any
---@param level? integer as for `error`, from the caller
---@return table
function check.options(name, kinds, options, level)
  level = (level or 2) + 1
  check.argument(name, check.table, options, level)
  local keys, copy = check.sortedKeys(kinds), {}
  for key in pairs(options) do
    if not kinds[key] then check.argument("unknown key in " .. name, check.oneOf(keys), key, level) end
  end
  for _, key in ipairs(keys) do
    copy[key] = options[key]
    check.argument(name .. "." .. key, kinds[key], copy[key], level)
  end
  return copy
end

return check
