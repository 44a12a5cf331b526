local report = require("spec.bench.report")
local sides = require("spec.bench.sides")

local love, peer = sides.love, sides.peer

report.heading("a frame in LÖVE", "LuaJIT script")
local ribbons = sides.race(love("strips.ribbons"), peer("strips.ribbons"), peer("strips.ribbons", { ownVertices = true }))
report.row("500 ribbons of 40 points, against one Mesh filled from tables", ribbons[1], ribbons[2], 3)
report.row("the same, against one filled by FFI", ribbons[1], ribbons[3])
local numbers = sides.race(love("strips.numbers"), peer("strips.numbers"))
report.row("1,000 damage numbers, against `love.graphics.print`", numbers[1], numbers[2], 5)

report.heading("a frame of 100,000 effects in LÖVE", "with no blend")
local blend = sides.race(love("effects.steady", { live = 100000, blend = true }), love("effects.steady", { live = 100000 }))
report.row("with a step of `blendPalette`", blend[1], blend[2], 1 / 1.05)
