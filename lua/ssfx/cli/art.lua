-- What the subcommands that take ART share: its arguments, loading it, and walking through its frames.
local core = require("ssfx.core")
local inputs = require("ssfx.cli.inputs")
local loader = require("ssfx.load")
local ssfx = require("ssfx")
local terminal = require("ssfx.cli.terminal")

local art = {}

---@param text string
---@return integer? side
---@return string? message
local function toPageSize(text)
  local side, limits = core.limits.minPageSide, core.limits
  while side <= limits.maxPageSide do
    if tonumber(text) == side then return side end
    side = side * 2
  end
  local message = "--page-size: expected a power of two from %d to %d, found '%s'"
  return nil, message:format(limits.minPageSide, limits.maxPageSide, text)
end

---@param parser table
---@param count? string argparse's, for the ART
function art.configure(parser, count)
  parser:argument("art", "Manifest folders, exports, Aseprite files, or folders that hold those.")
    :args(count or "+"):argname("ART")
  parser:flag("--trim", "Store only the visible pixels of each frame, and identical frames once.")
  parser:option("--page-size", "The largest side of an atlas page (default: 4096)."):argname("N"):convert(toPageSize)
end

---@param sources ssfx.cli.Sources
---@param fromInit ssfx.Problem[]
---@return ssfx.Problem[] all
function art.problems(sources, fromInit)
  local all = {}
  for _, problems in ipairs({ sources.problems, fromInit }) do
    for _, problem in ipairs(problems) do
      local file = sources:redirect(problem.file) or problem.file
      all[#all + 1] = { file = file, id = problem.id, message = problem.message }
    end
  end
  return all
end

---@param sources ssfx.cli.Sources
---@param options table the parsed arguments
---@param read? fun(path: string): string?, string?, boolean?
---@return ssfx.Problem[] problems not yet printed
function art.load(sources, options, read)
  local _, problems = ssfx.init({
    dir = sources.dir,
    sheets = sources.sheets,
    trim = options.trim,
    pageSize = options.page_size,
    read = function(path)
      local found, failure = sources:redirect(path)
      if not found then return nil, failure, true end
      return (read or inputs.read)(found)
    end,
    warn = function() end,
  })
  return art.problems(sources, problems)
end

---For a subcommand that makes files: prints the problems, and stops if there is nothing to write.
---@param problems ssfx.Problem[]
---@param count integer of what has loaded
---@param noun string
function art.reportForOutput(problems, count, noun)
  inputs.noteProblems(problems)
  for _, problem in ipairs(problems) do
    terminal.complain(loader.describeProblem(problem))
  end
  terminal.must(count > 0, "no " .. noun .. " loaded, so nothing is written")
end

---@param id string of a loaded component
---@return number[] times the middle of each step
function art.stepTimes(id)
  local component, ends, times = assert(ssfx.getComponent(id)), core.internal.stepEnds(id), {}
  for step = 1, component.frameCount do
    times[step] = ends and ((ends[step - 1] or 0) + ends[step]) / 2 or (step - 0.5) / component.fps
  end
  return times
end

---Where a step's pixels are stored, and where they go from the pivot.
---@class ssfx.cli.Step
---@field page integer
---@field box {x: integer, y: integer, w: integer, h: integer}
---@field x number
---@field y number

---@param id string of a loaded component
---@return ssfx.cli.Step[]
function art.steps(id)
  local steps = {}
  for i, time in ipairs(art.stepTimes(id)) do
    local u, v, _, _, page = ssfx.frameRegion(id, time)
    local x, y, w, h = ssfx.frameQuad(id, time)
    local pageW, pageH = ssfx.atlas.pageSize(assert(page))
    local box = { x = math.floor(u * pageW), y = math.floor(v * pageH), w = w, h = h }
    steps[i] = { page = page, box = box, x = x, y = y }
  end
  return steps
end

return art
