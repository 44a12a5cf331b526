-- Reads every source of a load into a request. On a reload, it also asks the core to keep what could not be read.
local Request = require("ssfx.load.request")
local limits = require("ssfx.core").limits
local manifest = require("ssfx.load.manifest")
local problem = require("ssfx.load.problem")
local sheets = require("ssfx.load.sheets")

local sources = {}

---One manifest, or one entry of `sheets`.
---@class ssfx.load.Source
---@field file string
---@field ids string[] what it gave, in order
---@field isBundled? boolean
---@field troubled? boolean it had a problem or is gone, so it may have given less than it holds

---@param request ssfx.load.Request
---@param file string
---@param read fun(): boolean?
---@return ssfx.load.Source
local function track(request, file, read)
  local componentsBefore, problemsBefore = #request.components, #request.problems
  request:beginSource()
  local isGone = read() == false
  local ids = {}
  for i = componentsBefore + 1, #request.components do
    ids[#ids + 1] = request.components[i].id
  end
  local troubled = isGone or #request.problems > problemsBefore
  return { file = file, ids = ids, isBundled = request.isBundled, troubled = troubled }
end

---@param request ssfx.load.Request
---@param dir string
---@param found ssfx.load.Source[]
---@param before ssfx.load.Source[]
local function readFolder(request, dir, found, before)
  local anyExists, lost = false, {}
  for _, category in ipairs(manifest.CATEGORIES) do
    local file, old = manifest.path(dir, category), before[#found + 1]
    found[#found + 1] = track(request, file, function()
      local exists = manifest.read(request, dir, category)
      anyExists = anyExists or exists
      if not exists and old and #old.ids > 0 then lost[#lost + 1] = file end
      return exists
    end)
  end
  if not anyExists then
    local names = table.concat(manifest.CATEGORIES, ", ")
    request:attempt(
      dir,
      nil,
      problem.throw,
      "found no manifest: expected <category>.manifest.json for any of " .. names
    )
    return
  end
  for _, file in ipairs(lost) do
    request:attempt(file, nil, problem.throw, "the manifest is gone; its components keep their last good frames")
  end
end

---A troubled source keeps the components that it had, in their order, followed by any new ones.
---@param request ssfx.load.Request
---@param source ssfx.load.Source
---@param old ssfx.load.Source
---@param room integer how many may be kept
---@return integer room
local function keepLostIds(request, source, old, room)
  local isOwn, ids = {}, {}
  for _, id in ipairs(source.ids) do
    isOwn[id] = true
  end
  for _, id in ipairs(old.ids) do
    local present = request.byId[id]
    local isKept = (not present or present.isBundled and not source.isBundled) and room > 0
    if isKept then request.byId[id], room = { id = id, file = source.file, keep = true }, room - 1 end
    if isKept or isOwn[id] then ids[#ids + 1] = id end
    isOwn[id] = nil
  end
  for _, id in ipairs(source.ids) do
    if isOwn[id] then ids[#ids + 1] = id end
  end
  source.ids = ids
  return room
end

---@param options ssfx.InitOptions checked, with `dir` and `sheets` as lists
---@param before ssfx.load.Source[] what this returned for the last load of the same options, or an empty list
---@return ssfx.load.Request
---@return ssfx.load.Source[]
function sources.read(options, before)
  local request, found = Request.new(options), {}
  for _, dir in ipairs(options.dir --[[@as string[] ]]) do
    request.isBundled = dir == require("ssfx.bundled") or nil
    readFolder(request, dir, found, before)
  end
  request.isBundled = nil
  for _, entry in ipairs(options.sheets) do
    ---@cast entry ssfx.Sheet
    found[#found + 1] = track(request, sheets.fileOf(entry), function() sheets.read(request, entry) end)
  end
  local room, components, isListed = limits.components - #request.components, {}, {}
  for i, source in ipairs(found) do
    if source.troubled and before[i] then room = keepLostIds(request, source, before[i], room) end
  end
  for _, source in ipairs(found) do
    for _, id in ipairs(source.ids) do
      if not isListed[id] then components[#components + 1] = request.byId[id] end
      isListed[id] = true
    end
  end
  request.components = components
  return request, found
end

return sources
