-- How a component plays: what an entry of `sheets` says for all of its components, and under `animations` for one.
local check = require("ssfx.check")
local problem = require("ssfx.load.problem")

local playback = {}

local OPTIONAL_FPS = check.optional(check.fps)
---@type table
local NONE = {}
local MOST_NAMES_SHOWN = 20

---@class ssfx.load.Playback
---@field fps? number
---@field loopMode? string
---@field pivot? ssfx.Point
---@field expanded? boolean a ping-pong's way back is among the pictures

---@param entry ssfx.Sheet
---@param name? string of an animation
---@param loopMode? string what its file asks for, which only its own `loopMode` overrules
---@return ssfx.load.Playback
function playback.of(entry, name, loopMode)
  local own = name and entry.animations and entry.animations[name] or NONE
  return {
    fps = problem.expect("fps", OPTIONAL_FPS, own.fps) or entry.fps,
    loopMode = own.loopMode or loopMode or entry.loopMode,
    pivot = own.pivot or entry.pivot,
  }
end

---A name under `animations` that the file lacks is a problem, as it is most likely misspelt.
---@param request ssfx.load.Request
---@param entry ssfx.Sheet
---@param prefix string
---@param known table<string, any>
function playback.expectNames(request, entry, prefix, known)
  for _, name in ipairs(check.sortedKeys(entry.animations or NONE)) do
    if not known[name] then
      local names = check.sortedKeys(known)
      local shown = table.concat(names, ", ", 1, math.min(#names, MOST_NAMES_SHOWN))
      local message = "animations: the file has no animation of this name; it has " .. (names[1] and shown or "none")
      request:attempt(assert(entry.file), prefix .. "/" .. name, problem.throw, message)
    end
  end
end

return playback
