-- Exports in the shapes that people really have.
local cjson = require("cjson")
local expect = require("spec.support.expect")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local played = require("spec.support.played")
local ssfx = require("ssfx")

describe("the awkward export", function()
  -- Cell n of cells.png has a red of 10 n. A step is the cells that show in it from right to left, or "-".
  local function cellsOf(id)
    local component, steps = assert(ssfx.getComponent(id), id), {}
    for step = 1, component.frameCount do
      local image = pixels.ofCanvas(id, (step - 0.5) / component.fps)
      local left, right = image:rgba(0, 0), image:rgba(image.w - 1, 0)
      local isBlank = not image:sketch():find("[^. ]")
      steps[step] = isBlank and "-" or ("%d"):format(right / 10) .. (left ~= right and ("/%d"):format(left / 10) or "")
    end
    return table.concat(steps, " ")
  end

  local function load(name, trim)
    local sheets = { "spec/awkward/" .. name .. ".json" }
    return select(2, ssfx.init({ dir = false, sheets = sheets, trim = trim, warn = function() end }))
  end

  for name, expected in pairs({
    skipped = { ["/blink"] = "1 - 2", ["/rest"] = "3" },
    splittags = { ["/all"] = "1 2 3", ["/hit"] = "2", ["/die"] = "4 5" },
    onetag = { ["/jump"] = "3 4", ["/idle"] = false },
    layers = { ["/fly"] = "7/1 8/2" },
    sprites = { ["/bat"] = "1 2", ["/orb"] = "3 4 5", ["/pulse"] = "3 4 5", ["/flap"] = "1 2" },
    sorted = { ["/end"] = "4 5 6" },
    sametag = { ["/idle"] = "1 2", ["/idle#2"] = "3" },
    samekey = { ["/idle"] = "1 2", ["/boom"] = "3" },
    cells = { [""] = "1 2" },
    blank = { ["/puff"] = "1 - 3" },
    numbers = { [""] = "1 2 3" },
    halves = { ["/dot"] = "1 2" },
    marker = { ["/dot"] = "1 2" },
  }) do
    for _, trim in ipairs({ false, true }) do
      it(("%s gives its frames, with trim = %s"):format(name, tostring(trim)), function()
        assert.same({}, load(name, trim))
        for suffix, cells in pairs(expected) do
          assert.equal(cells, ssfx.getComponent(name .. suffix) and cellsOf(name .. suffix) or false)
        end
      end)
    end
  end

  it("halves has its sizes rounded down", function()
    load("halves")
    assert.same({ 3, 4 }, { ssfx.getComponent("halves/dot").width, ssfx.getComponent("halves/dot").height })
  end)

  it("resized is a problem that gives both sizes", function()
    expect.oneProblem(load("resized"), nil, "resized.json", "32x4", "16x2")
    assert.equal(0, ssfx.getComponentCount())
  end)
end)

local STRIP = pixels.sketch("rgby"):png()

local function texel(x, name, duration)
  return { filename = name, frame = { x = x, y = 0, w = 1, h = 1 }, duration = duration }
end

local function load(files, ...)
  for path, content in pairs(files) do
    files[path] = type(content) == "table" and cjson.encode(content) or content
  end
  ssfx.shutdown()
  return select(2, pack.init(files, { sheets = { ... } }))
end

describe("an Aseprite export", function()
  -- The nth name has the nth texel of the strip. Each tag is {name, from, to}.
  local function export(names, tags, meta)
    local frames = {}
    meta = meta or {}
    meta.frameTags = {}
    for i, name in ipairs(names) do
      frames[i] = texel(i - 1, name, 100)
    end
    for i, tag in ipairs(tags) do
      meta.frameTags[i] = { name = tag[1], from = tag[2], to = tag[3], ["repeat"] = tag.plays }
    end
    return { ["s.json"] = { frames = frames, meta = meta }, ["s.png"] = STRIP }
  end

  for title, case in pairs({
    ["empty frames at its end"] = { { "s 0.ase", "s 1.ase" }, { { "a", 0, 3 } }, a = "r|g|.|." },
    ["a tag of one frame whose name ends in a number"] = { { "s #hit 0.ase", "s #hit 1.ase", "s #hit 2.ase",
      "s #hit 2.ase" }, { { "hit", 0, 2 }, { "hit 2", 3, 3 } }, hit = "r|g|b", ["hit 2"] = "y" },
    ["two split tags of one name"] = { { "s #a 0.ase", "s #a 1.ase", "s #a 0.ase", "s #a 1.ase" },
      { { "a", 1, 2 }, { "a", 5, 6 } }, a = "r|g", ["a#2"] = "b|y" },
    ["a still whose title ends in a number"] = { { "enemy 3.ase" }, { { "a", 0, 0 } }, a = "r" },
    ["titles before its tags"] = { { "bat 0.ase", "bat 1.ase", "orb 0.ase", "orb 1.ase" }, { { "orb_a", 0, 1 } },
      orb_a = "b|y", bat = "r|g" },
    ["a tag's name in its title"] = { { "idle_ghost-0", "idle_ghost-1", "idle_ghost-2" },
      { { "idle", 0, 0 }, { "run", 1, 2 } }, idle = "r", run = "g|b" },
    ["titles in the names of frames and tags"] = { { "bat_fly:0", "bat_fly:1", "tiles_:0", "orb_fly:0" },
      { { "bat_fly", 0, 1 }, { "orb_fly", 0, 0 } }, bat_fly = "r|g", orb_fly = "y" },
    ["names that count from 1"] = { { "s_1", "s_2", "s_3" }, { { "a", 0, 0 }, { "b", 1, 2 } }, a = "r", b = "g|b" },
    ["names that are labels"] = { { "up", "down", "left" }, { { "a", 1, 2 } }, a = "g|b" },
    ["split tags side by side, and only numbers"] = { { "0", "0", "1", "2" }, { { "a", 0, 0 }, { "b", 1, 3 } },
      a = "r", b = "g|b|y" },
    ["tags that 1.2.25 moved for Ignore Empty"] = { { "s 0.ase", "s 2.ase", "s 4.ase", "s 5.ase" },
      { { "a", 0, 1 }, { "b", 2, 3 } }, { version = "1.2.25-x64" }, a = "r|.|g", b = "b|y" },
    ["a z-index among its split layers"] = { { "s (a) 0.ase", "s (a) 1.ase", "s (b) 0.ase", "s (b) 1.ase" },
      { { "a", 0, 1 } }, { layers = { { name = "a", cels = { { frame = 1, zIndex = 1 } } }, { name = "b" } } },
      a = "b|g" },
    ["a blend mode among its split layers"] = { { "s (a).ase", "s (b).ase" }, { { "a", 0, 0 } },
      { layers = { { name = "a" }, { name = "b", blendMode = "addition" } } }, a = "y" },
  }) do
    it("with " .. title .. " gives its frames", function()
      assert.same({}, load(export(case[1], case[2], case[3]), "s.json"))
      for name, frames in pairs(case) do
        if type(name) == "string" then assert.equal(frames, played("s/" .. name)) end
      end
    end)
  end

  it("does not put frames in order by numbers that may count in each tag", function()
    local problems = load(export({ "s-1", "s-2", "s-0" }, { { "a", 0, 2 } }), "s.json")
    expect.oneProblem(problems, "s/a", "s.json", "regrouped", "default frame names")
  end)

  it("does not guess at a split tag that was renamed by hand", function()
    local files = export({ "s #a 0.ase", "s #a 1.ase", "s #b 0.ase", "s #b 1.ase" }, { { "a", 0, 1 }, { "c", 2, 3 } })
    expect.oneProblem(load(files, "s.json"), "s/c", "s.json", "renamed")
    assert.equal("r|g", played("s/a"))
  end)

  it("does not try every way to read names that hold thousands of tags", function()
    local names, tags = {}, {}
    for i = 1, 200 do
      names[i], tags[i] = ("a"):rep(500) .. i - 1, { ("a"):rep(i), 1, 2 }
    end
    local files = export(names, tags)
    files["s.png"] = pixels.sketch(("rgby"):rep(50)):png()
    assert.same({ {}, "g|b" }, { load(files, "s.json"), played("s/aaa") })
  end)

  it("names a split layer whose blend mode it cannot paint", function()
    local layers = { { name = "a" }, { name = "tint", blendMode = "hsl_hue" } }
    local problems = load(export({ "s (a).ase", "s (tint).ase" }, {}, { layers = layers }), "s.json")
    expect.oneProblem(problems, "s", "s.json", '"tint"', "hsl_hue")
  end)

  it("takes a pivot and each tag's playback from its entry", function()
    local files = export({ "0", "1", "2", "3" }, { { "a", 0, 1, plays = "1" }, { "b", 2, 3 } })
    local animations = { a = { loopMode = "loop", fps = 4, pivot = { x = 7, y = 8 } }, dye = {} }
    local problems = load(files, { file = "s.json", pivot = { x = 0, y = 1 }, animations = animations })
    expect.oneProblem(problems, "s/dye", "s.json", "it has a, b")
    local a, b = ssfx.getComponent("s/a"), ssfx.getComponent("s/b")
    assert.same({ "loop", 4, { x = 7, y = 8 }, 10, { x = 0, y = 1 } }, { a.loopMode, a.fps, a.pivot, b.fps, b.pivot })
  end)
end)

describe("an export's image", function()
  local WHITE = pixels.sketch("wwww"):png()
  local function export(image)
    return { frames = { texel(1, "a") }, meta = { image = image, size = { w = 4, h = 1 } } }
  end

  it("is found by the JSON's own name, past one of the wrong size", function()
    local files = { ["a/s.json"] = export("old.png"), ["a/old.png"] = pixels.sketch("w"):png(), ["a/s.png"] = STRIP }
    assert.same({ {}, "g" }, { load(files, "a/s.json"), played("s/a") })
  end)

  it("is the entry's `image` before any other, and has its size checked", function()
    local files = { ["s.json"] = export("s.png"), ["s.png"] = STRIP, ["x/t.png"] = WHITE,
      ["small.png"] = pixels.sketch("ww"):png() }
    assert.same({ {}, "w" }, { load(files, { file = "s.json", image = "x/t.png" }), played("s/a") })
    expect.oneProblem(load(files, { file = "s.json", image = "small.png" }), nil, "s.json", "4x1", "2x1")
  end)

  it("that is missing is a problem with its remedy", function()
    expect.oneProblem(load({ ["a/s.json"] = export("C:\\art\\t.png") }, "a/s.json"), nil, "a/t.png", "`image`")
  end)

  it("may be embedded in base64", function()
    local GREEN = "iVBORw0KGgoAAAANSUhEUgAAAAQAAAABCAYAAAD5PA/NAAAADElEQVR4nGNg+I8KAT/RB/m8TLj8AAAAAElFTkSuQmCC"
    local uri = "data:image/png;base64," .. GREEN
    assert.same({ {}, "g" }, { load({ ["s.json"] = export(uri) }, "s.json"), played("s/a") })
    expect.oneProblem(load({ ["s.json"] = export(uri:sub(1, -20)) }, "s.json"), nil, "s.json", "cut off")
  end)
end)

describe("a multipack", function()
  local function page(frames, related, animations)
    return { frames = frames, animations = animations, meta = { image = "s.png", related_multi_packs = related } }
  end

  it("loads once when two of its pages are named", function()
    local files = { ["s.png"] = STRIP, ["m-0.json"] = page({ texel(0, "a1") }, { "m-1.json" }),
      ["m-1.json"] = page({ texel(1, "a2") }, { "m-0.json" }) }
    assert.same({}, load(files, "m-0.json", "m-1.json"))
    assert.same({ { "m-0/a1", "m-0/a2", "m-0/a" }, "r|g" }, { ssfx.listComponents(), played("m-0/a") })
  end)

  it("whose pages do not name each other says that some may be missing", function()
    local files = { ["s.png"] = STRIP, ["m-0.json"] = page({ texel(0, "a1") }, nil, { a = { "a1", "a2" } }),
      ["m-1.json"] = page({ texel(0, "b1"), texel(1, "b3") }) }
    expect.oneProblem(load(files, "m-0.json"), "m-0/a", "m-0.json", "a2", "pages may be missing")
    expect.oneProblem(load(files, "m-1.json"), "m-1/b", "m-1.json", "skips the number 2", "pages may be missing")
  end)
end)
