-- The folder that `ssfx atlas` writes to. Wherever a run stops, its atlas.json gives a whole atlas: the old or the new.
local exports = require("ssfx.cli.exports")
local files = require("ssfx.files")
local inputs = require("ssfx.cli.inputs")
local terminal = require("ssfx.cli.terminal")

local NAME, DRAFT = "atlas", "atlas.ssfx-draft"

local atlasFolder = { NAME = NAME, INDEX = NAME .. ".json" }

---@param base string
---@param page integer
---@return string
function atlasFolder.stem(base, page)
  return page == 1 and base or base .. "-" .. page
end

---Whether `ssfx atlas` wrote this file, in a folder that it writes to.
---@param path string
---@return boolean
function atlasFolder.owns(path)
  local name = files.baseName(path)
  if name:sub(1, #DRAFT) == DRAFT then return true end
  local stem, extension = name:match("^(" .. NAME .. "%-?%d*)%.(%l+)$")
  return (extension == "json" or extension == "png")
    and exports.isFromAtlasCommand((exports.peek(files.folder(path) .. stem .. ".json")))
end

---"new/.." leads nowhere until "new" is made, and would then lead past every check.
---@param given string
---@return string folder ending in a separator
function atlasFolder.resolve(given)
  local parts = {}
  for part in (given:gsub("/$", "") .. "/"):gmatch("[^/" .. package.config:sub(1, 1) .. "]*.") do
    local isAbsent, name = #parts > 0 and not files.info(table.concat(parts)), part:sub(1, -2)
    if isAbsent and name == ".." then
      parts[#parts] = nil
    elseif not (isAbsent and name == "" or #parts > 0 and name == ".") then
      parts[#parts + 1] = part
    end
  end
  return parts[1] and table.concat(parts) or "./"
end

---@param folder string ending in a separator, or empty
local function makeFolders(folder)
  local found = files.info(folder)
  if folder == "" or found and found.kind == "folder" then return end
  makeFolders(files.folder(folder:sub(1, -2)))
  local made, failure = files.makeFolder(folder)
  found = files.info(folder)
  terminal.must(made or found and found.kind == "folder", folder .. ": cannot be made: " .. tostring(failure))
end

---@param folder string
---@param base string
---@param pageCount integer
---@return string[] paths in the order written: a page's JSON vouches for its PNG, and atlas.json comes last
local function pathsOf(folder, base, pageCount)
  local paths = {}
  for page = pageCount, 1, -1 do
    local stem = folder .. atlasFolder.stem(base, page)
    if page > 1 then paths[#paths + 1] = stem .. ".json" end
    paths[#paths + 1] = stem .. ".png"
  end
  paths[#paths + 1] = folder .. atlasFolder.INDEX
  return paths
end

---@param folder string
---@param isLeftover fun(path: string): boolean
local function sweep(folder, isLeftover)
  local names = files.list(folder) or {}
  -- Backwards, so that a PNG goes before the JSON that vouches for it.
  table.sort(names, function(a, b) return a > b end)
  for _, name in ipairs(names) do
    local path = folder .. name
    if isLeftover(path) and atlasFolder.owns(path) and not inputs.find(path) then files.remove(path) end
  end
end

---@param folder string from `resolve`
---@param pngs string[] the bytes of each page
---@param describe fun(page: integer, base: string): string its JSON, if the files are named after `base`
function atlasFolder.replace(folder, pngs, describe)
  local isKept = {}
  for _, base in ipairs({ NAME, DRAFT }) do
    for _, path in ipairs(pathsOf(folder, base, #pngs)) do
      inputs.protect(path)
      local isForeign = files.info(path) and not atlasFolder.owns(path)
      if isForeign then terminal.refuse(path, "it is not part of an atlas that ssfx wrote") end
      isKept[path] = isKept[path] or base == NAME
    end
  end
  local function write(base)
    for _, path in ipairs(pathsOf(folder, base, #pngs)) do
      local page = math.floor(tonumber(path:match("%-(%d+)%.%l+$")) or 1)
      local written, failure = files.write(path, path:find("png$") and pngs[page] or describe(page, base))
      if not written then return nil, failure end
    end
    return true
  end
  makeFolders(folder)
  -- Many files cannot be replaced at one stroke, but atlas.json can. It points at a draft while the pages are replaced.
  local meta = exports.field(exports.peek(folder .. atlasFolder.INDEX), "meta", "table")
  if exports.field(meta, "image", "string") ~= DRAFT .. ".png" then
    local written, failure = write(DRAFT)
    if not written then sweep(folder, function(path) return path:find(DRAFT, #folder + 1, true) ~= nil end) end
    terminal.must(written, failure)
  end
  terminal.must(write(NAME))
  sweep(folder, function(path) return not isKept[path] end)
end

return atlasFolder
