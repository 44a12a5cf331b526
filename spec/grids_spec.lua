local expect = require("spec.support.expect")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local played = require("spec.support.played")
local ssfx = require("ssfx")

-- Three cells by two, each 2x1, with a margin of 1 and a spacing of 1. `over` has pixels left at its far sides.
local FILES = {
  exact = pixels.sketch("kkkkkkkkkk krrkggkbbk kkkkkkkkkk kyykwwkrgk kkkkkkkkkk"):png(),
  over = pixels.sketch("kkkkkkkkkkk krrkggkbbkk kkkkkkkkkkk kyykwwkrgkk kkkkkkkkkkk"):png(),
}
local ALL = "rr|gg|bb|yy|ww|rg"

local function load(entry)
  for key, value in pairs({ id = "g", image = "exact", margin = 1, spacing = 1 }) do
    entry[key] = entry[key] or value
  end
  ssfx.shutdown()
  return select(2, pack.init(FILES, { sheets = { entry } }))
end

local function animated(animation)
  return load({ cols = 3, rows = 2, animations = { a = animation } })
end

describe("a grid with a margin and a spacing", function()
  it("is cut by its counts, by its cell size, or by both", function()
    assert.same({ {}, ALL }, { load({ cols = 3, rows = 2 }), played("g") })
    assert.same({ {}, ALL }, { load({ cellWidth = 2, cellHeight = 1 }), played("g") })
    assert.same({ {}, "rr|gg|yy|ww" }, { load({ cols = 2, rows = 2, cellWidth = 2 }), played("g") })
  end)

  it("leaves pixels over only if it has a cell size", function()
    assert.same({ {}, ALL }, { load({ image = "over", cellWidth = 2, cellHeight = 1 }), played("g") })
    expect.oneProblem(load({ image = "over", cols = 3, rows = 2 }), "g", "over", "does not divide", "`cellWidth`")
  end)

  it("may have them differ across and down", function()
    load({ cellWidth = 2, cellHeight = 1, margin = { 4, 1 }, spacing = { x = 1, y = 9 } })
    assert.equal("gg|bb", played("g"))
  end)

  it("is a problem if it does not fit", function()
    expect.oneProblem(load({ cols = 4, rows = 2, cellWidth = 2 }), "g", "exact", "room for 3 cols", "not 4")
    expect.oneProblem(load({ cellWidth = 2, cellHeight = 9 }), "g", "exact", "cellHeight", "10x5")
    expect.oneProblem(load({ cols = 3, rows = 2, margin = -1 }), "g", "exact", "margin")
  end)
end)

describe("a grid's animation", function()
  for frames, animation in pairs({
    ["rr|gg|yy|ww|rg"] = { frames = { 1, 2, "4-6" } },
    ["bb|gg|rr|rr"] = { frames = { "3-1", "1" } },
    ["yy|ww|rg"] = { row = 2 },
    ["rg|ww"] = { row = 2, frames = { "3-2" } },
    ["gg|ww"] = { col = 2 },
    ["rr|gg|bb|gg"] = { frames = { "1-3" }, loopMode = "pingpong" },
  }) do
    it("plays " .. frames, function()
      assert.same({ {}, frames }, { animated(animation), played("g/a") })
    end)
  end

  it("takes what it does not set from its grid", function()
    load({ cols = 3, rows = 2, fps = 5, loopMode = "oneshot", pivot = { x = 0, y = 1 },
      animations = { a = { row = 1 }, b = { row = 2, fps = 8, loopMode = "loop", pivot = { x = 2, y = 0 } } } })
    local a, b = ssfx.getComponent("g/a"), ssfx.getComponent("g/b")
    assert.same({ 5, "oneshot", { x = 0, y = 1 } }, { a.fps, a.loopMode, a.pivot })
    assert.same({ 8, "loop", { x = 2, y = 0 } }, { b.fps, b.loopMode, b.pivot })
  end)

  it("may have durations, for all steps or by step", function()
    animated({ row = 1, durations = 0.25 })
    assert.equal(4, ssfx.getComponent("g/a").fps)
    animated({ row = 1, durations = { 0.5, ["2-3"] = 0.1 } })
    for t, step in pairs({ [0.49] = 1, [0.51] = 2, [0.61] = 3, [0.71] = 1 }) do
      assert.equal(step, ssfx.frameIndex("g/a", t))
    end
  end)

  for cause, animation in pairs({
    ["from 1 to 6"] = { frames = { "5-7" } },
    ['"1..3"'] = { frames = { "1..3" } },
    ["row"] = { row = 3 },
    ["step 3 of 3 has none"] = { row = 1, durations = { 0.1, 0.1 } },
  }) do
    it("costs only itself with the problem " .. cause, function()
      expect.oneProblem(animated(animation), "g/a", "exact", cause)
      assert.same({ "g" }, ssfx.listComponents())
    end)
  end

  it("raises for a key that is misspelt or missing", function()
    expect.raises(function() animated({ frame = { 1 } }) end, "frame")
    expect.raises(function() animated({ fps = 3 }) end, "animations.a.frames")
  end)
end)
