-- What make bench runs. Each part is a file beside this one.
local common = require("spec.bench.common")
local report = require("spec.bench.report")
local shell = require("spec.support.shell")
local sides = require("spec.bench.sides")
local ssfx = require("ssfx")

local PARTS = "fight emitter effects strips sprites frame lookups boot aseprite"

for _, name in ipairs(arg) do
  if not (" " .. PARTS .. " "):find(" " .. name .. " ", 1, true) then
    io.stderr:write(("There is no benchmark '%s'. There are: %s\n"):format(name, PARTS))
    os.exit(2)
  end
end

-- As KERNEL chooses them.
local function vectors(processor)
  local widest = tonumber(os.getenv("VECTOR") or "") or 512
  if not processor:find(" sse2 ") then return "the compiler's default vectors" end
  if widest >= 512 and processor:find(" avx512_vbmi2") then return "AVX-512" end
  return widest >= 256 and processor:find(" avx2") and "AVX2" or "SSE2"
end

local processor = shell.read("/proc/cpuinfo")
io.stdout:setvbuf("line")
report.note("%s, %d cores, with %s.", processor:match("model name%s*: ([^\n]*)") or "A processor", sides.CORES,
  vectors(processor))
report.note("Medians, with the sides taking turns, and one thread each unless a row says otherwise.")
report.note(sides.DRAWS and "Frames are really drawn, and timed by the clock on the wall."
  or "Frames are timed in CPU time, which counts drawing but not the rasteriser.")
report.note("Mixed art is from %s.", common.ART)

for name in (arg[1] and table.concat(arg, " ") or PARTS):gmatch("%S+") do
  require("spec.bench." .. name)
  ssfx.shutdown()
  collectgarbage()
end
shell.removeScratch()
