-- Runs one scene for sides.lua. A scene is a function of the host and some options. It gives a function that plays a
-- frame, and may give another that tallies the work of the last one.
--
-- A host has `time`, `clear`, `zoom`, `draw`, `present` and `pixels`.
local cjson = require("cjson")

local TURN_SECONDS, WARM_UP_FRAMES = 0.04, 150

return function(host)
  local job = cjson.decode(io.read())
  local options = job.options
  host.sheet = job.sheet
  local frame, tally = require(job.module)[job.name](host, options)
  local clock = (job.draws or options.wall) and host.time or os.clock
  local tallied, tallies = 0, 0

  local function play(frames)
    local started = clock()
    for i = 1, frames do
      if not options.unseen then host.clear() end
      frame()
      -- Reading back waits for the drawing to finish.
      if job.draws and not options.unseen and i == frames then host.picture = host.pixels() end
      if not options.unseen then host.present() end
    end
    return (clock() - started) / frames
  end

  local function answer(number)
    io.write(("%.17g\n"):format(number))
    io.flush()
  end

  play(options.warmUp or WARM_UP_FRAMES)
  local frames = options.frames or math.max(math.ceil(TURN_SECONDS / play(8)), job.draws and 60 or 8)
  answer(frames)
  while io.read() == "time" do
    local seconds = play(frames)
    tallied, tallies = tallied + (tally and tally() or 1), tallies + 1
    answer(seconds)
  end
  if options.picture then
    local file = assert(io.open(options.picture, "wb"))
    file:write(host.picture)
    file:close()
  end
  answer(tallied / tallies)
end
