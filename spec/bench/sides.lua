-- Times scenes against each other. Each side runs in a process of its own, through worker.lua, and they take turns, so
-- that a busy moment slows them all and none inherits another's heap or traces.
local cjson = require("cjson")
local common = require("spec.bench.common")
local lfs = require("lfs")
local pixels = require("spec.support.pixels")
local shell = require("spec.support.shell")

local sides = { CORES = tonumber(shell.must("nproc")), DRAWS = os.getenv("DRAW") == "real" }

local processor, widest = shell.read("/proc/cpuinfo"), tonumber(os.getenv("VECTOR") or "") or 512
sides.PROCESSOR = processor:match("model name%s*: ([^\n]*)") or "A processor"
-- As KERNEL chooses them.
sides.VECTORS = not processor:find(" sse2 ") and "the compiler's default vectors"
  or widest >= 512 and processor:find(" avx512_vbmi2") and "AVX-512"
  or widest >= 256 and processor:find(" avx2") and "AVX2"
  or "SSE2"

local BUILD = os.getenv("BENCH_BUILD")
local ROUNDS = 15

local function side(program, build, module)
  return function(scene, options)
    if not lfs.attributes(build) then return nil end
    local paths = ('LUA_PATH="@/?.lua;@/?/init.lua;./?.lua;;" LUA_CPATH="@/?.so;;" '):gsub("@", build)
    local file, name = scene:match("(.*)%.(.*)")
    return { paths = paths, program = program, module = module .. file, name = name, options = options or {} }
  end
end

local LOVE, LUA, SCENES = "love spec/bench/love", "lua5.4 spec/bench/sdl_host.lua", "spec.bench.scenes."

-- Each takes "file.function" and the options for that function. `release` gives nil where git lacks that version.
sides.love = side(LOVE, BUILD .. "/lua5.1", SCENES)
sides.peer = side(LOVE, BUILD .. "/lua5.1", "spec.bench.love.")
sides.lua = side(LUA, BUILD .. "/lua5.4", SCENES)
sides.release = side(LUA, "build/bench/release/" .. BUILD .. "/lua5.4", SCENES)
sides.loveAvx2 = side(LOVE, "build/bench/256/lua5.1", SCENES)
sides.luaAvx2 = side(LUA, "build/bench/256/lua5.4", SCENES)

local sheet = shell.folder() .. "/sheet.png"
shell.write(sheet, pixels.paint(4 * common.CELL, common.CELL, function(x, y)
  local frame, middle = x // common.CELL, (common.CELL - 1) / 2
  local inside = (x % common.CELL - middle) ^ 2 + ((y - middle) * (1 + frame / 8)) ^ 2 < middle ^ 2
  return inside and "\255\255\255\255" or pixels.CLEAR
end):png())

local function start(job)
  local replies = shell.folder() .. "/replies"
  shell.must("mkfifo " .. replies)
  job.draws, job.sheet = sides.DRAWS or job.options.draws, sheet
  local noRaster = job.program == LOVE and "LD_PRELOAD=build/bench/no_raster.so " or "GALLIUM_NOOP=1 "
  local command = (job.draws and "" or noRaster) .. job.paths .. job.program
  local requests = assert(io.popen(command .. " > " .. replies, "w"))
  local worker = { requests = requests, replies = assert(io.open(replies)), job = job, times = {} }
  requests:setvbuf("line")
  requests:write(cjson.encode(job), "\n")
  return worker
end

local function reply(worker)
  return tonumber(worker.replies:read() or "") or error("a side failed: " .. cjson.encode(worker.job), 0)
end

local function ask(worker, request)
  worker.requests:write(request, "\n")
  return reply(worker)
end

-- Gives a list of each side's median seconds for a frame, and in its `tallies` how much each says that it did.
function sides.time(...)
  local jobs, workers, results = table.pack(...), {}, { tallies = {} }
  for i = 1, jobs.n do workers[i] = jobs[i] and start(jobs[i]) end
  for _, worker in pairs(workers) do reply(worker) end
  for round = 1, jobs[1].options.rounds or ROUNDS do
    for _, worker in pairs(workers) do worker.times[round] = ask(worker, "time") end
  end
  for i, worker in pairs(workers) do
    results[i], results.tallies[i] = common.middle(worker.times), ask(worker, "finish")
    assert(worker.requests:close())
    worker.replies:close()
  end
  return results
end

function sides.checkEqualWork(first, other)
  assert(first > 0 and math.abs(other / first - 1) < 0.05, ("one side did %g, and another %g"):format(first, other))
end

-- The same as `time`, for sides that must have done the same work.
function sides.race(...)
  local results = sides.time(...)
  for _, tally in pairs(results.tallies) do sides.checkEqualWork(results.tallies[1], tally) end
  return results
end

-- In bytes, a figure from /proc/self/status once a new process of this kind of side has run some Lua.
function sides.memory(kind, field, source)
  local job, printing = kind("."), ' print(io.open("/proc/self/status"):read("a"))'
  local status = job and shell.must(job.paths .. shell.luaCommand(source .. printing))
  return job and tonumber(status:match(field .. ":%s*(%d+)")) * 1024
end

return sides
