local common = require("spec.bench.common")
local report = require("spec.bench.report")
local sdl = require("ssfx.sdl")
local ssfx = require("ssfx")

ssfx.init({ dir = common.ART })
local ids, slots = ssfx.listComponents(), ssfx.listSlots()

-- The best plain Lua: frames worked out at load, no garbage, no calls, and lists, which read faster than fields.
local FPS <const> = 1
local COUNT <const> = 2
local FRAMES <const> = 3
local LOOPS <const> = 4
local books, palette = {}, {}
for _, id in ipairs(ids) do
  local component, frames = ssfx.getComponent(id), {}
  for i = 1, component.frameCount do
    frames[i] = { ssfx.frameRegion(id, (i - 0.5) / component.fps) }
  end
  books[id] = { component.fps + 0.0, #frames, frames, component.loopMode ~= "oneshot" }
end
for _, slot in ipairs(slots) do
  palette[slot] = ssfx.resolveSlot(slot)
end

local function plainFrameRegion(id, t)
  local book = books[id]
  if not book then return nil end
  local step, count = t * book[FPS] // 1.0 | 0, book[COUNT]
  if book[LOOPS] then
    step = step % count
  elseif step >= count then
    step = count - 1
  elseif step < 0 then
    step = 0
  end
  local frame = book[FRAMES][step + 1]
  return frame[1], frame[2], frame[3], frame[4], frame[5]
end

local function plainResolveSlot(slot)
  return palette[slot]
end

local function overIds(call)
  local list = ids
  return function()
    for round = 1, 2000 do
      local t = round * 0.0007
      for i = 1, #list do
        call(list[i], t)
      end
    end
  end, 2000 * #list
end

local function overSlots(call)
  local a, b, c, d, e, f, g = table.unpack(slots)
  return function()
    for _ = 1, 40000 do
      call(a)
      call(b)
      call(c)
      call(d)
      call(e)
      call(f)
      call(g)
    end
  end, 40000 * 7
end

-- ssfx and its peer take turns, so that a busy moment slows both.
local function row(name, over, call, peerCall, target)
  local work, calls = over(call)
  local seconds, peerSeconds = common.median(sdl.time, 101, work, peerCall and (over(peerCall)))
  report.row(name, seconds / calls, peerSeconds and peerSeconds / calls, target)
end

report.heading("One lookup, its loop included", "plain Lua")
row("frameRegion", overIds, ssfx.frameRegion, plainFrameRegion, 2.5)
row("resolveSlot", overSlots, ssfx.resolveSlot, plainResolveSlot, 1.5)
row("the floor: getPaletteRevision, which reads no argument", overSlots, ssfx.getPaletteRevision, plainResolveSlot)
row("slotColor", overSlots, ssfx.slotColor)
for _, name in ipairs({ "frameQuad", "frameIndex", "getComponent" }) do
  row(name, overIds, ssfx[name])
end
