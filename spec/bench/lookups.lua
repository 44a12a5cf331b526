local common = require("spec.bench.common")
local report = require("spec.bench.report")
local sdl = require("ssfx.sdl")
local ssfx = require("ssfx")

ssfx.init({ dir = common.ART })
local ids, slots = ssfx.listComponents(), ssfx.listSlots()

-- The best plain Lua: frames worked out at load, and no garbage.
local books, palette, floor = {}, {}, math.floor
for _, id in ipairs(ids) do
  local component, frames = ssfx.getComponent(id), {}
  for i = 1, component.frameCount do
    frames[i] = { ssfx.frameRegion(id, (i - 0.5) / component.fps) }
  end
  books[id] = { fps = component.fps, count = #frames, frames = frames, loops = component.loopMode ~= "oneshot" }
end
for _, slot in ipairs(slots) do
  palette[slot] = ssfx.resolveSlot(slot)
end

local function plainFrameRegion(id, t)
  local book = books[id]
  if not book then return nil end
  local step, count = floor(t * book.fps), book.count
  if book.loops then
    step = step % count
  elseif step >= count then
    step = count - 1
  elseif step < 0 then
    step = 0
  end
  local frame = book.frames[step + 1]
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

local function perCall(work, calls)
  return common.median(sdl.time, 21, work) / calls
end

report.heading("One lookup, its loop included", "plain Lua")
report.row("frameRegion", perCall(overIds(ssfx.frameRegion)), perCall(overIds(plainFrameRegion)), 2.5)
local plainSlot = perCall(overSlots(plainResolveSlot))
report.row("resolveSlot", perCall(overSlots(ssfx.resolveSlot)), plainSlot, 1.5)
report.row(
  "the floor: getPaletteRevision, which reads no argument",
  perCall(overSlots(ssfx.getPaletteRevision)),
  plainSlot
)
report.row("slotColor", perCall(overSlots(ssfx.slotColor)))
for _, name in ipairs({ "frameQuad", "frameIndex", "getComponent" }) do
  report.row(name, perCall(overIds(ssfx[name])))
end
