-- Other programs, and scratch files.
local lfs = require("lfs")

local shell = {}

shell.root = lfs.currentdir()
shell.build = shell.root .. "/" .. (os.getenv("SSFX_BUILD") or "build/lua5.4")
-- The interpreter under test, as shell words.
shell.lua = os.getenv("SSFX_LUA") or "lua5.4"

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

local scratch, folders = nil, 0

-- A new, empty folder outside the checkout.
function shell.folder()
  scratch = scratch or shell.must("mktemp -d"):match("[^\n]+")
  folders = folders + 1
  assert(lfs.mkdir(scratch .. "/" .. folders))
  return scratch .. "/" .. folders
end

function shell.removeScratch()
  if scratch then shell.must("rm -rf " .. shell.quote(scratch)) end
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

-- The path of other people's test material, or nil if it is not beside the checkout.
function shell.shared(path)
  path = shell.root .. "/../shared/" .. path
  return lfs.attributes(path) and path
end

return shell
