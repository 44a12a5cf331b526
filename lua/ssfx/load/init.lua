-- init, reload and shutdown.
local check = require("ssfx.check")
local core = require("ssfx.core")
local printable = require("ssfx.printable")
local sheets = require("ssfx.load.sheets")
local sources = require("ssfx.load.sources")

local limits, optional = core.limits, check.optional

local loader = {}

---@class ssfx.load.Loaded
---@field options ssfx.InitOptions
---@field sources ssfx.load.Source[]
---@field count integer
---@field problems ssfx.Problem[]

-- It lives with the C state, which outlasts package.loaded. Never nil, so that setting it cannot run out of memory.
---@type {loaded: ssfx.load.Loaded|false}
local state = core.state
state.loaded = state.loaded or false

local PAGE_SIDES = {}
for exponent = 6, 14 do
  PAGE_SIDES[2 ^ exponent] = true
end

local OPTIONS = {
  dir = optional(check.kind("a folder, a list of folders or false", function(dir)
    return dir == false or type(dir) == "string" or check.list.accepts(dir)
  end)),
  sheets = optional(check.list),
  trim = optional(check.boolean),
  pageSize = optional(check.kind(
    ("a power of two from %d to the limit of %d"):format(limits.minPageSide, limits.maxPageSide),
    function(side) return PAGE_SIDES[side] end
  )),
  threads = optional(check.integer(1, limits.threads)),
  read = optional(check.callback),
  progress = optional(check.callback),
  warn = optional(check.callback),
}

---One line, in which text from a file cannot steer the terminal.
---@param problem ssfx.Problem
---@return string
function loader.describeProblem(problem)
  return printable.line(problem.file .. ": " .. (problem.id and problem.id .. ": " or "") .. problem.message)
end

---@param options ssfx.InitOptions?
---@param problem ssfx.Problem
local function warn(options, problem)
  if options and options.warn then return options.warn(problem) end
  io.stderr:write("[ssfx] " .. loader.describeProblem(problem) .. "\n")
end

---@param given any
---@return ssfx.InitOptions
local function checkOptions(given)
  local options = check.options("options", OPTIONS, given, 3)
  local dirs, entries = {}, {}
  local dir = options.dir == nil and require("ssfx.bundled") or options.dir
  for i, folder in ipairs(type(dir) == "table" and dir or { dir or nil }) do
    check.argument("options.dir", check.string, folder, 3)
    dirs[i] = folder
  end
  for i, entry in ipairs(options.sheets or {}) do
    entries[i] = sheets.checkEntry("options.sheets[" .. i .. "]", entry, 3)
  end
  options.dir, options.sheets = dirs, entries
  return options
end

---@param options ssfx.InitOptions
---@param before ssfx.load.Source[]
---@return integer count
---@return ssfx.Problem[] problems
local function load(options, before)
  local request, found
  local function describe()
    request, found = sources.read(options, before)
    return request
  end
  local function finish(count, coreProblems)
    local problems = request.problems
    for _, problem in ipairs(coreProblems) do
      local file = problem.image and request.images[problem.image].path or (request.byId[problem.id] or {}).file
      problems[#problems + 1] = { file = file or "ssfx.init", id = problem.id, message = problem.message }
    end
    for i = 1, #problems do
      warn(options, problems[i])
    end
    return { options = options, sources = found, count = count, problems = problems }
  end
  local loaded = core.internal.load(describe, finish, options.progress)
  state.loaded = loaded
  return loaded.count, loaded.problems
end

---@param a any
---@param b any
---@return boolean
local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key, value in pairs(a) do
    if not same(value, b[key]) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

---@param given? ssfx.InitOptions
---@return integer count
---@return ssfx.Problem[] problems
function loader.init(given)
  if given == nil then given = {} end
  local options, loaded = checkOptions(given), state.loaded
  if not loaded then return load(options, {}) end
  local otherDir = given.dir ~= nil and not same(options.dir, loaded.options.dir)
  if otherDir or (given.sheets and not same(options.sheets, loaded.options.sheets)) then
    warn(options.warn and options or loaded.options, {
      file = otherDir and options.dir[1] or "ssfx.init",
      message = "init has already run, so this art is not loaded: call ssfx.shutdown() first",
    })
  end
  return loaded.count, loaded.problems
end

---@return integer count
---@return ssfx.Problem[] problems
function loader.reload()
  local loaded = state.loaded or error("there is nothing to reload: call ssfx.init() first", 2)
  return load(loaded.options, loaded.sources)
end

function loader.shutdown()
  core.internal.shutdown()
  state.loaded = false
end

core.internal.onMissing(function(id, user, message)
  local options, isBatch = state.loaded and state.loaded.options or nil, user == "batch"
  if message then return warn(options, { file = user, message = message }) end
  local cause = state.loaded and "it is not loaded, so " .. (isBatch and "nothing is drawn" or "it shows as a glow")
    or "ssfx.init() has not been called"
  warn(options, { file = isBatch and "batch" or "style", id = id, message = "component: " .. cause })
end)

return loader
