local cjson = require("cjson")
local expect = require("spec.support.expect")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local played = require("spec.support.played")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

local STRIP = pixels.sketch("rgby"):png()

local function texel(x, extra)
  extra = extra or {}
  extra.frame = { x = x, y = 0, w = 1, h = 1 }
  return extra
end

local function loadExport(document, entry, more)
  local files = more or {}
  files["art/s.json"], files["art/s.png"] =
    type(document) == "string" and document or cjson.encode(document), files["art/s.png"] or STRIP
  entry = entry or {}
  entry.file = "art/s.json"
  return select(2, pack.init(files, { sheets = { entry } }))
end

describe("an Aseprite export", function()
  local function export(meta, durations)
    local frames = {}
    for i = 1, 4 do
      frames[i] = texel(i - 1, { duration = durations and durations[i] or 100 })
    end
    return { frames = frames, meta = meta }
  end

  for _, case in ipairs({
    { "forward", nil, "g|b|y" }, { "reverse", nil, "y|b|g" }, { "pingpong", nil, "g|b|y|b" },
    { "pingpong_reverse", "0", "y|b|g|b" }, { "forward", "2", "g|b|y|g|b|y" }, { "reverse", 1, "y|b|g" },
    { "pingpong", "1", "g|b|y" }, { "pingpong", "2", "g|b|y|b|g" }, { "pingpong_reverse", "3", "y|b|g|b|y|b|g" },
  }) do
    it(("plays %s with repeat %s as %s"):format(case[1], tostring(case[2]), case[3]), function()
      assert.same(
        {},
        loadExport(
          export({ frameTags = { { name = "t", from = 1, to = 3, direction = case[1], ["repeat"] = case[2] } } })
        )
      )
      assert.same({ "r|g|b|y", case[3] }, { played("s"), played("s/t") })
      assert.equal(tonumber(case[2] or 0) > 0 and "oneshot" or "loop", ssfx.getComponent("s/t").loopMode)
    end)
  end

  it("keeps unequal durations, with their mean as fps", function()
    loadExport(export({}, { 100, 200, 50, 150 }))
    assert.same({ 8, 0.5 }, { ssfx.getComponent("s").fps, ssfx.getComponent("s").duration })
    local frameAt = { [0] = 1, [0.1] = 2, [0.299] = 2, [0.3] = 3, [0.35] = 4, [0.5] = 1, [-0.16] = 3, [50.2] = 2 }
    for t, frame in pairs(frameAt) do
      assert.equal(frame, ssfx.frameIndex("s", t), t)
    end
  end)

  it("takes fps, loopMode and id from its entry", function()
    loadExport(export({}, { 100, 200, 50, 150 }), { fps = 5, loopMode = "pingpong", id = "ship" })
    assert.same({ 5, "r|g|b|y|b|g" }, { ssfx.getComponent("ship").fps, played("ship") })
  end)

  it("moves the pivot with a slice's keys", function()
    local function key(frame, x)
      return { frame = frame, bounds = { x = x, y = 1, w = 9, h = 9 }, pivot = { x = 2, y = 3 } }
    end
    loadExport(
      export({ slices = { { keys = { { frame = 0, bounds = {} } } }, { keys = { key(1, 10), key(3, 20) } } } })
    )
    local found = {}
    for step = 1, 4 do
      local x, y = ssfx.frameQuad("s", step / 10 - 0.05)
      found[step] = { x, y }
    end
    assert.same({ { -0.5, -0.5 }, { -12, -4 }, { -12, -4 }, { -22, -4 } }, found)
  end)

  it("as a hash keeps the order of the file, whatever the names", function()
    local function frame(x) return cjson.encode(texel(x, { duration = 100 })) end
    loadExport(('{"meta":{"frames":{"x":1}},"frames":{"z \\"}{":%s,"10" : %s,"\\u00e9":%s,"2":%s}}'):format(
      frame(2), frame(0), frame(3), frame(1)))
    assert.equal("b|r|y|g", played("s"))
  end)

  it("keeps trimming, and takes inner padding off the position", function()
    local frame = { frame = { x = 0, y = 0, w = 3, h = 3 }, spriteSourceSize = { x = 2, y = 1, w = 1, h = 1 },
      sourceSize = { w = 4, h = 3 }, duration = 100 }
    loadExport({ frames = { frame } }, nil, { ["art/s.png"] = pixels.sketch("... .g. ..."):png() })
    assert.equal(".... ..g. ....", played("s"))
  end)

  it("finds its image as named, or else beside it", function()
    local found = { ["../img/a.png"] = "img/a.png", ["C:\\Users\\é\\b.png"] = "art/b.png", ["x/c.png"] = "art/c.png",
      ["d.png?v=2"] = "art/d.png" }
    for name, path in pairs(found) do
      ssfx.shutdown()
      assert.same({}, loadExport(export({ image = name }), nil, { [path] = pixels.sketch("wwww"):png() }))
      assert.equal("w|w|w|w", played("s"))
    end
  end)

  it("loses only a tag that is past the last frame", function()
    local problems =
      loadExport(export({ frameTags = { { name = "bad", from = 2, to = 4 }, { name = "ok", from = 0, to = 0 } } }))
    expect.oneProblem(problems, "s/bad", "s.json", "past the last frame")
    assert.same({ "s", "s/ok" }, ssfx.listComponents())
  end)

  it("loses only what uses a box outside the image", function()
    local document = export({ frameTags = { { name = "ok", from = 0, to = 2 } } })
    document.frames[4].frame.w = 2
    expect.oneProblem(loadExport(document), "s", "s.json", "outside", "4x1")
    assert.same({ "s/ok" }, ssfx.listComponents())
  end)

  it("keeps both frames of a hash that have one name", function()
    local function frame(x) return cjson.encode(texel(x, { duration = 100 })) end
    assert.same({}, loadExport(('{"frames":{"a":%s,"a":%s,"a":%s}}'):format(frame(2), frame(0), frame(1))))
    assert.equal("b|r|g", played("s"))
  end)

  it("keeps its unequal timing when a reload finds it half-written", function()
    local files = {}
    loadExport(export({}, { 100, 200, 50, 150 }), nil, files)
    files["art/s.json"] = files["art/s.json"]:sub(1, 30)
    assert.equal(1, (ssfx.reload()))
    assert.same({ "g", "b" }, { pixels.ofFrame("s", 0.29):sketch(), pixels.ofFrame("s", 0.3):sketch() })
  end)
end)

describe("a TexturePacker export", function()
  it("turns rotated frames upright, and keeps trimming and pivots", function()
    local frame = { filename = "a", frame = { x = 0, y = 0, w = 3, h = 2 }, rotated = true, pivot = { x = 0.25, y = 1 },
      spriteSourceSize = { x = 1, y = 0, w = 3, h = 2 }, sourceSize = { w = 4, h = 3 } }
    loadExport({ frames = { frame } }, nil, { ["art/s.png"] = pixels.sketch("yr .g wb"):png() })
    assert.same({ ".rgb .y.w ....", { x = 1, y = 3 } }, { played("s/a"), ssfx.getComponent("s/a").pivot })
  end)

  it("takes no padding off where spriteSourceSize has the size of the canvas", function()
    local frame = texel(1, { spriteSourceSize = { x = 2, y = 0, w = 3, h = 1 }, sourceSize = { w = 3, h = 1 } })
    loadExport({ frames = { a = frame } })
    assert.equal("..g", played("s/a"))
  end)

  it("makes numbered runs in numeric order, unless it has animations", function()
    local frames =
      { ["boom_1.png"] = texel(0), ["boom_10.png"] = texel(2), ["boom_2.png"] = texel(1), ["solo7.png"] = texel(3) }
    loadExport({ frames = frames })
    assert.same({ "r|g|b", 30, 5 }, { played("s/boom"), ssfx.getComponent("s/boom").fps, ssfx.getComponentCount() })
    ssfx.shutdown()
    local problems =
      loadExport({ frames = frames, animations = { go = { "solo7.png", "boom_1.png" }, bad = { "nope" } } })
    assert.same({ "y|r" }, { played("s/go"), ssfx.getComponent("s/boom") })
    expect.oneProblem(problems, "s/bad", "s.json", "nope")
  end)

  it("reads a multipack of textures, and loses only a missing page", function()
    local problems = loadExport({ textures = {
      { image = "s.png", frames = { texel(0, { filename = "a1" }) } },
      { image = "gone.png", frames = { texel(0, { filename = "b" }) } },
      { image = "t.png", frames = { texel(0, { filename = "a2" }) } },
    } }, nil, { ["art/t.png"] = pixels.sketch("w"):png() })
    expect.oneProblem(problems, nil, "art/gone.png", "no such file")
    assert.equal("r|w", played("s/a"))
  end)

  it("reads files that name each other once each, and loses only a missing one", function()
    local other =
      { frames = { b = texel(1) }, meta = { image = "s.png", related_multi_packs = { "s.json", "t.json" } } }
    local problems = loadExport({ frames = { a = texel(0) }, animations = { both = { "b", "a" } },
      meta = { related_multi_packs = { "t.json", "gone.json" } } }, nil, { ["art/t.json"] = cjson.encode(other) })
    expect.oneProblem(problems, nil, "art/gone.json", "no such file")
    assert.same({ { "s/a", "s/b", "s/both" }, "g|r" }, { ssfx.listComponents(), played("s/both") })
  end)
end)

describe("an export", function()
  for text, cause in pairs({
    ['{"skeleton": {}, "bones": []}'] = "Aseprite or TexturePacker",
    ['{"format": "png-grid", "layers": []}'] = "pass its folder",
    ['{"Frames": []}'] = "case",
    ['{"frames": []}'] = "at least one",
    ["\254\255\0{\0}"] = "UTF-16",
  }) do
    it("that is something else is a problem that says " .. cause, function()
      expect.oneProblem(loadExport(text), nil, "s.json", cause)
    end)
  end
end)

describe("plain images", function()
  local files = { ["g.png"] = pixels.sketch("rrgg bbyy"):png(), ["dot.png"] = pixels.sketch("w"):png(),
    ["big.png"] = pixels.solid(3, 3, "b"):png() }

  it("make a grid of cells that need not be square", function()
    pack.init(
      files,
      { sheets = { { id = "g", image = "g.png", cols = 2, rows = 2, frameCount = 3, loopMode = "pingpong" } } }
    )
    assert.same({ "rr|gg|bb|gg", { x = 1, y = 0.5 } }, { played("g"), ssfx.getComponent("g").pivot })
  end)

  it("make a frame each, centred on each other", function()
    pack.init(files, { sheets = { { id = "f", images = { "dot.png", "big.png" }, pivot = { x = 0, y = 0 } } } })
    assert.same({ "... .w. ...|bbb bbb bbb", 1, 1, 1, 1 }, { played("f"), ssfx.frameQuad("f", 0) })
  end)

  it("lose only a grid that does not divide its image", function()
    local count, problems = pack.init(files, { sheets = { { id = "bad", image = "g.png", cols = 3, rows = 1 },
      { id = "ok", images = { "dot.png" } } } })
    assert.equal(1, count)
    expect.oneProblem(problems, "bad", "g.png", "does not divide", "4x2")
  end)

  it("are read and decoded once however many components share them", function()
    local reads, decoded = 0, nil
    ssfx.init({
      dir = false,
      sheets = { { id = "a", image = "g.png", cols = 2, rows = 1 }, { id = "b", images = { "./g.png" } } },
      read = function(path) reads = reads + 1 return files[path] end,
      progress = function(_, total) decoded = total end,
    })
    assert.same({ 2, 1, 1 }, { ssfx.getComponentCount(), reads, decoded })
  end)
end)

for _, trim in ipairs({ false, true }) do
  describe("real art with trim = " .. tostring(trim), function()
    local art = shell.shared("art")

    -- A frame of an export on its canvas, worked out here from the JSON.
    local function sourceFrame(image, data)
      local box, placed = data.frame, data.spriteSourceSize
      return pixels.paint(math.floor(data.sourceSize.w), math.floor(data.sourceSize.h), function(x, y)
        x, y = x - placed.x, y - placed.y
        if x < 0 or y < 0 or x >= box.w or y >= box.h then return pixels.CLEAR end
        if data.rotated then return image:texel(box.x + box.h - 1 - y, box.y + x) end
        return image:texel(box.x + x, box.y + y)
      end)
    end

    for name, components in pairs({ ["ggez/boonga"] = 1, ["peachy/countAndColours"] = 5, ["peachy/man"] = 9,
      ["peachy/sound"] = 2, ["peachy/spinner"] = 2, ["pixijs/building1"] = 6, ["pixijs/multi-pack-0"] = 6,
      ["pixijs/multi-pack-1"] = 6 }) do
      it("from " .. name .. " has its source pixels in every frame", function()
        if not art then return pending("needs ../shared") end
        local path, id, pages = art .. "/exports/" .. name, name:match("/(.*)"), {}
        assert.same({ components, {} }, { ssfx.init({ dir = false, sheets = { path .. ".json" }, trim = trim }) })
        local frames, image, elapsed = cjson.decode(shell.read(path .. ".json")).frames, pixels.load(path .. ".png"), 0
        if name == "peachy/man" then
          for number = 0, 11 do
            frames[number + 1], frames["man " .. number .. ".aseprite"] = frames["man " .. number .. ".aseprite"], nil
          end
        end
        for key, data in (frames[1] and ipairs or pairs)(frames) do
          local frame = pixels.ofCanvas(data.duration and id or id .. "/" .. key, (elapsed + 1) / 1000, pages)
          assert.equal(0, (frame:difference(sourceFrame(image, data))), key)
          elapsed = elapsed + (data.duration or 0)
        end
      end)
    end

    it("from grids has its source pixels in every frame", function()
      if not art then return pending("needs ../shared") end
      local sheets = { { id = "burst", image = art .. "/grids/burst.png", cols = 2, rows = 1 },
        { id = "hit", image = art .. "/grids/hit.png", cols = 2, rows = 2 } }
      assert.same({ 2, {} }, { ssfx.init({ dir = false, sheets = sheets, trim = trim }) })
      for _, sheet in ipairs(sheets) do
        local image = pixels.load(sheet.image)
        local side = math.floor(image.w / 2)
        for cell = 0, 2 * sheet.rows - 1 do
          local source = image:crop(cell % 2 * side, math.floor(cell / 2) * side, side, side)
          assert.equal(0, (source:difference(pixels.ofCanvas(sheet.id, (cell + 0.5) / 30))))
        end
      end
    end)
  end)
end
