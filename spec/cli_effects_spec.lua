local EffectsFile = require("ssfx.cli.effects_file")
local Take = require("ssfx.cli.take")
local Viewer = require("ssfx.cli.viewer")
local command = require("spec.support.command")
local inputs = require("ssfx.cli.inputs")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local ssfx = require("ssfx")

describe("ssfx view, given effects,", function()
  local expect, write = command.expect, command.write
  local LAYERS = { { id = "red", art = pixels.solid(8, 8, "r") }, { id = "blue", art = pixels.solid(8, 8, "b") } }
  local screen

  local function writeEffects(entries)
    write("fx.lua", 'local ssfx = require("ssfx")\nreturn { art = { dir = "art" }, ' .. entries .. " }")
  end

  -- A take at some moment, at its true size in the middle of the screen.
  local function pixelsAt(take, seconds)
    screen = screen or assert(require("ssfx.sdl").open({
      width = 320, height = 120, headless = true, renderer = "software", filter = "nearest",
    }))
    take:seek(seconds)
    screen:clear("#000000")
    take:draw(screen, 160, 60, 1)
    return screen:pixels()
  end

  local function hasColor(bytes, letter)
    local at = 0
    repeat
      at = bytes:find(pixels.COLORS[letter], at + 1, true)
    until not at or at % 4 == 1
    return at ~= nil
  end

  local function shows(letter, take, seconds)
    return hasColor(pixelsAt(take, seconds), letter)
  end

  before_each(function() command.folder = pack.save(pack.of(LAYERS)) end)

  after_each(function()
    if screen then screen:close() end
    screen = nil
  end)

  describe("plays", function()
    before_each(function() pack.load(LAYERS) end)

    it("an effect for as long as it lasts, in a box that holds it however large", function()
      for _, scale in ipairs({ 1, 1000 }) do
        local style = ssfx.newStyle({ component = "red", life = 0.5, speed = 200 * scale, scale = scale })
        local take = Take.new("", style)
        local width, height = take:size()
        assert.near(0.5, take.duration, 0.02)
        assert.near(110, width / scale, 6)
        assert.near(9, height / scale, 1.1)
      end
    end)

    it("an endless effect for three seconds, and then stops it", function()
      local take = Take.new("", ssfx.newStyle({ component = "red", life = math.huge }))
      assert.near(3.25, take.duration, 0.05)
      assert.same({ true, false }, { shows("r", take, 2.9), shows("r", take, 4) })
    end)

    it("a weapon until its body hits, be it fast, short-lived or still", function()
      for hitAt, body in pairs({ [0.5] = { speed = 560 }, [0.2] = { speed = 50, life = 0.2 }, [3] = {} }) do
        body.component = "red"
        local take = Take.new("", ssfx.newWeapon({ body = ssfx.newStyle(body), impact = "blue" }))
        assert.same({ true, false }, { shows("r", take, hitAt - 0.05), shows("b", take, hitAt - 0.05) })
        assert.same({ false, true }, { shows("r", take, hitAt + 0.05), shows("b", take, hitAt + 0.05) })
      end
    end)

    it("a span, a trail and a number, each in the way that shows it", function()
      for size, options in pairs({
        [{ 240, 8 }] = { component = "red", tile = true, life = 1 },
        [{ 188, 98 }] = { { component = "red", spacing = 4, life = 0.2, align = "none" } },
      }) do
        local width, height = Take.new("", ssfx.newStyle(options)):size()
        assert.near(size[1] + 5, width, 6)
        assert.near(size[2] + 3, height, 4)
      end
      assert.is_true(shows("g", Take.new("", ssfx.newStyle({ color = "#00ff00", life = 1 })), 0.5))
    end)

    it("a weapon called a beam as a span, unless its body flies", function()
      local function widthOf(name, speed)
        return (Take.new(name, ssfx.newWeapon({ body = { component = "red", life = 0.5, speed = speed } })):size())
      end
      assert.near(245, widthOf("iceBeam", 0), 6)
      assert.near(58, widthOf("laser", 100), 6)
      assert.near(9, widthOf("mine", 0), 2)
    end)

    it("a part that comes after its parent has ended", function()
      local take = Take.new("", ssfx.newStyle({ life = 0.1, { component = "blue", delay = 2, life = 0.5 } }))
      assert.near(2.5, take.duration, 0.05)
      assert.same({ false, true }, { shows("b", take, 1.9), shows("b", take, 2.1) })
    end)

    it("slowly, and steps back to the very same picture", function()
      local trail = ssfx.newStyle({ component = "blue", speed = { 20, 90 }, spread = 6, life = 0.4 })
      local weapon = ssfx.newWeapon({ body = ssfx.newStyle({ component = "red", speed = 300 }), trail = trail })
      local take, viewer = Take.new("", weapon), Viewer.new()
      local function after(...)
        for _, key in ipairs({ ... }) do
          viewer:handle("keydown", key)
          viewer:handle("keyup", key)
        end
        viewer:seek(take)
        return pixelsAt(take, take.ticks * Take.TICK)
      end
      viewer:show({}, { take }, {})
      after("s")
      viewer:update(2)
      local atHalf = after("space")
      assert.equal(30, take.ticks)
      assert.is_false(atHalf == after("right", "right"))
      assert.is_true(atHalf == after("left", "left"))
      viewer:handle("keydown", "left")
      viewer:update(0.4)
      after()
      assert.equal(28, take.ticks)
      viewer:handle("keyup", "left")
      after("return", "space")
      viewer:update(4 * (take.duration + 0.4 + 0.5))
      assert.is_true(atHalf == after())
    end)
  end)

  it("writes a filmstrip of each, on a dark and a light backdrop", function()
    writeEffects([[plain = { component = "red", life = 1 }, made = ssfx.newStyle({ component = "red" }),
      gun = { body = "red", impact = "blue" }, named = "red", helper = function() end]])
    command.shell("mkdir elsewhere && mv art fx.lua elsewhere")
    expect(0, "^wrote a.png\n$", "view elsewhere/fx.lua -o a.png")
    assert.is_true(hasColor(pixels.load(command.folder .. "/a.png").bytes, "b"))
    expect(0, "^wrote a.png\n$", "view elsewhere/fx.lua -o a.png --only plain --filter nearest")
    local strip, rows = pixels.load(command.folder .. "/a.png"), {}
    for y = 0, strip.h - 1 do
      local _, squares = strip:crop(0, y, strip.w, 1):sketch():gsub(("r"):rep(32), "")
      if squares == 8 then rows[strip:rgba(10, y) > 128 and "light" or "dark"] = true end
    end
    assert.same({ dark = true, light = true }, rows)
    expect(1, "%-%-only: plane: nothing of that name", "view elsewhere/fx.lua -o a.png --only plane")
  end)

  for source, message in pairs({
    ["return {\n  a = ,\n}"] = "fx.lua:2: unexpected symbol",
    ["local a = 1"] = "fx.lua: it must return a table of names to styles and weapons, but it returned nothing",
    ["return {}"] = "fx.lua: it returned no styles or weapons",
    ["\nerror('%s\\27')"] = "fx.lua:2: %%s%?\n",
    ["error({})"] = "fx.lua: it raised an empty list",
    ["\n\nreturn { a = require('ssfx').newStyle({ sped = 1 }) }"] = "fx.lua:3: [^\n]*sped",
    ["return { a = { component = 'ssfx_glow', life = 'long' } }"] = "fx.lua: a: [^\n]*life",
    ["return { a = 5 }"] = "fx.lua: a: expected a style, a weapon or a table of their keys, found 5",
    ["return { art = { dirs = 'art' }, a = 'red' }"] = "fx.lua: [^\n]*unknown key[^\n]*dirs",
    ["return { art = 'art', a = 'red' }"] = "fx.lua: art: expected a table",
    ["local art = {}; art.dir = art; return { art = art }"] = "fx.lua: art: [^\n]*nested",
    ["return require('gone')"] = "fx.lua: module 'gone' not found\n",
    ["\255\254r\0e\0"] = "fx.lua: the file is not UTF%-8",
    ["while true do pcall(function() while true do end end) end"] = "fx.lua: it has run for 3 seconds",
    ["return { a = { component = 'ssfx_glow', every = 1e-4, count = 2000, life = 5, radial = 9 } }"] =
      "fx.lua: a: it is too heavy",
    ["coroutine.wrap(function() repeat until false end)()"] = "fx.lua[:%d]*: it has run for 3 seconds",
    ["\nrequire('ssfx').recolor('b', 'gone', { 'shadow' }); return { a = 'b' }"] = "fx.lua:2: [^\n]*gone",
  }) do
    it("says " .. message:gsub("%[^\n%]%*", ""):gsub("[%%\n]", ""), function()
      write("fx.lua", source)
      expect(1, "^ssfx: " .. message .. ".*no effect loaded, so nothing is written\n$", "view fx.lua -o a.png")
    end)
  end

  it("says that a file or a component is missing, and that a Lua file comes alone", function()
    expect(1, "^ssfx: fx.lua: cannot be read: No such file", "view fx.lua -o a.png")
    writeEffects('a = "red", b = "rde"')
    expect(1, "^ssfx: fx.lua: rde: component: it is not loaded[^\n]+\nwrote a.png\n$", "view fx.lua -o a.png")
    expect(2, "comes alone", "view fx.lua art")
  end)

  it("takes a file as editors save it, and one that calls init itself", function()
    write("fx.lua", "\239\187\191#!/usr/bin/lua\r\nlocal ssfx = require('ssfx')\r\nssfx.init({ dir = 'art' })\r\n"
      .. "return { a = ssfx.getComponent('red').id }\r\n")
    expect(0, "^wrote a.png\n$", "view fx.lua -o a.png")
  end)

  it("takes a file that recolours its art, that returns more than effects, or that returns one", function()
    for _, source in ipairs({
      'ssfx.recolor("new", "red", { "#0000ff" }); return { art = { dir = "art" }, a = "new", b = ssfx.newTargets() }',
      'ssfx.init({ dir = "art" }); return ssfx.newStyle({ component = "blue" })',
    }) do
      write("fx.lua", 'local ssfx = require("ssfx"); ' .. source)
      expect(0, "^wrote a.png\n$", "view fx.lua -o a.png")
      assert.is_true(hasColor(pixels.load(command.folder .. "/a.png").bytes, "b"))
    end
  end)

  it("keeps the last good version of the file, of an entry and of the art", function()
    local file = EffectsFile.new(command.folder .. "/fx.lua", inputs.read, {})
    local function expectLoad(letter, problemCount)
      local takes, problems = file:load()
      assert.same({ 1, problemCount, true }, { #takes, #problems, shows(letter, takes[1], 0.1) })
    end
    writeEffects('a = "red"')
    expectLoad("r", 0)
    writeEffects('a = "blue')
    expectLoad("r", 1)
    writeEffects('a = { component = "blue", sped = 1 }')
    expectLoad("r", 1)
    write("fx.lua", 'return { art = { dir = "art", pageSize = 3 }, a = "blue" }')
    expectLoad("r", 1)
    write("fx.lua", 'return { art = { dir = "atr" }, a = "red" }')
    expectLoad("r", 1)
    writeEffects('a = "blue"')
    expectLoad("b", 0)
    write("art/body/blue.png", "half saved")
    expectLoad("b", 1)
    write("art/body/blue.png", pixels.solid(8, 8, "g"):png())
    expectLoad("g", 0)
  end)

  it("follows the file, its modules and its art in a real window", function()
    write("fx.lua", "return { a = ")
    write("good.lua", 'return { art = { dir = "art" }, a = "red", b = require("more") }')
    write("more.lua", 'return "blue"')
    local log = command.inWindow("fx.lua", [[
      seen "^loaded 0 effects, 1 problem"
      mv good.lua fx.lua; seen "^reloaded 2 effects, 0 problems"
      press s b space Left
      echo 'return (' > more.lua; seen "more.lua:2:"
      echo 'return "red"' > more.lua; mv art/body/red.png red.png; seen "red.png: red: cannot be read"
      : > log; mv red.png art/body/red.png; seen "reloaded 2 effects, 0 problems"]])
    assert.not_matches("traceback", log)
  end)

  it("shows the bundled pack and the ready effects when given nothing", function()
    expect(0, "^wrote a.png\nwrote a%-2.png\n$", "view -o a.png --only impact_sparks --only weapons.rifle")
    local styleCount = 0
    for _ in pairs(ssfx.styles) do
      styleCount = styleCount + 1
    end
    local log = command.inWindow("", 'seen "^loaded"')
    assert.equal(ssfx.init(), tonumber(log:match("(%d+) components, 0 problems")))
    assert.is_true(tonumber(log:match("^loaded (%d+) effects")) > styleCount)
  end)
end)
