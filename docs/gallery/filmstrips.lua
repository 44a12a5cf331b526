-- Usage: filmstrips.lua FOLDER   Writes a PNG of each ready effect: a row of moments on each ground.
local sdl = require("ssfx.sdl")
local ssfx = require("ssfx")
local stage = require("docs.gallery.stage")

local WIDTH, HEIGHT = stage.WIDTH, stage.HEIGHT

---@param rows string[][]
---@return integer width
---@return integer height
---@return string rgba
local function join(rows)
  local lines = {}
  for _, row in ipairs(rows) do
    for y = 0, HEIGHT - 1 do
      for _, picture in ipairs(row) do
        lines[#lines + 1] = picture:sub(y * WIDTH * 4 + 1, (y + 1) * WIDTH * 4)
      end
    end
  end
  return #rows[1] * WIDTH, #rows * HEIGHT, table.concat(lines)
end

ssfx.init()
local screen = assert(sdl.open({ width = WIDTH, height = HEIGHT, headless = true }))
for _, kind in ipairs({ "styles", "weapons" }) do
  for name, effect in pairs(ssfx[kind]) do
    assert(ssfx.image.save(("%s/%s.png"):format(arg[1], name), join(stage.film(screen, stage.act(kind, name), effect))))
  end
end
