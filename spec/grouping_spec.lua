local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local quads = require("spec.support.quads")
local ssfx = require("ssfx")

describe("a full pool draws alpha effects in order, then additive ones in one run a page:", function()
  -- No two of these sheets fit on one page.
  local function loadPages(count)
    local layers, pages = {}, {}
    for i = 1, count do
      layers[i] = { id = "sheet" .. i, art = pixels.solid(260 + i, 260 + i, "r") }
    end
    pack.load(layers, { pageSize = 512, trim = true })
    assert.equal(count, ssfx.atlas.pageCount())
    for i = 1, count do
      pages[i] = select(5, ssfx.frameRegion("sheet" .. i, 0))
    end
    return pages
  end

  local CASES = {
    { name = "all seen", effects = 150, alphaEvery = 7, seenEvery = 1 },
    { name = "all additive", effects = 150, alphaEvery = math.huge, seenEvery = 1 },
    { name = "most culled", effects = 500, alphaEvery = 7, seenEvery = 11 },
    { name = "a large pool", effects = 30000, alphaEvery = 7, seenEvery = 211 },
  }

  for _, pageCount in ipairs({ 1, 2, 3, 5 }) do
    for _, case in ipairs(CASES) do
      it(("%d pages, %s"):format(pageCount, case.name), function()
        local pages, fx = loadPages(pageCount), ssfx.newEffects({ capacity = case.effects })
        local styles = { alpha = {}, add = {} }
        for blend, list in pairs(styles) do
          for sheet = 1, pageCount do
            list[sheet] = ssfx.newStyle({ component = "sheet" .. sheet, blend = blend })
          end
        end

        -- An effect's y is its number.
        local expected = { alpha = {}, add = {} }
        for y = 1, case.effects do
          local blend, sheet = y % case.alphaEvery == 0 and "alpha" or "add", y % pageCount + 1
          local seen = y % case.seenEvery == 0
          fx:spawn(styles[blend][sheet], seen and 0 or 1000, y)
          if seen then table.insert(expected[blend], { y = y, page = pages[sheet] }) end
        end

        local drawn, additiveRuns = { alpha = {}, add = {} }, 0
        local list = quads.of(fx, 0, 0, 1, 100, case.effects)
        for i, quad in ipairs(list) do
          assert.equal(i <= #expected.alpha and "alpha" or "add", quad.blend)
          table.insert(drawn[quad.blend], { y = quad.y, page = quad.page })
        end
        for run = 1, list.runs do
          if select(2, fx:run(run)) == "add" then additiveRuns = additiveRuns + 1 end
        end
        table.sort(drawn.add, function(a, b) return a.y < b.y end)
        assert.same(expected, drawn)
        assert.equal(pageCount, additiveRuns)
      end)
    end
  end
end)
