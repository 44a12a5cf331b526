-- The frames of a component of equal steps, as sketches joined by "|".
local pixels = require("spec.support.pixels")
local ssfx = require("ssfx")

return function(id)
  local component, frames, pages = assert(ssfx.getComponent(id), id), {}, {}
  for step = 1, component.frameCount do
    frames[step] = pixels.ofCanvas(id, (step - 0.5) / component.fps, pages):sketch()
  end
  return table.concat(frames, "|")
end
