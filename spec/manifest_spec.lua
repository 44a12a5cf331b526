local cjson = require("cjson")
local expect = require("spec.support.expect")
local lfs = require("lfs")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

local MANIFEST = "art/body.manifest.json"

describe("a manifest folder", function()
  it("gives components with the manifest's fields, frames running right and then down", function()
    pack.load({ { id = "a", art = "rg by", tileSize = 1, frameCount = 3, fps = 12, pivot = { x = 0.25, y = -3 } } })
    assert.same({
      id = "a", category = "body", frameCount = 3, fps = 12, duration = 0.25, loopMode = "loop", width = 1, height = 1,
      pivot = { x = 0.25, y = -3 }, tileSize = 1, gridCols = 2, gridRows = 2, region = "vfx_a",
    }, ssfx.getComponent("a"))
    assert.equal("b", pixels.ofFrame("a", 2.5 / 12):sketch())
    assert.same({ -0.25, 3, 1, 1 }, { ssfx.frameQuad("a", 0) })
    local region = ssfx.atlas.find("vfx_a")
    assert.equal("rg by", pixels.ofPage(region.page):crop(region.x, region.y, region.w, region.h):sketch())
  end)

  it("bundled with ssfx has every category and loop mode, in under 2 MB", function()
    local count, problems = ssfx.init()
    assert.is_true(count >= 16)
    assert.same({}, problems)
    local categories, modes, bytes = {}, {}, 0
    for _, id in ipairs(ssfx.listComponents()) do
      local component = ssfx.getComponent(id)
      if categories[#categories] ~= component.category then categories[#categories + 1] = component.category end
      modes[component.loopMode] = true
      bytes = bytes + lfs.attributes(("%s/%s/%s.png"):format(ssfx.bundledDir, component.category, id), "size")
    end
    assert.same({ "muzzle", "body", "impact", "persistent" }, categories)
    assert.same({ oneshot = true, loop = true, parameterized = true }, modes)
    assert.is_true(bytes < 2e6)
  end)

  for _, trim in ipairs({ false, true }) do
    it("of real art loads each frame's exact pixels, with trim = " .. tostring(trim), function()
      local dir = shell.shared("art/endless-sky")
      if not dir then return pending("needs ../shared") end
      assert.same({ 124, {} }, { ssfx.init({ dir = dir, trim = trim }) })
      local pages, frames = {}, 0
      for category in ("muzzle body impact persistent"):gmatch("%S+") do
        for _, layer in ipairs(cjson.decode(shell.read(dir .. "/" .. category .. ".manifest.json")).layers) do
          local sheet, size = pixels.load(dir .. "/" .. layer.atlasPath), math.floor(layer.tileSize)
          for frame = 0, layer.frameCount - 1 do
            local tile =
              sheet:crop(frame % layer.gridCols * size, math.floor(frame / layer.gridCols) * size, size, size)
            assert.equal(0, (tile:difference(pixels.ofCanvas(layer.componentId, (frame + 0.5) / layer.fps, pages))))
            frames = frames + 1
          end
        end
      end
      assert.equal(544, frames)
      assert.same(trim and { 1, 2048, 2048 } or { 3, 4096, 4096 }, { ssfx.atlas.pageCount(), ssfx.atlas.pageSize(1) })
    end)
  end

  it("with no manifest is one problem, on stderr by default", function()
    local output =
      shell.must(shell.luaCommand([[print(#select(2, require("ssfx").init { dir = "no/%s\n\194\155where" }))]]))
    assert.matches("^%[ssfx%] no/%%s%?%?where: found no manifest[^\n]*\n1\n$", output)
  end)

  it("whose manifest cannot be read says why", function()
    local folder = pack.save(pack.of({ { id = "a" } }))
    lfs.mkdir(folder .. "/art/impact.manifest.json")
    local count, problems = ssfx.init({ dir = folder .. "/art/", warn = function() end })
    assert.equal(1, count)
    expect.oneProblem(problems, nil, "art/impact.manifest.json")
  end)

  for _, case in ipairs({
    { { fps = 0 }, "fps", "above 0", "found 0" },
    { { fps = "12" }, "fps", 'the string "12"' },
    { { fps = false }, "fps", "found nothing" },
    { { fps = false, FPS = 12 }, '"FPS"', "case" },
    { { Pivot = { x = 0, y = 0 } }, '"Pivot"', "case" },
    { { frameCount = 1.5 }, "frameCount", "whole", "1.5" },
    { { frameCount = 2 }, "frameCount", "at most 1", "found 2" },
    { { gridCols = -1, frameCount = 1 }, "gridCols", "-1" },
    { { loopMode = "Loop" }, "loopMode", '"Loop"', "oneshot, loop, parameterized" },
    { { pivot = { x = 1 } }, "pivot.y", "found nothing" },
    { { pivot = { 1, 1 } }, "pivot", "a list" },
    { { id = "../body/good" }, "componentId", "outside" },
    { { id = "/etc/x" }, "componentId", "outside" },
    { { id = "..\\x" }, "componentId", "outside" },
    { { id = "good\0x" }, "componentId", "name" },
  }) do
    it("loses only the layer " .. cjson.encode(case[1]), function()
      case[1].id = case[1].id or "bad"
      local _, problems, warnings = pack.init(pack.of({ case[1], { id = "good" } }))
      expect.oneProblem(problems, case[1].id, MANIFEST, case[2], case[3], case[4])
      assert.same(problems, warnings)
      assert.same({ "good" }, ssfx.listComponents())
    end)
  end

  it("is read by the very paths that it was given, and may have ids with colons and subfolders", function()
    local files = {}
    for path, bytes in pairs(pack.of({ { id = "fx:boom" }, { id = "big/boom..2" } })) do
      files["zip://./" .. path] = bytes
    end
    assert.equal(2, (pack.init(files, { dir = "zip://./art" })))
  end)

  it("stops listing problems at the limit, and goes on with the next manifest #sized", function()
    local files = pack.of({ { id = "good" } })
    files["art/muzzle.manifest.json"] = '{"layers": [' .. ("0,"):rep(70000) .. "0]}"
    local count, problems = pack.init(files)
    assert.same({ 1, 65536 }, { count, #problems })
    expect.contains(problems[65536].message, "too many problems")
  end)

  it("keeps the first of two components with one id", function()
    local _, problems = pack.init(pack.of({ { id = "a", fps = 1 }, { id = "a", fps = 2 } }))
    expect.oneProblem(problems, "a", MANIFEST, "duplicate")
    assert.equal(1, ssfx.getComponent("a").fps)
  end)

  for _, order in ipairs({ "before", "after" }) do
    it("lets a game's id replace that of a bundled pack listed " .. order .. " it, even once it is broken", function()
      local folder = pack.save(pack.of({ { id = "body_laser", fps = 7 } })) .. "/art"
      local bundled = ssfx.init()
      ssfx.shutdown()
      local dir = order == "before" and { ssfx.bundledDir, folder } or { folder, ssfx.bundledDir }
      assert.same({ bundled, {} }, { ssfx.init({ dir = dir, warn = function() end }) })
      assert.equal(7, ssfx.getComponent("body_laser").fps)
      assert(os.remove(folder .. "/body/body_laser.png"))
      assert.equal(bundled, (ssfx.reload()))
      assert.equal(7, ssfx.getComponent("body_laser").fps)
    end)
  end

  for _, case in ipairs({
    { '{\n"layers": [\n{"a": 1},\n]}', "line 4", "trailing comma" },
    { '{\n"layers": [', "line 2", "cut off" },
    { '{"layers": [], "a": NaN}', "line 1", "at: NaN" },
    { "", "empty" },
    { '{"layers": []}\0"', "zero byte" },
    { "\255\254{\0}\0", "UTF-16" },
    { "[1]", "expected an object" },
    { '{"layers": {"a": 1}}', "layers", "a list" },
    { '{"layers": [null]}', "layers[1]", "an object" },
    { '{"format": "ktx", "layers": []}', "format", "ktx", "png-grid" },
    { ("["):rep(5000), "invalid JSON" },
  }) do
    it("loses only a manifest that is " .. case[2] .. " " .. (case[3] or ""), function()
      local files = pack.of({ { id = "good" } })
      files["art/muzzle.manifest.json"] = case[1]
      local count, problems = pack.init(files)
      assert.equal(1, count)
      expect.oneProblem(problems, nil, "muzzle.manifest.json", case[2], case[3])
    end)
  end

  describe("as people save it", function()
    local CLEAN = '{"format":"png-grid","layers":[{"componentId":"é ü","frameCount":1,"fps":12,"tileSize":2,'
      .. '"gridCols":1,"gridRows":1,"loopMode":"loop","pivot":{"x":0.5,"y":1}}]}'
    local EXPECTED = { 1, 12, 0.5, "rg by" }

    local function saved(text)
      return pack.save({
        ["mës arts/body.manifest.json"] = text,
        ["mës arts/body/é ü.png"] = pixels.sketch("rg by"):png(),
      }) .. "/mës arts"
    end

    for name, text in pairs({
      ["a BOM"] = "\239\187\191" .. CLEAN,
      ["CRLF"] = CLEAN:gsub(",", ",\r\n\t") .. "\r\n",
      ["other key order"] = CLEAN:gsub('"format":"png%-grid",(.*)}', '%1,"format":"png-grid"}'),
      ["12.0"] = CLEAN:gsub(":(%d+),", ":%1.0,"),
      ["1.2e1"] = CLEAN:gsub(":12", ":1.2e1"),
      ["escapes"] = CLEAN:gsub("é", "\\u00e9"),
      ["null and extra fields"] = CLEAN:gsub('"png%-grid"', 'null,"extra":[{}]'),
    }) do
      it("loads the same with " .. name, function()
        local count = ssfx.init({ dir = saved(text) })
        local component = ssfx.getComponent("é ü")
        assert.same(EXPECTED, { count, component.fps, component.pivot.x, pixels.ofFrame("é ü", 0):sketch() })
      end)
    end

    it("has its pivot in the centre if that is null", function()
      ssfx.init({ dir = saved((CLEAN:gsub('{"x".-}', "null"))) })
      assert.same({ x = 1, y = 1 }, ssfx.getComponent("é ü").pivot)
    end)

    it("loads the same after a switch to a decimal-comma locale", function()
      local locales = shell.folder()
      shell.must("localedef -i de_DE -f UTF-8 " .. locales .. "/de_DE.UTF-8")
      local output = shell.must("LOCPATH=" .. locales .. " " .. shell.luaCommand(([[
        local ssfx = require "ssfx"
        ssfx.init()
        ssfx.shutdown()
        assert(os.setlocale("de_DE.UTF-8"))
        local count = ssfx.init { dir = %q }
        os.setlocale("C")
        print(count, ssfx.getComponent("é ü").fps, ssfx.getComponent("é ü").pivot.x)]]):format(saved(CLEAN))))
      assert.equal("1\t12\t0.5\n", output)
    end)
  end)
end)
