local art = require("spec.bench.love.art")
local common = require("spec.bench.common")

local boot = {}

local DECODER = [[
  require("love.image")
  local files, sheets = ...
  for job in function() return files:demand() end do
    local sheet = love.image.newImageData(job[2])
    sheets:push({ job[1], sheet })
    sheet:release()
  end
]]

-- Decodes the sheets on threads that are already running, if it may have more than one, and pastes them into an atlas.
function boot.load(_, options)
  local files, sheets, layers = love.thread.newChannel(), love.thread.newChannel(), {}
  for _ = 1, options.threads > 1 and options.threads or 0 do
    love.thread.newThread(DECODER):start(files, sheets)
  end
  local function onThreads()
    local decoded = {}
    for i, layer in ipairs(layers) do files:push({ i, art.read(layer.path) }) end
    return function(i)
      while not decoded[i] do
        local done = sheets:demand()
        decoded[done[1]] = done[2]
      end
      return decoded[i]
    end
  end
  return function()
    layers = art.tallestFirst(common.layers())
    for _, page in ipairs(art.paste(layers, options.threads > 1 and onThreads())) do page:release() end
  end, function() return #layers end
end

return boot
