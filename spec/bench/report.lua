-- Prints results as the Markdown tables of docs/performance.md.
local report = { missed = {} }

local NAME_WIDTH = 68
local heading, inTable = {}, false

local function time(seconds)
  if seconds < 1e-6 then return ("%.1f ns"):format(seconds * 1e9) end
  if seconds < 1e-4 then return ("%.1f µs"):format(seconds * 1e6) end
  return (seconds < 0.1 and "%.3g ms" or "%.0f ms"):format(seconds * 1e3)
end

local function line(name, ours, peer, ratio)
  local cells = ("| %s%s | %9s |"):format(name, (" "):rep(NAME_WIDTH - utf8.len(name)), ours)
  return peer and ("%s %14s | %6s |"):format(cells, peer, ratio) or cells
end

-- It is printed with its first row, so that a scene that is left out leaves no trace.
function report.heading(text, peer)
  if text ~= heading.title then heading = { title = text, peer = peer, isDue = true } end
end

-- `target` is the least ratio that the project aims at. `show` formats a figure that is not in seconds.
function report.row(name, ours, peer, target, show)
  if heading.isDue then
    print("\n" .. line(heading.title, "ssfx", heading.peer, "ratio"))
    print(heading.peer and "| --- | ---: | ---: | ---: |" or "| --- | ---: |")
  end
  heading.isDue, inTable, show = false, true, show or time
  local ratio = peer and peer / ours
  local ratioText = ratio and (ratio < 100 and "%6.2f×" or "%6.0f×"):format(ratio) or ""
  print(line(name, show(ours), heading.peer and (peer and show(peer) or ""), ratioText))
  if ratio and target and ratio < target then
    table.insert(report.missed, ("%s: %s: %.2f×, short of %.3g×"):format(heading.title, name, ratio, target))
  end
end

function report.note(format, ...)
  print((inTable and "\n" or "") .. format:format(...))
  heading.isDue, inTable = true, false
end

return report
