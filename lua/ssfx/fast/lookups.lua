-- Replacements for the lookups of the palette and of frames.
local bridge = require("ssfx.fast.bridge")
local ordinary = require("ssfx.core").public

local type = type
local DECLINED, bind, context, out = bridge.DECLINED, bridge.bind, bridge.context, bridge.out

local ssfx = {}

-- The palette. The ordinary functions' answers are kept until it changes.
local paletteRevision = bind("revision_of_palette")

function ssfx.getPaletteRevision()
  return (paletteRevision())
end

do
  local plain, edition = ordinary.getPalette, bind("edition_of_palette")
  local kept = { edition = -1, palette = false }
  function ssfx.getPalette()
    local now = edition()
    if kept.edition ~= now then kept.palette, kept.edition = plain(), now end
    return kept.palette
  end
end

local slots = {}
for _, slot in ipairs(ordinary.listSlots()) do
  slots[slot] = { hexAt = -1, hex = "", colorAt = -1, r = 0, g = 0, b = 0 }
end

do
  local plain = ordinary.resolveSlot
  function ssfx.resolveSlot(slot)
    local kept, now = slots[slot], paletteRevision()
    if not kept then return plain(slot) end
    if kept.hexAt ~= now then kept.hex, kept.hexAt = plain(slot), now end
    return kept.hex
  end
end

do
  local plain = ordinary.slotColor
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
  local plain, find = ordinary.getComponent, bridge.component
  function ssfx.getComponent(id)
    if type(id) == "string" then return find(id) end
    return plain(id)
  end
end

do
  local plain, call = ordinary.frameRegion, bind("frame_region")
  function ssfx.frameRegion(id, t)
    local page = type(id) == "string" and type(t) == "number" and call(context, id, t, out) or DECLINED
    if page == DECLINED then return plain(id, t) end
    return out[0], out[1], out[2], out[3], page
  end
end

do
  local plain, call = ordinary.frameQuad, bind("frame_quad")
  function ssfx.frameQuad(id, t)
    local count = type(id) == "string" and type(t) == "number" and call(context, id, t, out) or DECLINED
    if count == DECLINED then return plain(id, t) end
    return out[0], out[1], out[2], out[3]
  end
end

do
  local plain, call = ordinary.frameIndex, bind("frame_index")
  function ssfx.frameIndex(id, t)
    local index = type(id) == "string" and type(t) == "number" and call(context, id, t) or DECLINED
    if index == DECLINED then return plain(id, t) end
    return index
  end
end

return ssfx
