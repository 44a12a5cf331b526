local Viewer = require("ssfx.cli.viewer")
local Watcher = require("ssfx.cli.watcher")
local aseprite = require("spec.support.aseprite")
local cjson = require("cjson")
local command = require("spec.support.command")
local lfs = require("lfs")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

describe("the ssfx command", function()
  local run, expect, write, list = command.run, command.expect, command.write, command.list
  local LAYERS = {
    { id = "blink", art = "r..g ....", fps = 12.5, pivot = { x = 0.25, y = 2 } },
    { id = "boom", art = "...bbb... .y.bbb... ...bbb...", loopMode = "oneshot", fps = 0.3, pivot = { x = 1, y = -7 } },
  }

  local function without(module)
    return ("package.preload[%q] = function() error('absent', 0) end"):format(module)
  end

  -- An Aseprite export with unequal durations and a ping-pong.
  local function writeShip(stem)
    local frames = {}
    for i, duration in ipairs({ 100, 33, 250 }) do
      frames[i] = { frame = { x = 2 * i - 2, y = 0, w = 2, h = 1 }, duration = duration }
    end
    local tags = { { name = "sway", from = 0, to = 2, direction = "pingpong" } }
    write(stem .. ".json", cjson.encode({ frames = frames, meta = { frameTags = tags } }))
    write(stem .. ".png", pixels.sketch("rg.byw"):png())
  end

  -- An Aseprite file with a frame of each sketch, and a tag on the last.
  local function writeSprite(path, ...)
    local sprite = { w = 2, h = 1 }
    for i, sketch in ipairs({ ... }) do
      sprite[i] = { aseprite.cel({ image = pixels.sketch(sketch) }) }
    end
    table.insert(sprite[1], 1, aseprite.layer({}))
    table.insert(sprite[1], aseprite.tags({ { name = "last", from = #sprite - 1, to = #sprite - 1 } }))
    write(path, aseprite.file(sprite))
  end

  local function writeMany(count, side)
    local layers = {}
    for i = 1, count do
      local art = pixels.paint(side, side, function(x, y) return string.char(i % 256, x, y, 255) end)
      layers[i] = { id = "tile" .. i, art = art }
    end
    command.folder = pack.save(pack.of(layers))
  end

  before_each(function() command.folder = pack.save(pack.of(LAYERS)) end)

  it("has help for itself and each subcommand, and a version", function()
    local help = expect(0, "^Usage: ssfx", "--help")
    for _, name in ipairs({ "check", "view", "atlas", "palettes", "demo" }) do
      assert.matches("\n   " .. name .. " ", help)
      expect(0, "^Usage: ssfx " .. name, name .. " --help")
    end
    local version = shell.read("src/ssfx.h"):match('SSFX_VERSION "(.-)"')
    assert.same({ 0, "ssfx " .. version .. "\n" }, { run("--version") })
  end)

  for arguments, cause in pairs({
    [""] = "a command is required",
    ["chek art"] = "unknown command 'chek'",
    ["check"] = "missing argument 'art'",
    ["check art --fast"] = "unknown option '%-%-fast'",
    ["check art --page-size 100"] = "a power of two from 64 to 16384, found '100'",
    ["atlas art"] = "missing option '%-o'",
    ["atlas art -o ''"] = "needs a path",
    ["view art --palette beige"] = "one of pure_grey, noir.*found 'beige'",
    ["demo --headless"] = "needs %-o FILE",
  }) do
    it("exits with 2 and the usage for `ssfx " .. arguments .. "`", function()
      expect(2, "^Usage: ssfx.*\nssfx: [^\n]*" .. cause, arguments)
    end)
  end

  it("says in one line that an output cannot be written, and leaves nothing", function()
    write("file", "")
    expect(1, "^ssfx: file/: cannot be made: [^\n]+\n$", "atlas art -o file/out")
    expect(1, "^ssfx: no/a.png: cannot be written: [^\n]+\n$", "view art -o no/a.png")
    expect(1, "^ssfx: art: cannot be written: [^\n]+\n$", "palettes -o art")
    expect(1, "^ssfx: stdout cannot be written", "check art > /dev/full")
    assert.equal("art file\n", list("."))
  end)

  it("says in one line that there is no display, no SDL or no lua-cjson", function()
    expect(1, "^ssfx: cannot open a window: there is no display[^\n]+%-o FILE[^\n]+\n$", "view art")
    expect(1, "^ssfx: cannot open a window: there is no display[^\n]+%-%-headless[^\n]+\n$", "demo")
    for _, arguments in ipairs({ "view art", "palettes -o a.png", "demo" }) do
      expect(1, "^ssfx: ssfx.sdl needs SDL[^\n]+\n$", arguments, without("ssfx.sdl_core"))
    end
    expect(1, "^ssfx: ssfx needs lua%-cjson[^\n]+\n$", "check art", without("cjson"))
  end)

  it("checks, packs and lists palettes without SDL", function()
    expect(0, "0 problems", "check art", without("ssfx.sdl_core"))
    expect(0, "^wrote", "atlas art -o out", without("ssfx.sdl_core"))
    expect(0, "noir", "palettes", without("ssfx.sdl_core"))
  end)

  describe("check", function()
    it("reports counts, pages, fill and memory", function()
      writeMany(3, 100)
      local report = cjson.decode(expect(0, '"problems": %[%]', "check art --trim --json"))
      local page = report.pages[1]
      local area = page.width * page.height
      assert.same({ true, 3, 3, 1 }, { report.ok, report.components, report.frames, #report.pages })
      assert.equal(area * 4, report.bytes)
      assert.near(30000 / area, report.fill, 1e-4)
      local text = "3 components, 3 frames, 0 problems\npage 1: %dx%d, %.0f%% full\n1 page, %.0f%% full, %.2f MiB of"
      text = text:format(page.width, page.height, 3e6 / area, 3e6 / area, area / 2 ^ 18)
      assert.matches(text, expect(0, "texture memory\n$", "check art --trim"), 1, true)
    end)

    it("counts whole frames and the sprites' tight copies of them", function()
      local corner = pixels.paint(400, 400, function(x, y) return pixels.COLORS[x < 300 and y < 200 and "r" or "."] end)
      command.folder = pack.save(pack.of({ { id = "corner", art = corner } }))
      local report, covered = cjson.decode(expect(0, "sprites", "check art --json --page-size 512")), {}
      for _, page in ipairs(report.pages) do
        covered[page.sprites] = page.fill * page.width * page.height
      end
      assert.near(400 * 400, covered[false], 50)
      assert.near(300 * 200, covered[true], 1500)
      assert.equal(512 * 512 * 4, report.bytes - report.spriteBytes)
      expect(0, "\nsprites draw from [%d.]+ MiB of it", "check art --page-size 512")
      expect(0, "texture memory\n$", "check art --trim")
    end)

    it("prints each problem once, loads the rest, and exits with 1", function()
      write("art/body/boom.png", "\255\216\255 a JPEG")
      expect(1, "^art/body/boom.png: boom: the file is a JPEG[^\n]+\n1 component, 2 frames, 1 problem\n", "check art")
      local report = cjson.decode(expect(1, '"ok": false', "check art --json"))
      local problem = { file = "art/body/boom.png", id = "boom", message = "the file is a JPEG, expected a PNG" }
      assert.same({ problem }, report.problems)
    end)

    it("takes any mix of folders, manifests and exports, each once", function()
      writeShip("exports/deep/ship")
      write("exports/package.json", '{"name": "not art"}')
      expect(0, "^2 components", "check art/body.manifest.json")
      expect(0, "^2 components", "check exports")
      expect(0, "^4 components", "check art ./art/ exports/deep/ship.json exports")
      expect(0, "^4 components", "check .")
    end)

    it("finds Aseprite files, but not one beside its export, nor another tool's .ase", function()
      writeSprite("game/deep/orb.ASE", "rg", "by")
      writeSprite("game/ship.aseprite", "rg", "by")
      write("game/swatches.ase", "ASEF\0\1")
      expect(0, "^4 components, 6 frames, 0 problems", "check game")
      writeShip("game/ship")
      write("game/ship.aseprite", "cut off")
      expect(0, "^4 components, 10 frames, 0 problems", "check game")
      expect(1, "^game/ship.aseprite: [^\n]+\n0 components", "check game/ship.aseprite")
      command.shell("mv game/ship.aseprite game/deep")
      expect(0, "\nnote: game/deep/ship.aseprite: it is passed over, as game/ship.json has its name", "check game")
    end)

    it("says why a path holds no art", function()
      lfs.mkdir(command.folder .. "/empty")
      write("broken/ship.json", '{"frames": [')
      expect(1, "^gone: cannot be read: No such file", "check gone")
      expect(1, "^empty: found no manifest", "check empty")
      expect(1, "^broken/ship.json: invalid JSON", "check broken")
      expect(1, "is a PNG, expected JSON", "check art/body/boom.png")
    end)

    it("reports a manifest that would not be loaded under its name", function()
      command.shell("cp art/body.manifest.json art/Impact.manifest.json && cp -r art old && cp -r art odd")
      command.shell("mv old/body.manifest.json old/Body.manifest.json")
      command.shell("rm odd/Impact* && mv odd/body.manifest.json odd/bodies.manifest.json")
      local misnamed = "manifest.json: this manifest is not loaded: [^\n]+lower case[^\n]+\n"
      expect(1, "^art/Impact." .. misnamed .. "2 components, 5 frames, 1 problem\n", "check art")
      expect(1, "^old/Body." .. misnamed .. "old/Impact." .. misnamed .. "0 components", "check old")
      expect(1, "^old/Body." .. misnamed .. "0 components", "check old/Body.manifest.json")
      expect(1, "^odd/bodies." .. misnamed .. "0 components", "check odd")
    end)

    it("passes over JSON that is not art, broken or not, but never a broken export", function()
      write("tsconfig.json", '{\n  // strict\n  "include": ["frames"],\n}')
      write("app.manifest.json", '{"layers": ["ui"]}')
      write("model.json", '{"textures": [{"source": 0}], "frames": 60}')
      write("empty.json", "")
      expect(0, "^2 components, 5 frames, 0 problems", "check .")
      writeShip("ship")
      write("ship.json", "")
      write("wide.json", "\255\254" .. ('{"frames": {}}'):gsub(".", "%0\0"))
      expect(1, "^%./ship.json: the file is empty[^\n]+\n%./wide.json: the file is UTF%-16", "check .")
    end)

    describe("given an export whose image is elsewhere in the folder", function()
      local function writeExport(path, image, related)
        local frames = { [image .. "-frame"] = { frame = { x = 0, y = 0, w = 2, h = 1 } } }
        write(path, cjson.encode({ frames = frames, meta = { image = image, related_multi_packs = related } }))
      end

      before_each(function()
        writeExport("game/data/ship.json", "C:\\Users\\me\\hull.png")
        write("game/images/hull.png", pixels.sketch("rg"):png())
      end)

      it("finds it, and says what a game has to be told", function()
        local note = "game/data/ship.json: its image is game/images/hull.png; pass that as `image`"
        assert.matches("note: " .. note, expect(0, "^1 component", "check game"), 1, true)
        assert.equal("game/data/ship.json", cjson.decode(expect(0, "notes", "check game --json")).notes[1].file)
        expect(1, "No such file", "check game/data")
      end)

      it("does so for each page of a multipack", function()
        writeExport("game/data/pack-0.json", "first.png", { "pack-1.json" })
        writeExport("game/data/pack-1.json", "second.png", { "pack-0.json" })
        write("game/first.png", pixels.sketch("by"):png())
        write("game/second.png", pixels.sketch("by"):png())
        expect(0, "^3 components", "check game")
      end)

      it("does not guess between two, and prefers one beside the export", function()
        write("game/old/hull.png", pixels.sketch("by"):png())
        expect(1, "2 other images have its name, such as game/images/hull.png and game/old/hull.png", "check game")
        write("game/data/ship.png", pixels.sketch("by"):png())
        assert.not_matches("note", expect(0, "^1 component", "check game"))
      end)

      it("gives each of several exports that name one image its own", function()
        writeExport("game/data/kept.json", "hull.png")
        write("game/data/kept.png", pixels.sketch("by"):png())
        for stem, sketch in pairs({ first = "yw", second = "wk" }) do
          writeExport("game/data/" .. stem .. ".json", "sheet.png")
          write("game/images/" .. stem .. ".png", pixels.sketch(sketch):png())
        end
        expect(0, "^wrote", "atlas game -o out")
        ssfx.init({ dir = false, sheets = { command.folder .. "/out/atlas.json" } })
        local sketches = {}
        for _, id in ipairs(ssfx.listComponents()) do
          sketches[id:match("^atlas/(%l+)")] = pixels.ofFrame(id, 0):sketch()
        end
        assert.same({ ship = "rg", kept = "by", first = "yw", second = "wk" }, sketches)
      end)

      it("follows .. from behind a link as the system does", function()
        writeExport("game/data/ship.json", "../images/hull.png")
        command.shell("ln -s game/data linked")
        expect(0, "^1 component", "check linked")
      end)
    end)

    it("keeps text from files away from the terminal and from format strings", function()
      write("art/body.manifest.json", '{"layers": [{"componentId": "%s%n\\u001b[2J\\u009b\255\\"\195\169"}]}')
      for _, arguments in ipairs({ "check art", "atlas art -o out", "view art -o a.png" }) do
        assert.matches('%s%n?[2J??"\195\169', expect(1, "frameCount", arguments), 1, true)
      end
      local output = expect(1, "^[^\27\155\255]+$", "check art --json")
      assert.equal('%s%n\27[2J\194\155?"\195\169', cjson.decode(output).problems[1].id)
    end)
  end)

  describe("atlas", function()
    -- Everything that a game can see of the art. Uneven steps are found by sampling.
    local function snapshot(options, prefix)
      local count, problems = ssfx.init(options)
      assert.same({}, problems)
      local all, pages = {}, {}
      for _, id in ipairs(ssfx.listComponents()) do
        local component, steps, images, places = ssfx.getComponent(id), {}, {}, {}
        for sample = 1, 400 do
          local t = component.duration * sample * 0.00503713
          local step = ssfx.frameIndex(id, t)
          steps[sample] = step
          if not images[step] then
            local image, x, y = pixels.ofFrame(id, t, pages)
            images[step], places[step] = image, { x, y }
          end
        end
        all[id:sub(#prefix + 1)] = { images = images, facts = {
          component.loopMode, component.frameCount, ("%.12g"):format(component.fps), table.concat(steps, " "),
          component.pivot, component.width, component.height, places,
        } }
      end
      ssfx.shutdown()
      return all, count
    end

    local function expectRoundTrip(arguments, options, count)
      expect(0, "^wrote out/new/atlas.json: " .. count .. " components", "atlas -o out/new " .. arguments)
      local before = snapshot(options, "")
      local written = command.folder .. "/out/new/atlas.json"
      local after, countAfter = snapshot({ dir = false, sheets = { written } }, "atlas/")
      assert.equal(count, countAfter)
      for id, component in pairs(before) do
        assert.same(component.facts, after[id].facts, id)
        for step, image in pairs(component.images) do
          assert.equal(0, (image:difference(after[id].images[step])), id)
        end
      end
    end

    for _, trim in ipairs({ false, true }) do
      it("writes what ssfx reads back to the same frames, pivots and timing" .. (trim and ", trimmed" or ""), function()
        writeShip("ship")
        local options = { dir = command.folder .. "/art", sheets = { command.folder .. "/ship.json" }, trim = trim }
        expectRoundTrip("art ship.json" .. (trim and " --trim" or ""), options, 4)
        assert.equal("atlas.json atlas.png\n", list("out/new"))
      end)
    end

    it("packs an Aseprite file", function()
      writeSprite("orb.aseprite", "rg", ".y")
      expectRoundTrip("orb.aseprite", { dir = false, sheets = { command.folder .. "/orb.aseprite" } }, 2)
    end)

    it("writes a multipack, which counts as one export", function()
      writeMany(3, 100)
      expectRoundTrip("art --page-size 128", { dir = command.folder .. "/art" }, 3)
      assert.equal("atlas-2.json atlas-2.png atlas-3.json atlas-3.png atlas.json atlas.png\n", list("out/new"))
      expect(0, "^3 components", "check out/new")
    end)

    it("round-trips other people's art", function()
      local sky, exports = shell.shared("art/endless-sky"), shell.shared("art/exports")
      if not (sky and exports) then return pending("the shared art is absent") end
      local sheets = {}
      for i, name in ipairs({ "ggez/boonga", "peachy/countAndColours", "peachy/man", "peachy/sound", "peachy/spinner",
        "pixijs/building1", "pixijs/multi-pack-0" }) do
        sheets[i] = exports .. "/" .. name .. ".json"
      end
      local arguments = shell.quote(sky) .. " " .. shell.quote(exports) .. " --trim"
      expectRoundTrip(arguments, { dir = sky, sheets = sheets, trim = true }, 124 + 31)
    end)

    it("writes TexturePacker's fields, and the same bytes each time", function()
      expect(0, "^wrote", "atlas art --trim -o a")
      expect(0, "^wrote", "atlas art --trim -o b/")
      command.shell("diff -r a b")
      local document = cjson.decode(shell.read(command.folder .. "/a/atlas.json"))
      local frame = document.frames[document.animations.blink[2]]
      local page = pixels.load(command.folder .. "/a/" .. document.meta.image)
      assert.equal("g", page:crop(frame.frame.x, frame.frame.y, 1, 1):sketch())
      frame.frame = nil
      assert.same({
        rotated = false, trimmed = true, spriteSourceSize = { x = 1, y = 0, w = 1, h = 1 },
        sourceSize = { w = 2, h = 2 }, pivot = { x = 0.125, y = 1 },
      }, frame)
      assert.same({ loopMode = "loop", fps = 12.5 }, document.meta.ssfx.blink)
    end)

    it("packs the rest of art with problems, and nothing if nothing loads", function()
      os.remove(command.folder .. "/art/body/boom.png")
      expect(1, "^ssfx: art/body/boom.png: [^\n]+\nwrote out/atlas.json: 1 component on 1 page\n$", "atlas art -o out")
      expect(1, "nothing is written\n$", "atlas gone -o other")
      assert.equal("art out\n", list("."))
    end)
  end)

  describe("palettes", function()
    it("prints every preset's hex values, in colour only where that is wanted", function()
      ssfx.setPalette("periwinkle")
      local hex, r, g, b = ssfx.resolveSlot("shadow"), ssfx.slotColor("shadow")
      local plain = expect(0, "\nperiwinkle +" .. hex .. " ", "palettes")
      assert.equal(15 * 7, select(2, plain:gsub("#%x%x%x%x%x%x", "")))
      local swatch = ("\27[48;2;%.0f;%.0f;%.0fm    \27[0m %s"):format(r * 255, g * 255, b * 255, hex)
      assert.matches(swatch, expect(0, "periwinkle", "palettes --color always"), 1, true)

      local function isColored(environment, onTerminal)
        local line = ("env -u NO_COLOR TERM=xterm %s %s %s palettes"):format(environment, shell.lua, command.MAIN)
        if onTerminal then line = "script -qec " .. shell.quote(line) .. " /dev/null < /dev/null" end
        return shell.must(line):find("\27", 1, true) ~= nil
      end
      assert.is_true(isColored("COLORTERM=truecolor", true))
      assert.is_false(isColored("COLORTERM=truecolor", false))
      assert.is_false(isColored("COLORTERM=truecolor NO_COLOR=1", true))
      assert.is_false(isColored("COLORTERM=", true))
    end)

    it("writes a PNG with a swatch of each colour", function()
      local text = expect(0, "noir", "palettes")
      expect(0, "^wrote a.png\n$", "palettes -o a.png")
      local bytes = pixels.load(command.folder .. "/a.png").bytes
      for r, g, b in text:gmatch("#(%x%x)(%x%x)(%x%x)") do
        local texel = string.char(tonumber(r, 16), tonumber(g, 16), tonumber(b, 16), 255)
        assert.is_truthy(bytes:find(texel:rep(100), 1, true))
      end
    end)
  end)

  describe("view", function()
    it("writes a contact sheet with each picture, its pivot and its label", function()
      command.folder = pack.save(pack.of({
        { id = "red", art = pixels.solid(100, 100, "r"), pivot = { x = 20, y = 70 } },
        { id = "blue", art = pixels.solid(100, 100, "b") },
      }))
      expect(0, "^wrote a.png\n$", "view art -o a.png --palette noir")
      local sheet = pixels.load(command.folder .. "/a.png")
      local sketch = sheet:sketch()
      local at = sketch:find(("r"):rep(100)) - 1
      local left, top = at % (sheet.w + 1), math.floor(at / (sheet.w + 1))
      assert.same({ 64, 255, 128, 255 }, { sheet:rgba(left + 20, top + 70) })
      assert.matches(("b"):rep(100), sketch)
      assert.matches("w", sheet:crop(0, top + 100, left + 100, sheet.h - top - 100):sketch())
    end)

    it("spreads a large pack over several sheets", function()
      writeMany(501, 1)
      expect(0, "^wrote a.png\nwrote a%-2.png\n$", "view art -o a.png")
    end)

    describe("has controls that", function()
      local viewer

      local function press(key)
        viewer:handle("keydown", key)
        viewer:handle("keyup", key)
      end

      before_each(function()
        ssfx.init({ dir = command.folder .. "/art" })
        viewer = Viewer.new()
        viewer.ids = ssfx.listComponents()
      end)

      after_each(function() ssfx.setPalette("periwinkle") end)

      it("pause, and step every component by one frame", function()
        local function shown(id) return ssfx.frameIndex(id, viewer:timeOf(ssfx.getComponent(id))) end
        viewer:update(0.1)
        press("space")
        viewer:update(0.08)
        assert.same({ 2, 1 }, { shown("blink"), shown("boom") })
        press("right")
        assert.same({ 1, 2 }, { shown("blink"), shown("boom") })
        press("left")
        press("left")
        assert.same({ 1, 3 }, { shown("blink"), shown("boom") })
        press("space")
        viewer:update(10.5)
        assert.equal(1, shown("boom"))
      end)

      it("zoom, scroll no further than the cards, and change the palette", function()
        local function scrollAfter(key)
          press(key)
          viewer:addCards(200, 100)
          return viewer.scroll
        end
        local bottom = scrollAfter("end")
        assert.is_true(bottom > 200)
        assert.equal(bottom - 100, scrollAfter("pageup"))
        viewer:handle("mousedown", 5, 50)
        viewer:handle("mousemove", 5, 20)
        assert.equal(bottom - 70, viewer.scroll)
        press("=")
        assert.is_true(scrollAfter("end") > bottom)
        assert.equal(0, scrollAfter("home"))
        ssfx.setPalette("pure_grey")
        press("p")
        assert.equal("noir", ssfx.getPalette().id)
      end)
    end)

    it("enlarges a few cards to fill the window, until a zoom is chosen", function()
      ssfx.init({ dir = command.folder .. "/art" })
      local viewer = Viewer.new()
      viewer:show(ssfx.listComponents(), {}, {})
      local function zoomIn(width, height)
        viewer:fitZoom(width, height)
        return viewer.zoom
      end
      local small = zoomIn(320, 200)
      assert.is_true(zoomIn(1200, 700) > small)
      viewer:handle("keydown", "-")
      assert.equal(zoomIn(1200, 700), zoomIn(320, 200))
    end)

    it("follows each save of an Aseprite file, and art that is added to a folder", function()
      writeSprite("game/ship.aseprite", "rg")
      writeSprite("orb.aseprite", "rg", "by")
      writeShip("plane")
      command.inWindow("game", [[
        seen "^loaded 2 components, 0 problems"
        head -c 150 orb.aseprite > game/ship.aseprite; seen "^reloaded 2 components, 1 problem"
        cat orb.aseprite > game/ship.aseprite; seen "^reloaded 2 components, 0 problems"
        mkdir game/new; mv orb.aseprite plane.json game/new; seen "^reloaded 4 components, 1 problem"
        mv plane.png game; seen "^reloaded 6 components, 0 problems"]])
    end)

    it("notices a second save within the same second, and a file that appears", function()
      local watcher, path = Watcher.new(), command.folder .. "/file"
      assert.is_nil((watcher:read(path)))
      assert.is_false(watcher:look())
      write("file", "one")
      assert.is_true(watcher:look())
      watcher:forget()
      assert.equal("one", watcher:read(path))
      assert.is_false(watcher:look())
      write("file", "two")
      assert.is_true(watcher:look())
    end)

    it("reloads in a real window as files break, mend and appear", function()
      local manifest = shell.read(command.folder .. "/art/body.manifest.json")
      write("impact.json", manifest:gsub('"boom"', '"bang"'):gsub('"blink"', '"pop"'))
      write("art/impact/bang.png", shell.read(command.folder .. "/art/body/boom.png"))
      write("art/impact/pop.png", shell.read(command.folder .. "/art/body/blink.png"))
      local log = command.inWindow("art", [[
        seen "^loaded 2 components, 0 problems"
        mv art/body/boom.png whole.png; seen "^reloaded 2 components, 1 problem"
        mv impact.json art/impact.manifest.json; seen "^reloaded 4 components, 1 problem"
        mv whole.png art/body/boom.png; seen "^reloaded 4 components, 0 problems"
        press space Right]])
      local _, times = log:gsub("boom.png: boom: cannot be read: No such file", "")
      assert.equal(1, times)
    end)
  end)
end)
