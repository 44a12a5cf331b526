-- Pivots, which Aseprite keeps in the keys of its slices.
local check = require("ssfx.check")
local problem = require("ssfx.load.problem")
local tags = require("ssfx.load.aseprite.tags")

local field = problem.field

local pivots = {}

local OPTIONAL_LIST, OPTIONAL_OBJECT = check.optional(check.list), check.optional(check.object)

---A place on the canvas, from its frame on.
---@alias ssfx.load.PivotKey {frame: integer, x: number, y: number}

---@param keys ssfx.load.PivotKey[]
---@return ssfx.load.PivotKey[] keys earliest first
function pivots.sorted(keys)
  for _, key in ipairs(keys) do
    problem.expect("slice.pivot", check.coordinate, math.max(math.abs(key.x), math.abs(key.y)))
  end
  table.sort(keys, function(a, b) return a.frame < b.frame end)
  return keys
end

---@param meta table
---@return ssfx.load.PivotKey[][] keys of each slice that has a pivot
function pivots.ofSlices(meta)
  local found = {}
  for _, slice in ipairs(field(meta, "slices", OPTIONAL_LIST, "meta") or {}) do
    local keys = {}
    for _, key in ipairs(field(problem.expect("slice", check.object, slice), "keys", OPTIONAL_LIST, "slice") or {}) do
      local pivot = field(problem.expect("slice key", check.object, key), "pivot", OPTIONAL_OBJECT, "slice")
      if pivot then
        local bounds = field(key, "bounds", check.object, "slice")
        keys[#keys + 1] = {
          frame = field(key, "frame", tags.FRAME_NUMBER, "slice"),
          x = field(bounds, "x", check.coordinate, "slice.bounds") + field(pivot, "x", check.coordinate, "slice.pivot"),
          y = field(bounds, "y", check.coordinate, "slice.bounds") + field(pivot, "y", check.coordinate, "slice.pivot"),
        }
      end
    end
    if keys[1] then found[#found + 1] = pivots.sorted(keys) end
  end
  return found
end

---@param keys ssfx.load.PivotKey[]
---@param number integer a frame
---@return ssfx.load.PivotKey?
function pivots.at(keys, number)
  local reached, notReached = 0, #keys + 1
  while notReached - reached > 1 do
    local middle = math.floor((reached + notReached) / 2)
    if keys[middle].frame <= number then reached = middle else notReached = middle end
  end
  return keys[reached]
end

return pivots
