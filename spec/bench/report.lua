-- Prints results as the Markdown tables of docs/performance.md.
local report = {}

local NAME_WIDTH = 68
local inTable = false

local function time(seconds)
  if seconds < 1e-5 then return ("%.1f ns"):format(seconds * 1e9) end
  return (seconds < 0.1 and "%.3g ms" or "%.0f ms"):format(seconds * 1e3)
end

local function line(name, ...)
  inTable = true
  return ("| %s%s | %9s | %14s | %6s |"):format(name, (" "):rep(NAME_WIDTH - utf8.len(name)), ...)
end

function report.heading(title, peer)
  print("\n" .. line(title, "ssfx", peer or "", peer and "ratio" or ""))
  print("| --- | ---: | ---: | ---: |")
end

-- `target` is the least ratio that the project aims at.
function report.row(name, seconds, peerSeconds, target)
  local ratio = peerSeconds and peerSeconds / seconds
  local text = line(name, time(seconds), ratio and time(peerSeconds) or "", ratio and ("%6.2f×"):format(ratio) or "")
  print(text .. (ratio and target and ratio < target and ("  MISSED %.3g×"):format(target) or ""))
end

function report.note(format, ...)
  print((inTable and "\n" or "") .. format:format(...))
  inTable = false
end

return report
