-- These install the last commit, not the working tree.
local expect = require("spec.support.expect")
local pixels = require("spec.support.pixels")
local shell = require("spec.support.shell")

local CLEAN = "unset LUA_PATH LUA_CPATH MAKEFLAGS BUILD SPECS SKIP_TAGS DISPLAY; export MAKEFLAGS=-j2; "

describe("the rock #packaging", function()
  local folder
  local function run(command)
    return shell.must(CLEAN .. "cd " .. folder .. " && " .. command)
  end

  before_each(function()
    folder = shell.folder()
    run("git clone -q " .. shell.quote(shell.root) .. " checkout")
  end)

  local function expectWorkingInstall(version)
    assert.equal("", run("git -C checkout status --porcelain"))
    run("rm -rf checkout && mkdir elsewhere")
    local function elsewhere(command) return run("cd elsewhere && " .. command) end
    local bundled = "../tree/share/lua/" .. version .. "/ssfx/"
    expect.contains(elsewhere("../tree/bin/ssfx --version"), "0.1.0")
    expect.contains(elsewhere("../tree/bin/ssfx check " .. bundled .. "data/vfx/atlas"), "22")
    elsewhere("../tree/bin/ssfx demo --headless -o demo.png")
    local picture = pixels.load(folder .. "/elsewhere/demo.png")
    assert.is_true(select(2, picture:difference(pixels.solid(picture.w, picture.h, "k"))) > 20)
    expect.contains(elsewhere("cat " .. bundled .. "annotations.lua"), "---@meta")
    local luarocks = "luarocks --lua-version=" .. version .. " --tree ../tree "
    expect.contains(elsewhere('cat "$(' .. luarocks .. 'show --rock-dir ssfx)/include/ssfx.h"'), "ssfx_Api")
    local lua = version == "5.1" and "luajit" or "lua5.4"
    assert.equal(
      "22\n",
      elsewhere('eval "$(' .. luarocks .. 'path)" && ' .. lua .. [[ -e 'print((require("ssfx").init()))']])
    )
  end

  for _, version in ipairs({ "5.4", "5.1" }) do
    it("installs from a checkout for Lua " .. version, function()
      run(
        "cd checkout && luarocks --lua-version="
          .. version
          .. " make --deps-mode=none --tree ../tree rockspec/ssfx-scm-1.rockspec"
      )
      expectWorkingInstall(version)
    end)
  end

  it("installs from the source rock, whose rockspec passes lint", function()
    run("make -C checkout dist && luarocks lint checkout/build/dist/ssfx-0.1.0-1.rockspec")
    run("luarocks --lua-version=5.4 install --deps-mode=none --tree tree checkout/build/ssfx-0.1.0-1.src.rock")
    expectWorkingInstall("5.4")
  end)

  it("installs from a git+file URL", function()
    local rockspec = shell.read(folder .. "/checkout/rockspec/ssfx-scm-1.rockspec")
    shell.write(
      folder .. "/ssfx-scm-1.rockspec",
      (rockspec:gsub("git%+file://%.", "git+file://" .. folder .. "/checkout"))
    )
    run("luarocks --lua-version=5.4 install --deps-mode=none --tree tree ssfx-scm-1.rockspec")
    expectWorkingInstall("5.4")
  end)

  it("passes luarocks lint, and runs its specs with luarocks test", function()
    run("luarocks lint checkout/rockspec/ssfx-scm-1.rockspec")
    expect.contains(
      run("cd checkout && luarocks --lua-version=5.4 test rockspec/ssfx-scm-1.rockspec -- SPECS=spec/lookup_spec.lua"),
      "4 successes / 0 failures"
    )
  end)

  it("says how to go on without SDL2, and builds that way", function()
    shell.write(folder .. "/bin/sdl2-config", "#!/bin/sh\nexit 127\n")
    local make = 'chmod +x bin/* && PATH="$PWD/bin:$PATH" make -C checkout install PREFIX="$PWD/tree"'
    expect.contains(run(make .. " || true"), "SDL2 was not found", "WITH_SDL=no")
    run(make .. " WITH_SDL=no")
    expect.contains(run("tree/bin/ssfx check checkout/data/vfx/atlas"), "22")
    expect.contains(run("tree/bin/ssfx demo --headless -o demo.png || true"), "needs SDL")
  end)
end)
