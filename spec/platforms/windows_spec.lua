-- Windows programs, seen from outside wine. `make test-windows` runs this.
local expect = require("spec.support.expect")
local headers = require("spec.platforms.headers")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

local WINDOWS = shell.root .. "/build/windows"
-- No code page has both.
local NAME = "é 森"

describe("on Windows #packaging,", function()
  local folder
  local function sh(command)
    return (shell.must("cd " .. shell.quote(folder) .. " && " .. command):gsub("\r", ""))
  end

  local function lua(arguments)
    return sh(os.getenv("SSFX_WINE_LUA54") .. " " .. arguments)
  end

  local function command(arguments)
    return lua(shell.quote("Z:" .. shell.root .. "/lua/ssfx/cli/main.lua") .. " " .. arguments)
  end

  before_each(function()
    folder = pack.save(pack.of({ { id = "flag" } }))
    sh("mv art " .. shell.quote(NAME))
  end)

  it("each module exports its entry point alone, and needs only Windows, Lua and SDL", function()
    for module, needs in pairs({ core = "", sdl_core = " SDL2.dll" }) do
      local imports, exports = headers.ofDll(("%s/lua5.4/ssfx/%s.dll"):format(WINDOWS, module))
      headers.expectAmong("KERNEL32.dll msvcrt.dll lua54.dll" .. needs, imports)
      assert.same({ "luaopen_ssfx_" .. module }, exports)
    end
  end)

  it("the command reads and writes UTF-8 paths, with either slash, and saves over its outputs", function()
    expect.contains(command("check " .. shell.quote(".\\" .. NAME .. "\\")), "1 component")
    for _ = 1, 2 do
      command(("atlas %s -o %s"):format(shell.quote(NAME), shell.quote("ü\\" .. NAME)))
      command(("view %s -o %s"):format(shell.quote(NAME), shell.quote("Z:" .. folder .. "/ü/森.png")))
    end
    assert.equal(NAME .. "\n森.png\n", sh("LC_ALL=C ls -A ü"))
    assert.is_true(pixels.load(folder .. "/ü/森.png").w > 2)
    assert.equal(1, (ssfx.init({ dir = false, sheets = { folder .. "/ü/" .. NAME .. "/atlas.json" } })))
  end)

  it("the command knows its input under another case, and does not write over it", function()
    local path = folder .. "/" .. NAME .. "/body/flag.png"
    local before = shell.read(path)
    local output = command(("view %s -o %s || true"):format(shell.quote(NAME), shell.quote(NAME .. "\\BODY\\Flag.png")))
    expect.contains(output, "will not be replaced")
    assert.equal(before, shell.read(path))
  end)

  it("the demo draws what it does on Linux", function()
    command("demo --headless -o windows.png")
    sh(("%s %s/lua/ssfx/cli/main.lua demo --headless -o linux.png"):format(shell.lua, shell.root))
    local _, mean = pixels.load(folder .. "/windows.png"):difference(pixels.load(folder .. "/linux.png"))
    assert(mean < 1, mean)
  end)

  describe("LÖVE loads the bundle", function()
    local game
    before_each(function()
      game = "game " .. NAME
      shell.write(folder .. "/" .. game .. "/conf.lua", ([[
        function love.errorhandler(message) print(message) os.exit(1) end
        function love.conf(t)
          t.identity, t.modules = %q, { data = true }
        end]]):format(NAME .. folder:gsub("%W", "")))
      shell.write(folder .. "/" .. game .. "/main.lua", [[
        local ssfx = require("lib.ssfx")
        assert(ssfx.init() > 0)
        print("copies", #love.filesystem.getDirectoryItems(".ssfx"), love.filesystem.isFused())
        function love.run() return function() return 0 end end]])
      sh(("unzip -q %s/build/ssfx-love-%s.zip -d %s/lib"):format(shell.root, ssfx.version, shell.quote(game)))
      sh(("mkdir elsewhere && cp %s/bin/love.exe %s/bin/*.dll ."):format(WINDOWS, WINDOWS))
      sh(("cd %s && zip -qr0 ../%s.love ."):format(shell.quote(game), shell.quote(game)))
    end)

    local function launch(arguments)
      return "(cd elsewhere && LUA_PATH= LUA_CPATH= " .. os.getenv("SSFX_WINE") .. " " .. arguments .. ")"
    end

    it("from a folder", function()
      expect.contains(sh(launch("../love.exe ../" .. shell.quote(game))), "copies\t0\tfalse")
    end)

    it("from a .love file, four times at once", function()
      local output = sh(("for i in 1 2 3 4; do %s & done; wait"):format(launch("../love.exe ../*.love")))
      assert.equal(4, select(2, output:gsub("copies\t", "")), output)
    end)

    it("fused, over a half-written copy", function()
      sh("cat love.exe " .. shell.quote(game .. ".love") .. " > fused.exe")
      expect.contains(sh(launch("../fused.exe")), "copies\t1\ttrue")
      local copy = sh(("find %s/wine/drive_c -path '*%s/.ssfx/*'"):format(WINDOWS, folder:gsub("%W", "")))
      sh("truncate -s 9999 " .. shell.quote(copy:match("[^\n]+")))
      expect.contains(sh(launch("../fused.exe")), "copies\t1\ttrue")
    end)
  end)
end)
