local common = require("spec.bench.common")
local ssfx = require("ssfx")

local lookups = { CALLS = 28000 }

-- The best plain Lua: frames worked out at load, no garbage, and lists, which read faster than fields. Each Lua has its
-- own quickest way to round down.
local PLAIN_FRAME_REGION = ([[
  local books, floor = ..., math.floor
  return function(id, t)
    local book = books[id]
    if not book then return nil end
    local step, count = ROUNDED, book[2]
    if book[4] then step = step % count elseif step >= count then step = count - 1 elseif step < 0 then step = 0 end
    local frame = book[3][step + 1]
    return frame[1], frame[2], frame[3], frame[4], frame[5]
  end]]):gsub("ROUNDED", jit and "floor(t * book[1])" or "t * book[1] // 1.0 | 0")

local function plainLua()
  local books, palette = {}, {}
  for _, id in ipairs(ssfx.listComponents()) do
    local component, frames = ssfx.getComponent(id), {}
    for i = 1, component.frameCount do frames[i] = { ssfx.frameRegion(id, (i - 0.5) / component.fps) } end
    books[id] = { component.fps + 0.0, #frames, frames, component.loopMode ~= "oneshot" }
  end
  for _, slot in ipairs(ssfx.listSlots()) do palette[slot] = ssfx.resolveSlot(slot) end
  return { frameRegion = load(PLAIN_FRAME_REGION)(books), resolveSlot = function(slot) return palette[slot] end }
end

-- Makes `call` over all ids or slots in turn, and uses what it gives, or LuaJIT would leave the work out.
function lookups.play(_, options)
  ssfx.init({ dir = common.ART, trim = true })
  local call, keys, sum = (options.plain and plainLua() or ssfx)[options.call], {}, 0
  local names = options.call == "frameRegion" and ssfx.listComponents() or ssfx.listSlots()
  for i = 1, lookups.CALLS do keys[i] = names[i % #names + 1] end
  local function regions()
    local total = 0.0
    for i = 1, #keys do
      local u0, v0, u1, v1, page = call(keys[i], i * 0.00005)
      total = total + u0 + v0 + u1 + v1 + page
    end
    sum = total
  end
  local function slots()
    local total = 0
    for i = 1, #keys do total = total + #call(keys[i]) end
    sum = total
  end
  return options.call == "frameRegion" and regions or slots, function() return sum end
end

return lookups
