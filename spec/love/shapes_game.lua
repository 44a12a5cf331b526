-- A game that shapes_spec.lua runs. It saves each scene's picture as an RGBA file.
local picture = require("picture")
local shapes = require("shapes")
local ssfxLove = require("ssfx.love")

function love.load()
  shapes.loadArt()
  for name, scene in pairs(shapes.scenes) do
    local file = assert(io.open(name, "wb"))
    file:write(picture(shapes.SIDE, shapes.SIDE, { 0, 0, 0 }, function()
      for _, drawable in ipairs({ scene() }) do
        ssfxLove.draw(drawable)
      end
    end))
    file:close()
  end
  love.event.quit()
end
