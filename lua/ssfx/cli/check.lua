-- ssfx check: each problem, then what the art costs.
local Sources = require("ssfx.cli.sources")
local art = require("ssfx.cli.art")
local core = require("ssfx.core")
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
  local frames, areas, seen, hasSprites = 0, {}, {}, {}
  local function cover(page, x, y, w, h)
    local place = page .. " " .. x .. " " .. y
    if not seen[place] then areas[page], seen[place] = (areas[page] or 0) + w * h, true end
  end
  for _, id in ipairs(ssfx.listComponents()) do
    for _, step in ipairs(art.steps(id)) do
      cover(step.page, step.box.x, step.box.y, step.box.w, step.box.h)
    end
    for _, time in ipairs(art.stepTimes(id)) do
      local page, x, y, w, h = core.internal.spriteBox(id, time)
      if page then
        cover(page, x, y, w, h)
        hasSprites[page] = true
      end
      frames = frames + 1
    end
  end
  local pages, used, whole, drawn = json.list({}), 0, 0, 0
  for page = 1, ssfx.atlas.pageCount() do
    local width, height = ssfx.atlas.pageSize(page)
    local area, sprites = areas[page] or 0, hasSprites[page] or false
    pages[page] = { width = width, height = height, fill = share(area, width * height), sprites = sprites }
    used, whole, drawn = used + area, whole + width * height, drawn + (sprites and width * height or 0)
  end
  return {
    components = ssfx.getComponentCount(), frames = frames, pages = pages, fill = share(used, whole),
    bytes = whole * 4, spriteBytes = drawn * 4,
  }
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
  if report.spriteBytes < report.bytes then
    local saving = "sprites draw from %.2f MiB of it; the rest is uploaded only if it is drawn"
    terminal.print(saving:format(report.spriteBytes / 2 ^ 20))
  end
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
