local report = require("spec.bench.report")
local sides = require("spec.bench.sides")

local ADDED, DRAWN = { count = 10000, unseen = true, warmUp = 20 }, { count = 10000, warmUp = 20 }

report.heading("each of 10,000 moving sprites of mixed art", "SpriteBatch")
local added = sides.race(sides.love("sprites.batch", ADDED), sides.peer("sprites.batch", ADDED))
report.row("`batch:add` in LÖVE, with the script's loop", added[1] / 10000, added[2] / 10000, 4)
local drawn = sides.race(sides.love("sprites.batch", DRAWN), sides.lua("sprites.batch", DRAWN),
  sides.love("effects.steady", { live = 10000 }), sides.peer("sprites.batch", DRAWN))
report.row("added and drawn, in LÖVE", drawn[1] / 10000, drawn[4] / 10000)
report.row("added and drawn, from Lua 5.4", drawn[2] / 10000, drawn[4] / 10000)
report.row("as effects in LÖVE: born, updated and drawn", drawn[3] / 10000, drawn[4] / 10000)
