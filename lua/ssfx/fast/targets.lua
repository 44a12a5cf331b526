-- Replacements for a target set's methods.
local bridge = require("ssfx.fast.bridge")

local type = type
local DECLINED, bind, out = bridge.DECLINED, bridge.bind, bridge.out
local is, numbers, optional = bridge.is, bridge.numbers, bridge.optional

local TARGETS = bridge.metatables.targets
local Targets, ordinary = {}, TARGETS.__index

do
  local plain, call = ordinary.add, bind("add_circle")
  function Targets.add(self, id, x, y, radius)
    local usual = is(self, TARGETS) and numbers(x, y) and numbers(id, radius)
    local added = usual and call(self, id, x, y, radius) or DECLINED
    if added == DECLINED then return plain(self, id, x, y, radius) end
    return added == 1
  end
end

do
  local plain, call = ordinary.addBox, bind("add_box")
  function Targets.addBox(self, id, x, y, w, h)
    local usual = is(self, TARGETS) and type(id) == "number" and numbers(x, y) and numbers(w, h)
    local added = usual and call(self, id, x, y, w, h) or DECLINED
    if added == DECLINED then return plain(self, id, x, y, w, h) end
    return added == 1
  end
end

do
  local plain, call = ordinary.nearest, bind("nearest")
  function Targets.nearest(self, x, y, range, except)
    local usual = is(self, TARGETS) and numbers(x, y) and optional(range) and optional(except)
    local count = usual and call(self, x, y, range or math.huge, except or 0, out) or DECLINED
    if count == DECLINED then return plain(self, x, y, range, except) end
    if count == 0 then return nil end
    return out[0], out[1], out[2]
  end
end

return Targets
