-- spec/written-by-0.1.0 holds what that version's `ssfx atlas --page-size 64` made of ART, with and without --trim.
local drawn = require("spec.support.drawn")
local pixels = require("spec.support.pixels")
local quads = require("spec.support.quads")
local ssfx = require("ssfx")

local function wall(letter) return pixels.solid(50, 50, letter):sketch() end

-- Each step is its seconds and its picture.
local ART = {
  bolt = {
    loopMode = "oneshot", pivot = { x = 1.25, y = 3 },
    { 0.08, ".... .rg. .... ...." }, { 0.08, ".... .gb. ..y. ...." }, { 0.08, "r... .... .... ...w" },
  },
  blink = { loopMode = "loop", pivot = { x = 1, y = 1 }, { 0.125, "r. .w" }, { 0.125, ".. .." }, { 0.125, "r. .w" } },
  wall_1 = { loopMode = "parameterized", pivot = { x = 25, y = 25 }, { 1, wall("r") } },
  wall_2 = { loopMode = "parameterized", pivot = { x = 25, y = 25 }, { 1, wall("g") } },
  ["héro"] = {
    loopMode = "loop", pivot = { x = 1.5, y = 1 }, { 0.1, "rr. ..." }, { 0.25, "g.. g.." }, { 0.05, "bbb b.b" },
  },
  ["héro/walk left"] = {
    loopMode = "loop", pivot = { x = 1.5, y = 1 },
    { 0.1, "rr. ..." }, { 0.25, "g.. g.." }, { 0.05, "bbb b.b" }, { 0.25, "g.. g.." },
  },
}

-- What a sprite shows, on a canvas of the component's size.
local function sprite(component, t)
  local batch = ssfx.newBatch({ capacity = 1 })
  batch:add(component.id, t, component.pivot.x, component.pivot.y)
  local quad = quads.of(batch)[1]
  local texels = quad and drawn.texels(quad)
  return pixels.paint(component.width, component.height, function(x, y)
    return quad and texels:texel(x - quad.left, y - quad.top) or pixels.CLEAR
  end)
end

describe("an atlas that version 0.1.0 wrote", function()
  for _, folder in ipairs({ "whole", "trimmed" }) do
    for _, trim in ipairs({ false, true }) do
      it(("%s loads with all its frames, pivots and timing, with trim = %s"):format(folder, tostring(trim)), function()
        local file = "spec/written-by-0.1.0/" .. folder .. "/atlas.json"
        assert.same({ 6, {} }, { ssfx.init({ dir = false, sheets = { file }, trim = trim }) })
        for name, art in pairs(ART) do
          local component, start = ssfx.getComponent("atlas/" .. name), 0
          assert.same({ art.loopMode, art.pivot, #art }, { component.loopMode, component.pivot, component.frameCount })
          for _, step in ipairs(art) do
            for _, t in ipairs({ start + 1e-4, start + step[1] - 1e-4 }) do
              assert.equal(step[2], pixels.ofCanvas(component.id, t):sketch())
              assert.equal(step[2], sprite(component, t):sketch())
            end
            start = start + step[1]
          end
          assert.near(start, component.duration, 1e-9)
        end
      end)
    end
  end
end)
