local expect = require("spec.support.expect")
local games = require("spec.support.love")

-- The share of the light that may differ, over cells of 8x8 pixels.
local TOLERANCE = 0.08

describe("fromParticleSystem, in real LÖVE,", function()
  local output
  setup(function() output = games.runSpec("particles", {}) end)

  local function subjects(notes)
    local found = {}
    for subject in notes:gmatch("([^\t:]+): [^\t]*") do
      found[#found + 1] = subject
    end
    return found
  end

  for _, case in ipairs(require("spec.love.systems")) do
    it("gives the average picture of " .. case.name, function()
      local distance, whenTooLarge, notes = output:match(case.name .. "\t(%S+)\t(%S+)\t([^\n]*)")
      assert(tonumber(distance) < TOLERANCE, distance)
      assert(tonumber(whenTooLarge) > 2 * TOLERANCE, whenTooLarge)
      assert.same(case.notes or {}, subjects(notes))
    end)
  end

  it("notes what does not carry over, and still gives a valid style", function()
    local notes = output:match("odd dot(.-)\n")
    assert.same({ "particle lifetime", "linear damping", "insert mode", "offset" }, subjects(notes))
    expect.contains(output:match("odd flipbook(.-)\n"), "quads: there are 0, but the component has 3 frames")
  end)

  it("names a mistake", function()
    assert.equal(2, select(2, output:gsub("system: expected a ParticleSystem", "")))
    expect.contains(output, "componentId: expected")
  end)
end)
