-- make bench [BENCH="lookups sprites frame boot"]
local ssfx = require("ssfx")

io.stdout:setvbuf("line")
print("art: " .. require("spec.bench.common").ART)
for _, name in ipairs(arg[1] and arg or { "lookups", "sprites", "frame", "boot" }) do
  require("spec.bench." .. name)
  ssfx.shutdown()
  collectgarbage()
end
require("spec.support.shell").removeScratch()
