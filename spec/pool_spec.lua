local expect = require("spec.support.expect")
local quads = require("spec.support.quads")
local Random = require("spec.support.random")
local randomStyle = require("spec.support.random_style")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")
local stage = require("spec.support.stage")

local dot, style, run, only, sorted, PI = stage.dot, stage.style, stage.run, stage.only, stage.sorted, math.pi

describe("a pool's", function()
  local fx
  before_each(function() fx = stage.open() end)

  -- Invisible and endless.
  local function anchor(x, y, keys)
    keys = keys or {}
    keys.life = math.huge
    return fx:spawn(ssfx.newStyle(keys), x, y)
  end

  local function xs(drawable)
    return quads.pluck(quads.of(drawable or fx), "x")
  end

  describe("place", function()
    it("jumps with all that is attached, and lays no trail on the way", function()
      local ship, engine = anchor(0, 0, { dot({ spacing = 4 }) }), anchor(0, 100, { dot({ spacing = 4 }) })
      fx:attach(engine, ship)
      fx:update(0.1)
      assert.is_true(fx:place(ship, 500, 0, PI))
      fx:update(0.1)
      expect.near({ 500, -100, PI }, { fx:position(engine) })
      assert.equal(0, (fx:build()))
      fx:move(ship, 505, 0)
      expect.near({ 504, 504 }, xs())
    end)

    it("leaves the angle alone if none is given, and adds no velocity", function()
      local handle = fx:spawn(style(), 0, 0, 2)
      fx:update(0.1)
      fx:place(handle, 50, 0)
      expect.near({ 50, 0, 2 }, { fx:position(handle) })
      expect.near({ 0, 0 }, { fx:velocity(handle) })
    end)
  end)

  describe("move", function()
    it("spreads the places, ages and angles of a trail over the last dt", function()
      local blade = anchor(0, 0, { dot({ spacing = 10, endScale = 10, life = 0.9 }) })
      fx:update(0.4)
      fx:move(blade, 40, 0, 1)
      expect.near({ 10, 20, 30, 40 }, xs())
      for i, quad in ipairs(quads.of(fx)) do
        expect.near({ i / 4, 2 * (5 - i) }, { stage.angle(quad), stage.length(quad) })
      end
    end)

    it("turns a trail the short way round", function()
      local blade = anchor(0, 0, { dot({ spacing = 10 }) })
      fx:place(blade, 0, 0, 3)
      fx:update(0.1)
      fx:move(blade, 15, 0, 3.3 - 2 * PI)
      assert.near(3.2 - 2 * PI, stage.angle(only(fx)), 1e-3)
    end)

    it("spreads timed parts along the way", function()
      local torch = anchor(0, 0, { dot({ every = 0.025, delay = 0.125 }) })
      fx:update(0.1)
      for frame = 1, 2 do
        fx:move(torch, frame * 40, 0)
        fx:update(0.1)
      end
      expect.near({ 10, 20, 30, 40, 50, 60, 70, 80 }, xs())
    end)

    it("does not fling parts in the short step after a long one", function()
      local torch = anchor(0, 0, { dot({ delay = 0.101, inherit = 1 }) })
      fx:update(0.1)
      fx:move(torch, 10, 0)
      fx:update(0.001)
      fx:update(1)
      assert.near(110, only(fx).x, 0.01)
    end)

    it("on each frame, of a body that also flies, lays an even trail along its way", function()
      local body = anchor(0, 0, { speed = 300, dot({ spacing = 4 }) })
      for frame = 1, 30 do
        fx:update(1 / 60)
        fx:move(body, frame * 3, frame * 4)
      end
      local list = quads.of(fx)
      for i = 6, #list do
        assert.near(4, stage.distance(list[i - 1], list[i]), 0.01)
      end
      assert.near(37, #list, 3)
    end)

    it("sweeps what is attached round an arc", function()
      local hilt, tip = anchor(0, 0), anchor(50, 0, { dot({ spacing = 10 }) })
      fx:attach(tip, hilt)
      fx:update(0.1)
      fx:move(hilt, 0, 0, PI / 2)
      assert.equal(7, (fx:build()))
      for i, quad in ipairs(quads.of(fx)) do
        expect.near({ 50 * math.cos(i / 5), 50 * math.sin(i / 5), i / 5 }, { quad.x, quad.y, stage.angle(quad) }, 0.05)
      end
    end)

    it("of each link of a chain takes time in line with its length, among other calls #sized", function()
      fx = ssfx.newEffects()
      local links, rope = {}, fx:spawn("loop", 0, 0)
      for i = 1, 40000 do
        links[i] = fx:spawn("loop", i, 0)
        fx:attach(links[i], links[i - 1])
      end
      local started = os.clock()
      for _, order in ipairs({ { 1, #links, 1 }, { #links, 1, -1 } }) do
        for i = order[1], order[2], order[3] do
          fx:move(links[i], i, 1)
          fx:span(rope, i, 1, i + 1, 1)
          fx:stop(rope, 9)
          fx:count()
        end
        fx:update(1 / 60)
      end
      -- The square would take over 10 s.
      assert.is_true(os.clock() - started < 1)
      expect.near({ 40000, 1, 0 }, { fx:position(links[40000]) })
    end)
  end)

  it("attached body lays the same trail at any step size", function()
    for _, steps in ipairs({ 1, 3, 200 }) do
      fx:clear()
      local body = fx:fire(ssfx.newWeapon({ body = { life = 9 }, trail = dot(), trailSpacing = 25 }), 50, 0, 0)
      fx:attach(body, anchor(0, 0, { spin = 2 }))
      run(fx, 1.1, steps)
      expect.near({ 50 * math.cos(0.5), 50 * math.cos(1), 50 * math.cos(1.5), 50 * math.cos(2) }, xs(), 0.01)
    end
  end)

  it("velocity is what was flown, moved or carried, and nil once ended", function()
    local ship, gun, cursor = anchor(0, 0, { speed = 7, spin = 2 }), anchor(10, 0), anchor(0, 0)
    fx:attach(gun, ship)
    expect.near({ 7, 20 }, { fx:velocity(gun) })
    fx:update(0.5)
    fx:move(cursor, 3, -4)
    expect.near({ 6, -8 }, { fx:velocity(cursor) })
    run(fx, 1, 2)
    expect.near({ 0, 0 }, { fx:velocity(cursor) })
    fx:stop(ship)
    assert.is_nil(fx:velocity(gun))
  end)

  describe("setScale", function()
    it("takes sy, which defaults to sx", function()
      local handle = fx:spawn(style({ scale = 2 }), 0, 0, PI / 2)
      fx:setScale(handle, 3, 5)
      expect.near({ -10, -6, 10, 6 }, quads.bounds(only(fx)))
      fx:setScale(handle, 4)
      expect.near({ -8, -8, 8, 8 }, quads.bounds(only(fx)))
    end)

    -- Every corner of a ship with a gun, followers and free parts, whose scale is set at once.
    local function corners(sx, sy, facing)
      fx = ssfx.newEffects()
      local ship = fx:spawn(style({ facing = facing,
        dot({ follow = true, offset = { 9, 4 }, angle = 0.3, spin = 1, speed = 2, rotation = 0.2, layer = 1 }),
        dot({ delay = 0.5, offset = { 5, -2 }, angle = 0.4, speed = 6, turn = 1, spin = 2, layer = 2,
          dot({ delay = 0.25, offset = { 1, 3 }, layer = 3 }) }) }), 0, 0, facing)
      fx:attach(fx:spawn(style({ spin = 0.5, layer = 4, facing = 0.6 }), 6, 3, 0.7), ship)
      fx:setScale(ship, sx, sy)
      fx:update(1)
      local list = {}
      for _, quad in ipairs(quads.of(fx)) do
        for corner = 1, 4 do
          list[#list + 1], list[#list + 2] = quad[corner].x * sx, quad[corner].y * sy
        end
      end
      return list
    end

    it("with opposite signs mirrors it and what is attached, offsets included", function()
      for _, facing in ipairs({ 0, -PI / 2 }) do
        assert.equal(40, #corners(1, 1, facing))
        expect.near(corners(1, 1, facing), corners(-1, 1, facing))
        expect.near(corners(1, 1, facing), corners(1, -1, facing))
      end
    end)

    it("mirrors back", function()
      local ship, gun = fx:spawn(style(), 0, 0), fx:spawn(style(), 6, 3)
      fx:setScale(ship, -1, 1)
      fx:attach(gun, ship)
      expect.near({ 0, 6 }, xs())
      fx:setScale(ship, 1)
      expect.near({ 0, -6 }, xs())
    end)
  end)

  for name, steer in pairs({
    setScale = function(handle) fx:setScale(handle, 1) end,
    setVelocity = function(handle) fx:setVelocity(handle, fx:velocity(handle)) end,
    move = function(handle) fx:move(handle, fx:position(handle)) end,
    place = function(handle) fx:place(handle, fx:position(handle)) end,
    attach = function(handle) fx:attach(anchor(0, 0), handle) end,
  }) do
    it(name .. " that asks for no change makes none, whatever the style", function()
      local random = Random.new(1)
      for _ = 1, 100 do
        local keys, pictures = randomStyle(random, { depth = 0 }), {}
        keys.life = 2
        for i, call in ipairs({ function() end, steer }) do
          fx = ssfx.newEffects({ capacity = 2 })
          local handle = fx:spawn(ssfx.newStyle(keys), 3, 4, 1)
          fx:setColor(handle, 1, 0.5, 0.25)
          fx:update(0.5)
          call(handle)
          fx:update(0.26)
          local quad = only(fx)
          pictures[i] = { quad.color, { quad[1].x, quad[1].y, quad[3].x, quad[3].y, quad[1].u * 99, quad[1].v * 99 } }
        end
        expect.near(pictures[1][1], pictures[2][1], 1)
        expect.near(pictures[1][2], pictures[2][2], 0.02)
      end
    end)
  end

  it("stop fades what is attached and what follows", function()
    local ship = fx:spawn(style({ dot({ follow = true }) }), 0, 0)
    local gun, flash = fx:spawn("loop", 0, 0), fx:spawn("loop", 0, 0)
    fx:attach(gun, ship)
    fx:attach(flash, gun)
    fx:stop(ship, 2)
    fx:update(1.5)
    expect.near({ 64, 64, 64, 64 }, sorted(fx, stage.alpha), 1)
    fx:update(0.5)
    assert.equal(0, (fx:count()))
  end)

  describe("layers", function()
    before_each(function()
      for layer = -8, 8 do
        fx:spawn(style({ layer = layer }), layer, 0)
      end
    end)

    it("are just those, and the same object each time", function()
      assert.same({ { -8 }, { -1, 0, 1 }, { 7, 8 } }, { xs(fx:layers(-8)), xs(fx:layers(-1, 1)), xs(fx:layers(7, 8)) })
      assert.is_true(fx:layers(2) == fx:layers(2, 2) and fx:layers(2) ~= fx:layers(2, 3))
      assert.equal(2, (fx:layers(0, 8):build(4.5, -5, 1, 0.1, 10)))
    end)

    it("keep their own quads while others are built", function()
      local _, pointer = fx:layers(5):build()
      fx:layers(-3, 3):build()
      fx:build()
      assert.same({ 4, 1 }, { (require("probe").vertex(pointer, 1)), (select(4, fx:layers(5):run(1))) })
    end)

    it("keep their pool alive", function()
      local layers = fx:layers(3)
      fx = nil
      collectgarbage()
      collectgarbage()
      assert.same({ 3 }, xs(layers))
    end)

    it("must be whole numbers from -8 to 8, in order", function()
      expect.raises(function() fx:layers(9) end, "first")
      expect.raises(function() fx:layers(0.5) end, "first")
      expect.raises(function() fx:layers(1, 0) end, "last")
    end)
  end)

  describe("capacity", function()
    it("is 65,536 by default", function()
      fx = ssfx.newEffects()
      fx:burst("dot", 70000, 0, 0)
      assert.same({ 65536, 0 }, { fx:count() })
    end)

    it("costs an empty pool under 1 MB, and a live effect 180 bytes with its quad #sized", function()
      local empty, each = shell.must(shell.luaCommand([[
        local function resident() return io.open("/proc/self/status"):read("*a"):match("VmRSS:%s*(%d+)") * 1024 end
        local ssfx, pools = require "ssfx", {}
        ssfx.init()
        local before = resident()
        for i = 1, 20 do pools[i] = ssfx.newEffects(); pools[i]:update(1); pools[i]:build() end
        local empty = resident()
        for i = 1, 4 do pools[i]:burst("body_bolt", 65536, 0, 0); pools[i]:update(0.01); pools[i]:build() end
        print((empty - before) / 20, (resident() - empty) / 4 / 65536)]])):match("(%S+)%s+(%S+)")
      assert.is_true(tonumber(empty) < 1e6, empty)
      assert.is_true(tonumber(each) <= 180, each)
    end)

    it("has room for the impacts of 400 ready missiles and their smoke", function()
      ssfx.shutdown()
      ssfx.init()
      fx = ssfx.newEffects()
      local missile = ssfx.newWeapon({ base = ssfx.weapons.missile, impact = { component = "ssfx_white", layer = 8,
        life = 0.5 } })
      local bodies = {}
      for _ = 1, 5 do
        for i = 1, 80 do
          bodies[i] = fx:fire(missile, 0, 0, i)
        end
        run(fx, 1, 60)
        for i = 1, 80 do
          fx:hit(bodies[i])
        end
        assert.same({ 80, 0 }, { (fx:layers(8):build()), (select(2, fx:count())) })
      end
    end)
  end)

  describe("new effect, when it is full,", function()
    it("takes the place of the oldest, whatever its layer, and whatever makes it", function()
      fx = ssfx.newEffects({ capacity = 4 })
      for x = 1, 4 do
        fx:burst(style({ layer = -x }), 1, x, 0)
      end
      fx:burst("dot", 1, 5, 0)
      fx:impact(ssfx.newWeapon({ body = "dot", impact = "dot" }), 6, 0)
      assert.same({ 3, 4, 5, 6 }, sorted(fx, "x"))
      fx:spawn(style({ dot({ offset = { 1, 0 } }) }), 7, 0)
      assert.same({ { 5, 6, 7, 8 }, 4, 0 }, { sorted(fx, "x"), fx:count() })
    end)

    it("is dropped if all have a handle, follow, or have parts to come", function()
      fx = ssfx.newEffects({ capacity = 4 })
      fx:spawn(style({ dot({ follow = true, offset = { 1, 0 } }) }), 1, 0)
      fx:burst(style({ dot({ delay = "end" }) }), 1, 3, 0)
      fx:burst(style({ dot({ delay = 1 }) }), 1, 4, 0)
      assert.is_nil(fx:spawn("dot", 5, 0))
      assert.equal(0, fx:burst("dot", 2, 5, 0))
      assert.same({ { 1, 2, 3, 4 }, 4, 3 }, { xs(), fx:count() })
      fx:update(1.5)
      assert.is_number(fx:spawn("dot", 5, 0))
      assert.same({ 1, 2, 3, 5 }, xs())
    end)

    it("is a body and not its muzzle, in the last place", function()
      fx = ssfx.newEffects({ capacity = 2 })
      fx:spawn("dot", 1, 0)
      fx:burst("dot", 1, 2, 0)
      local body, muzzle = fx:fire(ssfx.newWeapon({ muzzle = "dot", body = "dot" }), 3, 0, 0)
      assert.same({ "number", "nil", { 1, 3 }, 2, 1 }, { type(body), type(muzzle), xs(), fx:count() })
    end)
  end)

  it("handles count as ended in another pool, and after clear", function()
    local world, hud = ssfx.newEffects({ capacity = 9 }), ssfx.newEffects({ capacity = 9 })
    for _ = 1, 50 do
      local ship, icon = world:spawn("loop", 0, 0), hud:spawn("loop", 0, 0)
      assert.same({ false, false }, { world:stop(icon), hud:alive(ship) })
      assert.same({ true, true }, { world:stop(ship), hud:alive(icon) })
      hud:clear()
      hud:spawn("loop", 0, 0)
      assert.is_false(hud:alive(icon))
    end
  end)
end)
