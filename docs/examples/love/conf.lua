function love.conf(t)
  t.version = "11.4"
  t.window.title = "ssfx in LÖVE"
  t.modules.audio = false
end
