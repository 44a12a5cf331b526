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
local GAP = check.kind("a number, or a table with x and y", function(value)
  return type(value) == "number" or type(value) == "table"
end)
local CELLS = check.kind('a list of cells and ranges, such as {1, 2, "5-8"}', PATHS.accepts)
local DURATIONS = check.kind("seconds, or a table of them by step", GAP.accepts)

---@param own table<string, ssfx.Kind>
---@return table<string, ssfx.Kind>
local function withPlayback(own)
  own.fps, own.loopMode, own.pivot = optional(NUMBER), optional(check.loopMode), optional(check.table)
  return own
end

local ANIMATIONS, ID = optional(check.table), optional(check.string)
local ASEPRITE_FILE = withPlayback({ file = check.string, id = ID, animations = ANIMATIONS })
local EXPORT = withPlayback({ file = check.string, id = ID, animations = ANIMATIONS, image = optional(check.string) })
local FRAMES = withPlayback({ id = check.string, images = PATHS })
local GRID = withPlayback({
  id = check.string,
  image = check.string,
  cols = optional(NUMBER),
  rows = optional(NUMBER),
  cellWidth = optional(NUMBER),
  cellHeight = optional(NUMBER),
  margin = optional(GAP),
  spacing = optional(GAP),
  frameCount = optional(NUMBER),
  animations = ANIMATIONS,
})
local TAG = withPlayback({})
local GRID_ANIMATION = withPlayback({
  frames = optional(CELLS),
  row = optional(NUMBER),
  col = optional(NUMBER),
  durations = optional(DURATIONS),
})

---@param path any
---@return boolean
function sheets.isAsepriteFile(path)
  local ending = type(path) == "string" and path:sub(-9):lower() or ""
  return ending == ".aseprite" or ending:sub(-4) == ".ase"
end

---@param value any
---@return any
local function copyOf(value)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = item
  end
  return copy
end

---@param name string
---@param given? number|table one number for both, {x, y} or {x =, y =}
---@param kind ssfx.Kind
---@param level integer
---@return ssfx.Point?
local function checkPoint(name, given, kind, level)
  if type(given) ~= "table" then return given and { x = given, y = given } end
  return (check.options(name, { x = kind, y = kind }, given[1] and { x = given[1], y = given[2] } or given, level + 1))
end

---@param name string
---@param given table
---@param kinds table<string, ssfx.Kind>
---@param level integer
---@return table copy
local function checkAnimations(name, given, kinds, level)
  level = level + 1
  local copy = {}
  for key, options in pairs(given) do
    check.argument("a key of " .. name, check.string, key, level)
    local path = name .. "." .. key
    local own = check.options(path, kinds, options, level)
    if kinds.frames and not (own.row or own.col) then check.argument(path .. ".frames", CELLS, own.frames, level) end
    if own.row and own.col then error(path .. ": give row or col, not both", level) end
    if own.fps and own.durations then error(path .. ": give fps or durations, not both", level) end
    own.pivot = checkPoint(path .. ".pivot", own.pivot, check.coordinate, level)
    own.frames, own.durations, copy[key] = copyOf(own.frames), copyOf(own.durations), own
  end
  return copy
end

---Raises for a programmer's mistake. Returns a deep copy, always as a table.
---@param name string
---@param given any
---@param level integer as for `error`, from the caller
---@return ssfx.Sheet
function sheets.checkEntry(name, given, level)
  level = level + 1
  if type(given) == "string" then return { file = given } end
  check.argument(name, check.kind("a path or a table", check.table.accepts), given, level)
  local kinds = sheets.isAsepriteFile(given.file) and ASEPRITE_FILE
    or given.file and EXPORT
    or given.images and FRAMES
    or GRID
  local entry = check.options(name, kinds, given, level)
  if kinds == GRID then
    check.argument(name .. ".cols or .cellWidth", NUMBER, entry.cols or entry.cellWidth, level)
    check.argument(name .. ".rows or .cellHeight", NUMBER, entry.rows or entry.cellHeight, level)
  end
  entry.pivot = checkPoint(name .. ".pivot", entry.pivot, check.coordinate, level)
  entry.margin = checkPoint(name .. ".margin", entry.margin, NUMBER, level)
  entry.spacing = checkPoint(name .. ".spacing", entry.spacing, NUMBER, level)
  entry.animations = entry.animations
    and checkAnimations(name .. ".animations", entry.animations, kinds == GRID and GRID_ANIMATION or TAG, level)
  entry.images = copyOf(entry.images)
  for _, path in ipairs(entry.images or {}) do
    check.argument(name .. ".images", check.string, path, level)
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
  if entry.images then return grid.readFrames(request, entry) end
  if not entry.file then return grid.readGrid(request, entry) end
  if sheets.isAsepriteFile(entry.file) then return aseprite.readFile(request, entry) end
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
