-- Other programs, and scratch files.
local lfs = require("lfs")
local machine = require("spec.support.machine")

local shell = {}

shell.root = lfs.currentdir():gsub("\\", "/")
shell.build = shell.root .. "/" .. (os.getenv("SSFX_BUILD") or "build/lua5.4")
-- The interpreter under test, as shell words.
shell.lua = os.getenv("SSFX_LUA") or "lua5.4"
-- Goes before a command that builds a copy of the project. What is checked is not its speed, so it is not optimised.
shell.FOR_A_FRESH_BUILD = "unset LUA_PATH LUA_CPATH BUILD SPECS SPEC_ENV SKIP_TAGS DISPLAY; "
  .. "export MAKEFLAGS=-j2 EXTRA_FLAGS=-O0; "

function shell.quote(text)
  return "'" .. text:gsub("'", "'\\''") .. "'"
end

-- Returns the exit status, and stdout with stderr.
function shell.run(command)
  local pipe = assert(io.popen("(" .. command .. ') 2>&1; echo " $?"'))
  local output, status = pipe:read("*a"):match("^(.*) (%d+)\n$")
  pipe:close()
  return tonumber(status), output
end

if machine.lacks("shell") then shell.run = machine.without("shell") end

-- Returns the output of a command that has to succeed.
function shell.must(command)
  local status, output = shell.run(command)
  assert(status == 0, ("%s\nexited with %s:\n%s"):format(command, status, output))
  return output
end

-- The command that runs a chunk of Lua.
function shell.luaCommand(source)
  return shell.lua .. " -e " .. shell.quote(source)
end

-- Where there is no shell, whoever starts the specs gives a folder, and removes it.
local given, scratch, folders = os.getenv("SSFX_SCRATCH"), nil, 0

-- A new, empty folder outside the checkout.
function shell.folder()
  scratch = scratch or given or shell.must("mktemp -d"):match("[^\n]+")
  folders = folders + 1
  assert(lfs.mkdir(scratch .. "/" .. folders))
  return scratch .. "/" .. folders
end

function shell.removeScratch()
  if scratch and not given then shell.must("rm -rf " .. shell.quote(scratch)) end
  scratch = nil
end

function shell.read(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

-- Makes the folders on the way.
function shell.write(path, bytes)
  for slash in path:gmatch("()/") do
    lfs.mkdir(path:sub(1, slash))
  end
  local file = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  file:close()
end

-- Lua's own calls cannot take UTF-8 there. spec/platforms/windows_spec.lua checks these ones from outside.
if machine.isWindows then
  local files = require("ssfx.files")
  function shell.read(path) return assert(files.read(path, 2 ^ 30)) end
  function shell.write(path, bytes)
    for slash in path:gmatch("()/") do
      files.makeFolder(path:sub(1, slash))
    end
    assert(files.write(path, bytes))
  end
end

-- The path of other people's test material, or nil if it is not beside the checkout.
function shell.shared(path)
  path = shell.root .. "/../shared/" .. path
  return lfs.attributes(path) and path
end

return shell
