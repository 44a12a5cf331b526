local cjson = require("cjson")
local command = require("spec.support.command")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local ssfx = require("ssfx")

describe("the ssfx command's outputs", function()
  local expect, write, list = command.expect, command.write, command.list

  local function writeExport(stem, image)
    local frames = { { frame = { x = 0, y = 0, w = 2, h = 1 }, duration = 100 } }
    write(stem .. ".json", cjson.encode({ frames = frames, meta = { image = image } }))
    write(image or stem .. ".png", pixels.sketch("rg"):png())
  end

  -- Each tile fills a page of 64 px, and is named after its colour.
  local function writeTiles(folder, letters)
    local layers = {}
    for letter in letters:gmatch(".") do
      layers[#layers + 1] = { id = letter, art = pixels.solid(50, 50, letter) }
    end
    for path, bytes in pairs(pack.of(layers)) do
      write(folder .. path:sub(#"art" + 1), bytes)
    end
  end

  -- The colours that a game gets from an atlas of tiles.
  local function tilesOf(folder)
    local _, problems = ssfx.init({ dir = false, sheets = { command.folder .. "/" .. folder .. "/atlas.json" } })
    assert.same({}, problems)
    local letters = ""
    for _, id in ipairs(ssfx.listComponents()) do
      assert.equal(id:sub(-1), pixels.ofFrame(id, 0):crop(9, 9, 1, 1):sketch())
      letters = letters .. id:sub(-1)
    end
    ssfx.shutdown()
    return letters
  end

  local function expectRefusal(reason, arguments)
    local snapshot = "find . -printf '%p %y %i %l\\n' -type f -exec cksum {} + | sort"
    local before = command.shell(snapshot)
    expect(1, "ssfx: [^\n]+: will not be replaced, as " .. reason .. "[^\n]+\n$", arguments)
    assert.equal(before, command.shell(snapshot))
  end

  before_each(function() command.folder = pack.save({}) end)

  describe("never replace a file that was read:", function()
    before_each(function()
      writeExport("man")
      writeExport("art/atlas")
    end)

    it("by its own name", function()
      expectRefusal("it is an input", "view man.json -o man.png")
      expectRefusal("it is an input", "view man.json -o man.json")
      expectRefusal("it is an input", "atlas art -o art")
    end)

    it("by another spelling", function()
      expectRefusal("it is the input man.png", 'view man.json -o "$PWD/art/../man.png"')
      for _, output in ipairs({ "./art/", '"$PWD"/art', "art/new/..", "new//deeper/./../../art" }) do
        expectRefusal("it is [^\n]*input", "atlas art -o " .. output)
      end
    end)

    it("by a symbolic or a hard link", function()
      command.shell("ln -s man.png soft.png && ln man.png hard.png && ln -s art door && mkdir out")
      expectRefusal("it is the input man.png", "view man.json -o soft.png")
      expectRefusal("it is the input man.png", "view man.json -o hard.png")
      expectRefusal("it is the input art/", "atlas art -o door")
      expectRefusal("it is the input door/", "atlas door -o art")
      command.shell("ln man.png out/atlas.png")
      expectRefusal("it is the input man.png", "atlas man.json -o out")
      expect(1, "^ssfx: door: cannot be written: it is a folder", "view door -o door")
    end)

    it("as a later sheet or a draft", function()
      local frames = {}
      for i = 1, 501 do
        frames["f" .. i .. "x"] = { frame = { x = 0, y = 0, w = 1, h = 1 } }
      end
      writeExport("sheet-2")
      write("sheet-2.json", cjson.encode({ frames = frames }))
      expectRefusal("it is an input", "view sheet-2.json -o sheet.png")
      writeExport("odd", "atlas.ssfx-draft.png")
      expectRefusal("it is the input", "atlas odd.json -o .")
    end)

    it("as the art or a module of an effects file", function()
      write("shared.lua", "return 'man'")
      write("fx.lua", "return { art = { dir = false, sheets = { 'man.json' } }, man = require('shared') }")
      for _, output in ipairs({ "man.png", "fx.lua", "shared.lua" }) do
        expectRefusal("it is an input", "view fx.lua -o " .. output)
      end
    end)

    it("or that would have been, but for a problem", function()
      write("man.json", '{"frames": [')
      expectRefusal("it may be the image of man.json", "view man.json art -o man.png")
      writeTiles("tiles", "rg")
      command.shell("sed -i 's/\"fps\":10/\"fps\":0/' tiles/body.manifest.json")
      expectRefusal("it may be the image of tiles/body.manifest.json", "view tiles -o tiles/body/r.png")
    end)
  end)

  it("replace a picture, but no export's image and no other kind of file", function()
    writeExport("man")
    expectRefusal("it may be the image of man.json", "palettes -o man.png")
    write("effects.lua", "return {}")
    expectRefusal("it is not a PNG", "palettes -o effects.lua")
    for _ = 1, 2 do
      expect(0, "^wrote colours", "palettes -o colours")
    end
  end)

  describe("of atlas", function()
    it("never replace what another tool wrote", function()
      writeTiles("art", "rg")
      writeExport("theirs/atlas")
      expectRefusal("it is not part of an atlas that ssfx wrote", "atlas art -o theirs")
      expect(0, "^wrote", "atlas art -o ours")
      writeExport("ours/atlas-2")
      writeExport("ours/atlas-9")
      expectRefusal("it is not part of an atlas that ssfx wrote", "atlas art -o ours --page-size 64")
      expect(0, "^wrote", "atlas art -o ours")
      assert.equal("atlas-2.json atlas-2.png atlas-9.json atlas-9.png atlas.json atlas.png\n", list("ours"))
    end)

    it("are not packed again, wherever among the art they lie", function()
      writeTiles("b/tiles", "rgb")
      for _, output in ipairs({ "b/packed", "b" }) do
        for _, spelling in ipairs({ output, output, '"$PWD"/b/../' .. output }) do
          expect(0, ": 3 components on 3 pages", "atlas b --page-size 64 -o " .. spelling)
        end
        assert.equal("bgr", tilesOf(output))
        command.shell("rm -rf b/packed")
      end
    end)

    it("count as art where they are all that is left of it", function()
      writeTiles("art", "rg")
      expect(0, "^wrote", "atlas art -o out")
      expectRefusal("it is an input", "atlas out -o out")
      expectRefusal("it is an input", "atlas art out/atlas.json -o out")
      writeExport("out/man")
      expectRefusal("it lies among the ART, and only it holds [rg]", "atlas out -o out")
    end)

    it("leave no page of an earlier, larger atlas", function()
      writeTiles("large", "rgby")
      writeTiles("small", "wk")
      expect(0, "4 pages", "atlas large -o out --page-size 64")
      command.shell("mkdir kept && cp out/atlas-[34].* kept")
      expect(0, "2 pages", "atlas small -o out --page-size 64")
      assert.equal("atlas-2.json atlas-2.png atlas.json atlas.png\n", list("out"))
      -- Version 0.1.0 left them.
      command.shell("cp kept/* out")
      expect(0, "^2 components, 2 frames, 0 problems", "check out")
      expect(0, "^2 components, 2 frames, 0 problems", "check out/*.json")
    end)

    it("from version 0.1.0 load whole, and are replaced", function()
      local frame = [["frames": {"%s_0001": {"frame": {"h": 50, "w": 50, "x": 0, "y": 0}, "pivot": {"x": 0.5, "y": 0.5},
        "rotated": false, "sourceSize": {"h": 50, "w": 50}, "spriteSourceSize": {"h": 50, "w": 50, "x": 0, "y": 0},
        "trimmed": false}}, "meta": {"app": "ssfx", "format": "RGBA8888", "scale": "1", "size": {"h": 64, "w": 64},]]
      write("out/atlas.json", '{"animations": {"g": ["g_0001"], "r": ["r_0001"]}, ' .. frame:format("r") .. [[
        "image": "atlas.png", "related_multi_packs": ["atlas-2.json"],
        "ssfx": {"g": {"fps": 10, "loopMode": "loop"}, "r": {"fps": 10, "loopMode": "loop"}}}}]])
      write("out/atlas-2.json", "{" .. frame:format("g") .. [[
        "image": "atlas-2.png", "related_multi_packs": ["atlas.json"]}}]])
      write("out/atlas.png", pixels.solid(64, 64, "r"):png())
      write("out/atlas-2.png", pixels.solid(64, 64, "g"):png())
      assert.equal("gr", tilesOf("out"))
      writeTiles("art", "b")
      expect(0, "^wrote", "atlas art -o out")
      assert.same({ "b", "atlas.json atlas.png\n" }, { tilesOf("out"), list("out") })
    end)

    for how, failure in pairs({ ["the disk fills"] = "return nil, 'full'", ["it is killed"] = "os.exit(1)" }) do
      it("are the old atlas or the new, whole, wherever " .. how, function()
        writeTiles("old", "rgb")
        writeTiles("new", "yw")
        expect(0, "^wrote", "atlas old -o good --page-size 64")
        local prelude = [[
          local files, left = require("ssfx.files"), %d
          local write = files.write
          function files.write(...) left = left - 1; if left < 0 then %s end; return write(...) end]]
        local function runFor(art, writes)
          return command.run("atlas " .. art .. " -o out --page-size 64", prelude:format(writes, failure))
        end
        local seen, writes = {}, 0
        repeat
          command.shell("rm -rf out && cp -r good out")
          local status, tiles = runFor("new", writes), tilesOf("out")
          seen[tiles], writes = true, writes + 1
          expect(0, "^" .. #tiles .. " components, %d frames, 0 problems", "check out")
          -- So is the run after a failed one.
          runFor("old", 2)
          assert.equal(tiles, tilesOf("out"))
          expect(0, "^wrote", "atlas new -o out --page-size 64")
          assert.equal("atlas-2.json atlas-2.png atlas.json atlas.png\n", list("out"))
        until status == 0
        assert.same({ bgr = true, wy = true }, seen)
      end)
    end
  end)
end)
