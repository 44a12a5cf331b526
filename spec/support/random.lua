-- The Park-Miller generator: the same sequence on every Lua.
local Random = {}
Random.__index = Random

-- The first and last seed of a spec: SSFX_SEEDS, such as 100-900, or else its own range.
function Random.seeds(range)
  local first, last = (os.getenv("SSFX_SEEDS") or range):match("^(%d+)%-(%d+)$")
  return assert(tonumber(first), "SSFX_SEEDS: expected a range such as 100-900"), tonumber(last)
end

function Random.new(seed)
  return setmetatable({ state = seed * 7919 % 2147483646 + 1 }, Random)
end

function Random:between(min, max)
  self.state = self.state * 48271 % 2147483647
  return min + (max - min) * self.state / 2147483647
end

function Random:integer(min, max)
  return math.floor(self:between(min, max + 1))
end

function Random:pick(list)
  return list[self:integer(1, list.n or #list)]
end

return Random
