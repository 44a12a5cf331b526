-- ssfx check: each problem, then what the art costs.
local Sources = require("ssfx.cli.sources")
local art = require("ssfx.cli.art")
local json = require("ssfx.cli.json")
local loader = require("ssfx.load")
local printable = require("ssfx.printable")
local ssfx = require("ssfx")
local terminal = require("ssfx.cli.terminal")

local command = { summary = "Load art, and report its problems and its size." }

---@param parser table
function command.configure(parser)
  art.configure(parser)
  parser:flag("--json", "Print the report as JSON.")
end

---@param area number
---@param whole number
---@return number
local function share(area, whole)
  return whole > 0 and math.floor(area / whole * 1e4 + 0.5) / 1e4 or 0
end

---@return table report
local function measure()
  local frames, areas, seen = 0, {}, {}
  for _, id in ipairs(ssfx.listComponents()) do
    for _, step in ipairs(art.steps(id)) do
      local place = step.page .. " " .. step.box.x .. " " .. step.box.y
      if not seen[place] then areas[step.page] = (areas[step.page] or 0) + step.box.w * step.box.h end
      frames, seen[place] = frames + 1, true
    end
  end
  local pages, used, whole = json.list({}), 0, 0
  for page = 1, ssfx.atlas.pageCount() do
    local width, height = ssfx.atlas.pageSize(page)
    pages[page] = { width = width, height = height, fill = share(areas[page] or 0, width * height) }
    used, whole = used + (areas[page] or 0), whole + width * height
  end
  local components = ssfx.getComponentCount()
  return { components = components, frames = frames, pages = pages, fill = share(used, whole), bytes = whole * 4 }
end

---@param report table
---@param problems ssfx.Problem[]
---@param notes ssfx.Problem[]
local function printJson(report, problems, notes)
  report.ok, report.problems, report.notes = #problems == 0, json.list(problems), json.list(notes)
  terminal.write(printable.validUtf8(json.encode(report)))
end

---@param report table
---@param problems ssfx.Problem[]
---@param notes ssfx.Problem[]
local function printText(report, problems, notes)
  local count = terminal.count
  for _, problem in ipairs(problems) do
    terminal.print(loader.describeProblem(problem))
  end
  terminal.print(count(report.components, "component") .. ", " .. count(report.frames, "frame") .. ", "
    .. count(#problems, "problem"))
  if report.components == 0 then return end
  for number, page in ipairs(report.pages) do
    terminal.print(("page %d: %dx%d, %.0f%% full"):format(number, page.width, page.height, page.fill * 100))
  end
  local total = "%s, %.0f%% full, %.2f MiB of texture memory"
  terminal.print(total:format(count(#report.pages, "page"), report.fill * 100, report.bytes / 2 ^ 20))
  for _, note in ipairs(notes) do
    terminal.print("note: " .. loader.describeProblem(note))
  end
end

---@param options table
---@return boolean
function command.run(options)
  local sources = Sources.find(options.art)
  local problems = art.load(sources, options)
  local print = options.json and printJson or printText
  print(measure(), problems, sources.notes)
  return #problems == 0
end

return command
