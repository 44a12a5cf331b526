-- The score, the hull and the figures. Numbers are drawn a digit at a time, as formatting them would make garbage.
local ssfx = require("ssfx")

local DIGITS = { [0] = "0", "1", "2", "3", "4", "5", "6", "7", "8", "9" }
local MARGIN, ADVANCE, BAR = 14, 6, 240
local HELP = "WASD fly   B biome   Esc quit"
local BIOME_TITLES = {}
for _, biome in ipairs(ssfx.listBiomes()) do
  BIOME_TITLES[biome] = biome:upper():gsub("_", " ")
end

local hud = {}

---@class ssfx.demo.Figures
---@field garbage? number bytes a frame
---@field seconds? number of work a frame

---@param batch ssfx.Batch
---@param value number
---@param x number
---@param y number
---@param scale integer
---@param digits? integer the fewest
---@return number x after it
local function addNumber(batch, value, x, y, scale, digits)
  digits = digits or 1
  if value >= 10 or digits > 1 then x = addNumber(batch, value / 10, x, y, scale, digits - 1) end
  return x + batch:addText(DIGITS[math.floor(value) % 10], x, y, scale)
end

---@param batch ssfx.Batch
---@param value number
---@param label string
---@param x number
---@param y number
---@param withTenths? boolean
---@return number x after it
local function addFigure(batch, value, label, x, y, withTenths)
  batch:setColor("#ffffff")
  x = addNumber(batch, value, x, y, 2)
  if withTenths then x = addNumber(batch, value * 10 % 10, x + batch:addText(".", x, y, 2), y, 2) end
  batch:setColor("terrain_edge")
  return x + batch:addText(label, x, y, 2) + 30
end

---@param batch ssfx.Batch
---@param game ssfx.demo.Game
---@param figures ssfx.demo.Figures
---@param width integer
---@param height integer
function hud.compose(batch, game, figures, width, height)
  batch:clear()
  batch:setColor(1, 1, 1, 0.5)
  batch:addRegion("demo_vignette", width / 2, height / 2, width, height)
  batch:setColor(0, 0, 0, 0.55)
  batch:addRegion("ssfx_white", width / 2, height - 17, width, 34)
  batch:addRegion("ssfx_white", width / 2, 28, width, 56)
  batch:addRegion("ssfx_white", MARGIN + BAR / 2, MARGIN + 28, BAR + 4, 10)
  local hull = BAR * math.max(game.ship.hull, 0)
  batch:setColor(game.ship.hull > 0.3 and "#7df0c8" or "#ff5a48")
  batch:addRegion("ssfx_white", MARGIN + hull / 2, MARGIN + 28, hull, 6)

  batch:setColor("#ffffff")
  local x = addNumber(batch, game.wave, MARGIN + batch:addText("WAVE ", MARGIN, MARGIN, 2), MARGIN, 2)
  addNumber(batch, game.score, width - MARGIN - 7 * ADVANCE * 3, MARGIN, 3, 7)
  batch:setColor("terrain_edge")
  batch:addText(BIOME_TITLES[game.biome], x + 18, MARGIN, 2)

  local y = height - 24
  x = addFigure(batch, game.targets:count(), " enemies", MARGIN, y)
  x = addFigure(batch, game.fx:count(), " effects", x, y)
  if figures.seconds then x = addFigure(batch, figures.seconds * 1000, " ms", x, y, true) end
  if figures.garbage then x = addFigure(batch, math.ceil(figures.garbage), " B garbage", x, y) end
  local helpX = width - MARGIN - #HELP * ADVANCE * 2
  if helpX > x then batch:addText(HELP, helpX, y, 2) end
end

return hud
