local report = require("spec.bench.report")
local sides = require("spec.bench.sides")

local love, peer = sides.love, sides.peer

report.heading("a frame of the fight", "LuaJIT script")
local fight = sides.race(love("fight.play"), sides.lua("fight.play"), peer("fight.play"),
  peer("fight.play", { ownVertices = true }))
report.row("in LÖVE", fight[1], fight[3], 3)
report.row("from Lua 5.4, with `screen:draw`", fight[2], fight[3], 2)
report.row("in LÖVE, against a script that writes its own vertices by FFI", fight[1], fight[4])
local crowd = sides.race(love("fight.play", { crowd = true }), peer("fight.play", { crowd = true }))
report.row("in LÖVE, all enemies in a 600 px square, and all shots at it", crowd[1], crowd[2])
local tenfold = sides.race(love("fight.play", { times = 10 }), peer("fight.play", { times = 10 }))
report.row("in LÖVE, ten times the enemies, shots and area", tenfold[1], tenfold[2])

report.heading("other fights in LÖVE", "the plain one")
local others = sides.time(love("fight.play"), love("fight.play", { times = 10 }), love("fight.play", { walls = true }),
  love("fight.play", { homing = true }))
report.row("a tenth of ten times the fight", others[2] / 10, others[1], 1 / 1.3)
report.row("with 20 walls, each 100 times as long as an enemy", others[3], others[1])
report.row("5,000 shots that home and pierce, in place of the others", others[4], others[1])
report.note("The plain fight has %.0f shots and sparks alive, and 2,000 enemies.", fight.tallies[1])
