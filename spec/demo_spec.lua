local Game = require("ssfx.demo.game")
local Scene = require("ssfx.demo.scene")
local hud = require("ssfx.demo.hud")
local newRandom = require("ssfx.demo.random")
local pixels = require("spec.support.pixels")
local sdl = require("ssfx.sdl")
local shell = require("spec.support.shell")
local ssfx = require("ssfx")

describe("the demo", function()
  local warnings

  before_each(function()
    warnings = {}
    ssfx.init({ trim = true, warn = function(problem) warnings[#warnings + 1] = problem end })
  end)

  after_each(function() ssfx.setPalette("periwinkle") end)

  -- Flies in wide circles.
  local function play(game, seconds, dt, eachStep)
    for _ = 1, seconds / dt do
      game:update(dt, math.cos(game.time / 2), math.sin(game.time / 2))
      if eachStep then eachStep() end
    end
    return game
  end

  it("draws the numbers of the minimal standard generator", function()
    -- The C++ standard gives 399268537 as the 10,000th number of minstd_rand. Two go in warming up.
    local random, value = newRandom(0), nil
    for _ = 3, 10000 do
      value = random(0, 2147483647)
    end
    assert.near(399268537, value, 0.001)
  end)

  it("plays the same game from the same seed, and another from another", function()
    local function outcome(seed)
      local game = play(Game.new(seed), 4, 1 / 30)
      return { game.score, game.enemies[1].x, game.fx:count() }
    end
    assert.same(outcome(3), outcome(3))
    assert.are_not.same(outcome(3), outcome(4))
  end)

  it("steers the ship, no faster on a diagonal", function()
    local straight, diagonal = Game.new(1), Game.new(1)
    for _ = 1, 60 do
      straight:update(1 / 60, -1, 0)
      diagonal:update(1 / 60, 1, 1)
    end
    assert.is_true(straight.ship.x < -150)
    assert.equal(0, straight.ship.y)
    assert.near(-straight.ship.x / math.sqrt(2), diagonal.ship.y, 1e-6)
    assert.near(math.pi / 4, diagonal.ship.angle, 0.01)
  end)

  it("keeps 2,000 enemies and thousands of shots in play, and warns of nothing", function()
    local game = play(Game.new(1), 6, 1 / 30)
    assert.equal(2000, game.targets:count())
    assert.is_true(game.fx:layers(-2, -2):build() > 2000)
    assert.is_true(game.score >= 500)
    assert.same({}, warnings)
  end)

  it("lands blows with every weapon", function()
    local game, blows = Game.new(1), {}
    function game:hurt(id, damage)
      blows[damage] = true
      Game.hurt(self, id, damage)
    end
    play(game, 12, 1 / 30)
    assert.equal(#game.guns + 2, #require("ssfx.check").sortedKeys(blows))
  end)

  it("flashes an enemy that is hurt, and shows the damage", function()
    local game, scene = Game.new(1), Scene.new()
    local screen = assert(sdl.open({ width = 64, height = 64, headless = true, renderer = "software" }))
    finally(function() screen:close() end)
    local enemy = game.enemies[2]
    enemy.x, enemy.y = 32, 32
    local function whitePixels()
      scene:composeActors(game)
      screen:clear("#000000")
      screen:draw(scene.enemies)
      return select(2, screen:pixels():gsub("[\224-\255][\224-\255][\224-\255]\255", ""))
    end
    assert.is_true(whitePixels() < 40)
    game:hurt(2, 12)
    assert.is_true(whitePixels() > 200)
    assert.equal(2, (game.fx:layers(4, 4):build()))
    game.time = game.time + 0.5
    assert.is_true(whitePixels() < 40)
  end)

  it("fades to the next biome with each wave", function()
    local function red() return (ssfx.slotColor("midtone")) end
    local game = play(Game.new(1, 1, 100), 19.5, 1 / 10)
    assert.same({ 1, "landing_site", "periwinkle" }, { game.wave, game.biome, ssfx.getPalette().id })
    local before = red()
    play(game, 1.5, 1 / 10)
    local during = red()
    play(game, 1.5, 1 / 10)
    assert.same({ 2, "sunrise_city", "peach_cream" }, { game.wave, game.biome, ssfx.getPalette().id })
    assert.is_true(before + 0.05 < during and during < red() - 0.05)
  end)

  it("starts again when the hull is gone", function()
    local game = play(Game.new(1, 4), 4, 1 / 30)
    game.ship.hull = -0.1
    game:update(1 / 60)
    assert.same({ 1, 0, 1 }, { game.wave, game.score, game.ship.hull })
  end)

  it("shows the live effects, the frame time and the garbage", function()
    local game, text = Game.new(1), ""
    local function ignore() end
    local batch = { clear = ignore, setColor = ignore, addRegion = ignore }
    function batch.addText(_, more)
      text = text .. more
      return 0
    end
    game.score = 4050
    hud.compose(batch, game, { seconds = 0.01625, garbage = 108 }, 1280, 720)
    assert.matches("WAVE 10004050LANDING SITE0 enemies%d+ effects16.2 ms108 B garbage", text)
  end)

  it("makes no garbage in steady play #lua54", function()
    local game, scene, figures = Game.new(1, 5), Scene.new(), { seconds = 0.004, garbage = 0 }
    local screen = assert(sdl.open({ width = 32, height = 18, headless = true, renderer = "software" }))
    local function draw()
      scene:draw(screen, game, figures)
      screen:poll()
      screen:present()
    end
    -- A collection shrinks the stack, so warming up comes after it.
    collectgarbage()
    collectgarbage("stop")
    finally(function() collectgarbage("restart") end)
    play(game, 5, 1 / 20, draw)
    game:nextBiome()
    play(game, 1, 1 / 20, draw)
    local before = collectgarbage("count")
    play(game, 4, 1 / 20, draw)
    local after = collectgarbage("count")
    screen:close()
    assert.equal(before, after)
  end)

  it("holds its memory flat over eight hours of play #sized", function()
    -- In a process of its own, where what earlier specs left behind cannot count.
    local output = shell.must(shell.luaCommand([[
      require("ssfx").init()
      local game = require("ssfx.demo.game").new(1, 1, 100)
      local function kilobytesAfter(seconds)
        for _ = 1, seconds * 4 do game:update(1 / 4, math.cos(game.time / 2), math.sin(game.time / 2)) end
        if jit then jit.flush() end
        collectgarbage()
        collectgarbage()
        return collectgarbage("count"), io.open("/proc/self/status"):read("*a"):match("RssAnon:%s*(%d+)")
      end
      local heap, resident = kilobytesAfter(400)
      local heapAfter, residentAfter = kilobytesAfter(8 * 3600)
      local live, dropped = game.fx:count()
      print(heapAfter - heap, residentAfter - resident, live > 2 and game.fx:alive(game.ship.engine), dropped)]]))
    local heap, resident, isPlaying, dropped = output:match("(%S+)%s+(%S+)%s+(%S+)%s+(%S+)")
    -- LuaJIT's compiler keeps its buffers on the heap.
    assert(tonumber(heap) < (jit and 512 or 4) and tonumber(resident) < 2048, output)
    assert.same({ "true", "0" }, { isPlaying, dropped })
  end)

  describe("as a command", function()
    local DEMO = shell.lua .. " lua/ssfx/cli/main.lua demo"

    it("saves the same bright, busy picture each time, with or without a display", function()
      local folder = shell.folder()
      shell.must(DEMO .. " --headless -o " .. folder .. "/a.png")
      local noDisplay = "env -u DISPLAY -u WAYLAND_DISPLAY "
      local output = shell.must(noDisplay .. DEMO .. " --or-headless -o " .. folder .. "/b.png")
      assert.matches("no display.*\nwrote " .. folder:gsub("%p", "%%%0") .. "/b.png\n$", output)
      local first, second = pixels.load(folder .. "/a.png"), pixels.load(folder .. "/b.png")
      assert.same({ 1280, 720 }, { first.w, first.h })
      -- The bottom line has the garbage, in which LuaJIT's compiler has a say.
      assert.is_true(first:crop(0, 0, 1280, 680).bytes == second:crop(0, 0, 1280, 680).bytes)
      local _, fiery = first.bytes:gsub("\255[\128-\250][\1-\127]\255", "")
      assert.is_true(fiery > 2000)
    end)

    it("takes keys in a real window that is resized, and quits on Escape", function()
      local script = DEMO .. [[ & window=$(xdotool search --sync --name "ssfx demo")
        xdotool windowsize $window 400 300 windowfocus --sync $window key b key d key b key Escape; wait $!]]
      local output = shell.must("xvfb-run -a -s '-screen 0 1280x720x24' timeout 60 sh -c " .. shell.quote(script))
      assert.matches("in wave 1 at the_voidstar", output)
    end)
  end)
end)
