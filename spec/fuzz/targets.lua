-- Each target takes bytes. An error is a finding: bad art must never raise.
local name, crc32 = ...

local core = require("ssfx.core")
local pixels = require("spec.support.pixels")
local ssfx = require("ssfx")

local SHEET = pixels.sketch("r..gyyb. .b..w... ....gg.r k.r....."):png()
local batch = ssfx.newBatch()

local function load(options, trim)
  options.trim, options.pageSize, options.threads = trim, 256, 1
  function options.warn(problem)
    assert(type(problem.file) == "string" and #problem.message > 0)
  end
  ssfx.init(options)
  for _, id in ipairs(ssfx.listComponents()) do
    for _, t in ipairs({ 0, -0.37, 1e9 }) do
      local u0, v0, u1, v1 = ssfx.frameRegion(id, t)
      assert(0 <= u0 and u0 <= u1 and u1 <= 1 and 0 <= v0 and v0 <= v1 and v1 <= 1)
      assert(ssfx.frameIndex(id, t) <= ssfx.getComponent(id).frameCount)
      batch:add(id, t, 0, 0)
    end
  end
  batch:build()
  ssfx.shutdown()
end

-- The input as one file, and a small sheet as every PNG.
local function serving(file, bytes)
  return function(path) return path == file and bytes or path:sub(-4) == ".png" and SHEET or nil end
end

-- Or nearly every input would stop at its first CRC.
local function withRightCrcs(bytes)
  local parts, at = { bytes:sub(1, 8) }, 9
  while at + 11 <= #bytes and at + 11 + string.unpack(">I4", bytes, at) <= #bytes do
    local crcAt = at + 8 + string.unpack(">I4", bytes, at)
    parts[#parts + 1] = bytes:sub(at, crcAt - 1) .. string.pack(">I4", crc32(bytes:sub(at + 4, crcAt - 1)))
    at = crcAt + 4
  end
  return table.concat(parts) .. bytes:sub(at)
end

local targets = {}

function targets.manifest(bytes)
  load({ dir = "art", read = serving("art/body.manifest.json", bytes) }, #bytes % 2 == 0)
end

function targets.export(bytes)
  load({ dir = false, sheets = { "s.json" }, read = serving("s.json", bytes) }, #bytes % 2 == 0)
end

function targets.png(bytes)
  core.internal.inspectPng(bytes)
  bytes = withRightCrcs(bytes)
  local w, h = core.internal.inspectPng(bytes)
  -- Large images only cost time.
  if not w or w * h > 2 ^ 18 then return end
  load({ dir = false, sheets = { { id = "a", images = { "a" } } }, read = serving("a", bytes) }, #bytes % 2 == 0)
end

function targets.aseprite(bytes)
  local sprite = core.internal.inspectAseprite(bytes)
  if not sprite or sprite.w * sprite.h * #sprite.durations > 2 ^ 18 then return end
  load({ dir = false, sheets = { "s.ase" }, read = serving("s.ase", bytes) }, #bytes % 2 == 0)
end

function targets.color(bytes)
  local isColor = bytes:match("^#%x%x%x%x%x%x$") ~= nil
  for _, slot in ipairs(ssfx.listSlots()) do
    isColor = isColor or bytes == slot
  end
  assert(pcall(batch.setColor, batch, bytes) == isColor)
  assert(pcall(ssfx.newStyle, { component = "a", color = { bytes, 0.5 } }) == isColor)
end

return assert(targets[name], "SSFX_FUZZ_TARGET names no target")
