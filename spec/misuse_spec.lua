-- Whatever a script does, ssfx raises or carries on. The sanitizers see the rest.
local expect = require("spec.support.expect")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local quads = require("spec.support.quads")
local Random = require("spec.support.random")
local sdl = require("ssfx.sdl")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")
local stage = require("spec.support.stage")

local unpack = table.unpack or unpack

-- These write files, or change the palette's lists for good.
local LEFT_OUT = { save = true, definePreset = true, defineBiome = true }

local function sortedFunctions(holder)
  local names = {}
  for name, value in pairs(holder) do
    if type(value) == "function" and not LEFT_OUT[name] then names[#names + 1] = name end
  end
  table.sort(names)
  return names
end

describe("random calls", function()
  -- Styles that are used with no art loaded warn there.
  local stderr = io.stderr
  setup(function() rawset(io, "stderr", { write = function() end }) end)
  teardown(function() rawset(io, "stderr", stderr) end)

  for seed = 1, 8 do
    it("of every kind leave ssfx working, seed " .. seed, function()
      local random, files =
        Random.new(seed), pack.of({ { id = "a", art = "r..g" }, { id = "b" }, { id = "bad", fps = 0 } })
      local objects, handles, depth, succeeded, act = {}, { 0 }, 0, 0, nil
      local NUMBERS = { 0, 1, 1, 2, 2, -1, 0.5, 30, 1e9, -1e300, 0 / 0, math.huge }
      local ODD = {
        n = 13,
        "a",
        "b",
        "nope",
        "vfx_b",
        "ssfx_white",
        "midtone",
        "delphi",
        pixels.solid(2, 2, "y").bytes,
        true,
        io.stdout,
        require("cjson").null,
        {},
      }

      local function meddle()
        local choice = random:integer(1, 12)
        if choice == 1 then error("from a callback") elseif choice < 6 and depth < 3 then act() end
      end
      local function init()
        ssfx.init({ dir = "art", trim = seed % 2 == 0, pageSize = 256, warn = meddle, progress = meddle,
          read = function(path)
            meddle()
            return random:integer(1, 6) > 1 and files[path] or nil
          end })
      end
      local MAKERS = {
        function() return ssfx.newBatch({ capacity = 9 }) end,
        function() return ssfx.newEffects({ capacity = 40 }) end,
        function()
          return ssfx.newStyle({ component = random:pick({ "a", "nope" }), speed = 90, blend = "add", tile = true,
            { component = "b", spacing = 9, ribbon = true }, { component = "gone", follow = true },
            { base = objects[3] and random:integer(1, 3) == 1 and objects[3] or "a", delay = "end" } })
        end,
        function() return ssfx.newWeapon({ muzzle = "b", body = objects[3] or "a", trail = "a", impact = "nope" }) end,
        function() return sdl.open({ width = 8, height = 8, headless = true, renderer = "software" }) end,
      }
      local function anyValue(position)
        local choice = random:integer(position == 1 and -5 or 1, position == 1 and 4 or 14)
        if choice < -1 then return random:pick(handles) end
        if choice <= 1 then return objects[random:integer(1, 4)] end
        return choice < 4 and random:pick(ODD) or random:pick(NUMBERS)
      end
      local function callOne()
        local kind = random:pick({ 1, 2, 2, 2, 2, 5, 6, 7 })
        objects[kind] = objects[kind] or MAKERS[kind] and MAKERS[kind]()
        local holder = kind == 6 and ssfx or kind == 7 and ssfx.atlas or getmetatable(objects[kind]).__index
        local name, arguments = random:pick(sortedFunctions(holder)), {}
        if name == "init" then return init() end
        for i = 1, 6 do
          arguments[i] = anyValue(i)
        end
        if kind >= 6 then return holder[name](unpack(arguments, 1, random:integer(0, 3))) end
        local result = holder[name](random:integer(1, 20) > 1 and objects[kind] or anyValue(1), unpack(arguments, 1, 6))
        if name == "spawn" or name == "fire" then handles[#handles % 9 + 1] = result or 0 end
      end
      local ACTIONS = {
        init,
        function() objects[random:integer(1, 5)] = nil end,
        function()
          local kind = random:integer(1, 5)
          objects[kind] = MAKERS[kind]()
        end,
        function() getmetatable(objects[random:integer(2, 5)]).__gc(objects[random:integer(1, 5)]) end,
        function() collectgarbage("step") end,
        function() setmetatable({}, { __gc = function() return act and depth < 3 and act() end }) end,
      }
      function act()
        depth = depth + 1
        succeeded = succeeded + (pcall(ACTIONS[random:integer(1, 60)] or callOne) and 1 or 0)
        depth = depth - 1
      end

      pcall(init)
      for _ = 1, 6000 do
        act()
      end
      act, depth, objects = nil, 9, {}
      collectgarbage()
      assert.is_true(succeeded > 2000)
      ssfx.shutdown()
      pack.load({ { id = "a" } })
      local fx = ssfx.newEffects()
      fx:spawn("a", 3, 4)
      assert.same({ 2, 3, 4, 5 }, quads.bounds(quads.of(fx)[1]))
    end)
  end
end)

describe("a pool with live parts, ribbons, spans and text", function()
  local fx, layers, beam
  local function fill()
    local ribbon = { component = "tile", ribbon = true, spacing = 4, life = 9 }
    beam = fx:spawn(stage.style({ component = "tile", tile = true, caps = { "dot", "dot" } }), 0, 0)
    fx:span(beam, 0, 0, 30, 0)
    fx:spawn(stage.style({ speed = 10, ribbon, { component = "loop", follow = true }, { "once", every = 0.5 } }), 0, 0)
    fx:text(stage.style({ component = "once", glyphs = "01" }), 10, 0, 0)
    fx:update(1)
  end
  before_each(function()
    fx = stage.open()
    layers = fx:layers(0)
    fill()
  end)

  it("goes on through a reload, and past the collection of its styles", function()
    local function picture()
      fx:update(0)
      return { stage.sorted(layers, "right"), stage.sorted(layers, "bottom") }
    end
    local before = picture()
    ssfx.reload()
    collectgarbage()
    collectgarbage()
    assert.same(before, picture())
    assert.equal(14, #before[1])
  end)

  it("is emptied by shutdown, even of parts that wait for the next call, and works after init", function()
    fx:spawn(ssfx.newStyle({ "dot" }), 0, 0)
    ssfx.shutdown()
    assert.same({ 0, false, 0 }, { layers:build(), fx:alive(beam), (fx:count()) })
    stage.open()
    fill()
    assert.equal(14, (layers:build()))
  end)

  it("once closed, makes its layers raise and its hits end #lua54", function()
    local nextHit = fx:hits()
    getmetatable(fx).__gc(fx)
    expect.raises(function() layers:build() end, "closed")
    expect.raises(function() layers:run(1) end, "closed")
    expect.raises(function() fx:layers(0) end, "closed")
    assert.is_nil((nextHit()))
  end)
end)

describe("a warning of missing art", function()
  local fx, style, weapon, meddle
  before_each(function()
    local keys = { stage.dot(), { { component = "missing", life = 9 } } }
    fx, style, weapon = ssfx.newEffects({ capacity = 9 }), ssfx.newStyle(keys), ssfx.newWeapon({ body = keys })
    pack.init(stage.FILES, { warn = function() meddle() end })
  end)

  it("may clear the pool, use it, or reload", function()
    function meddle()
      fx:clear()
      fx:burst("dot", 9, 0, 0)
      ssfx.reload()
    end
    assert.is_true(fx:alive(fx:spawn(style, 0, 0)))
    assert.is_true(fx:alive((fx:fire(weapon, 0, 0, 0))))
    fx:update(1)
    assert.equal(2, (fx:build()))
  end)

  it("may shut ssfx down", function()
    meddle = ssfx.shutdown
    fx:spawn("dot", 0, 0)
    fx:spawn("absent", 0, 0)
    fx:update(0.1)
    assert.equal(0, (fx:build()))
  end)

  it("that closes the pool, the style or the weapon makes the call raise #lua54", function()
    local function closing(object) return function() getmetatable(object).__gc(object) end end
    meddle = closing(weapon)
    expect.raises(function() fx:fire(weapon, 0, 0, 0) end, "weapon", "closed")
    meddle = closing(style)
    expect.raises(function() fx:text(style, 1, 0, 0) end, "style", "closed")
    expect.raises(function() ssfx.newStyle({ style }) end, "style[1]", "closed")
    meddle = closing(fx)
    expect.raises(function() fx:spawn("absent", 0, 0) end, "self", "closed")
  end)
end)

describe("a finalizer #lua54", function()
  it("that finds its pool or weapon already closed gets an error", function()
    local fx, weapon = ssfx.newEffects(), ssfx.newWeapon({ body = "a" })
    getmetatable(weapon).__gc(weapon)
    expect.raises(function() fx:fire(weapon, 0, 0, 0) end, "weapon", "closed")
    getmetatable(fx).__gc(fx)
    expect.raises(function() fx:update(0) end, "self", "closed")
  end)

  it("that runs after ssfx has closed with its Lua state finds it empty, and cannot load", function()
    expect.contains(shell.must(shell.luaCommand([[
      local ssfx, batch
      Last = setmetatable({}, { __gc = function()
        print(ssfx.frameRegion("body_bolt", 0), (batch:build()), pcall(ssfx.atlas.reserve, "a", 1, 1))
      end })
      ssfx = require "ssfx"
      ssfx.init()
      batch = ssfx.newBatch()
      batch:add("body_bolt", 0, 0, 0)]])), "nil\t0\tfalse", "closed")
  end)
end)
