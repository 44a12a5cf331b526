-- Reads files for init, and notices when one of them changes, appears or goes.
local files = require("ssfx.files")
local inputs = require("ssfx.cli.inputs")
local limits = require("ssfx.core").limits

-- File times count whole seconds, and FAT's count two. A file newer than this can change and keep its time.
local UNSETTLED_SECONDS = 2
local FILES_PER_LOOK = 500

---@class ssfx.cli.Watcher
---@field watched {path: string, stamp: string, bytes: string?}[] `bytes` while the stamp cannot be trusted
---@field position integer
local Watcher = {}
Watcher.__index = Watcher

---@return ssfx.cli.Watcher
function Watcher.new()
  return setmetatable({ watched = {}, position = 0 }, Watcher)
end

---@param path string
---@return string stamp
---@return boolean isSettled
local function stampOf(path)
  local now, found = os.time(), files.info(path)
  if not found then return "missing", true end
  local isSettled = math.abs(now - found.modified) > UNSETTLED_SECONDS
  return table.concat({ found.modified, found.changed, found.size, found.identity }, " "), isSettled
end

---@param path string
---@return string? bytes for a folder, the names in it
local function contentsOf(path)
  local names = files.list(path)
  if not names then return (files.read(path, limits.pngBytes)) end
  table.sort(names)
  return table.concat(names, "/")
end

---@param folder string
function Watcher:watchFolder(folder)
  local stamp, isSettled = stampOf(folder)
  table.insert(self.watched, { path = folder, stamp = stamp, bytes = not isSettled and contentsOf(folder) or nil })
end

---For init's `read` option.
---@param path string
---@return string? bytes
---@return string? message
---@return boolean? exists
function Watcher:read(path)
  -- The stamp comes first, so that a save during the read counts as a change.
  local stamp, isSettled = stampOf(path)
  local bytes, failure, exists = inputs.read(path)
  table.insert(self.watched, { path = path, stamp = stamp, bytes = not isSettled and bytes or nil })
  return bytes, failure, exists
end

---Call it before a reload, which reads every file again.
function Watcher:forget()
  self.watched, self.position = {}, 0
end

---Looks at the next few hundred files, so that a large pack does not stall a frame.
---@return boolean changed
function Watcher:look()
  for _ = 1, math.min(#self.watched, FILES_PER_LOOK) do
    self.position = self.position % #self.watched + 1
    local file = self.watched[self.position]
    local stamp, isSettled = stampOf(file.path)
    if stamp ~= file.stamp or (file.bytes and file.bytes ~= contentsOf(file.path)) then return true end
    if isSettled then file.bytes = nil end
  end
  return false
end

return Watcher
