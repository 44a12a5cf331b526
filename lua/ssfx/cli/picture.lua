-- Draws a PNG with no display. SDL is loaded only when it is called.
local exports = require("ssfx.cli.exports")
local files = require("ssfx.files")
local inputs = require("ssfx.cli.inputs")
local limits = require("ssfx.core").limits
local terminal = require("ssfx.cli.terminal")

local picture = {}

---@class ssfx.cli.Picture
---@field width integer
---@field height integer
---@field filter? string
---@field draw? fun(screen: ssfx.Screen)

---Stops the command if a picture at `path` would replace an input, an export's image, or a file that is no picture.
---@param path string
local function protect(path)
  inputs.protect(path)
  local found = files.info(path)
  if not found or found.kind ~= "file" or found.size == 0 then return end
  -- As in `view ship.aseprite -o ship.png`, where the export is not read.
  local export = files.folder(path) .. files.stem(path) .. ".json"
  if exports.entries((exports.peek(export))) then terminal.refuse(path, "it may be the image of " .. export) end
  if path:lower():find("%.png$") then return end
  if (files.read(path, limits.pngBytes) or ""):sub(1, 4) ~= "\137PNG" then terminal.refuse(path, "it is not a PNG") end
end

---@param path string
---@param options ssfx.cli.Picture
---@param draw fun(screen: ssfx.Screen)
function picture.write(path, options, draw)
  protect(path)
  -- The software renderer gives the same pixels everywhere, and has no limit on the size of a page.
  local screen = terminal.must(require("ssfx.sdl").open({
    width = options.width, height = options.height, filter = options.filter, headless = true, renderer = "software",
  }))
  draw(screen)
  local saved, failure = screen:save(path)
  screen:close()
  terminal.must(saved, failure)
  terminal.print("wrote " .. path)
end

---After sheet.png come sheet-2.png and so on. None is written unless all may be.
---@param path string
---@param pictures ssfx.cli.Picture[]
function picture.writeSeries(path, pictures)
  local stem, paths = files.folder(path) .. files.stem(path), {}
  for i = 1, #pictures do
    paths[i] = i == 1 and path or stem .. "-" .. i .. path:sub(#stem + 1)
    protect(paths[i])
  end
  for i, each in ipairs(pictures) do
    picture.write(paths[i], each, each.draw)
  end
end

---@param failure string? from sdl.open, whose advice is for scripts
---@return string
function picture.noWindow(failure)
  return "cannot open a window: " .. tostring(failure):match("^[^;]*")
end

return picture
