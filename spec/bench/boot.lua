local common = require("spec.bench.common")
local pixels = require("spec.support.pixels")
local report = require("spec.bench.report")
local scene = require("spec.bench.scene")
local shell = require("spec.support.shell")
local sides = require("spec.bench.sides")

local function side(kind, dir, trim, threads)
  return kind("boot.load",
    { dir = dir, trim = trim, threads = threads, unseen = true, wall = true, warmUp = 1, frames = 1, rounds = 5 })
end

local function peakMegabytes(dir, trim)
  return sides.memory(sides.lua, "VmHWM", ('require("ssfx").init({ dir = %q, trim = %s })'):format(dir, trim)) / 1e6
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
scene("mixed", function()
  for _, threads in ipairs({ 1, sides.CORES > 1 and sides.CORES or nil }) do
    local times = sides.race(side(sides.lua, common.ART, false, threads), side(sides.lua, common.ART, true, threads),
      side(sides.peer, common.ART, false, threads))
    report.row(threads == 1 and "on one thread" or ("on %d threads each"):format(threads), times[1], times[3], 2)
    report.row("the same, with `trim`", times[2], times[3], 2)
  end
end)

local function packRow(name, dir)
  report.row(name, sides.time(side(sides.lua, dir, true))[1])
end

report.heading(("loading other art, with `trim` on %d threads"):format(sides.CORES))
scene("small", function()
  local sheets = {}
  for i = 1, 77 do
    sheets[i] = pixels.paint(32, 16, function(x, y)
      return x % 16 < 4 + i % 11 and y > i % 7 + x // 16 and string.char(i, 0, 0, 255) or pixels.CLEAR
    end):png()
  end
  for _, pack in ipairs({ { "10 small components", 10 }, { "2,000", 2000 }, { "20,000", 20000 } }) do
    packRow(pack[1], writePack(pack[2], function(i)
      local layer = { frameCount = 2, fps = 10, tileSize = 16, gridCols = 2, gridRows = 1, loopMode = "loop" }
      return layer, sheets[i % #sheets + 1]
    end))
  end
end)
scene("tenfold", function()
  local layers = common.layers()
  local tenfold = writePack(#layers * 10, function(i)
    local copy = {}
    for key, value in pairs(layers[i % #layers + 1]) do copy[key] = value end
    return copy, shell.read(copy.path)
  end)
  packRow("ten copies of the mixed art", tenfold)
  report.note("A process that loads the mixed art peaks at %.0f MB, or %.0f MB with `trim`; ten copies, at %.0f MB.",
    peakMegabytes(common.ART, false), peakMegabytes(common.ART, true), peakMegabytes(tenfold, true))
end)
