-- A category's manifest, from templates so that the key order and the bytes never vary.
local sheet = require("data.baker.sheet")

local manifest = {}

-- atlasDir is relative to the manifest, so the pack is the same wherever it is baked or installed.
local DOCUMENT = [[
{
  "category": "%s",
  "format": "png-grid",
  "atlasDir": "%s",
  "layers": [
%s
  ]
}
]]

local LAYER = '    {"componentId": "%s", "frameCount": %d, "fps": %d, "tileSize": %d, "gridCols": %d, "gridRows": %d, '
  .. '"loopMode": "%s", "pivot": {"x": %d, "y": %d}}'

---@param category string
---@param effects baker.Effect[]
---@return string json
function manifest.encode(category, effects)
  local layers = {}
  for i, effect in ipairs(effects) do
    local columns, rows = sheet.grid(effect)
    layers[i] = LAYER:format(effect.id, effect.frames, effect.fps, effect.tile, columns, rows, effect.loopMode,
      sheet.pivot(effect))
  end
  return DOCUMENT:format(category, category, table.concat(layers, ",\n"))
end

return manifest
