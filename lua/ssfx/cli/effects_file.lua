-- A Lua file that returns effects by name. What fails to load keeps its last good version.
local Take = require("ssfx.cli.take")
local check = require("ssfx.check")
local files = require("ssfx.files")
local json = require("ssfx.cli.json")
local loader = require("ssfx.load")
local script = require("ssfx.cli.script")
local ssfx = require("ssfx")
local terminal = require("ssfx.cli.terminal")

---@class ssfx.cli.EffectsFile
---@field path string
---@field read fun(path: string): string?, string?, boolean?
---@field defaults ssfx.InitOptions from the command line
---@field takes ssfx.cli.Take[]
---@field problems ssfx.Problem[]
---@field artKey? string tells whether two sets of options name the same art
---@field artProblems ssfx.Problem[]
---@field lastGood? table<string, string> the text of the file and of its modules
local EffectsFile = {}
EffectsFile.__index = EffectsFile

---@param path string
---@param read fun(path: string): string?, string?, boolean?
---@param defaults ssfx.InitOptions
---@return ssfx.cli.EffectsFile
function EffectsFile.new(path, read, defaults)
  return setmetatable({ path = path, read = read, defaults = defaults, takes = {}, artProblems = {} }, EffectsFile)
end

---@param failure any
---@param name? string
function EffectsFile:report(failure, name)
  local message = type(failure) == "string" and failure or "it raised " .. check.describe(failure)
  if message:find("interrupted!$") then error(message, 0) end
  -- Lua starts a message with the file's path, or its end if it is long, and a line.
  local source, line, rest = message:match("^([^\n]-):(%d+): (.*)$")
  local tail = source and source:gsub("^%.%.%.", "")
  local isOwn = tail and self.path:sub(-#tail) == tail
  if isOwn or tail and tail:find("ssfx[/\\]cli[/\\]") then message = rest end
  if message:sub(1, #self.path + 2) == self.path .. ": " then message = message:sub(#self.path + 3) end
  message = message:match("^([^\n]*' not found):\n") or message
  table.insert(self.problems, { file = isOwn and self.path .. ":" .. line or self.path, id = name, message = message })
end

local PATH_KEYS = { dir = true, sheets = true, file = true, image = true, images = true }
local DEEPEST_OPTION = 16

---A copy of init's options that has no functions, and whose paths lead from the working folder.
---@param file string
---@param value any
---@param depth integer
---@param isPath? any
---@return any
local function locatePaths(file, value, depth, isPath)
  if isPath and type(value) == "string" then return script.locate(file, value) end
  if type(value) ~= "table" then return value end
  terminal.must(depth < DEEPEST_OPTION, "art: its tables are nested too deeply")
  local copy = {}
  for key, item in pairs(value) do
    local holdsPath = PATH_KEYS[key] or isPath and type(key) == "number"
    if type(item) ~= "function" then copy[key] = locatePaths(file, item, depth + 1, holdsPath) end
  end
  return copy
end

---Loads this art, unless it is the art that is loaded.
---@param given any options for init
---@return boolean changed
function EffectsFile:useArt(given)
  check.argument("art", check.table, given)
  local options = locatePaths(self.path, given, 0)
  for key, value in pairs(self.defaults) do
    options[key] = value
  end
  local key = json.encode(options)
  if key == self.artKey then return false end
  options.read = self.read
  options.warn = function(problem)
    if problem.file ~= "style" then return end
    table.insert(self.problems, { file = self.path, id = problem.id, message = problem.message })
  end
  ssfx.shutdown()
  self.artKey = nil
  self.artProblems = select(2, loader.init(options))
  -- A misspelt folder is a failed version, not one in which every effect has become a glow.
  if self.artProblems[1] and ssfx.getComponentCount() == 0 and next(given) then
    error(loader.describeProblem(self.artProblems[1]), 0)
  end
  self.artKey = key
  return true
end

---@param read fun(path: string): string?, string?
---@return table effects
function EffectsFile:run(read)
  local callsInit, lacksArt, recolor = false, false, ssfx.recolor
  local function init(options)
    if not callsInit then self:useArt(options or {}) end
    callsInit = true
    return ssfx.getComponentCount(), self.artProblems
  end
  local function once(recolorStandIn)
    self.problems = {}
    local result = script.run(self.path, read, init, recolorStandIn)
    if Take.kindOf(result) then return { [files.stem(self.path)] = result } end
    local expected = "it must return a table of names to styles and weapons, but it returned "
    terminal.must(type(result) == "table", expected .. check.describe(result))
    return result
  end
  -- Its art is known only once it has run. If that is not the art that it ran with, it runs again.
  local effects = once(function(...) lacksArt = not pcall(recolor, ...) or lacksArt end)
  local art = effects.art ~= nil and not Take.kindOf(effects.art) and effects.art
  if not callsInit and self:useArt(art or {}) or lacksArt then effects = once(recolor) end
  return effects
end

---@param value any
---@return any effect
local function toEffect(value)
  if Take.kindOf(value) then return value end
  if type(value) == "string" then return ssfx.newStyle({ component = value }) end
  local complaint = "expected a style, a weapon or a table of their keys, found " .. check.describe(value)
  terminal.must(type(value) == "table", complaint)
  local isWeapon = value.body or value.muzzle or value.impact or Take.kindOf(value.base) == "weapon"
  return (isWeapon and ssfx.newWeapon or ssfx.newStyle)(value)
end

---@param effects table
function EffectsFile:rehearse(effects)
  local byName, before, takes = {}, {}, {}
  for key, value in pairs(effects) do
    -- A game's module may have functions, pools and target sets beside its effects.
    local isOther = key == "art" or type(value) == "function" or type(value) == "userdata"
    if Take.kindOf(value) or not isOther then byName[tostring(key)] = value end
  end
  terminal.must(next(byName), "it returned no styles or weapons")
  for _, take in ipairs(self.takes) do
    before[take.name] = take
  end
  for _, name in ipairs(check.sortedKeys(byName)) do
    local made, result = pcall(function() return Take.new(name, toEffect(byName[name])) end)
    if not made then self:report(result, name) end
    takes[#takes + 1] = made and result or before[name]
  end
  self.takes = takes
end

---Runs the file, and reads its art, for the first time or again.
---@return ssfx.cli.Take[]
---@return ssfx.Problem[]
function EffectsFile:load()
  self.problems = {}
  if self.artKey then self.artProblems = select(2, ssfx.reload()) else self:useArt({}) end
  local artKey, texts = self.artKey, {}
  local loaded, failure = pcall(function()
    self:rehearse(self:run(function(path)
      local text, message = self.read(path)
      texts[path] = text
      return text, message
    end))
  end)
  local lastGood = self.lastGood
  if loaded then
    self.lastGood = texts
  elseif lastGood and self.artKey ~= artKey then
    -- The art went with the failed version. Running the last good one brings it back, with what it recoloured.
    pcall(function() self:rehearse(self:run(function(path) return lastGood[path] end)) end)
    self.problems = {}
  elseif not self.artKey then
    self:useArt({})
  end
  if not loaded then self:report(failure) end
  for _, take in ipairs(self.takes) do
    take:restart()
  end
  for _, problem in ipairs(self.artProblems) do
    table.insert(self.problems, problem)
  end
  return self.takes, self.problems
end

return EffectsFile
