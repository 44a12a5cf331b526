-- Draws an effect's frames, checks them and lays them out as one RGBA8 grid.
local Canvas = require("data.baker.canvas")

---@class baker.Effect
---@field id string
---@field tile integer Side of a frame, in pixels.
---@field frames integer
---@field fps integer
---@field loopMode "oneshot"|"loop"|"parameterized"
---@field pivot? integer[] x, y in the tile, and the origin that `draw` works from. Default: the centre.
---@field samples? integer Samples along each side of a pixel. Default 2.
---@field spansTile? boolean The art is meant to touch the left and right sides.
---@field draw fun(canvas: baker.Canvas, t: number) A one-shot's t ends on 1; a loop's stops a frame short of it.

local sheet = {}

local MARGIN = 2

---The squarest grid that has no empty tile.
---@param effect baker.Effect
---@return integer columns
---@return integer rows
function sheet.grid(effect)
  local rows = math.floor(math.sqrt(effect.frames))
  while effect.frames % rows ~= 0 do
    rows = rows - 1
  end
  return effect.frames // rows, rows
end

---@param effect baker.Effect
---@return integer x
---@return integer y
function sheet.pivot(effect)
  local pivot = effect.pivot or { effect.tile // 2, effect.tile // 2 }
  return pivot[1], pivot[2]
end

---Raises an error for a frame that is empty or that runs into the margin, rather than ship it clipped.
---@param effect baker.Effect
---@param frame integer From 0.
---@return string[] lines RGBA8, top down.
local function renderFrame(effect, frame)
  local canvas = Canvas.new(effect.tile, effect.samples or 2, sheet.pivot(effect))
  effect.draw(canvas, frame / (effect.loopMode == "oneshot" and effect.frames - 1 or effect.frames))

  local name = ("%s, frame %d"):format(effect.id, frame + 1)
  local last = effect.tile - 1
  local lines, visible = {}, false
  for y = 0, last do
    local pixels = {}
    for x = 0, last do
      local r, g, b, a = canvas:pixel(x, y)
      if a > 0 then
        visible = true
        if math.min(y, last - y) < MARGIN or (math.min(x, last - x) < MARGIN and not effect.spansTile) then
          error(("%s: pixel %d, %d is inside the %d px margin"):format(name, x, y, MARGIN))
        end
      end
      pixels[x + 1] = string.char(r, g, b, a)
    end
    lines[y + 1] = table.concat(pixels)
  end
  assert(visible, name .. ": nothing is visible")
  return lines
end

---@param effect baker.Effect
---@return integer width
---@return integer height
---@return string rgba
function sheet.render(effect)
  local columns, rows = sheet.grid(effect)
  local pieces = {}
  for frame = 0, effect.frames - 1 do
    local top, column = frame // columns * effect.tile, frame % columns
    for y, line in ipairs(renderFrame(effect, frame)) do
      pieces[(top + y - 1) * columns + column + 1] = line
    end
  end
  return columns * effect.tile, rows * effect.tile, table.concat(pieces)
end

return sheet
