-- A worker inside LÖVE. The other files here are the peers: scripts that do without ssfx.
local graphics = love.graphics

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end

function love.run()
  local canvas = graphics.newCanvas()
  require("spec.bench.worker")({
    time = love.timer.getTime,
    clear = function()
      graphics.origin()
      graphics.setCanvas(canvas)
      graphics.clear(0, 0, 0)
    end,
    zoom = graphics.scale,
    draw = function(drawable) require("ssfx.love").draw(drawable) end,
    present = function()
      graphics.setCanvas()
      graphics.present()
    end,
    pixels = function()
      graphics.setCanvas()
      local data = canvas:newImageData()
      local bytes = data:getString()
      data:release()
      return bytes
    end,
  })
  -- Without waiting for any threads that a scene left running.
  os.exit(0)
end
