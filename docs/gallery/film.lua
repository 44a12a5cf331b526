-- Usage: film.lua FOLDER   Writes the frames of the README's moving picture, at 20 a second.
local Scene = require("ssfx.demo.scene")
local demo = require("ssfx.demo")
local sdl = require("ssfx.sdl")
local ssfx = require("ssfx")

local FRAMES, STEPS_A_FRAME, FADE_AT, WAVE = 60, 3, 4, 5

ssfx.init({ trim = true })
local screen = assert(sdl.open({ width = demo.WIDTH, height = demo.HEIGHT, headless = true }))
local scene = Scene.new()
local game, figures = demo.rehearse(WAVE)
for frame = 1, FRAMES do
  if frame == FADE_AT then game:nextBiome() end
  for _ = 1, STEPS_A_FRAME do
    demo.autopilot(game)
  end
  scene:draw(screen, game, figures)
  assert(screen:save(("%s/%03d.png"):format(arg[1], frame)))
end
