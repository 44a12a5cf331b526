-- Aseprite's own files.
local ase = require("spec.support.aseprite")
local expect = require("spec.support.expect")
local lfs = require("lfs")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local played = require("spec.support.played")
local probe = require("probe")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

local function cel(layer, sketch, more)
  more = more or {}
  more.layer, more.image = layer, type(sketch) == "string" and pixels.sketch(sketch) or sketch
  return ase.cel(more)
end

local function deflatedCel(w, h, bytes)
  return ase.cel({ deflated = true, image = { w = w, h = h, bytes = probe.deflate(bytes) } })
end

local LAYER = ase.layer({})

-- Two texels wide unless it says otherwise.
local function file(sprite)
  sprite.w, sprite.h = sprite.w or 2, sprite.h or 1
  return ase.file(sprite)
end

local function load(sprite)
  ssfx.shutdown()
  return select(2, pack.init({ ["s.aseprite"] = file(sprite) }, { sheets = { "s.aseprite" } }))
end

describe("a real Aseprite file", function()
  local art = shell.shared("art")
  if not art then return pending("needs ../shared") end

  for entry in lfs.dir(art .. "/aseprite") do
    local name = entry ~= "tilemap.aseprite" and entry:match("^(.*)%.aseprite$")
    if name then
      it(name .. " is within 2 of 255 of Aseprite's rendering", function()
        local path, compared = art .. "/aseprite/" .. name, 0
        assert.same({}, select(2, ssfx.init({ dir = false, sheets = { { file = path .. ".aseprite", fps = 1 } } })))
        for frame = 1, ssfx.getComponent(name).frameCount do
          local png = path .. (frame == 1 and lfs.attributes(path .. ".png") and "" or "_0" .. frame) .. ".png"
          if lfs.attributes(png) then
            assert.near(0, pixels.ofCanvas(name, frame - 0.5):difference(pixels.load(png)), 2)
            compared = compared + 1
          end
        end
        assert.is_true(compared > 0)
      end)
    end
  end

  it("with a tilemap is a problem that names the layer", function()
    local _, problems = pack.init({ ["tilemap.aseprite"] = shell.read(art .. "/aseprite/tilemap.aseprite") },
      { sheets = { "tilemap.aseprite" } })
    expect.oneProblem(problems, nil, "tilemap.aseprite", '"Tilemap 1"', "a tilemap")
  end)

  -- Each component, and at each 10 ms of it the step, the place and the pixels.
  local function everything(path)
    ssfx.shutdown()
    assert.same({}, select(2, ssfx.init({ dir = false, sheets = { path }, trim = true })))
    local all, pages = {}, {}
    for _, id in ipairs(ssfx.listComponents()) do
      all[id] = { component = ssfx.getComponent(id) }
      for t = 0.005, all[id].component.duration, 0.01 do
        local image, x, y = pixels.ofFrame(id, t, pages)
        table.insert(all[id], { ssfx.frameIndex(id, t), x, y, image.w, image.bytes })
      end
    end
    return all
  end

  for _, name in ipairs({ "countAndColours", "man", "sound", "spinner" }) do
    it(name .. " gives the pixels, tags, timing and pivots of its export", function()
      local path = art .. "/exports/peachy/" .. name
      assert.same(everything(path .. ".json"), everything(path .. ".aseprite"))
    end)
  end
end)

describe("an Aseprite file", function()
  local GROUP, CHILD, HIDDEN = { type = ase.GROUP }, ase.layer({ level = 1 }), { flags = ase.HIDDEN }
  local function indices(bytes) return { w = #bytes, h = 1, bytes = bytes } end
  local COLORS = ase.palette(pixels.sketch("rg").bytes)

  for title, case in pairs({
    ["layers, bottom first"] = { "rg", { { LAYER, LAYER, cel(1, "g", { x = 1 }), cel(0, "rr") } } },
    ["cels past its edges"] = { "gb|..", { { LAYER, cel(0, "rgby", { x = -1 }) }, { cel(0, "r", { y = 1 }) } } },
    ["a deflated cel"] = { "by", { { LAYER, deflatedCel(2, 1, pixels.sketch("by").bytes) } } },
    ["a linked cel"] = { "r.|..|r.", { { LAYER, cel(0, "r") }, {}, { ase.cel({ link = 0 }) } } },
    ["a hidden layer"] = { "r.", { { LAYER, ase.layer(HIDDEN), cel(0, "r"), cel(1, "gg") } } },
    ["a reference layer"] = { "..", { { ase.layer({ flags = ase.REFERENCE }), cel(0, "r") } } },
    ["a group"] = { "gr", { { LAYER, ase.layer(GROUP), CHILD, cel(0, "rr"), cel(2, "g") } } },
    ["a hidden group"] = { "b.",
      { { ase.layer({ type = ase.GROUP, flags = ase.HIDDEN }), CHILD, LAYER, cel(1, "gg"), cel(2, "b") } } },
    ["a hidden tilemap and blend mode"] = { "r.", { { LAYER, ase.layer({ type = ase.TILEMAP, flags = ase.HIDDEN }),
      ase.layer({ mode = "hsl_hue", flags = ase.HIDDEN }), cel(0, "r") } } },
    ["z-indices"] = { "rr|rr|bb", { { LAYER, LAYER, LAYER, cel(0, "rr", { z = 1 }), cel(1, "gg") },
      { cel(0, "rr"), cel(2, "bb", { z = -2 }) }, { cel(0, "rr", { z = 1 }), cel(2, "bb") } } },
    ["a group that blends as one"] = { "yr", { flags = 3, { LAYER, ase.layer({ type = ase.GROUP, mode = "addition" }),
      CHILD, CHILD, cel(0, "rr"), cel(2, "b"), cel(3, "g") } } },
    ["grey pixels"] = { "wk", { depth = 16, { LAYER, cel(0, { w = 2, h = 1, bytes = "\255\255\0\255" }) } } },
    ["a clear index"] = { "r.", { depth = 8, clearIndex = 1, { COLORS, LAYER, cel(0, indices("\0\1")) } } },
    ["a clear index on its background"] = { "rg",
      { depth = 8, { COLORS, ase.layer({ flags = ase.BACKGROUND }), cel(0, indices("\0\1")) } } },
    ["a palette that changes"] = { "g.|b.", { depth = 8, { COLORS, LAYER, cel(0, indices("\1\0")) },
      { ase.palette(pixels.COLORS.b, 1), ase.cel({ link = 0 }) } } },
    ["a chunk of a later version"] = { "r.", { { ase.chunk(0x3000, "new"), LAYER, cel(0, "r") } } },
  }) do
    it("with " .. title .. " is painted as " .. case[1], function()
      assert.same({ {}, case[1] }, { load(case[2]), played("s") })
    end)
  end

  it("multiplies the opacities of a layer and its cel", function()
    load({ { ase.layer({ opacity = 128 }), cel(0, "r", { opacity = 128 }) } })
    assert.same({ 255, 0, 0, 64 }, { pixels.ofCanvas("s", 0):rgba(0, 0) })
  end)

  it("paints a cel that is larger than it inflates at once", function()
    local rows = pixels.COLORS.r:rep(300 * 299) .. pixels.COLORS.g:rep(300)
    load({ w = 300, h = 300, { LAYER, deflatedCel(300, 300, rows) } })
    assert.equal(rows, pixels.ofCanvas("s", 0).bytes)
  end)

  -- W3C's Compositing and Blending, from 0 to 1, and Aseprite's own last three.
  local function hardLight(b, s) return s <= 0.5 and 2 * b * s or 1 - 2 * (1 - b) * (1 - s) end
  for mode, formula in pairs({
    multiply = function(b, s) return b * s end,
    screen = function(b, s) return b + s - b * s end,
    overlay = function(b, s) return hardLight(s, b) end,
    darken = math.min,
    lighten = math.max,
    color_dodge = function(b, s) return b == 0 and 0 or math.min(1, b / (1 - s)) end,
    color_burn = function(b, s) return b == 1 and 1 or 1 - math.min(1, (1 - b) / s) end,
    hard_light = hardLight,
    soft_light = function(b, s)
      if s <= 0.5 then return b - (1 - 2 * s) * b * (1 - b) end
      return b + (2 * s - 1) * ((b <= 0.25 and ((16 * b - 12) * b + 4) * b or math.sqrt(b)) - b)
    end,
    difference = function(b, s) return math.abs(b - s) end,
    exclusion = function(b, s) return b + s - 2 * b * s end,
    addition = function(b, s) return math.min(b + s, 1) end,
    subtract = function(b, s) return math.max(b - s, 0) end,
    divide = function(b, s) return b == 0 and 0 or math.min(b / s, 1) end,
  }) do
    it("blends by " .. mode, function()
      local function grey(valueAt)
        return pixels.paint(16, 16, function(x, y)
          return string.char(math.floor(valueAt(x / 15, y / 15) * 255 + 0.5)):rep(3) .. "\255"
        end)
      end
      local below, above = grey(function(b) return b end), grey(function(_, s) return s end)
      load({ w = 16, h = 16, { LAYER, ase.layer({ mode = mode }), cel(0, below), cel(1, above) } })
      assert.near(0, pixels.ofCanvas("s", 0):difference(grey(formula)), 1)
    end)
  end

  it("names a visible layer whose blend mode it cannot paint", function()
    expect.oneProblem(load({ { ase.layer({ name = "%s tint", mode = "hsl_color" }) } }), nil, "s.aseprite", '"%s tint"')
  end)

  it("has its tags, durations and pivots", function()
    local tags = ase.tags({ { name = "a", from = 0, to = 2, direction = 2 }, { name = "a", from = 1, to = 2, plays = 2,
      direction = 1 }, { name = "past", from = 2, to = 3 } })
    local problems = load({ { LAYER, cel(0, "r"), tags, ase.slice({ { 0, 1, 2, 3, -4 } }) }, { cel(0, "g") },
      { cel(0, "b") } })
    expect.oneProblem(problems, "s/past", "s.aseprite", "past the last frame")
    assert.same({ "r.|g.|b.|g.", "b.|g.|b.|g." }, { played("s/a"), played("s/a#2") })
    assert.same({ "oneshot", { x = 4, y = -2 } }, { ssfx.getComponent("s/a#2").loopMode, ssfx.getComponent("s").pivot })
    load({ { duration = 30 }, { duration = 470 } })
    assert.equal(0.5, ssfx.getComponent("s").duration)
    assert.same({ 1, 2 }, { ssfx.frameIndex("s", 0.029), ssfx.frameIndex("s", 0.03) })
  end)

  it("is followed by reload, which keeps its last good frames while it is half-written", function()
    local files = { ["é/S.ASE"] = file({ { LAYER, cel(0, "r") } }) }
    pack.init(files, { sheets = { "é/S.ASE" } })
    files["é/S.ASE"] = file({ { LAYER, cel(0, "g") }, { cel(0, "b") } })
    assert.same({ {}, "g.|b." }, { select(2, ssfx.reload()), played("S") })
    files["é/S.ASE"] = files["é/S.ASE"]:sub(1, -2)
    assert.same({ 1, "g.|b." }, { #select(2, ssfx.reload()), played("S") })
  end)
end)

it("an Aseprite file loads, or says that memory ran out, whichever allocation fails #lua54", function()
  local files = { ["s.ase"] = file({ depth = 8, { ase.palette("abcdefgh"), LAYER, deflatedCel(1, 1, "\1"),
    ase.tags({ { name = "a", from = 0, to = 0 } }), ase.slice({ { 0, 0, 0, 0, 0 } }) } }) }
  local function init() return (select(2, pack.init(files, { sheets = { "s.ase" }, pageSize = 256 }))) end
  for n = 1, math.huge do
    local ok, result, lua, c = probe.watch(init, n, n + 1)
    local failure = not ok and result or result[1] and result[1].message
    if failure then expect.contains(failure, "memory") else assert.equal(2, ssfx.getComponentCount()) end
    ssfx.shutdown()
    if lua + c < n then break end
  end
end)

describe("a bad Aseprite file", function()
  local GOOD = file({ { LAYER, deflatedCel(1, 1, pixels.COLORS.r), ase.tags({ { name = "a", from = 0, to = 1 } }) },
    { ase.cel({ link = 0 }) } })

  local function loadBeside(bytes)
    ssfx.shutdown()
    local _, problems = pack.init({ ["bad.ase"] = bytes, ["good.ase"] = GOOD }, { sheets = { "bad.ase", "good.ase" } })
    assert.equal("r.|r.", played("good/a"))
    return problems
  end

  local function manyLinks()
    local sprite = { w = 1, h = 1, { LAYER, deflatedCel(1024, 1024, ("\0"):rep(4 * 1024 * 1024)) } }
    for frame = 2, 1100 do
      sprite[frame] = { ase.cel({ link = 0 }) }
    end
    return file(sprite)
  end

  for title, case in pairs({
    ["that is a PNG"] = { pixels.sketch("r"):png(), "is a PNG" },
    ["that is a set of swatches"] = { "ASEF\0\1\0\0", "Adobe swatches" },
    ["with no frames"] = { file({}), "count of frames" },
    ["of an unknown depth"] = { file({ depth = 24, {} }), "colour depth" },
    ["that is too wide"] = { file({ w = 65535, {} }), "16384" },
    ["whose frames are too many for their size"] = { file({ w = 16384, h = 16384, {}, {} }), "1 GiB" },
    ["with fewer frames than it says"] = { file({ frameCount = 65535, {} }), "cut off" },
    ["with fewer chunks than it says"] = { file({ { count = 2 ^ 32 - 1, LAYER } }), "more than the frame holds" },
    ["with a chunk of no length"] = { file({ { "\0\0\0\0\4\32" } }), "more than the frame holds" },
    ["with fewer tags than it says"] = { file({ { ase.tags({ count = 65535 }) } }), "more than the frame holds" },
    ["with fewer keys than it says"] = { file({ { ase.slice({ count = 2 ^ 32 - 1 }) } }), "more keys" },
    ["with a cel far larger than its data"] = { file({ { LAYER, deflatedCel(65535, 65535, "") } }), "too little data" },
    ["with a cel of too few pixels"] = { file({ { LAYER, deflatedCel(2, 1, "1234") } }), "not of its size" },
    ["with a cel that is a zip bomb"] = { file({ { LAYER, deflatedCel(1, 1, ("\0"):rep(1e6)) } }), "not of its size" },
    ["with a cel on no layer"] = { file({ { LAYER, cel(1, "r") } }), "no layer" },
    ["with a cel linked to itself"] = { file({ { LAYER, ase.cel({ link = 0 }) } }), "linked to none" },
    ["with a layer inside no group"] = { file({ { ase.layer({ level = 1 }) } }), "in no group" },
    ["whose links ask for endless painting"] = { manyLinks(), "4 GiB" },
  }) do
    it(title .. " costs only itself", function()
      local problems = loadBeside(case[1])
      expect.oneProblem(problems, problems[1] and problems[1].id, "bad.ase", case[2])
      assert.same({ "good", "good/a" }, ssfx.listComponents())
    end)
  end

  it("is a problem wherever it is cut off", function()
    for length = 0, #GOOD - 1, 3 do
      expect.oneProblem(loadBeside(GOOD:sub(1, length)), nil, "bad.ase")
    end
  end)
end)
