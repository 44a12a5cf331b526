-- ssfx palettes: every preset's colours, in the terminal or as a PNG.
local files = require("ssfx.files")
local picture = require("ssfx.cli.picture")
local ssfx = require("ssfx")
local terminal = require("ssfx.cli.terminal")

local command = { summary = "Show the colours of every palette preset." }

local MARGIN, HEADER, NAME_WIDTH, SWATCH_WIDTH, ROW_HEIGHT, GAP = 16, 28, 190, 160, 48, 4

---@param parser table
function command.configure(parser)
  parser:option("-o --output", "Write a PNG instead."):argname("FILE")
  parser:option("--color", "Colour the swatches in the terminal.", "auto"):choices({ "auto", "always", "never" })
end

---@return boolean
local function terminalHasTrueColor()
  local depth = os.getenv("COLORTERM")
  -- Lua has no isatty. Only a terminal is both the input and the output; where neither has a path, COLORTERM decides.
  local input, output = files.info("/dev/stdin") or {}, files.info("/dev/stdout") or {}
  return input.identity == output.identity and (os.getenv("NO_COLOR") or "") == "" and os.getenv("TERM") ~= "dumb"
    and (depth == "truecolor" or depth == "24bit")
end

---@param hex string
---@return string
local function swatch(hex)
  local channels = hex:sub(2):gsub("..", function(digits) return ";" .. tonumber(digits, 16) end)
  return "\27[48;2" .. channels .. "m    \27[0m "
end

---@param name string
---@param cell fun(slot: string): string
local function printRow(name, cell)
  local row = ("%-16s"):format(name)
  for _, slot in ipairs(ssfx.listSlots()) do
    row = row .. cell(slot)
  end
  terminal.write(row:gsub(" +$", "") .. "\n")
end

---@param colored boolean
local function printTable(colored)
  printRow("preset", function(slot) return ("%-13s"):format(slot) end)
  for _, preset in ipairs(ssfx.listPresets()) do
    ssfx.setPalette(preset)
    printRow(preset, function(slot)
      local hex = ssfx.resolveSlot(slot)
      return colored and swatch(hex) .. hex .. " " or ("%-13s"):format(hex)
    end)
  end
end

---@param screen ssfx.Screen
local function drawSheet(screen)
  local batch = ssfx.newBatch()
  for row, preset in ipairs(ssfx.listPresets()) do
    local top = MARGIN + HEADER + (row - 1) * ROW_HEIGHT
    ssfx.setPalette(preset)
    batch:setColor("#ffffff")
    batch:addText(preset, MARGIN, top + 14, 2)
    for column, slot in ipairs(ssfx.listSlots()) do
      local hex, r, g, b = ssfx.resolveSlot(slot), ssfx.slotColor(slot)
      local left, w, h = MARGIN + NAME_WIDTH + (column - 1) * SWATCH_WIDTH, SWATCH_WIDTH - GAP, ROW_HEIGHT - GAP
      batch:setColor("#ffffff")
      if row == 1 then batch:addText(slot, left + 8, MARGIN, 2) end
      batch:setColor(hex)
      batch:addRegion("ssfx_white", left + w / 2, top + h / 2, w, h)
      batch:setColor(0.3 * r + 0.6 * g + 0.1 * b > 0.5 and "#000000" or "#ffffff")
      batch:addText(hex, left + 8, top + 14, 2)
    end
  end
  screen:clear("#202024")
  screen:draw(batch)
end

---@param options table
---@return boolean
function command.run(options)
  if options.output then
    ssfx.init({ dir = false })
    picture.write(options.output, {
      width = 2 * MARGIN + NAME_WIDTH + #ssfx.listSlots() * SWATCH_WIDTH,
      height = 2 * MARGIN + HEADER + #ssfx.listPresets() * ROW_HEIGHT,
    }, drawSheet)
  else
    printTable(options.color == "always" or (options.color == "auto" and terminalHasTrueColor()))
  end
  return true
end

return command
