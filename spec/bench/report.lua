-- Runs the peer, and prints rows.
local shell = require("spec.support.shell")

local report = {}

-- The seconds that a case of spec/bench/love takes.
function report.love(case, argument)
  local output = shell.must(
    (
      'LUA_PATH="build/lua5.1/?.lua;build/lua5.1/?/init.lua;./?.lua;;" LUA_CPATH="build/lua5.1/?.so;;" '
      .. "love spec/bench/love %s %s"
    ):format(case, argument or "")
  )
  return tonumber(output:match("(%S+)\n$")) or error(output)
end

-- Of a whole process that runs this Lua.
function report.peakMegabytes(source)
  local status = shell.must(shell.luaCommand(source .. ';print(io.open("/proc/self/status"):read("a"))'))
  return tonumber(status:match("VmHWM:%s*(%d+)")) * 1024 / 1e6
end

local function time(seconds)
  if seconds < 1e-5 then return ("%.1f ns"):format(seconds * 1e9) end
  return ("%.2f ms"):format(seconds * 1e3)
end

local function padded(text, width)
  return text .. (" "):rep(width - utf8.len(text))
end

function report.heading(title, peer)
  print("\n" .. padded(title, 64) .. "       ssfx    " .. (peer or ""))
end

function report.row(name, seconds, peerSeconds, target)
  local line = "  " .. padded(name, 62) .. (" %10s"):format(time(seconds))
  if peerSeconds then line = line .. (" %12s %6.2fx"):format(time(peerSeconds), peerSeconds / seconds) end
  if target then
    line = line .. ("  target %gx%s"):format(target, peerSeconds / seconds < target and " MISSED" or "")
  end
  print(line)
end

function report.note(format, ...)
  print("  " .. format:format(...))
end

return report
