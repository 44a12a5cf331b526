-- The demo's two main loops: one for a player, and one that plays by itself for a picture. Call ssfx.init() first.
local Game = require("ssfx.demo.game")
local Scene = require("ssfx.demo.scene")
local sdl = require("ssfx.sdl")

local LONGEST_STEP, SHORTEST_FRAME, FIGURE_SECONDS = 1 / 20, 1 / 250, 0.5
local PICTURE = { seed = 1, wave = 6, steps = 460 }

local demo = { WIDTH = Scene.WIDTH, HEIGHT = Scene.HEIGHT }

---@param screen ssfx.Screen
---@param game ssfx.demo.Game
---@param held table<string, boolean>
---@return boolean goesOn
local function readEvents(screen, game, held)
  for event, key in screen.poll, screen do
    if event == "quit" or (event == "keydown" and key == "escape") then return false end
    if event == "keydown" and key == "b" then game:nextBiome() end
    if event == "keydown" or event == "keyup" then held[key] = event == "keydown" end
  end
  return true
end

---@param less boolean
---@param more boolean
---@return integer
local function axis(less, more)
  return (more and 1 or 0) - (less and 1 or 0)
end

---@param kilobytes number what the collector counted earlier
---@return number bytes
local function garbageSince(kilobytes)
  return math.max(0, collectgarbage("count") - kilobytes) * 1024
end

---Plays until the player quits.
---@param screen ssfx.Screen
---@return ssfx.demo.Game
function demo.play(screen)
  local game, held = Game.new(os.time()), {}
  local scene = Scene.new()
  local figures, frames, seconds, garbage = { seconds = 0, garbage = 0 }, 0, 0, 0
  local last = sdl.time()
  local shownAt = last
  while readEvents(screen, game, held) do
    local now, kilobytes = sdl.time(), collectgarbage("count")
    local right, down = axis(held.a or held.left, held.d or held.right), axis(held.w or held.up, held.s or held.down)
    game:update(math.min(now - last, LONGEST_STEP), right, down)
    scene:draw(screen, game, figures)
    -- Before `present`, which waits for the display.
    frames, seconds, garbage, last = frames + 1, seconds + sdl.time() - now, garbage + garbageSince(kilobytes), now
    screen:present()
    if now - shownAt >= FIGURE_SECONDS then
      figures.seconds, figures.garbage = seconds / frames, garbage / frames
      frames, seconds, garbage, shownAt = 0, 0, 0, now
    end
    -- Not every display has vsync.
    sdl.sleep(math.max(0, now + SHORTEST_FRAME - sdl.time()))
  end
  return game
end

---Flies a sixtieth of a second of a wide loop.
---@param game ssfx.demo.Game
function demo.autopilot(game)
  local heading = game.time * 0.6 - 4.5
  game:update(1 / 60, 0.5 * math.cos(heading), 0.5 * math.sin(heading))
end

---Plays a fixed game, up to a busy moment.
---@param wave? integer
---@return ssfx.demo.Game
---@return ssfx.demo.Figures figures with no frame time, which no two runs share
function demo.rehearse(wave)
  local game, figures = Game.new(PICTURE.seed, wave or PICTURE.wave), {}
  for _ = 1, PICTURE.steps do
    local kilobytes = collectgarbage("count")
    demo.autopilot(game)
    figures.garbage = garbageSince(kilobytes)
  end
  return game, figures
end

---Leaves a busy frame of the fixed game on the screen.
---@param screen ssfx.Screen
function demo.pose(screen) Scene.new():draw(screen, demo.rehearse()) end

return demo
