-- Bad art is thrown as a problem, and caught where it has cost one component or one file.
local check = require("ssfx.check")

local problem = {}

local Thrown = {}

---@param message string
---@param file? string if it is not the file being read
---@return any never
function problem.throw(message, file)
  error(setmetatable({ message = message, file = file }, Thrown), 0)
end

---Calls `work(...)` and returns the problem that it threw, if any. Other errors go on up.
---@param work function
---@return {message: string, file: string?}?
function problem.catch(work, ...)
  local ok, thrown = pcall(work, ...)
  if ok then return nil end
  if getmetatable(thrown) ~= Thrown then error(thrown, 0) end
  return thrown
end

---Returns the value if it is of its kind. JSON's null counts as nothing.
---@param name string
---@param kind ssfx.Kind
---@param value any
---@return any
function problem.expect(name, kind, value)
  if type(value) == "userdata" then value = nil end
  if kind.accepts(value) or (value == nil and kind.optional) then return value end
  problem.throw(check.complaint(name, kind, value))
end

---@param object table
---@param key string
---@return string? key one that differs from `key` only in case
local function otherCase(object, key)
  for other in pairs(object) do
    if type(other) == "string" and #other == #key and other ~= key and other:lower() == key:lower() then
      return other
    end
  end
end

---Returns a field of a JSON object if it is of its kind.
---@param object table
---@param key string
---@param kind ssfx.Kind
---@param path? string of the object, for messages
---@return any
function problem.field(object, key, kind, path)
  local value = object[key]
  if kind.accepts(value) then return value end
  local name = path and path .. "." .. key or key
  -- Passing over "Pivot" as an extra field would give a wrong picture and no word why.
  local misspelt = value == nil and otherCase(object, key)
  if misspelt then problem.throw(('%s: found "%s", but names are case-sensitive'):format(name, misspelt)) end
  return problem.expect(name, kind, value)
end

---@param frameCount integer
---@param cols integer
---@param rows integer
function problem.expectFramesInGrid(frameCount, cols, rows)
  if frameCount <= cols * rows then return end
  local message = "frameCount: expected at most %d for a %dx%d grid, found %d"
  problem.throw(message:format(cols * rows, cols, rows, frameCount))
end

return problem
