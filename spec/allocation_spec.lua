local expect = require("spec.support.expect")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local probe = require("probe")
local Random = require("spec.support.random")
local randomStyle = require("spec.support.random_style")
local sdl = require("ssfx.sdl")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")
local stage = require("spec.support.stage")

-- The Lua and C allocations of `work`. LuaJIT's compiler allocates too, so it is kept out.
local function allocations(work)
  if jit then jit.off() end
  local ok, message, lua, c = probe.watch(work)
  if jit then jit.on() end
  assert(ok, message)
  return { lua = lua, c = c }
end

local NONE = { lua = 0, c = 0 }

local function liveBlocks()
  collectgarbage()
  collectgarbage()
  return probe.liveBlocks()
end

describe("hot calls", function()
  before_each(function() collectgarbage("stop") end)
  after_each(function() collectgarbage("restart") end)

  it("are watched by a probe that sees both heaps", function()
    assert.is_true(allocations(function() return {} end).lua > 0)
    assert.is_true(allocations(function() ssfx.newStyle({ component = "a" }) end).c > 0)
  end)

  it("are C functions that allocate nothing, hit or miss", function()
    local long = ("long"):rep(20)
    pack.load({ { id = "a" }, { id = long } })
    local screen = assert(sdl.open({ width = 8, height = 8, headless = true }))
    local batch, fx, atlas = ssfx.newBatch({ capacity = 50 }), ssfx.newEffects({ capacity = 50 }), ssfx.atlas
    local style = ssfx.newStyle({ component = "a", color = "midtone", speed = 99, blend = "add" })
    local weapon = ssfx.newWeapon({ muzzle = "a", body = style, trail = "a", impact = "a", persistent = "a" })
    local ids = { "a", long, "missing" }
    local function everything()
      for i = 1, 90 do
        local id = ids[i % 3 + 1]
        ssfx.resolveSlot("shadow")
        ssfx.slotColor("bg_star")
        ssfx.getPalette()
        ssfx.getPaletteRevision()
        ssfx.getComponent(id)
        ssfx.frameRegion(id, i)
        ssfx.frameQuad(id, -i)
        ssfx.frameIndex(id, i)
        ssfx.getArtRevision()
        atlas.pageCount()
        atlas.pageSize(1)
        atlas.revision(1)
        batch:setColor("midtone", 0.5)
        batch:add(id, i, 1, 2, 3, 4, 5)
        batch:setColor("#ff0000")
        batch:setColor(1, 1, 0)
        batch:addRegion("ssfx_glow", 0, 0, 9, 9)
        batch:addRegion(id, 0, 0, 9, 9)
        batch:addText("ok", 0, 0)
        batch:count()
        batch:build()
        batch:build(0, 0, 1, 9, 9)
        batch:run(1)
        batch:run(99)
        local body, muzzle = fx:fire(weapon, 0, 0, 1)
        local beam = fx:spawn(id, 0, 0)
        fx:attach(muzzle, body)
        fx:span(beam, 0, 0, 9, 9)
        fx:burst(style, 3, 0, 0)
        fx:impact(weapon, 0, 0)
        fx:move(body, 50, 0)
        fx:setVelocity(body, 1, 1)
        fx:setScale(body, 2)
        fx:setColor(body, "shadow")
        fx:update(0.01)
        fx:position(body)
        fx:hit(body)
        fx:alive(body)
        fx:stop(beam, 1)
        fx:position(nil)
        fx:count()
        fx:build()
        fx:run(1)
        screen:clear("bg_deep")
        screen:setCamera(0, 0, 2)
        screen:draw(batch)
        screen:draw(fx)
        screen:present()
        screen:size()
      end
      batch:clear()
      fx:clear()
    end
    allocations(everything)
    assert.same(NONE, allocations(everything))
    screen:close()
    for _, call in ipairs({
      ssfx.resolveSlot,
      ssfx.frameRegion,
      ssfx.getComponent,
      atlas.revision,
      batch.add,
      screen.draw,
    }) do
      assert.equal("C", debug.getinfo(call).what)
    end
  end)

  it("allocate nothing for any style, as parts, ribbons, spans, text or layers", function()
    local fx, random, styles = stage.open(), Random.new(1), {}
    for i = 1, 40 do
      styles[i] = ssfx.newStyle(randomStyle(random, { depth = i % 3, timed = i % 2 == 0, strips = true }))
    end
    local under, over, number, colour = fx:layers(-8, -1), fx:layers(0, 8), 0, { 1, 0.5, 0 }
    local function everything()
      for _, style in ipairs(styles) do
        number = number + 1.25
        local ship, beam = fx:spawn(style, 0, 0), fx:spawn(style, 9, 0)
        fx:setColor(ship, colour)
        fx:setScale(ship, -1, number % 3)
        fx:attach(beam, ship)
        fx:span(beam, 0, 0, number, 9)
        fx:burst(style, 3, 0, 0)
        fx:text(style, number, 0, 0)
        fx:text(style, "01é", 0, 0)
        fx:update(0.1)
        fx:move(ship, 50, 0, 1)
        fx:place(ship, 0, 50)
        fx:velocity(beam)
        fx:stop(ship, number % 2)
        assert(fx:layers(-8, -1) == under and under:build() + over:build() == fx:build())
      end
    end
    allocations(everything)
    assert.same(NONE, allocations(everything))
    assert.is_true(fx:build() > 100)
  end)

  it("keep an hour of fire with default styles going, with nothing dropped or allocated", function()
    ssfx.init()
    local fx, fired = ssfx.newEffects(), 0
    local weapon = ssfx.newWeapon({ muzzle = "muzzle_flash", body = "body_bolt", trail = "persistent_spark",
      impact = "impact_sparks", persistent = "persistent_fire" })
    local frames = 1
    local function play()
      local last
      for frame = 1, frames do
        if frame % 6 == 0 then
          if frame % 12 == 0 then fx:hit(last) end
          last = fx:fire(weapon, 0, 0, frame, 300)
          fired = fired + (last and 1 or 0)
        end
        fx:update(1 / 60)
        if frame % 60 == 1 then fx:build() end
      end
    end
    allocations(play)
    frames = 3600 * 60
    assert.same(NONE, allocations(play))
    assert.same({ 36000, 0 }, { fired, select(2, fx:count()) })
  end)
end)

-- lua-cjson leaks its own buffer when Lua runs out of memory under it, which is not ssfx's to free.
describe("when the Nth allocation fails #lua54", function()
  local files = pack.of({
    { id = "a", art = "r..g" },
    { id = "b" },
    { id = "wide", art = pixels.solid(80, 40, "r") },
    { id = "x", fps = 0 },
  })
  files["s.json"] = '{"frames":{"1":{"frame":{"x":0,"y":0,"w":1,"h":1},"duration":9},'
    .. '"0":{"frame":{"x":1,"y":0,"w":1,"h":1},"duration":5}}}'
  files["s.png"] = files["art/body/b.png"]
  local function init(trim)
    return pack.init(
      files,
      { dir = "art", sheets = { "s.json" }, pageSize = 64, trim = trim, progress = function() end }
    )
  end

  -- Lua tries again after a collection, so two failures in a row reach the caller. So does running out for good.
  local function failEach(prepare, work, check)
    local baseline, failures = liveBlocks(), 0
    for _, length in ipairs({ 1, 1e9 }) do
      for n = 1, math.huge do
        prepare()
        local ok, result, lua, c = probe.watch(work, n, n + length)
        if not ok then expect.contains(result, "memory") end
        check(ok, result)
        ssfx.shutdown()
        if lua + c < n then break end
        failures = failures + (ok and 0 or 1)
      end
    end
    assert.is_true(failures > 0)
    assert.equal(baseline, liveBlocks())
  end

  local function nothing() end

  for _, trim in ipairs({ false, true }) do
    it("init gives an error or a problem, and can be run again, with trim = " .. tostring(trim), function()
      failEach(function() ssfx.atlas.reserve("mine", 20, 20) end, function() return (select(2, init(trim))) end,
        function(ok, problems)
          if ok then
            assert.is_truthy(ssfx.getComponentCount() == 4 or require("cjson").encode(problems):find("out of memory"))
          else
            assert.equal(0, ssfx.getComponentCount())
          end
          assert.equal(ok and ssfx.getComponentCount() or 4, (init(trim)))
        end)
    end)

    it("reload loses no component, with trim = " .. tostring(trim), function()
      local good = files["art/body/a.png"]
      failEach(function()
        files["art/body/a.png"] = good
        init(trim)
        files["art/body/a.png"] = "broken"
      end, ssfx.reload, function()
        assert.same({ 4, "g" }, { ssfx.getComponentCount(), pixels.ofFrame("a", 0.35):sketch() })
      end)
      files["art/body/a.png"] = good
    end)
  end

  local path = shell.folder() .. "/a.png"
  for name, work in pairs({
    newBatch = function() return ssfx.newBatch({ capacity = 9 }) end,
    newEffects = function() return ssfx.newEffects({ capacity = 9 }) end,
    layers = function() return ssfx.newEffects({ capacity = 9 }):layers(-1, 1):build() end,
    newStyle = function()
      return ssfx.newStyle({ base = { "a", { "b" } }, color = { 1, 1, 1 }, every = 1, { count = 2, "c" } })
    end,
    newWeapon = function()
      local base = ssfx.newWeapon({ muzzle = "a", body = { "a" }, targets = ssfx.newTargets({ capacity = 9 }) })
      return ssfx.newWeapon({ base = base, muzzle = { count = 2 }, trail = { delay = 1, "b" } })
    end,
    ["reserve and patch"] = function() return ssfx.atlas.patch(ssfx.atlas.reserve("r", 1, 1).name, "abcd") or true end,
    ["image.save and load"] = function()
      return assert(ssfx.image.save(path, 1, 1, "abcd")) and assert(ssfx.image.load(path))
    end,
    ["sdl.open"] = function()
      local screen = assert(sdl.open({ width = 1, height = 1, headless = true, renderer = "software" }))
      ssfx.atlas.reserve("r", 1, 1)
      screen:upload()
      return screen:pixels(), screen:close()
    end,
  }) do
    it(name .. " raises, and works afterwards", function()
      failEach(nothing, work, function() assert.is_truthy(work()) end)
    end)
  end

  it("a pool that gets no memory for a body's strikes goes on, and strikes afterwards", function()
    local targets, fx, weapon, body
    failEach(function()
      stage.open()
      targets, fx = ssfx.newTargets({ capacity = 9 }), ssfx.newEffects({ capacity = 9 })
      weapon = ssfx.newWeapon({ body = {}, targets = targets, pierce = 9 })
      targets:add(1, 5, 0, 1)
      body = fx:fire(weapon, 0, 0, 0)
    end, function()
      fx:move(body, 10, 0)
      fx:update(0.1)
      return {}
    end, function()
      targets:add(2, 15, 0, 1)
      fx:move(body, 20, 0)
      fx:update(0.1)
      local last
      for id in fx:hits() do
        last = id
      end
      assert.equal(2, last)
      targets, fx, weapon = nil, nil, nil
    end)
  end)

  it("defineBiome keeps the old list", function()
    local function defining(preset) return function() ssfx.defineBiome("scarce", { preset }) end end
    defining("noir")()
    failEach(defining("noir"), defining("seafoam"),
      function(ok) assert.equal(ok and "seafoam" or "noir", ssfx.setBiome("scarce")) end)
  end)
end)

describe("memory stays flat #sized", function()
  local function expectFlat(rounds, round)
    for _ = 1, 30 do
      round()
    end
    local blocks, lua, bytes = liveBlocks(), collectgarbage("count"), probe.liveBytes()
    for _ = 1, rounds do
      round()
    end
    assert.equal(blocks, liveBlocks())
    assert.near(lua, math.max(lua, collectgarbage("count")), jit and 512 or 32)
    assert.near(bytes, probe.liveBytes(), 65536)
  end

  it("over 1,000 rounds of init and shutdown", function()
    expectFlat(1000, function()
      pack.init(stage.FILES)
      ssfx.shutdown()
    end)
  end)

  it("over 200 pools that are dropped with live parts, styles and layers", function()
    local random = Random.new(2)
    pack.init(stage.FILES, { warn = function() end })
    expectFlat(200, function()
      local fx, keys = ssfx.newEffects({ capacity = 300 }), randomStyle(random, { depth = 2, strips = true })
      fx:fire(ssfx.newWeapon({ muzzle = keys, body = keys, trail = keys }), 0, 0, 0)
      fx:update(0.5)
      fx:layers(0):build()
    end)
  end)

  it("over 500 reloads, with reserved regions and art that breaks and mends", function()
    local files = pack.load(
      { { id = "a", art = pixels.solid(600, 200, "r") }, { id = "b" } },
      { warn = function() end }
    )
    ssfx.atlas.reserve("mine", 20, 20)
    local good, pages = files["art/body/a.png"], ssfx.atlas.pageCount()
    expectFlat(500, function()
      files["art/body/a.png"] = not files["art/body/a.png"] and good or nil
      ssfx.reload()
    end)
    assert.equal(pages, ssfx.atlas.pageCount())
  end)
end)

-- The collector would not run by itself here: the rounds make little garbage beside the game's heap.
describe("in a game with a large heap #sized,", function()
  local MIB, world = 2 ^ 20, nil
  before_each(function()
    world = ("x"):rep(20 * MIB)
    collectgarbage()
  end)
  after_each(function()
    world = nil
    collectgarbage("restart")
  end)

  local function collections(work)
    local watched = setmetatable({ {} }, { __mode = "v" })
    local count = 0
    work(function()
      if not watched[1] then count, watched[1] = count + 1, {} end
    end)
    return count
  end

  for name, make in pairs({
    pools = function() return ssfx.newEffects() end,
    ["small pools"] = function() return ssfx.newEffects({ capacity = 300 }) end,
    layers = function()
      local fx = ssfx.newEffects({ capacity = 300 })
      for layer = -8, 8 do
        fx:layers(layer)
      end
    end,
    ["target sets"] = function() return ssfx.newTargets() end,
  }) do
    it("dropped " .. name .. " do not pile up", function()
      local before = probe.liveBytes()
      for _ = 1, 400 do
        make()
        assert(probe.liveBytes() - before < 400 * MIB + #world, "they have piled up")
      end
    end)
  end

  it("pools that are kept cause a collection only as they double", function()
    local function keeping(count)
      local kept = {}
      return collections(function(look)
        while #kept < count do
          kept[#kept + 1] = ssfx.newEffects()
          look()
        end
      end)
    end
    assert.equal(0, keeping(2))
    assert.near(3, keeping(32), 2)
  end)

  it("a collector that the game has stopped stays so", function()
    collectgarbage("stop")
    assert.equal(0, collections(function(look)
      for _ = 1, 8 do
        ssfx.newEffects()
        look()
      end
    end))
  end)
end)
