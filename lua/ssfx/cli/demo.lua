-- ssfx demo: the game in a window, or a picture of it.
local picture = require("ssfx.cli.picture")
local ssfx = require("ssfx")
local terminal = require("ssfx.cli.terminal")

local command = { summary = "Play the demo game." }

---@param parser table
function command.configure(parser)
  parser:epilog("Keys: WASD or arrows fly, B changes the biome, Escape quits.")
  parser:mutex(
    parser:flag("--headless", "Open no window: play a fixed game, and write a frame of it to FILE."),
    parser:flag("--or-headless", "Open a window if there is a display, and otherwise act as --headless.")
  )
  parser:option("-o --output", "The PNG to write. By itself, it means --headless."):argname("FILE")
end

---@param options table
---@return string?
function command.misuse(options)
  if (options.headless or options.or_headless) and not options.output then return "--headless needs -o FILE" end
end

---@param options table
---@return boolean
function command.run(options)
  local demo, sdl = require("ssfx.demo"), require("ssfx.sdl")
  local _, problems = ssfx.init({ trim = true })
  local window = { width = demo.WIDTH, height = demo.HEIGHT, title = "ssfx demo" }
  if options.or_headless or not options.output then
    local screen, failure = sdl.open(window)
    if screen then
      local game = demo.play(screen)
      screen:close()
      terminal.print(("score %d, in wave %d at %s"):format(game.score, game.wave, game.biome))
      return #problems == 0
    end
    terminal.must(options.output, picture.noWindow(failure) .. "; --headless -o FILE writes a picture")
    terminal.print(picture.noWindow(failure) .. "; writing a picture instead")
  end
  picture.write(options.output, window, demo.pose)
  return #problems == 0
end

return command
