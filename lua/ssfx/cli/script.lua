-- Runs someone's Lua file, and the modules that it requires from beside it, without hanging on it.
local files = require("ssfx.files")
local ssfx = require("ssfx")
local terminal = require("ssfx.cli.terminal")

local script = {}

local PATIENCE_SECONDS, INSTRUCTIONS_PER_LOOK = 3, 10000
local jit = package.loaded.jit

---Files name their neighbours from their own folder, or, as a game does, from the working one.
---@param file string
---@param name string
---@return string path
function script.locate(file, name)
  local beside, isAbsolute = files.folder(file) .. name, name:find("^[/\\]") or name:find("^%a:")
  return (isAbsolute or not files.info(beside) and files.info(name)) and name or beside
end

---@param path string
---@param read fun(path: string): string?, string?
---@param environment table
---@return function
local function compile(path, read, environment)
  local text, failure = read(path)
  text = terminal.must(text, path .. ": cannot be read: " .. tostring(failure))
  terminal.must(not text:sub(1, 4):find("[^\1-\255]"), path .. ": the file is not UTF-8 text")
  text = text:gsub("^\239\187\191", ""):gsub("^#", "--")
  -- Lua 5.1 itself has another `load`.
  local loadstring, setfenv = rawget(_G, "loadstring"), rawget(_G, "setfenv")
  local chunk = terminal.must((loadstring or load)(text, "@" .. path, "t", environment))
  if setfenv then setfenv(chunk, environment) end
  -- LuaJIT calls no hook from compiled code.
  if jit then jit.off(chunk, true) end
  return chunk
end

---Each run has globals and modules of its own, so that nothing is left of an earlier version.
---@param path string
---@param read fun(path: string): string?, string?
---@param startWatch function
---@return table
local function newEnvironment(path, read, startWatch)
  local environment, modules = setmetatable({}, { __index = _G }), {}
  -- Each coroutine needs a hook of its own.
  environment.coroutine = setmetatable({}, { __index = coroutine })
  for name, make in pairs({ create = coroutine.create, wrap = coroutine.wrap }) do
    environment.coroutine[name] = function(body)
      return make(function(...)
        startWatch()
        return body(...)
      end)
    end
  end
  function environment.require(name)
    if modules[name] ~= nil then return modules[name] end
    if type(name) ~= "string" or (name .. "."):find("^ssfx%.") then return require(name) end
    for _, ending in ipairs({ ".lua", "/init.lua" }) do
      local file = script.locate(path, name:gsub("%.", "/") .. ending)
      -- Read even if absent, so that it is watched for.
      if read(file) then
        modules[name] = compile(file, read, environment)(name, file) or true
        return modules[name]
      end
    end
    return require(name)
  end
  return environment
end

---Raises what the file raises.
---@param path string
---@param read fun(path: string): string?, string?
---@param init function stands in for ssfx.init, and may take any time
---@param recolor function stands in for ssfx.recolor
---@return any result
function script.run(path, read, init, recolor)
  local deadline, realInit, realRecolor = os.clock() + PATIENCE_SECONDS, ssfx.init, ssfx.recolor
  local function watch()
    if os.clock() < deadline or debug.getinfo(2, "f").func == script.run then return end
    -- From now on at every instruction, so that a pcall in the loop does not save it.
    debug.sethook(watch, "", 1)
    error(("it has run for %d seconds: is there an endless loop?"):format(PATIENCE_SECONDS), 0)
  end
  local function startWatch() debug.sethook(watch, "", INSTRUCTIONS_PER_LOOK) end
  local chunk = compile(path, read, newEnvironment(path, read, startWatch))
  rawset(ssfx, "recolor", recolor)
  rawset(ssfx, "init", function(options)
    local remaining = deadline - os.clock()
    deadline = math.huge
    local ok, countOrFailure, problems = pcall(init, options)
    deadline = os.clock() + remaining
    return terminal.must(ok and countOrFailure, countOrFailure), problems
  end)
  startWatch()
  local finished, result = pcall(chunk)
  debug.sethook()
  rawset(ssfx, "init", realInit)
  rawset(ssfx, "recolor", realRecolor)
  if not finished then error(result, 0) end
  return result
end

return script
