-- The ssfx command: parses the arguments, runs a subcommand, and turns whatever goes wrong into one line.
local terminal = require("ssfx.cli.terminal")

local cli = {}

local SUCCESS, PROBLEMS, MISUSE, INTERRUPTED = 0, 1, 2, 130
local COMMANDS = { "check", "view", "atlas", "palettes", "demo" }

---@class ssfx.cli.Command
---@field summary string
---@field configure fun(parser: table) adds its arguments
---@field misuse? fun(options: table): string? what argparse cannot check
---@field run fun(options: table): boolean whether it found no problems; it raises if it cannot go on

---@param parser table the command or subcommand that was misused
---@param message string
local function exitForMisuse(parser, message)
  io.stderr:write(parser:get_usage(), "\n\n")
  terminal.complain(message)
  os.exit(MISUSE)
end

---@param arguments string[]
---@return boolean ok
local function dispatch(arguments)
  local parser = require("argparse")("ssfx", "Checks, shows and packs art for the ssfx effects runtime.")
  parser:command_target("command"):help_max_width(100):usage_max_width(100)
  parser:epilog("Exit status: 0 for success, 1 for problems, 2 for misuse. `ssfx COMMAND --help` says more.")
  parser:flag("--version", "Show the version and exit."):action(function()
    terminal.print("ssfx " .. require("ssfx").version)
    os.exit(SUCCESS)
  end)
  parser.error = exitForMisuse
  local commands, parsers = {}, {}
  for _, name in ipairs(COMMANDS) do
    commands[name] = require("ssfx.cli." .. name)
    parsers[name] = parser:command(name, commands[name].summary)
    commands[name].configure(parsers[name])
  end
  local options = parser:parse(require("ssfx.files").arguments(arguments))
  local command = commands[options.command]
  local misuse = options.output == "" and "--output needs a path" or command.misuse and command.misuse(options)
  if misuse then exitForMisuse(parsers[options.command], misuse) end
  return command.run(options)
end

---@param arguments string[]
---@return integer status
function cli.run(arguments)
  local finished, result = pcall(dispatch, arguments)
  if finished then return result and SUCCESS or PROBLEMS end
  local message = tostring(result)
  if message:find("interrupted!$") then return INTERRUPTED end
  -- A module that is not installed comes with a list of every place searched.
  terminal.complain(message:match("^([^\n]*' not found):\n") or message)
  return PROBLEMS
end

return cli
