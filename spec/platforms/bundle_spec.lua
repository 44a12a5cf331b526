-- Real LÖVE runs games made from the bundle. `make test-bundle` runs this.
local expect = require("spec.support.expect")
local games = require("spec.support.love")
local pack = require("spec.support.pack")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

local BINARY = "ssfx/bin/ssfx-linux-x64.so"
local CONF = [[
  function love.errorhandler(message) print(message) os.exit(1) end
  function love.conf(t) t.identity, t.modules.audio, t.modules.system = "game", false, false end
]]

describe("a game with the bundle #packaging", function()
  local folder
  local function sh(command)
    return shell.must("cd " .. shell.quote(folder) .. " && " .. command)
  end

  -- `place` is where the bundle is unpacked, and `requires` is how the game gets at it.
  local function make(place, requires, files)
    local all = pack.of({ { id = "flag", art = "yy yy", pivot = { x = 0, y = 0 } } })
    all["conf.lua"] = CONF
    all["main.lua"] = requires .. "\n" .. shell.read("spec/platforms/game.lua")
    for path, bytes in pairs(files or {}) do
      all[path] = bytes
    end
    for path, bytes in pairs(all) do
      shell.write(folder .. "/game/" .. path, bytes)
    end
    local zip = shell.quote(("%s/build/ssfx-love-%s.zip"):format(shell.root, ssfx.version))
    sh(("mkdir -p elsewhere game/%s && unzip -qo %s -d game/%s"):format(place, zip, place))
  end

  local function by(name)
    return ("ssfx, ssfxLove = require(%q), require(%q)"):format(name, name .. ".love")
  end

  local function archive()
    sh("rm -f game.love && cd game && zip -qr0 ../game.love .")
  end

  local function launch(command)
    local line = "cd %s/elsewhere && LUA_PATH= LUA_CPATH= XDG_DATA_HOME=%s/saves timeout 120 %s"
    return line:format(shell.quote(folder), shell.quote(folder), command)
  end

  -- Returns the file that the binary was loaded from, within the folder.
  local function expectToPlay(command)
    local output = shell.must(launch(command))
    expect.contains(output, "flag\t1\t1\t0\t1\n", "fire\ttrue\n")
    return output:match("binary\t([^\n]*)"):sub(#folder + 2), output
  end

  local function expectRefusal(...)
    local status, output = shell.run(launch("love ../game.love"))
    assert.equal(1, status)
    expect.contains(output, ...)
  end

  local COPIES = "saves/love/game/.ssfx/"
  local function expectedCopy()
    return COPIES .. "ssfx-linux-x64-" .. sh("sha1sum game/" .. BINARY):sub(1, 16) .. ".so"
  end

  before_each(function() folder = shell.folder() .. "/é 森 100%" end)

  it("runs from a folder, and writes nothing", function()
    make(".", by("ssfx"))
    assert.equal("game/" .. BINARY, (expectToPlay("love ../game")))
    assert.equal("", sh("find . -name .ssfx"))
  end)

  it("runs from a .love file, with one copy that is named after its bytes and made once", function()
    make(".", by("ssfx"))
    archive()
    assert.equal(expectedCopy(), (expectToPlay("love ../game.love")))
    local before = sh("ls -i " .. COPIES)
    expectToPlay("love ../game.love")
    assert.equal(before, sh("ls -i " .. COPIES))
    assert.matches("^[^\n]+\n$", before)
  end)

  it("runs fused", function()
    make("lib", by("lib.ssfx"))
    archive()
    sh('cat "$(command -v love)" game.love > fused && chmod +x fused && rm -r game game.love')
    assert.matches("^saves/game/.ssfx/", (expectToPlay("../fused")))
  end)

  for name, case in pairs({
    ["slashes"] = { "vendor/a", by("vendor/a/ssfx") },
    ["its init, and ssfx.love first"] = { "lib", 'ssfxLove = require "lib.ssfx.love" ssfx = require "lib.ssfx.init"' },
    ["setRequirePath"] = { "lib", 'love.filesystem.setRequirePath("lib/?.lua;lib/?/init.lua") ' .. by("ssfx") },
    ["package.path, outside the game"] = { "../lib", 'package.path = "../lib/?.lua;../lib/?/init.lua" ' .. by("ssfx") },
    ["two names, as one module"] = { "lib", by("lib.ssfx") .. ' assert(require "ssfx" == require "lib/ssfx")' },
    ["a module of the game's that is itself called ssfx"] = {
      "lib",
      'ssfx, ssfxLove = require "ssfx", require "lib.ssfx.love"',
      { ["ssfx.lua"] = 'return require "lib.ssfx"' },
    },
    ["conf.lua"] = { ".", by("ssfx"), { ["conf.lua"] = CONF .. 'require "ssfx"' } },
  }) do
    it("can be required through " .. name, function()
      make(table.unpack(case))
      archive()
      expectToPlay("love ../game.love")
    end)
  end

  it("can be renamed", function()
    make(".", by("effects"))
    sh("mv game/ssfx game/effects")
    expectToPlay("love ../game")
  end)

  it("needs neither the bundled art nor other systems' binaries", function()
    make(".", by("ssfx") .. ' assert(ssfx.init({ dir = "art" }) == 1) print "loaded" os.exit(0)')
    sh("rm -r game/ssfx/data game/ssfx/bin/*macos* game/ssfx/bin/*.dll")
    assert.matches("loaded\n$", shell.must(launch("love ../game")))
  end)

  it("runs in threads, and after a restart", function()
    make("lib", [[
      local threads = {}
      for i = 1, 3 do
        threads[i] = love.thread.newThread("assert(require('lib.ssfx').init() > 0)\n")
        threads[i]:start()
      end
      for _, thread in ipairs(threads) do
        thread:wait()
        assert(not thread:getError(), thread:getError())
      end
      if not love.filesystem.getInfo("restarted") then
        return love.filesystem.write("restarted", ""), love.event.quit("restart")
      end
    ]] .. by("lib.ssfx"))
    archive()
    expectToPlay("love ../game.love")
  end)

  it("starts four times at once", function()
    make(".", [[
      -- Each waits for the others, with its window open.
      love.filesystem.write("ready" .. arg[2], "")
      for i = 1, 4 do
        while not love.filesystem.getInfo("ready" .. i) do end
      end
    ]] .. by("ssfx"))
    archive()
    local _, output = expectToPlay("sh -c 'for i in 1 2 3 4; do love ../game.love $i & done; wait'")
    assert.equal(4, select(2, output:gsub("fire\ttrue", "")))
    assert.equal(expectedCopy() .. "\n", sh("ls " .. COPIES .. "*"))
  end)

  it("mends a copy that is half written, or damaged", function()
    make(".", by("ssfx"))
    archive()
    local bytes = shell.read(folder .. "/game/" .. BINARY)
    for _, damaged in ipairs({ bytes:sub(1, 50000), bytes:sub(1, 50000) .. ("\0"):rep(#bytes - 50000) }) do
      shell.write(folder .. "/" .. expectedCopy(), damaged)
      assert.is_true(shell.read(folder .. "/" .. expectToPlay("love ../game.love")) == bytes)
    end
  end)

  it("uses the new binary after an upgrade", function()
    make(".", by("ssfx"))
    archive()
    local old = expectToPlay("love ../game.love")
    sh("echo newer >> game/" .. BINARY)
    archive()
    assert.equal(expectedCopy(), (expectToPlay("love ../game.love")))
    assert.not_equal(old, expectedCopy())
  end)

  it("leaves alone a cjson of the game's, in Lua or in C, and sets no global", function()
    make(".", [[
      package.cpath = "/usr/lib/x86_64-linux-gnu/lua/5.1/?.so"
      local native = assert(package.loadlib(package.cpath:gsub("?", "cjson"), "luaopen_cjson"))()
      native.decode_max_depth(1)
      rawset(_G, "cjson", nil)
      setmetatable(_G, { __newindex = function(_, name) error("the global " .. name) end })
      local ssfx, ssfxLove = require "ssfx", require "ssfx.love"
      ssfx.init()
      ssfx.shutdown()
      assert(package.loaded.cjson == nil and require "cjson" == "the game's")
      assert(native.decode_max_depth() == 1 and native.decode("[NaN]"))
    ]], { ["cjson.lua"] = [[return "the game's"]] })
    expectToPlay("love ../game")
  end)

  it("is preferred to an ssfx that is installed", function()
    shell.write(folder .. "/elsewhere/ssfx/init.lua", 'error("the installed one")')
    shell.write(folder .. "/elsewhere/ssfx/load.lua", 'error("the installed one")')
    make("lib", 'package.path = "./?.lua;./?/init.lua" ' .. by("lib.ssfx"))
    expectToPlay("love ../game")
  end)

  it("says that it has no binary for a platform", function()
    for pretence, words in pairs({ ['love._os = "iOS"'] = "iOS on x64", ['jit.arch = "x86"'] = "Linux on x86" }) do
      make(".", pretence .. " " .. by("ssfx"))
      archive()
      expectRefusal("ssfx: this bundle has no binary for " .. words)
    end
  end)

  it("says that its binary was left out, or cannot be copied", function()
    make(".", by("ssfx"))
    archive()
    shell.write(folder .. "/" .. COPIES:sub(1, -2), "a file in the way")
    expectRefusal("ssfx: its binary cannot be copied to " .. folder)
    sh("zip -qd game.love " .. BINARY)
    expectRefusal(BINARY .. ", the binary for this machine, is missing")
  end)

  it("plays the example", function()
    make(".", "", {
      ["conf.lua"] = CONF .. shell.read("docs/examples/love/conf.lua"),
      ["main.lua"] = shell.read("docs/examples/love/main.lua") .. games.COUNT_BRIGHT_PIXELS,
    })
    archive()
    assert.is_true(tonumber(shell.must(launch("love ../game.love")):match("bright (%d+)")) > 500)
  end)
end)
