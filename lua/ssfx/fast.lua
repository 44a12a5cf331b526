-- A call to an ordinary C function ends LuaJIT's trace, and a call through the FFI does not. So this replaces the calls
-- that games make in loops. Each tests its arguments' types, which costs nothing once compiled, and calls
-- src/bind/fast.c. Anything unusual goes to the ordinary function, by a tail call so that errors name the game's line.
local core = require("ssfx.core")
local ffi = require("ffi")

-- The module's tables outlast package.loaded.
if core.state.fast then return end
core.state.fast = true

local getmetatable, rawget, type = getmetatable, rawget, type

local calls, metatables, context, anchors, COMPONENTS = core.internal.fastCalls()
local DECLINED = -1

-- Nothing is declared with ffi.cdef, whose names are shared with the game.
local out, tint = ffi.new("double[8]"), ffi.new("uint32_t[2]")
context = ffi.cast("const void *", context)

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

local ssfx = core.public

-- The palette. The ordinary functions' answers are kept until it changes.
local paletteRevision = bind("revision_of_palette")

function ssfx.getPaletteRevision()
  return (paletteRevision())
end

do
  local plain, edition = ssfx.getPalette, bind("edition_of_palette")
  local kept = { edition = -1, palette = false }
  function ssfx.getPalette()
    local now = edition()
    if kept.edition ~= now then kept.palette, kept.edition = plain(), now end
    return kept.palette
  end
end

local slots = {}
for _, slot in ipairs(ssfx.listSlots()) do
  slots[slot] = { hexAt = -1, hex = "", colorAt = -1, r = 0, g = 0, b = 0 }
end

do
  local plain = ssfx.resolveSlot
  function ssfx.resolveSlot(slot)
    local kept, now = slots[slot], paletteRevision()
    if not kept then return plain(slot) end
    if kept.hexAt ~= now then kept.hex, kept.hexAt = plain(slot), now end
    return kept.hex
  end
end

do
  local plain = ssfx.slotColor
  function ssfx.slotColor(slot)
    local kept, now = slots[slot], paletteRevision()
    if not kept then return plain(slot) end
    if kept.colorAt ~= now then kept.colorAt, kept.r, kept.g, kept.b = now, plain(slot) end
    return kept.r, kept.g, kept.b
  end
end

-- Components
do
  local call = bind("revision_of_art")
  function ssfx.getArtRevision()
    return (call(context))
  end
end

do
  local plain = ssfx.getComponent
  function ssfx.getComponent(id)
    if type(id) == "string" then return anchors[COMPONENTS][id] end
    return plain(id)
  end
end

do
  local plain, call = ssfx.frameRegion, bind("frame_region")
  function ssfx.frameRegion(id, t)
    local page = type(id) == "string" and type(t) == "number" and call(context, id, t, out) or DECLINED
    if page == DECLINED then return plain(id, t) end
    return out[0], out[1], out[2], out[3], page
  end
end

do
  local plain, call = ssfx.frameQuad, bind("frame_quad")
  function ssfx.frameQuad(id, t)
    local count = type(id) == "string" and type(t) == "number" and call(context, id, t, out) or DECLINED
    if count == DECLINED then return plain(id, t) end
    return out[0], out[1], out[2], out[3]
  end
end

do
  local plain, call = ssfx.frameIndex, bind("frame_index")
  function ssfx.frameIndex(id, t)
    local index = type(id) == "string" and type(t) == "number" and call(context, id, t) or DECLINED
    if index == DECLINED then return plain(id, t) end
    return index
  end
end

-- Batches
local BATCH = metatables.batch
local Batch = BATCH.__index

do
  local plain, call = Batch.add, bind("add_sprite")
  function Batch.add(self, id, t, x, y, angle, sx, sy)
    local usual = is(self, BATCH) and type(id) == "string" and type(t) == "number" and numbers(x, y)
      and optional(angle) and optional(sx) and optional(sy)
    local added = usual and call(self, id, t, x, y, angle or 0, sx or 1, sy or sx or 1) or DECLINED
    if added == DECLINED then return plain(self, id, t, x, y, angle, sx, sy) end
    return added == 1
  end
end

do
  local plain, call = Batch.addRegion, bind("add_region")
  function Batch.addRegion(self, name, x, y, w, h, angle)
    local usual = is(self, BATCH) and type(name) == "string" and numbers(x, y) and numbers(w, h) and optional(angle)
    local added = usual and call(self, name, #name, x, y, w, h, angle or 0) or DECLINED
    if added == DECLINED then return plain(self, name, x, y, w, h, angle) end
    return added == 1
  end
end

do
  local plain, call = Batch.addText, bind("add_text")
  function Batch.addText(self, text, x, y, scale)
    local usual = is(self, BATCH) and type(text) == "string" and numbers(x, y) and optional(scale)
    if not usual then return plain(self, text, x, y, scale) end
    return (call(self, text, #text, x, y, scale or 1))
  end
end

do
  local plain, call = Batch.setColor, bind("tint_batch")
  function Batch.setColor(self, r, g, b, a)
    if not (is(self, BATCH) and readTint(r, g, b, a)) then return plain(self, r, g, b, a) end
    call(self, tint)
  end
end

do
  local plain, call = Batch.setFlash, bind("flash_batch")
  function Batch.setFlash(self, amount, r, g, b, a)
    local usual = is(self, BATCH) and type(amount) == "number" and (r == nil or readTint(r, g, b, a))
    if not usual then return plain(self, amount, r, g, b, a) end
    call(self, amount, r and tint)
  end
end

-- Target sets
local TARGETS = metatables.targets
local Targets = TARGETS.__index

do
  local plain, call = Targets.add, bind("add_circle")
  function Targets.add(self, id, x, y, radius)
    local usual = is(self, TARGETS) and numbers(x, y) and numbers(id, radius)
    local added = usual and call(self, id, x, y, radius) or DECLINED
    if added == DECLINED then return plain(self, id, x, y, radius) end
    return added == 1
  end
end

do
  local plain, call = Targets.addBox, bind("add_box")
  function Targets.addBox(self, id, x, y, w, h)
    local usual = is(self, TARGETS) and type(id) == "number" and numbers(x, y) and numbers(w, h)
    local added = usual and call(self, id, x, y, w, h) or DECLINED
    if added == DECLINED then return plain(self, id, x, y, w, h) end
    return added == 1
  end
end

do
  local plain, call = Targets.nearest, bind("nearest")
  function Targets.nearest(self, x, y, range, except)
    local usual = is(self, TARGETS) and numbers(x, y) and optional(range) and optional(except)
    local count = usual and call(self, x, y, range or math.huge, except or 0, out) or DECLINED
    if count == DECLINED then return plain(self, x, y, range, except) end
    if count == 0 then return nil end
    return out[0], out[1], out[2]
  end
end
