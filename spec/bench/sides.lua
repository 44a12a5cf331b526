-- Times scenes against each other. Each side runs in a process of its own, through worker.lua, and they take turns, so
-- that a busy moment slows them all and none inherits another's heap or traces.
local cjson = require("cjson")
local common = require("spec.bench.common")
local lfs = require("lfs")
local pixels = require("spec.support.pixels")
local shell = require("spec.support.shell")

local sides = { CORES = tonumber(shell.must("nproc")), DRAWS = os.getenv("DRAW") == "real" }

local BUILD = os.getenv("BENCH_BUILD")
local ROUNDS = 15

local function side(program, build, module)
  return function(scene, options)
    if not lfs.attributes(build) then return nil end
    local paths = ('LUA_PATH="@/?.lua;@/?/init.lua;./?.lua;;" LUA_CPATH="@/?.so;;" '):gsub("@", build)
    local file, name = scene:match("(.*)%.(.*)")
    return { command = paths .. program, module = module .. file, name = name, options = options or {} }
  end
end

-- Each takes "file.function" and the options for that function. `release` gives nil where git lacks that version.
sides.love = side("love spec/bench/love", BUILD .. "/lua5.1", "spec.bench.scenes.")
sides.peer = side("love spec/bench/love", BUILD .. "/lua5.1", "spec.bench.love.")
sides.lua = side("lua5.4 spec/bench/sdl_host.lua", BUILD .. "/lua5.4", "spec.bench.scenes.")
sides.release = side("lua5.4 spec/bench/sdl_host.lua", "build/bench/release/" .. BUILD .. "/lua5.4", "spec.bench.scenes.")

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
  local noRaster = job.command:find("love spec") and "LD_PRELOAD=build/bench/no_raster.so " or "GALLIUM_NOOP=1 "
  local requests = assert(io.popen((job.draws and "" or noRaster) .. job.command .. " > " .. replies, "w"))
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

-- The same, for sides that must have done the same work: their tallies are within a tenth of each other.
function sides.race(...)
  local results = sides.time(...)
  for i, tally in pairs(results.tallies) do
    local first = results.tallies[1]
    assert(first > 0 and math.abs(tally / first - 1) < 0.1, ("side 1 did %g, and side %d did %g"):format(first, i, tally))
  end
  return results
end

-- In bytes, a figure from /proc/self/status once a new process has run this Lua.
function sides.memory(field, source)
  local status = shell.must(shell.luaCommand(source .. ';print(io.open("/proc/self/status"):read("a"))'))
  return tonumber(status:match(field .. ":%s*(%d+)")) * 1024
end

return sides
