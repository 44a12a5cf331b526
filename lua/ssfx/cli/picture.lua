-- Draws a PNG with no display. SDL is loaded only when it is called.
local terminal = require("ssfx.cli.terminal")

local picture = {}

---@param path string
---@param options {width: integer, height: integer, filter: string?}
---@param draw fun(screen: ssfx.Screen)
function picture.write(path, options, draw)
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

---@param failure string? from sdl.open, whose advice is for scripts
---@return string
function picture.noWindow(failure)
  return "cannot open a window: " .. tostring(failure):match("^[^;]*")
end

return picture
