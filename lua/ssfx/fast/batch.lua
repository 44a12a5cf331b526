-- Replacements for a batch's methods.
local bridge = require("ssfx.fast.bridge")

local type = type
local DECLINED, bind, readTint, tint = bridge.DECLINED, bridge.bind, bridge.readTint, bridge.tint
local is, numbers, optional = bridge.is, bridge.numbers, bridge.optional

local BATCH = bridge.metatables.batch
local Batch, ordinary = {}, BATCH.__index

do
  local plain, call = ordinary.add, bind("add_sprite")
  function Batch.add(self, id, t, x, y, angle, sx, sy)
    local usual = is(self, BATCH) and type(id) == "string" and type(t) == "number" and numbers(x, y)
      and optional(angle) and optional(sx) and optional(sy)
    local added = usual and call(self, id, t, x, y, angle or 0, sx or 1, sy or sx or 1) or DECLINED
    if added == DECLINED then return plain(self, id, t, x, y, angle, sx, sy) end
    return added == 1
  end
end

do
  local plain, call = ordinary.addRegion, bind("add_region")
  function Batch.addRegion(self, name, x, y, w, h, angle)
    local usual = is(self, BATCH) and type(name) == "string" and numbers(x, y) and numbers(w, h) and optional(angle)
    local added = usual and call(self, name, #name, x, y, w, h, angle or 0) or DECLINED
    if added == DECLINED then return plain(self, name, x, y, w, h, angle) end
    return added == 1
  end
end

do
  local plain, call = ordinary.addText, bind("add_text")
  function Batch.addText(self, text, x, y, scale)
    local usual = is(self, BATCH) and type(text) == "string" and numbers(x, y) and optional(scale)
    if not usual then return plain(self, text, x, y, scale) end
    return (call(self, text, #text, x, y, scale or 1))
  end
end

do
  local plain, call = ordinary.setColor, bind("tint_batch")
  function Batch.setColor(self, r, g, b, a)
    if not (is(self, BATCH) and readTint(r, g, b, a)) then return plain(self, r, g, b, a) end
    call(self, tint)
  end
end

do
  local plain, call = ordinary.setFlash, bind("flash_batch")
  function Batch.setFlash(self, amount, r, g, b, a)
    local usual = is(self, BATCH) and type(amount) == "number" and (r == nil or readTint(r, g, b, a))
    if not usual then return plain(self, amount, r, g, b, a) end
    call(self, amount, r and tint)
  end
end

return Batch
