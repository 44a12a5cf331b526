local games = require("spec.support.love")
local machine = require("spec.support.machine")
local pixels = require("spec.support.pixels")
local sdl = require("ssfx.sdl")
local shapes = require("spec.love.shapes")
local shell = require("spec.support.shell")

local SIDE, HALF_WHITE = shapes.SIDE, 128
local atan2 = math.atan2 or math.atan -- luacheck: ignore

local function art()
  return {
    ["band.png"] = pixels.solid(16, 8, "w"):png(),
    ["stripes.png"] = pixels.paint(16, 8, function(x) return pixels.COLORS[x < 8 and "r" or "g"] end):png(),
  }
end

-- `depth(x, y)` is how far a point lies inside the shape. Only a pixel's width from its edge may be blurred.
local function expectEven(picture, depth)
  local inside = 0
  for y = 0, SIDE - 1 do
    for x = 0, SIDE - 1 do
      local red, distance = picture:rgba(x, y), depth(x + 0.5, y + 0.5)
      local least, most = distance > 1 and HALF_WHITE - 2 or 0, distance < -1 and 0 or HALF_WHITE + 2
      if red < least or red > most then error(("%d at %d, %d, which is %.1f inside"):format(red, x, y, distance)) end
      inside = inside + (distance > 1 and 1 or 0)
    end
  end
  assert.is_true(inside > 30)
end

local function describeHost(host, pictureOf)
  describe("drawn with " .. host .. ",", function()
    for name, case in pairs(shapes.circles) do
      it("a half-transparent ribbon is even all the way, " .. name, function()
        local scale = case.scale or 1
        expectEven(pictureOf(name), function(x, y)
          x, y = x - SIDE / 2, y - SIDE / 2
          local radius, angle = math.sqrt(x * x + y * y), atan2(y, x) % (2 * math.pi)
          local across = 4 * scale - math.abs(radius - case.radius)
          local along = math.max(math.min(angle, shapes.ARC - angle), angle - 2 * math.pi) * radius
          -- The art's edge blurs over a texel, and each end may lie square to a chord.
          return math.min(across / scale, along / scale / 1.5)
        end)
      end)
    end

    for name, case in pairs(shapes.beams) do
      it("a tiled beam has no seam and ends at its point, " .. name, function()
        local scale, dx, dy = case.scale or 1, case[3] - case[1], case[4] - case[2]
        local length = math.sqrt(dx * dx + dy * dy)
        expectEven(pictureOf(name), function(x, y)
          x, y = x - case[1], y - case[2]
          local along, across = (x * dx + y * dy) / length, math.abs(x * dy - y * dx) / length
          return math.min(4 - across / scale, along * 2, (length - along) * 2)
        end)
      end)
    end

    it("a tiled beam repeats its art at its own size, and scrolls toward its end", function()
      local function row(name) return pictureOf(name):crop(0, 80, 47, 1):sketch() end
      assert.equal("kkrrrrrrrrggggggggrrrrrrrrggggggggrrrrrrrrgggkk", row("stripes"))
      assert.equal("kkggggrrrrrrrrggggggggrrrrrrrrggggggggrrrrrrrkk", row("scrolledStripes"))
    end)

    it("a pool's layers lie under and over a batch", function()
      assert.equal("rygbbbbbbbbbbbbbbbbk", pictureOf("layers"):crop(0, 80, 20, 1):sketch())
    end)
  end)
end

for _, renderer in ipairs(machine.renderers) do
  describeHost("SDL's " .. renderer, function(name)
    local files = art()
    shapes.loadArt(function(path) return files[path] end)
    local screen = assert(sdl.open({ width = SIDE, height = SIDE, headless = true, renderer = renderer }))
    for _, drawable in ipairs({ shapes.scenes[name]() }) do
      screen:draw(drawable)
    end
    local picture = pixels.ofScreen(screen)
    screen:close()
    return picture
  end)
end

local folder
describeHost("LÖVE", function(name)
  folder = folder or select(2, games.runSpec("shapes_game", art()))
  return pixels.wrap(shell.read(folder .. "/" .. name), SIDE, SIDE)
end)
