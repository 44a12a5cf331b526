-- The entries of init's `sheets` option: checking them, and handing each to its reader.
local aseprite = require("ssfx.load.aseprite")
local check = require("ssfx.check")
local frames = require("ssfx.load.frames")
local grid = require("ssfx.load.grid")
local problem = require("ssfx.load.problem")
local texturepacker = require("ssfx.load.texturepacker")

local optional = check.optional

local sheets = {}

-- A wrong type is the programmer's mistake. A number out of range is a problem of that art, found when it is read.
local NUMBER = check.kind("a number", function(value) return type(value) == "number" end)
local PATHS = check.kind("a list of paths", function(value) return type(value) == "table" and value[1] ~= nil end)

---@param own table<string, ssfx.Kind>
---@return table<string, ssfx.Kind>
local function withPlayback(own)
  own.fps, own.loopMode = optional(NUMBER), optional(check.loopMode)
  return own
end

local EXPORT = withPlayback({ file = check.string, id = optional(check.string) })
local FRAMES = withPlayback({ id = check.string, images = PATHS, pivot = optional(check.table) })
local GRID = withPlayback({
  id = check.string,
  image = check.string,
  cols = NUMBER,
  rows = NUMBER,
  frameCount = optional(NUMBER),
  pivot = optional(check.table),
})

---Raises for a programmer's mistake. Returns a deep copy, always as a table.
---@param name string
---@param given any
---@param level integer as for `error`, from the caller
---@return ssfx.Sheet
function sheets.checkEntry(name, given, level)
  level = level + 1
  if type(given) == "string" then return { file = given } end
  check.argument(name, check.kind("a path or a table", check.table.accepts), given, level)
  local entry = check.options(name, given.file and EXPORT or given.images and FRAMES or GRID, given, level)
  if entry.pivot then
    local pivot = entry.pivot[1] and { x = entry.pivot[1], y = entry.pivot[2] } or entry.pivot
    entry.pivot = check.options(name .. ".pivot", { x = check.coordinate, y = check.coordinate }, pivot, level)
  end
  entry.images = entry.images and {}
  for i, path in ipairs(given.images or {}) do
    check.argument(name .. ".images", check.string, path, level)
    entry.images[i] = path
  end
  return entry
end

---The file that an entry's problems are reported under.
---@param entry ssfx.Sheet
---@return string
function sheets.fileOf(entry)
  return entry.file or entry.image or entry.images[1]
end

---Only Aseprite gives its frames durations, and tags.
---@param document table
---@return boolean
local function isAseprite(document)
  local meta = type(document.meta) == "table" and document.meta or {}
  if meta.frameTags or tostring(meta.app):lower():find("sprite%.") then return true end
  local _, frame = next(type(document.frames) == "table" and document.frames or {})
  return type(frame) == "table" and frame.duration ~= nil and not document.animations
end

---@param request ssfx.load.Request
---@param entry ssfx.Sheet
local function readEntry(request, entry)
  problem.expect("fps", optional(check.fps), entry.fps)
  if entry.image then return grid.readGrid(request, entry) end
  if entry.images then return grid.readFrames(request, entry) end
  local document, text = frames.readExport(request, entry.file)
  local reader = isAseprite(document) and aseprite or texturepacker
  reader.read(request, entry, document, text)
end

---@param request ssfx.load.Request
---@param entry ssfx.Sheet
function sheets.read(request, entry)
  request:attempt(sheets.fileOf(entry), not entry.file and entry.id or nil, readEntry, request, entry)
end

return sheets
