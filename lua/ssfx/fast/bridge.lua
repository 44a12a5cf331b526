-- What the replacements share. Each tests its arguments' types, which costs nothing once compiled, and calls a function
-- of src/bind/fast.h. What is unusual goes to the ordinary function, by a tail call so that errors name the caller.
local core = require("ssfx.core")
local ffi = require("ffi")

local getmetatable, rawget, type = getmetatable, rawget, type

local calls, metatables, context, anchors, COMPONENTS = core.internal.fastCalls()
local DECLINED = -1

-- Nothing is declared with ffi.cdef, whose names are shared with the game.
local out, tint = ffi.new("double[8]"), ffi.new("uint32_t[2]")

---@param name string
---@return function
local function bind(name)
  return ffi.cast(calls[name].type, calls[name].address) --[[@as function]]
end

local function is(value, metatable)
  return type(value) == "userdata" and getmetatable(value) == metatable
end

local function numbers(a, b)
  return type(a) == "number" and type(b) == "number"
end

local function optional(value)
  return value == nil or type(value) == "number"
end

local tintFromNumbers, tintFromName = bind("tint_from_numbers"), bind("tint_from_name")

---Reads a colour into `tint`.
---@return boolean understood
local function readTint(r, g, b, a)
  if type(r) == "table" and g == nil and #r <= (type(rawget(r, 1)) == "string" and 2 or 4) then
    r, g, b, a = rawget(r, 1), rawget(r, 2), rawget(r, 3), rawget(r, 4)
  end
  if type(r) == "string" then return optional(g) and tintFromName(tint, r, #r, g or 1) ~= DECLINED end
  if not (numbers(r, g) and type(b) == "number" and optional(a)) then return false end
  tintFromNumbers(tint, r, g, b, a or 1)
  return true
end

local function component(id)
  return anchors[COMPONENTS][id]
end

return {
  DECLINED = DECLINED,
  metatables = metatables,
  context = ffi.cast("const void *", context),
  out = out,
  tint = tint,
  bind = bind,
  is = is,
  numbers = numbers,
  optional = optional,
  readTint = readTint,
  component = component,
}
