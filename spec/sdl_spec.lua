local expect = require("spec.support.expect")
local machine = require("spec.support.machine")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local probe = require("probe")
local Random = require("spec.support.random")
local sdl = require("ssfx.sdl")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

local LAYERS = {
  { id = "flag", art = "rg by", pivot = { x = 0, y = 0 } },
  { id = "white", art = pixels.solid(4, 4, "w") },
  { id = "dot", art = ".... .ww. .ww. ...." },
  -- A red tile between green ones: touching it, one texel away, and above and below it.
  { id = "crowded", art = "gggggg gggggg ggrr.g ggrr.g gggggg gggggg", tileSize = 2 },
  { id = "big_red", art = pixels.solid(128, 128, "r"), pivot = { x = 0, y = 0 } },
  { id = "big_blue", art = pixels.solid(128, 128, "b"), pivot = { x = 0, y = 0 } },
}

for _, renderer in ipairs(machine.renderers) do
  describe("the " .. renderer .. " renderer", function()
    local screen, batch
    local function open(width, height, filter)
      if screen then screen:close() end
      screen =
        assert(sdl.open({ width = width, height = height, headless = true, renderer = renderer, filter = filter }))
    end
    local function drawn(...)
      screen:clear(0, 0, 0)
      for _, drawable in ipairs({ batch, ... }) do
        screen:draw(drawable)
      end
      return pixels.ofScreen(screen)
    end

    before_each(function()
      pack.load(LAYERS, { pageSize = 128 })
      batch = ssfx.newBatch()
      open(4, 4)
    end)
    after_each(function() screen:close() end)

    for name, case in pairs({
      ["puts the pivot at x, y"] = { { 1, 2 }, "kkkk kkkk krgk kbyk" },
      ["turns a quarter clockwise"] = { { 2, 2, math.pi / 2 }, "kkkk kkkk brkk ygkk" },
      ["turns a half"] = { { 2, 2, math.pi }, "ybkk grkk kkkk kkkk" },
      ["turns a quarter back"] = { { 2, 2, -math.pi / 2 }, "kkgy kkrb kkkk kkkk" },
      ["flips across"] = { { 2, 2, 0, -1, 1 }, "kkkk kkkk grkk ybkk" },
      ["flips down"] = { { 2, 2, 0, 1, -1 }, "kkby kkrg kkkk kkkk" },
      ["clips at the edge"] = { { -1, -1 }, "ykkk kkkk kkkk kkkk" },
    }) do
      it(name, function()
        batch:add("flag", 0, (table.unpack or unpack)(case[1]))
        assert.equal(case[2], drawn():sketch())
      end)
    end

    it("follows the camera", function()
      open(4, 4, "nearest")
      batch:add("flag", 0, 100, 50)
      screen:setCamera(100, 50, 2)
      assert.equal("rrgg rrgg bbyy bbyy", drawn():sketch())
    end)

    it("tints each sprite by itself, upright or not", function()
      batch:setColor(1, 0, 0)
      batch:add("white", 0, -1, 2)
      batch:setColor(0, 1, 0)
      batch:add("white", 0, 4, 2, math.pi / 2)
      batch:setColor(1, 1, 1)
      batch:add("white", 0, 2, 5, math.pi)
      assert.equal("rkgg rkgg rkgg wwww", drawn():sketch())
    end)

    it("blends by alpha, or adds", function()
      local glow = ssfx.newBatch({ blend = "add" })
      batch:setColor(0.8, 0.4, 0)
      batch:add("white", 0, 2, 2)
      batch:setColor(0, 0, 1, 0.5)
      batch:add("white", 0, -1, 2)
      glow:setColor(1, 0, 1, 0.5)
      glow:add("white", 0, 5, 2)
      local picture = drawn(glow)
      expect.near({ 102, 51, 128, 255 }, { picture:rgba(0, 0) }, 2)
      expect.near({ 255, 102, 128, 255 }, { picture:rgba(3, 0) }, 2)
    end)

    it("draws from several pages in order, and uploads each that it draws once", function()
      for i, id in ipairs({ "big_red", "big_blue", "big_red" }) do
        batch:add(id, 0, i, 0)
      end
      drawn()
      assert.equal("krbr", drawn():crop(0, 0, 4, 1):sketch())
      assert.same({ 6, 6, 2 }, { screen:stats() })
      assert.is_true(ssfx.atlas.pageCount() > 2)
    end)

    it("uploads ahead the pages of sprites, but not the whole sheets", function()
      screen:upload()
      local uploads = select(3, screen:stats())
      for _, id in ipairs(ssfx.listComponents()) do
        batch:add(id, 0, 0, 0)
      end
      drawn()
      assert.equal(uploads, select(3, screen:stats()))
      batch:addRegion("vfx_big_red", 0, 0, 9, 9)
      assert.equal("rrrr rrrr rrrr rrrr", drawn():sketch())
      assert.equal(uploads + 1, select(3, screen:stats()))
    end)

    it("shows no neighbour at 10x zoom", function()
      open(60, 60)
      screen:setCamera(-3, -3, 10)
      for _, angle in ipairs({ 0, 0.7 }) do
        batch:clear()
        batch:add("crowded", 0.45, 0, 0, angle)
        local picture, red = drawn(), 0
        for r, g in picture.bytes:gmatch("(.)(.)..") do
          assert.equal(0, g:byte())
          red = red + r:byte() / 255
        end
        assert.near(400, red, 12)
      end
    end)

    it("leaves no dark fringe", function()
      open(60, 60)
      batch:add("dot", 0, 30.3, 30.3, 0.5, 10)
      screen:clear(1, 1, 1)
      screen:draw(batch)
      assert.is_true(pixels.ofScreen(screen):difference(pixels.solid(60, 60, "w")) <= 2)
    end)

    it("keeps ssfx_white solid at any stretch", function()
      open(600, 4)
      for _, size in ipairs({ { 600, 4 }, { 1e6, 1e6 } }) do
        batch:clear()
        batch:addRegion("ssfx_white", 300, 2, size[1], size[2])
        assert.equal(pixels.solid(600, 4, "w").bytes, drawn().bytes)
      end
    end)

    it("survives sprites of absurd size", function()
      for _, scale in ipairs({ 1e-30, 0, 3e4, 1e9, 1e30 }) do
        batch:add("white", 0, 1, 1, 0.5, scale)
      end
      batch:add("big_red", 0, 0, 0)
      assert.equal(pixels.solid(4, 4, "r").bytes, drawn().bytes)
    end)

    it("draws more sprites than one call's indices reach, frame after frame", function()
      batch = ssfx.newBatch({ capacity = 20000 })
      for frame = 1, 6 do
        batch:clear()
        for i = 1, 20000 do
          batch:add("flag", 0, i < 20000 and 0 or 2, frame % 2 * 2)
        end
        assert.equal(frame % 2 == 0 and "rgrg byby kkkk kkkk" or "kkkk kkkk rgrg byby", drawn():sketch())
      end
    end)

    it("keeps each of a frame's many draws, whatever their sizes", function()
      local SIZES = { 70, 3000, 1, 3000, 3000, 9000, 64, 63, 30000, 5000, 30000, 30000 }
      open(#SIZES * 2, 2)
      batch = ssfx.newBatch({ capacity = 30000 })
      for i, size in ipairs(SIZES) do
        batch:clear()
        for _ = 1, size - 1 do
          batch:add("flag", 0, i * 2 - 2, 0, 0, 0.001)
        end
        batch:add("flag", 0, i * 2 - 2, 0)
        screen:draw(batch)
      end
      assert.equal(("rg"):rep(#SIZES) .. " " .. ("by"):rep(#SIZES), pixels.ofScreen(screen):sketch())
    end)

    it("draws in turn with another screen", function()
      local other = assert(sdl.open({ width = 2, height = 1, headless = true, renderer = renderer }))
      finally(function() other:close() end)
      for _ = 1, 100 do
        batch:add("flag", 0, 0, 0)
      end
      screen:upload()
      other:upload()
      for _ = 1, 2 do
        other:clear(0, 0, 0)
        assert.equal("rgkk bykk kkkk kkkk", drawn():sketch())
        other:draw(batch)
        assert.equal("rg", pixels.ofScreen(other):sketch())
      end
    end)

    it("shows patches, however many come between two draws", function()
      batch:add("flag", 0, 0, 0)
      drawn()
      for _, count in ipairs({ 0, 3, 40 }) do
        local letter = count == 3 and "b" or "g"
        ssfx.atlas.patch("vfx_flag", pixels.solid(2, 2, letter).bytes)
        for _ = 1, count do
          ssfx.atlas.patch("ssfx_white", pixels.solid(4, 4, "w").bytes)
        end
        assert.equal(pixels.COLORS[letter], drawn():texel(1, 1))
      end
    end)

    it("uploads again after a device reset", function()
      for _ = 1, 100 do
        batch:add("flag", 0, 0, 0)
      end
      drawn()
      assert.is_true(probe.pushDeviceReset())
      assert.equal("rgkk bykk kkkk kkkk", drawn():sketch())
      assert.equal(2, select(3, screen:stats()))
    end)

    it("draws a scene the same with and without trim", function()
      open(320, 240)
      local pictures, dir = {}, shell.shared("art/endless-sky") or ssfx.bundledDir
      for i, trim in ipairs({ false, true }) do
        ssfx.shutdown()
        ssfx.init({ dir = dir, trim = trim })
        local random = Random.new(5)
        for _, id in ipairs(ssfx.listComponents()) do
          batch:add(
            id,
            random:between(0, 0.3),
            random:between(0, 320),
            random:between(0, 240),
            random:between(0, 6),
            0.7
          )
        end
        pictures[i] = drawn()
      end
      local worst, mean = pictures[1]:difference(pictures[2])
      assert(worst <= 24 and mean < 0.05, ("worst %d, mean %f"):format(worst, mean))
      assert.is_true(select(2, pictures[1]:difference(pixels.solid(320, 240, "k"))) > 10)
    end)

    it("of a host draws into its target and viewport, and leaves its state as found", function()
      local host = probe.openRenderer(renderer)
      local state, attached = probe.rendererState(host), sdl.attach(host)
      batch:add("flag", 0, -1, 0)
      batch:add("flag", 0, 1, 0, 0, 1, 1)
      attached:clear("#ffffff")
      attached:draw(batch)
      assert.same({ 32, 24 }, { attached:size() })
      assert.equal("grgw ybyw", pixels.ofScreen(attached):crop(0, 0, 4, 2):sketch())
      assert.equal(state, probe.rendererState(host))
      attached:close()
      sdl.attach(host):draw(ssfx.newBatch())
      local target = pixels.wrap(probe.closeRenderer(host), 64, 64)
      collectgarbage()
      assert.equal("bbbbb bgrgw bybyw bwwww", target:crop(7, 15, 5, 4):sketch())
    end)

    -- A long run takes another route on OpenGL than a short one.
    for name, prepare in pairs({
      plain = function() end,
      ["scaled and clipped"] = function(host) probe.scaleRenderer(host, 2, 3) end,
      letterboxed = function(host) probe.letterboxRenderer(host, 16, 32) end,
    }) do
      it(("of a %s host draws many sprites at once as it does one by one, amid the host's own"):format(name), function()
        local function picture(spritesAtOnce)
          local host, random = probe.openRenderer(renderer), Random.new(3)
          prepare(host)
          local attached = sdl.attach(host)
          for _, blend in ipairs({ "alpha", "add" }) do
            batch = ssfx.newBatch({ blend = blend })
            probe.drawAsHost(host)
            for i = 1, 200 do
              batch:setColor(random:between(0, 1), 1, random:between(0, 1), 0.3)
              batch:add("flag", 0, random:between(-2, 30), random:between(-2, 30), i, 2)
              if i % spritesAtOnce == 0 then
                attached:draw(batch)
                batch:clear()
              end
            end
          end
          probe.drawAsHost(host)
          attached:close()
          return pixels.wrap(probe.closeRenderer(host), 64, 64)
        end
        local together = picture(200)
        assert.equal(0, (together:difference(picture(1))))
        assert.is_true(select(2, together:difference(pixels.solid(64, 64, "b"))) > 3)
      end)
    end

    for _, case in ipairs({ { 16, 32, 32, 64 }, { 32, 16, 64, 32 }, { 15, 22, 43, 64 } }) do
      it(("of a host letterboxed to %dx%d gives the pixels between the bars"):format(case[1], case[2]), function()
        local host = probe.openRenderer(renderer)
        probe.letterboxRenderer(host, case[1], case[2])
        local attached = sdl.attach(host)
        finally(function()
          attached:close()
          probe.closeRenderer(host)
        end)
        attached:clear("#ff0000")
        assert.same({ case[1], case[2] }, { attached:size() })
        assert.same({ case[3], case[4] }, { attached:pixelSize() })
        assert.is_true(pixels.solid(case[3], case[4], "r").bytes == attached:pixels())
      end)
    end
  end)
end

describe("a screen", function()
  local HEADLESS = { width = 2, height = 1, headless = true }

  it("draws alike with both renderers", function()
    ssfx.init()
    local batch, pictures = ssfx.newBatch(), {}
    for i, id in ipairs(ssfx.listComponents()) do
      batch:add(id, 0.1, i % 6 * 50.3, i * 9.1, i, 0.5 + i % 3 * 0.6)
    end
    for i, renderer in ipairs({ "opengl", "software" }) do
      local screen = assert(sdl.open({ width = 300, height = 200, headless = true, renderer = renderer }))
      screen:draw(batch)
      pictures[i] = pixels.ofScreen(screen)
      screen:close()
    end
    assert.is_true(select(2, pictures[1]:difference(pictures[2])) < 1)
  end)

  it("saves what it has drawn", function()
    local screen, path = assert(sdl.open(HEADLESS)), shell.folder() .. "/shot.png"
    screen:clear("#ffff00")
    assert.is_true(screen:save(path))
    screen:close()
    assert.equal("yy", pixels.load(path):sketch())
  end)

  it("names a mistake", function()
    local screen = assert(sdl.open(HEADLESS))
    expect.raises(function() screen:draw(io.stdout) end, "expected a batch")
    expect.raises(function() screen.draw(ssfx.newBatch()) end, "expected a screen")
    expect.raises(function() screen:clear("sky") end, "colour", "bg_deep")
    expect.raises(function() sdl.open({ width = 1, height = 1, full = true }) end, "'full'", "headless")
    expect.raises(function() sdl.attach(screen) end, "renderer")
    screen:close()
    screen:close()
    expect.raises(function() screen:size() end, "closed")
    expect.contains(
      select(2, sdl.open({ width = 1, height = 1, headless = true, renderer = "x" })),
      "opengl",
      "software"
    )
  end)

  it("closes at the end of a <close> scope #lua54", function()
    local screen = assert(sdl.open(HEADLESS))
    assert(load("local screen <close> = ..."))(screen)
    expect.raises(function() screen:size() end, "closed")
  end)

  it("that is a window is refused when there is no display", function()
    local output = shell.must("env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR -u SDL_VIDEODRIVER "
      .. shell.luaCommand([[print(require("ssfx.sdl").open { width = 9, height = 9 })]]))
    assert.matches("^nil\t[^\n]*no display", output)
  end)

  it("that is headless works where SDL has no video driver to offer", function()
    assert.equal("255\t255\t0\t255\nnil\nnil\n", shell.must("env SDL_VIDEODRIVER=none " .. shell.luaCommand([[
      local ssfx, sdl = require "ssfx", require "ssfx.sdl"
      ssfx.init()
      local screen, batch = assert(sdl.open { width = 9, height = 9, headless = true }), ssfx.newBatch()
      batch:setColor(1, 1, 0)
      batch:addRegion("ssfx_white", 0, 0, 40, 40)
      screen:draw(batch)
      print(screen:pixels():byte(-4, -1))
      print(screen:poll())
      print((sdl.open { width = 9, height = 9, headless = true, renderer = "opengl" }))]])))
  end)

  it("hears one quit for a close button, whether or not that was the last window", function()
    local screen = assert(sdl.open(HEADLESS))
    finally(function() screen:close() end)
    for _, isLast in ipairs({ false, true }) do
      repeat until not screen:poll()
      probe.pushWindowClose(isLast)
      assert.equal("quit", screen:poll())
      assert.is_nil(screen:poll())
    end
  end)

  describe("on a dense display, with small textures and a short queue,", function()
    local preload
    setup(function()
      preload = shell.folder() .. "/display.so"
      shell.must("gcc -shared -fPIC $(sdl2-config --cflags) spec/sdl/display.c -o " .. preload)
    end)
    local function run(script)
      return shell.must(("xvfb-run -a env LD_PRELOAD=%s %s"):format(preload, shell.luaCommand(script)))
    end

    for _, renderer in ipairs({ "opengl", "software" }) do
      it("draws on every pixel with " .. renderer .. ", at the same coordinates #sized", function()
        assert.equal("100\t50\t200\t100\nkkk kww kww kwk\n", run(([[
          local ssfx, sdl, pixels = require "ssfx", require "ssfx.sdl", require "spec.support.pixels"
          ssfx.init { pageSize = 512 }
          local screen, batch = assert(sdl.open { width = 100, height = 50, renderer = %q }), ssfx.newBatch()
          batch:addRegion("ssfx_white", 90.25, 40.75, 0.5, 1.5)
          batch:addRegion("ssfx_white", 90.75, 40.5, 0.5, 1)
          screen:clear(0, 0, 0)
          screen:draw(batch)
          local w, h = screen:size()
          print(w, h, screen:pixelSize())
          print(pixels.wrap(screen:pixels(), 200, 100):crop(179, 79, 3, 4):sketch())]]):format(renderer)))
      end)
    end

    it("draws a long run past SDL's queue with opengl #sized", function()
      assert.equal("255\t255\t0\t255\n", run([[
        local ssfx, sdl = require "ssfx", require "ssfx.sdl"
        ssfx.init { pageSize = 512 }
        local screen, batch = assert(sdl.open { width = 9, height = 9, renderer = "opengl" }), ssfx.newBatch()
        batch:setColor(1, 1, 0)
        for _ = 1, 1000 do batch:addRegion("ssfx_white", 0, 0, 2, 2) end
        screen:draw(batch)
        print(screen:pixels():byte(1, 4))]]))
    end)

    it("names pageSize for a page that is too large #sized", function()
      expect.contains(run([[
        local ssfx, sdl = require "ssfx", require "ssfx.sdl"
        ssfx.atlas.reserve("wide", 2000, 2)
        local screen, batch = assert(sdl.open { width = 9, height = 9 }), ssfx.newBatch()
        batch:addRegion("wide", 0, 0, 9, 9)
        print(pcall(screen.draw, screen, batch))]]), "false", "2048x", "1024x1024", "pageSize")
    end)
  end)

  it("says what is missing when SDL cannot be loaded", function()
    local status, output = shell.run(shell.luaCommand([[require "ssfx"; package.cpath = ""; require "ssfx.sdl"]]))
    assert.equal(1, status)
    expect.contains(output, "needs SDL")
  end)

  it("that is a real window hears keys, the mouse and a resize", function()
    local output = shell.must("xvfb-run -a " .. shell.luaCommand([[
      local sdl = require "ssfx.sdl"
      local screen = assert(sdl.open { width = 200, height = 100, title = "spec window" })
      screen:clear(1, 0, 0)
      print(screen:pixels():byte(1, 3))
      screen:present()
      local function send(actions, awaited)
        os.execute("xdotool search --sync --name 'spec window' " .. actions)
        local deadline = sdl.time() + 20
        repeat
          local event = { screen:poll() }
          if event[1] then print(table.concat(event, " ")) else sdl.sleep(0.01) end
        until event[1] == awaited or sdl.time() > deadline
      end
      send("windowfocus --sync windowsize %1 300 150", "resize")
      send("mousemove --window %1 30 40 key --window 0 Left", "keyup")
      send("sleep 0.1 click --window 0 3", "mouseup")
      send("click --window 0 4", "wheel")
      print(screen:size())]]))
    expect.contains(output, "255\t0\t0\n", "keydown left\n", "keyup left\n", "mousemove 30 40\n", "mousedown 30 40 3\n",
      "mouseup 30 40 3\n", "wheel 0 1\n", "resize 300 150\n", "300\t150\n")
  end)
end)
