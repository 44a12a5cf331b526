local common = require("spec.bench.common")
local pixels = require("spec.support.pixels")
local report = require("spec.bench.report")
local shell = require("spec.support.shell")
local sides = require("spec.bench.sides")

local function side(kind, dir, trim, threads)
  return kind("boot.load",
    { dir = dir, trim = trim, threads = threads, unseen = true, wall = true, warmUp = 1, frames = 1, rounds = 5 })
end

local function peakMegabytes(dir, trim)
  return sides.memory("VmHWM", ('require("ssfx").init({ dir = %q, trim = %s })'):format(dir, trim)) / 1e6
end

-- A manifest folder whose layers and sheets are what `make(i)` gives.
local function writePack(count, make)
  local dir, layers = shell.folder(), {}
  for i = 1, count do
    local layer, png = make(i)
    layer.componentId, layers[i] = "c" .. i, layer
    shell.write(dir .. "/body/c" .. i .. ".png", png)
  end
  shell.write(dir .. "/body.manifest.json", require("cjson").encode({ layers = layers }))
  return dir
end

report.heading("loading the mixed art: `init` and `shutdown`", "LuaJIT script")
for _, threads in ipairs({ 1, sides.CORES > 1 and sides.CORES or nil }) do
  local times = sides.race(side(sides.lua, common.ART, false, threads), side(sides.lua, common.ART, true, threads),
    side(sides.peer, common.ART, false, threads))
  report.row(threads == 1 and "on one thread" or ("on %d threads each"):format(threads), times[1], times[3], 2)
  report.row("the same, with `trim`", times[2], times[3], 2)
end

local layers = common.layers()
local tenfold = writePack(#layers * 10, function(i)
  local copy = {}
  for key, value in pairs(layers[i % #layers + 1]) do copy[key] = value end
  return copy, shell.read(copy.path)
end)
local smallSheets = {}
for i = 1, 77 do
  smallSheets[i] = pixels.paint(32, 16, function(x, y)
    return x % 16 < 4 + i % 11 and y > i % 7 + x // 16 and string.char(i, 0, 0, 255) or pixels.CLEAR
  end):png()
end
local function smallPack(count)
  return writePack(count, function(i)
    return { frameCount = 2, fps = 10, tileSize = 16, gridCols = 2, gridRows = 1, loopMode = "loop" }, smallSheets[i % 77 + 1]
  end)
end

report.heading(("loading other art, with `trim` on %d threads"):format(sides.CORES))
for _, pack in ipairs({
  { "ten copies of the mixed art", tenfold }, { "10 small components", smallPack(10) },
  { "2,000", smallPack(2000) }, { "20,000", smallPack(20000) },
}) do
  report.row(pack[1], sides.time(side(sides.lua, pack[2], true))[1])
end
report.note("A process that loads the mixed art peaks at %.0f MB, or %.0f MB with `trim`; ten copies with `trim`, at %.0f MB.",
  peakMegabytes(common.ART, false), peakMegabytes(common.ART, true), peakMegabytes(tenfold, true))
