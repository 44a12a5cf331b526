local expect = require("spec.support.expect")
local pack = require("spec.support.pack")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

-- Everything here is built against, and run from, what `make install` staged.
describe("a host #lua54", function()
  local folder, installed
  setup(function()
    folder = pack.save(pack.of({ { id = "a", art = "rgb" } }))
    shell.must("env -u MAKEFLAGS -u BUILD -u EXTRA_FLAGS -u LUA make install PREFIX=/opt/game DESTDIR=" .. folder)
    installed = "cd " .. folder .. " && export LUA_CPATH='opt/game/lib/lua/5.4/?.so;;' "
      .. "LUA_PATH='opt/game/share/lua/5.4/?.lua;opt/game/share/lua/5.4/?/init.lua' && "
  end)

  local function compile(compiler, source, libraries)
    local flags = " -Wall -Wextra -Wpedantic -Werror -Iopt/game/include -I/usr/include/lua5.4 -o program "
    local path = shell.quote(shell.root .. "/" .. source)
    shell.must(installed .. compiler .. flags .. path .. " -llua5.4 " .. (libraries or ""))
  end

  local SCRIPT = shell.quote([[
    local ssfx = require "ssfx"
    ssfx.init { dir = "art" }
    ssfx.definePreset { id = "own", temperature = 0, brightness = 0, saturation = 0,
      overrides = { bg_star = "#002a00" } }
    local batch, fx = ssfx.newBatch { blend = "add" }, ssfx.newEffects()
    batch:add("a", 0, 20, 5)
    fx:spawn("a", 30, 5)
    fx:spawn("a", 900, 5)
    fx:spawn(ssfx.newStyle { component = "a", layer = 2 }, 40, 5)
    return batch, fx, fx:layers(2), io.stdout]])

  it("in C++ reads the palette, components, pages and quads with ssfx.h alone", function()
    compile("g++", "spec/support/host.cpp")
    assert.equal(table.concat({
      'ssfx is not loaded in this Lua state: require "ssfx" first',
      "biome amethyst_drift, unknown 0",
      "palette own 2 42",
      "a loop 3, frame 2 is 0 255 0",
      "1 quad at 19, blend 1",
      "2 quad at 39, blend 0",
      "1 quad at 59, blend 0",
      "not drawable",
      "blended 1 to noir, unknown 0",
      "room 0: at 19, own 0 0",
      "room 1: at 19, own 1 19\n",
    }, "\n"), shell.must(installed .. "./program " .. SCRIPT))
  end)

  local function runWithHeader(pattern, replacement, flags)
    local header, changes = shell.read(folder .. "/opt/game/include/ssfx.h"):gsub(pattern, replacement)
    assert.equal(1, changes)
    shell.write(folder .. "/other/ssfx.h", header)
    compile("g++ -Iother " .. (flags or ""), "spec/support/host.cpp")
    return shell.run(installed .. "./program " .. SCRIPT)
  end

  it("keeps working with a module that has only added functions", function()
    local status, output = runWithHeader("(%(%*check_color%)[^\n]*\n).-(} ssfx_Api;)", "%1%2", "-DFIRST_FUNCTIONS_ONLY")
    assert.equal(0, status)
    expect.contains(output, "palette own 2 42", "1 quad at 59")
  end)

  it("is told if the module lacks a function, or has changed one", function()
    for message, edit in pairs({
      ["module is too old"] = { "} ssfx_Api;", "void (*later)(void); %0" },
      ["version 999 of ssfx.h"] = { "(define SSFX_API_VERSION) %d+", "%1 999" },
    }) do
      local status, output = runWithHeader(edit[1], edit[2])
      assert.equal(1, status)
      expect.contains(output, message)
    end
  end)

  it("finds the table of version 1 in its order, with anything new at the end", function()
    local header, names = shell.read("src/ssfx.h"), {}
    for name in header:gmatch("%(%*([%w_]+)%)%(") do
      names[#names + 1] = name
    end
    expect.contains(header, "define SSFX_API_VERSION 1\n")
    assert.matches("^palette palette_revision set_palette set_biome art art_revision component_count component_id "
      .. "component frame page_count page page_changes build check_color "
      .. "blend_palette next_page_change page_holds_sprites build_into", table.concat(names, " "))
  end)

  it("like the example engine draws effects between its own drawing, in a second Lua state", function()
    compile("gcc", "docs/examples/engine.c", "$(sdl2-config --cflags --libs)")
    shell.must(
      installed .. "xvfb-run -a ./program " .. shell.quote(shell.root .. "/docs/examples/gameplay.lua") .. " shot.bmp"
    )
    local bitmap = shell.read(folder .. "/shot.bmp")
    local function hexAt(x, y)
      local at = #bitmap - (y + 1) * 640 * 3 + x * 3
      return ("#%02x%02x%02x"):format(bitmap:sub(at + 1, at + 3):reverse():byte(1, 3))
    end
    -- The second state found the revision that the first had left, and so took the biome's second preset.
    ssfx.setPalette("rose_quartz")
    assert.same({ ssfx.resolveSlot("bg_deep"), ssfx.resolveSlot("terrain_edge"), ssfx.resolveSlot("terrain_base") },
      { hexAt(600, 20), hexAt(415, 301), hexAt(415, 310) })
    -- The missile met the ground at x = 60 + 240 / tan(0.6), about a quarter of a second ago.
    assert.matches("^#[ef]", hexAt(415, 285))
  end)
end)
