local expect = require("spec.support.expect")
local games = require("spec.support.love")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local sdl = require("ssfx.sdl")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

describe("inside LÖVE, from a .love file,", function()
  local output, folder, art
  setup(function()
    local files = pack.of({ { id = "flag" } })
    art = pack.save(files) .. "/art"
    files["main.lua"], files["scene.lua"] = shell.read("spec/love/main.lua"), shell.read("spec/love/scene.lua")
    output, folder = games.run(files)
  end)

  local function picture(name)
    return pixels.wrap(shell.read(folder .. "/" .. name), 320, 240)
  end

  it("a seeded scene is that of ssfx.sdl, within 3 of 255 in any pixel", function()
    expect.contains(output, "loaded\t" .. ssfx.init({ dir = { ssfx.bundledDir, art }, pageSize = 512 }))
    local screen = assert(sdl.open({ width = 320, height = 240, headless = true, renderer = "opengl" }))
    local batch, fx = require("spec.love.scene")()
    screen:clear("bg_deep")
    screen:draw(batch)
    screen:draw(fx)
    local worst = pixels.ofScreen(screen):difference(picture("scene"))
    screen:close()
    assert(worst <= 3, worst)
  end)

  it("draw follows the transform and the filter, and leaves the graphics state as found", function()
    assert.equal("?rrgg? ?rrgg? ?bbyy? ?bbyy?", picture("transformed"):crop(0, 0, 6, 4):sketch())
    expect.contains(output, "state\t0.5\t0.25\t0\t1\n", "state\tscreen\tpremultiplied\n")
  end)

  it("draw shows a patch, and grows with its batch", function()
    assert.equal("wwwwww?", picture("patched"):crop(0, 0, 7, 1):sketch())
  end)

  it("draw makes no garbage, and refuses what is not a batch", function()
    expect.contains(output, "garbage\t0\n", "expected a batch")
  end)

  it("the example game plays", function()
    local bright = games.run({
      ["conf.lua"] = shell.read("docs/examples/love/conf.lua"),
      ["main.lua"] = shell.read("docs/examples/love/main.lua") .. games.COUNT_BRIGHT_PIXELS,
    }):match("bright (%d+)")
    assert.is_true(tonumber(bright) > 500)
  end)
end)

describe("ssfx.love", function()
  it("says so when it is required outside LÖVE", function()
    expect.contains(select(2, shell.run(shell.luaCommand('require "ssfx.love"'))), "only inside LÖVE")
  end)
end)
