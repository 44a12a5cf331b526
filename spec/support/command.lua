-- The ssfx command, run in a scratch folder with no display.
local assert = require("luassert")
local shell = require("spec.support.shell")

local command = { MAIN = shell.quote(shell.root .. "/lua/ssfx/cli/main.lua") }

-- Set by the spec.
command.folder = nil

-- `prelude` is Lua that runs first.
function command.run(arguments, prelude)
  local lua = prelude and shell.luaCommand(prelude) or shell.lua
  local line = "cd %s && env -u DISPLAY -u WAYLAND_DISPLAY %s %s %s"
  local status, output = shell.run(line:format(shell.quote(command.folder), lua, command.MAIN, arguments))
  assert.not_matches("traceback", output)
  return status, output
end

function command.expect(status, pattern, arguments, prelude)
  local found, output = command.run(arguments, prelude)
  assert.matches(pattern, output)
  assert.equal(status, found)
  return output
end

function command.write(path, bytes)
  shell.write(command.folder .. "/" .. path, bytes)
end

function command.shell(line)
  return shell.must("cd " .. shell.quote(command.folder) .. " && " .. line)
end

function command.list(path)
  return command.shell("cd " .. shell.quote(path) .. " && LC_ALL=C ls -A | xargs")
end

-- Runs a script beside `ssfx view` in a real window. In it, `seen PATTERN` waits for a line of the viewer's output.
function command.inWindow(arguments, script)
  command.write("log", "")
  local whole = ([[
    seen() { until grep -q "$1" log; do sleep 0.05; done; }
    press() { xdotool search --sync --name "ssfx view" windowfocus --sync key "$@"; }
    %s %s view %s > log 2>&1 &
    %s
    press Escape
    wait $!]]):format(shell.lua, command.MAIN, arguments, script)
  command.shell("xvfb-run -a timeout 60 sh -c " .. shell.quote(whole))
  return shell.read(command.folder .. "/log")
end

return command
