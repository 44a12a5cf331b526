-- Art for specs, as a table of paths and bytes that `read` serves.
local cjson = require("cjson")
local pixels = require("spec.support.pixels")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

local pack = {}

-- Each layer is a manifest layer with defaults, plus `art`: a sketch or an image of the whole sheet.
-- A field set to false is left out. All go into the "body" manifest of the folder "art".
function pack.of(layers)
  local files, written = {}, {}
  for i, layer in ipairs(layers) do
    local image = type(layer.art) == "table" and layer.art or pixels.sketch(layer.art or "rg by")
    local tile = tonumber(layer.tileSize) or image.h
    local fields =
      { fps = 10, loopMode = "loop", tileSize = tile, gridCols = image.w / tile, gridRows = image.h / tile }
    fields.frameCount = fields.gridCols * fields.gridRows
    for key, value in pairs(layer) do
      fields[key] = value or nil
    end
    fields.componentId, fields.id, fields.art = layer.id, nil, nil
    written[i] = fields
    files["art/body/" .. tostring(layer.id) .. ".png"] = image:png()
  end
  files["art/body.manifest.json"] = cjson.encode({ category = "body", format = "png-grid", layers = written })
  return files
end

-- Loads the folder "art", or only the given sheets. Returns the count, the problems and every warning, later ones too.
function pack.init(files, options)
  local warnings = {}
  local all = {
    dir = not (options and options.sheets) and "art",
    read = function(path) return files[path], "no such file" end,
    warn = function(problem) warnings[#warnings + 1] = problem end,
  }
  for key, value in pairs(options or {}) do
    all[key] = value
  end
  local count, problems = ssfx.init(all)
  return count, problems, warnings
end

-- Loads layers that have to be free of problems.
function pack.load(layers, options)
  local files = pack.of(layers)
  local _, problems, warnings = pack.init(files, options)
  assert(#problems == 0, problems[1] and problems[1].message)
  return files, warnings
end

-- Writes the files under a new folder, and returns it.
function pack.save(files)
  local folder = shell.folder()
  for path, bytes in pairs(files) do
    shell.write(folder .. "/" .. path, bytes)
  end
  return folder
end

return pack
