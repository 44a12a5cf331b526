-- What make bench runs. Each part is a file beside this one, and each argument is a part or `part/scene`.
local common = require("spec.bench.common")
local report = require("spec.bench.report")
local scene = require("spec.bench.scene")
local shell = require("spec.support.shell")
local sides = require("spec.bench.sides")
local ssfx = require("ssfx")

local PARTS = "fight emitter avx2 effects strips sprites frame lookups atlas boot aseprite"

local function insistOn(name, kind, choices)
  if (" " .. choices .. " "):find(" " .. name .. " ", 1, true) then return end
  io.stderr:write(("There is no %s '%s'. There are: %s\n"):format(kind, name, choices))
  shell.removeScratch()
  os.exit(2)
end

local wanted = arg[1] and table.concat(arg, " ") or PARTS
for part in wanted:gmatch("([^%s/]+)%S*") do insistOn(part, "benchmark", PARTS) end

io.stdout:setvbuf("line")
report.note("%s, %d cores, with %s.", sides.PROCESSOR, sides.CORES, sides.VECTORS)
report.note("Medians, with the sides taking turns, and one thread each unless a row says otherwise.")
report.note(sides.DRAWS and "Frames are really drawn, and timed by the clock on the wall."
  or "Frames are timed in CPU time, which counts drawing but not the rasteriser.")
report.note("Mixed art is from %s.", common.ART)

for part, only in wanted:gmatch("([^%s/]+)/?(%S*)") do
  scene.only, scene.seen = only ~= "" and only or nil, {}
  dofile("spec/bench/" .. part .. ".lua")
  if scene.only then insistOn(only, "scene", table.concat(scene.seen, " ")) end
  ssfx.shutdown()
  collectgarbage()
end
shell.removeScratch()
if report.missed[1] then report.note("Targets missed:\n- %s", table.concat(report.missed, "\n- ")) end
