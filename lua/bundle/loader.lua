-- Makes `ssfx` and `ssfx.*` mean the modules in this folder, wherever in a game it is and whatever it was required as.
-- `make bundle` has init.lua and love.lua call for this first.
if package.preload["ssfx.core"] then return end

local folder = debug.getinfo(1, "S").source:match("^@?(.*[/\\])") or ""
local filesystem = package.loaded["love.filesystem"]
-- The folder may also lie outside the game, on package.path.
local isInGame = filesystem ~= nil and filesystem.getInfo(folder .. "loader.lua") ~= nil

---@param name string of a file in this folder
---@return function? chunk nil if there is no such file
local function loadOwn(name)
  local path = folder .. name
  if isInGame then return filesystem.getInfo(path) and assert(filesystem.load(path)) end
  local file = io.open(path)
  if not file then return nil end
  file:close()
  return assert(loadfile(path))
end

local openLibrary = assert(loadOwn("library.lua"))()
local findEntry = openLibrary(folder, isInGame)
package.preload["ssfx.core"] = findEntry("luaopen_ssfx_core")
package.preload["ssfx.cjson"] = findEntry("luaopen_ssfx_cjson")

-- Ahead of any ssfx that is installed on the machine.
table.insert(package.loaders, 2, function(name) ---@diagnostic disable-line: deprecated
  local inside = (name .. "."):match("^ssfx%.(.*)$")
  if not inside then return nil end
  local path = inside:gsub("%.", "/")
  return path ~= "" and loadOwn(path:sub(1, -2) .. ".lua") or loadOwn(path .. "init.lua")
end)
