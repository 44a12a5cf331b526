-- main.lua of the games that bundle_spec.lua ships. A line before this one requires `ssfx` and `ssfxLove`.
-- luacheck: globals ssfx ssfxLove love
---@diagnostic disable: undefined-global

local count, problems = ssfx.init({ dir = { ssfx.bundledDir, "art" } })
assert(#problems == 0 and count > 1)

local fx, batch = ssfx.newEffects(), ssfx.newBatch()
batch:add("flag", 0, 0, 0)
fx:fire(ssfx.weapons.flamethrower, 32, 32, 0)
fx:update(0.05)

local canvas = love.graphics.newCanvas(64, 64)
canvas:renderTo(function()
  ssfxLove.draw(fx)
  ssfxLove.draw(batch)
end)
local picture = canvas:newImageData()
print("flag", picture:getPixel(0, 0))
print("fire", fx:build() > 0)

local maps = assert(io.open("/proc/self/maps")):read("*a")
print("binary", maps:match(" (/[^\n]*ssfx%-linux[^\n]*)"))
love.event.quit()
