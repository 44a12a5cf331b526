local common = require("spec.bench.common")
local pixels = require("spec.support.pixels")
local report = require("spec.bench.report")
local sdl = require("ssfx.sdl")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

local function bootTime(dir, trim)
  return common.median(sdl.time, 5, function()
    assert(#select(2, ssfx.init({ dir = dir, trim = trim })) == 0)
    ssfx.shutdown()
  end)
end

local function peakMegabytes(dir, trim, threads)
  return report.peakMegabytes(('require("ssfx").init { dir = %q, trim = %s, threads = %s }'):format(dir, trim, threads))
end

-- A manifest folder whose layers are `layerAt(i)` and whose sheets are `sheetAt(i)`.
local function writePack(count, layerAt, sheetAt)
  local dir, layers = shell.folder(), {}
  for i = 1, count do
    layers[i] = layerAt(i)
    layers[i].componentId = "c" .. i
    shell.write(dir .. "/body/c" .. i .. ".png", sheetAt(i))
  end
  shell.write(dir .. "/body.manifest.json", require("cjson").encode({ layers = layers }))
  return dir
end

report.heading("init", "LÖVE")
local baseline = report.love("boot")
report.row("whole sheets", bootTime(common.ART, false), baseline, 5)
report.row("trim", bootTime(common.ART, true), baseline, 7)
report.note("peak memory with trim: %.0f MB, and %.0f MB with 64 threads (target 64); with whole sheets %.0f MB",
  peakMegabytes(common.ART, true), peakMegabytes(common.ART, true, 64), peakMegabytes(common.ART, false))

local layers = common.layers()
local function realLayer(i) return layers[i % #layers + 1] end
local tenfold = writePack(#layers * 10, function(i)
  local copy = {}
  for key, value in pairs(realLayer(i)) do
    copy[key] = value
  end
  return copy
end, function(i) return shell.read(realLayer(i).path) end)
for _, trim in ipairs({ false, true }) do
  local name = ("ten times the art, %s: peak %.0f MB"):format(trim and "trim" or "whole", peakMegabytes(tenfold, trim))
  report.row(name, bootTime(tenfold, trim))
end

for _, count in ipairs({ 10, 2000, 20000 }) do
  local dir = writePack(count, function()
    return { frameCount = 2, fps = 10, tileSize = 16, gridCols = 2, gridRows = 1, loopMode = "loop" }
  end, function(i)
    local texel = string.char(i % 256, i // 256, 0, 255)
    return pixels
      .paint(32, 16, function(x, y) return (x % 16 < 4 + i % 11 and y > i % 7 + x // 16) and texel or pixels.CLEAR end)
      :png()
  end)
  for _, trim in ipairs({ false, true }) do
    local seconds = bootTime(dir, trim)
    report.row(
      ("%d small components, %s: %.1f us each"):format(count, trim and "trim" or "whole", seconds / count * 1e6),
      seconds
    )
  end
end
