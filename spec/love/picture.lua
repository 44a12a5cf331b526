-- For the games beside this file: draws on a canvas, and returns its RGBA bytes.
local graphics = love.graphics

return function(w, h, background, draw)
  local canvas = graphics.newCanvas(w, h)
  graphics.push("all")
  graphics.setCanvas(canvas)
  graphics.clear(background)
  draw()
  graphics.pop()
  return canvas:newImageData():getString()
end
