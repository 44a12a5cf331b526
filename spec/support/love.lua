-- Runs games in real LÖVE, from a .love file with core.so beside it.
local shell = require("spec.support.shell")

local games = {}

-- LÖVE's own handler would wait for a click.
local PRELUDE = "function love.errorhandler(message) print(debug.traceback(message)) os.exit(1) end "

-- `files` are the game's, by path. Returns what it printed, and the folder that it ran in.
function games.run(files)
  local folder, build = shell.folder(), shell.quote(shell.root .. "/build/lua5.1/ssfx")
  files["conf.lua"] = PRELUDE .. (files["conf.lua"] or "function love.conf(t) t.modules.audio = false end")
  for path, bytes in pairs(files) do
    shell.write(folder .. "/source/" .. path, bytes)
  end
  return shell.must(table.concat({
    "cd " .. folder .. "/source",
    "cp -r " .. build .. " .",
    "rm -r ssfx/*.so ssfx/cli ssfx/demo",
    "zip -qr ../game.love .",
    "cd ..",
    "rm -r source",
    "mkdir ssfx",
    "cp " .. build .. "/core.so ssfx/",
    "env -u LUA_PATH -u LUA_CPATH HOME=. timeout 120 xvfb-run -a love game.love",
  }, " && ")), folder
end

-- Runs spec/love/NAME.lua, with the modules beside it and `files`.
function games.runSpec(name, files)
  files["main.lua"] = shell.read("spec/love/" .. name .. ".lua")
  for _, module in ipairs({ "picture.lua", "scene.lua", "shapes.lua", "systems.lua" }) do
    files[module] = shell.read("spec/love/" .. module)
  end
  return games.run(files)
end

-- Appended to a game: it runs 90 fixed steps, then prints how many pixels of the next frame are bright.
games.COUNT_BRIGHT_PIXELS = [[

  local update, frames = love.update, 0
  function love.update()
    for _ = 1, frames == 0 and 90 or 0 do update(1 / 60) end
    frames = frames + 1
    if frames > 1 then return end
    love.graphics.captureScreenshot(function(picture)
      local bright = 0
      for red in picture:getString():gmatch("(.)...") do bright = bright + (red:byte() > 200 and 1 or 0) end
      print("bright " .. bright)
      love.event.quit()
    end)
  end
]]

return games
