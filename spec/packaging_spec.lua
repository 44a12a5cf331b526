-- These install the last commit, not the working tree.
local expect = require("spec.support.expect")
local pixels = require("spec.support.pixels")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

local RELEASE = "ssfx-" .. ssfx.version

describe("the rock #packaging", function()
  local folder, count
  local function run(command)
    return shell.must(shell.FOR_A_FRESH_BUILD .. "cd " .. folder .. " && " .. command)
  end

  before_each(function()
    folder, count = shell.folder(), tostring((ssfx.init()))
    run("git clone -q " .. shell.quote(shell.root) .. " checkout")
  end)

  local function expectWorkingInstall(version)
    assert.equal("", run("git -C checkout status --porcelain"))
    run("rm -rf checkout && mkdir elsewhere")
    local function elsewhere(command) return run("cd elsewhere && " .. command) end
    local bundled = "../tree/share/lua/" .. version .. "/ssfx/"
    expect.contains(elsewhere("../tree/bin/ssfx --version"), ssfx.version)
    expect.contains(elsewhere("../tree/bin/ssfx check " .. bundled .. "data/vfx/atlas"), count .. " components")
    elsewhere("../tree/bin/ssfx demo --headless -o demo.png")
    local picture = pixels.load(folder .. "/elsewhere/demo.png")
    assert.is_true(select(2, picture:difference(pixels.solid(picture.w, picture.h, "k"))) > 20)
    expect.contains(elsewhere("cat " .. bundled .. "annotations.lua"), "---@meta")
    local luarocks = "luarocks --lua-version=" .. version .. " --tree ../tree "
    expect.contains(elsewhere('cat "$(' .. luarocks .. 'show --rock-dir ssfx)/include/ssfx.h"'), "ssfx_Api")
    local lua = version == "5.1" and "luajit" or "lua5.4"
    assert.equal(
      count .. "\n",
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

  it("installs from the source rock", function()
    run("make -C checkout dist")
    run("luarocks --lua-version=5.4 install --deps-mode=none --tree tree checkout/build/" .. RELEASE .. "-1.src.rock")
    expectWorkingInstall("5.4")
  end)

  it("installs from a release's rockspec alone, once its archive is at the URL", function()
    run('make -C checkout dist URL="file://$PWD/published/" && cp -r checkout/build/dist published')
    run("luarocks lint published/*.rockspec")
    run("luarocks --lua-version=5.4 install --deps-mode=none --tree tree published/*.rockspec")
    expectWorkingInstall("5.4")
  end)

  it("takes the URL of a folder, or of the archive", function()
    for url, expected in pairs({
      ["https://example.org/a%20b"] = "https://example.org/a%20b/" .. RELEASE .. ".tar.gz",
      ["https://example.org/v1.tar.gz"] = "https://example.org/v1.tar.gz",
    }) do
      run("make -C checkout dist URL=" .. url)
      local rockspec = {}
      assert(loadfile(("%s/checkout/build/dist/%s-1.rockspec"):format(folder, RELEASE), "t", rockspec))()
      assert.same({ ssfx.version .. "-1", expected }, { rockspec.version, rockspec.source.url })
    end
  end)

  it("admits Lua 5.1, 5.4 and 5.5, as LuaRocks reads it", function()
    local admitted = run("lua5.1 -e " .. shell.quote([[
      require("luarocks.core.cfg").arch = "any"
      local queries, versions, rockspec = require("luarocks.queries"), require("luarocks.core.vers"), {}
      setfenv(loadfile("checkout/rockspec/ssfx-scm-1.rockspec"), rockspec)()
      local lua = queries.from_dep_string(rockspec.dependencies[1])
      for minor = 0, 6 do
        local version = versions.parse_version("5." .. minor .. "-1")
        if versions.match_constraints(version, lua.constraints) then io.write(minor) end
      end]]))
    assert.equal("145", admitted)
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
      " successes / 0 failures / 0 errors"
    )
  end)

  it("says how to go on without SDL2, and builds that way", function()
    shell.write(folder .. "/bin/sdl2-config", "#!/bin/sh\nexit 127\n")
    local make = 'chmod +x bin/* && PATH="$PWD/bin:$PATH" make -C checkout install PREFIX="$PWD/tree"'
    expect.contains(run(make .. " || true"), "SDL2 was not found", "WITH_SDL=no")
    run(make .. " WITH_SDL=no")
    expect.contains(run("tree/bin/ssfx check checkout/data/vfx/atlas"), count .. " components")
    expect.contains(run("tree/bin/ssfx demo --headless -o demo.png || true"), "needs SDL")
  end)
end)
