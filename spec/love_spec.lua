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
    output, folder = games.runSpec("drawing", files)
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

  it("draw leaves the graphics state as found, even when it fails", function()
    expect.contains(output, "state\t0.5\t0.25\t0\t1\n", "state\tback\tscreen\tpremultiplied\n")
    expect.contains(output, "after failing\t1\t0\t0\t1\n")
  end)

  it("fill and texture let a game draw the same by itself", function()
    assert.equal(0, (picture("scene"):difference(picture("filled"))))
  end)

  it("effects on a transparent canvas look the same once it is drawn as premultiplied", function()
    local worst, mean = picture("scene"):difference(picture("layered"))
    assert(worst <= 6 and mean < 0.2, ("worst %d, mean %f"):format(worst, mean))
  end)

  it("draw follows the transform, and LÖVE's default filter until setFilter is called", function()
    assert.equal("?rrgg? ?rrgg? ?bbyy? ?bbyy?", picture("default nearest"):crop(0, 0, 6, 4):sketch())
    assert.equal("??", picture("linear"):crop(2, 1, 2, 1):sketch())
    assert.equal(0, (picture("linear"):difference(picture("set linear"))))
  end)

  it("draw uses the game's vertex and pixel shader", function()
    assert.equal("???bbrr? ???bbrr? ???gg???", picture("shaded"):crop(0, 0, 8, 3):sketch())
  end)

  it("draw shows a patch, and grows with its batch", function()
    assert.equal("wwwwww?", picture("patched"):crop(0, 0, 7, 1):sketch())
  end)

  it("draw builds many sprites in OpenGL's buffer, and shows each frame's own", function()
    expect.contains(output, "mapped\t900 800 none 1000 0\n", "mapped garbage\t0\n")
    for frame = 1, 9 do
      local row = "w" .. ("?"):rep(frame - 1) .. "w" .. ("?"):rep(10 - frame)
      assert.equal(frame == 8 and ("?"):rep(11) or row, picture("crowd " .. frame):crop(0, 0, 11, 1):sketch())
    end
  end)

  it("draw uploads only the pages that it needs, and many patches without copying a page", function()
    expect.contains(output, "uploaded\t1\ttrue\n", "patching\ttrue\n")
  end)

  it("patches outlast love.window.setMode", function()
    assert.equal(("g"):rep(80) .. "?", picture("new mode"):crop(0, 1, 81, 1):sketch())
  end)

  it("draw makes no garbage, and sizes a mesh by what is drawn", function()
    expect.contains(output, "garbage\t0\n", "small mesh\ttrue\n")
  end)

  it("a mistake is named, and so is pageSize for a page that is too large", function()
    expect.contains(output, "expected a batch", "page: expected", "up to 1024x1024: give ssfx.init a pageSize")
  end)

  it("files are found in the game and then on disk, and a restart defines its presets again", function()
    local files = pack.of({ { id = "flag" } })
    files["both.png"] = pixels.solid(2, 2, "y"):png()
    local once = "loaded\t2\t0\nboth.png\t2\ttrue\ttrue\ndisk.png\t2\ttrue\ttrue\nabsent\tnil\tnil\n"
      .. "drawn\t255\t255\t0\n"
    local printed = games.runSpec("restart", files)
    expect.contains(printed, "star\t#111111\n" .. once, "star\t#222222\n" .. once)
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
