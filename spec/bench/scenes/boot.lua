local ssfx = require("ssfx")

local boot = {}

function boot.load(_, options)
  local count, problems
  return function()
    count, problems = ssfx.init({ dir = options.dir, trim = options.trim, threads = options.threads })
    assert(#problems == 0)
    ssfx.shutdown()
  end, function() return count end
end

return boot
