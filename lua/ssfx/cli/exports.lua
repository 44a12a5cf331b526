-- Tells what a file found in a folder is, without loading it.
local files = require("ssfx.files")
local json = require("ssfx.load.json")
local limits = require("ssfx.core").limits
local problem = require("ssfx.load.problem")
local sheets = require("ssfx.load.sheets")

local exports = {}

---A field of anyone's JSON, if it is there and of this type.
---@param holder any
---@param key string|integer
---@param wanted type
---@return any
function exports.field(holder, key, wanted)
  return type(holder) == "table" and type(holder[key]) == wanted and holder[key] or nil
end

local field = exports.field

---@param path string
---@return any document nil if the file is broken
---@return string? text
function exports.peek(path)
  local text, document = files.read(path, limits.jsonBytes), nil
  if text then problem.catch(function() document = json.decode(text) end) end
  return document, text
end

---@param document any
---@return boolean
function exports.isFromAtlasCommand(document)
  return field(field(document, "meta", "table"), "app", "string") == "ssfx"
end

---@param path string
---@param document any
---@return string[] paths of the other pages of a multipack
function exports.related(path, document)
  local paths = {}
  for i, name in ipairs(field(field(document, "meta", "table"), "related_multi_packs", "table") or {}) do
    paths[i] = files.folder(path) .. files.baseName(tostring(name))
  end
  return paths
end

---@param document any
---@return table? entries its frames, or its pages of them
function exports.entries(document)
  return field(document, "frames", "table") or field(document, "textures", "table")
end

---A broken export counts, so that it is reported. Settings and other data do not, broken or not.
---@param path string
---@param document any
---@param text? string
---@return boolean
function exports.isExport(path, document, text)
  local hasImage = files.info(files.folder(path) .. files.stem(path) .. ".png") ~= nil
  if document == nil then
    local found = files.info(path)
    if not text then return hasImage or not found or found.size <= limits.jsonBytes end
    -- Without its zero bytes, UTF-16 reads as ASCII.
    return hasImage or text:gsub("[^\1-\255]", ""):find('"frames"%s*:%s*[%[{]') ~= nil
  end
  local entries = exports.entries(document)
  if not entries then return false end
  local _, entry = next(entries)
  local hasFrames = field(entry, "frame", "table") or field(entry, "frames", "table")
  return hasImage or (hasFrames or field(document, "meta", "table")) ~= nil
end

---@param document any
---@param text? string
---@return boolean
function exports.isManifest(document, text)
  if document == nil then return (text or ""):find('"componentId"', 1, true) ~= nil end
  return field(field(field(document, "layers", "table"), 1, "table"), "componentId", "string") ~= nil
end

---Adobe's swatches and 3ds Max's scenes also end in .ase.
---@param path string
---@return boolean
function exports.isAseprite(path)
  if not path:lower():find("%.ase$") then return sheets.isAsepriteFile(path) end
  local start = (files.read(path, limits.pngBytes) or ""):sub(1, 4)
  return start ~= "ASEF" and start ~= "*3DS"
end

return exports
