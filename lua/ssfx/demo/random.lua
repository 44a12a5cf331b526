-- A seeded generator that gives the same numbers on every version of Lua, which math.random does not.
local MODULUS, MULTIPLIER = 2147483647, 48271

---@alias ssfx.demo.Random fun(min: number, max: number): number

---@param seed integer
---@return ssfx.demo.Random
return function(seed)
  local state = seed % (MODULUS - 1) + 1
  local function random(min, max)
    state = state * MULTIPLIER % MODULUS
    return min + (max - min) * state / MODULUS
  end
  -- Small seeds start with small numbers.
  random(0, 1)
  random(0, 1)
  return random
end
