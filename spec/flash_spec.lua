local expect = require("spec.support.expect")
local flashes = require("spec.support.flashes")
local games = require("spec.support.love")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local probe = require("probe")
local quads = require("spec.support.quads")
local Random = require("spec.support.random")
local sdl = require("ssfx.sdl")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

local SIDE = flashes.SIDE
-- Its columns run from opaque to faint, and its rows from black to light.
local BLOB = pixels.paint(4, 4, function(x, y)
  return x == 0 and y == 0 and pixels.CLEAR or string.char(y * 80, y * 30, y * 60, ({ 255, 255, 128, 50 })[x + 1])
end)
local LAYERS = { { id = "blob", art = BLOB }, { id = "black", art = ".k.. kkk. .k.k .k..", pivot = { x = 0, y = 0 } } }

-- What a shader would draw, which mixed each texel toward the colour before blending it.
local function ideal(sprites, blend)
  return pixels.paint(SIDE, SIDE, function(x, y)
    local bytes = {}
    for channel = 1, 3 do
      local value = flashes.BACKDROP[channel]
      for _, sprite in ipairs(sprites) do
        if math.abs(x + 0.5 - sprite.x) < 2 and math.abs(y + 0.5 - sprite.y) < 2 then
          local texel = { BLOB:rgba(x - sprite.x + 2, y - sprite.y + 2) }
          local own, alpha = texel[channel] / 255 * sprite.tint[channel], texel[4] / 255 * sprite.tint[4]
          local mixed = own + (sprite.colour[channel] - own) * sprite.amount
          value = mixed * alpha + value * (blend == "add" and 1 or 1 - alpha)
        end
      end
      bytes[channel] = math.floor(math.min(value, 1) * 255 + 0.5)
    end
    return string.char(bytes[1], bytes[2], bytes[3], 255)
  end)
end

local function expectIdeal(picture, blend, tolerance)
  local worst = picture:difference(ideal(flashes.crowd(Random.new(1)), blend))
  assert(worst <= tolerance, ("%s is off by %d"):format(blend, worst))
end

describe("a flash", function()
  local batch
  before_each(function()
    pack.load(LAYERS)
    batch = ssfx.newBatch()
  end)

  -- The software renderer rounds each product down.
  for renderer, tolerance in pairs({ opengl = 3, software = 8 }) do
    describe("on " .. renderer, function()
      local screen
      before_each(function()
        screen = assert(sdl.open({ width = SIDE, height = SIDE, headless = true, renderer = renderer }))
      end)
      after_each(function() screen:close() end)

      local function drawn(drawable, backdrop)
        screen:clear(backdrop)
        screen:draw(drawable)
        return pixels.ofScreen(screen)
      end

      it("makes black art white, in its exact shape", function()
        batch:setFlash(1)
        batch:add("black", 0, 1, 0)
        batch:setFlash(0)
        batch:add("black", 0, 5, 0)
        assert.equal("bbwbbbkbb bwwwbkkkb bbwbwbkbk bbwbbbkbb", drawn(batch, { 0, 0, 1 }):crop(0, 0, 9, 4):sketch())
      end)

      it("mixes soft, tinted, translucent and overlapping sprites as a shader would", function()
        for _, blend in ipairs({ "alpha", "add" }) do
          expectIdeal(drawn(flashes.batch(flashes.crowd(Random.new(1)), blend), flashes.BACKDROP), blend, tolerance)
        end
      end)

      it("works on a region, and follows a patch and a reload", function()
        ssfx.atlas.reserve("dot", 2, 1)
        ssfx.atlas.patch("dot", pixels.sketch("k.").bytes)
        batch:setFlash(1, "#ff0000")
        batch:addRegion("dot", 1, 0.5, 2, 1)
        assert.equal("rb", drawn(batch, { 0, 0, 1 }):crop(0, 0, 2, 1):sketch())
        ssfx.atlas.patch("dot", pixels.sketch(".g").bytes)
        ssfx.reload()
        assert.equal("br", drawn(batch, { 0, 0, 1 }):crop(0, 0, 2, 1):sketch())
      end)
    end)
  end

  it("is the same in LÖVE, under a game's own shader too", function()
    local files = pack.of(LAYERS)
    files["flashes.lua"] = shell.read("spec/support/flashes.lua")
    files["random.lua"] = shell.read("spec/support/random.lua")
    files["main.lua"] = [=[
      local flashes, graphics = require "flashes", love.graphics
      require("ssfx").init { dir = "art" }
      local function save(name, blend, shader)
        local canvas = graphics.newCanvas(flashes.SIDE, flashes.SIDE)
        canvas:renderTo(function()
          local r, g, b = unpack(flashes.BACKDROP)
          graphics.clear(shader and b or r, g, shader and r or b)
          graphics.setShader(shader)
          require("ssfx.love").draw(flashes.batch(flashes.crowd(require("random").new(1)), blend))
        end)
        assert(io.open(name, "wb"):write(canvas:newImageData():getString()))
      end
      save("alpha", "alpha")
      save("add", "add")
      save("swapped", "alpha", graphics.newShader [[
        vec4 effect(vec4 tint, Image image, vec2 uv, vec2 at) { return (Texel(image, uv) * tint).bgra; }]])
      love.event.quit()]=]
    local _, folder = games.run(files)
    local function picture(name) return pixels.wrap(shell.read(folder .. "/" .. name), SIDE, SIDE) end
    expectIdeal(picture("alpha"), "alpha", 3)
    expectIdeal(picture("add"), "add", 3)
    expectIdeal(pixels.wrap(picture("swapped").bytes:gsub("(.)(.)(.)(.)", "%3%2%1%4"), SIDE, SIDE), "alpha", 3)
  end)

  it("takes no capacity, and few draw calls while nothing covers it", function()
    for amount, runs in pairs({ [1] = 1, [0.5] = 2 }) do
      batch = ssfx.newBatch({ capacity = 30 })
      batch:setFlash(amount)
      for i = 1, 30 do
        assert.is_true(batch:add("blob", 0, i * 4, 0))
      end
      local list = quads.of(batch)
      assert.same({ 30 * runs, runs, 30, 0 }, { #list, list.runs, batch:count() })
    end
  end)

  it("is clamped, follows a slot, and is reset by clear", function()
    ssfx.setPalette("noir")
    batch:setFlash(7, "midtone")
    batch:add("blob", 0, 0, 0)
    ssfx.setPalette("seafoam")
    local r, g, b = ssfx.slotColor("midtone")
    expect.near({ r * 255, g * 255, b * 255, 255 }, quads.of(batch)[1].color)
    batch:clear()
    batch:add("blob", 0, 0, 0)
    for _, amount in ipairs({ -1, 0 / 0 }) do
      batch:setFlash(amount, 1, 0, 0)
      batch:add("blob", 0, 0, 0)
    end
    local plain = ssfx.newBatch()
    plain:add("blob", 0, 0, 0)
    local quad = quads.of(plain)[1]
    assert.same({ quad, quad, quad, runs = 1 }, quads.of(batch))
  end)

  it("names the argument of a mistake", function()
    expect.raises(function() batch:setFlash() end, "amount: expected a number")
    expect.raises(function() batch:setFlash(1, "red") end, "colour", "midtone")
  end)

  it("allocates only the first time, and is left out if that fails #lua54", function()
    local red = { 1, 0, 0 }
    local function frame()
      batch:clear()
      batch:setFlash(0.5, red)
      batch:add("blob", 0, 0, 0)
      return (batch:build())
    end
    frame()
    assert.same({ true, 2, 0, 0 }, { probe.watch(frame) })
    for n = 1, math.huge do
      ssfx.shutdown()
      pack.load(LAYERS)
      batch:build()
      local ok, count, _, allocations = probe.watch(frame, n, n + 1)
      assert.same({ true, allocations < n and 2 or 1, 2 }, { ok, count, frame() })
      if allocations < n then return assert.is_true(n > 1) end
    end
  end)
end)
