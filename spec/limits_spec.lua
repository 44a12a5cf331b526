-- Each case runs in a process of its own, capped at 1 GiB of address space and 1 s of processor time for the call.
local expect = require("spec.support.expect")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local png = require("spec.support.png")
local shell = require("spec.support.shell")

local PRELUDE = [[
  local ssfx, started = require "ssfx", os.clock()
  local function art(options)
    options.warn = function() end
    started = os.clock()
    local _, problems = ssfx.init(options)
    for _, problem in ipairs(problems) do io.write(problem.message, "\n") end
  end
  local function sheet(entry) entry.id = entry.id or "a"; art { dir = false, sheets = { entry } } end
  local function raises(...) started = os.clock(); print(assert(select(2, pcall(...)))) end
]]

local function refusal(folder, source)
  local script = PRELUDE .. source .. '\nassert(os.clock() - started < 1, "too slow")'
  return shell.must("ulimit -v 1048576 && cd " .. folder .. " && " .. shell.luaCommand(script))
end

describe("past a limit, within a second and 1 GiB #sized,", function()
  local folder
  setup(function()
    local tags = {}
    for i = 1, 65536 do
      tags[i] = ('{"name":"%d","from":0,"to":0}'):format(i)
    end
    local frames =
      '{"frames":[{"frame":{"x":0,"y":0,"w":1,"h":1},"duration":1}],"meta":{"image":"dot.png","frameTags":[%s]}}'
    folder = pack.save({
      ["dot.png"] = pixels.sketch("w"):png(),
      ["wide.png"] = png.file({ w = 16385, h = 1 }),
      ["vast.png"] = png.file({ w = 2 ^ 32 - 1, h = 2 ^ 32 - 1 }),
      ["deep.png"] = png.file({ w = 16384, h = 16384, depth = 16 }),
      ["full.png"] = png.file({ w = 16384, h = 16384 }),
      ["many.json"] = frames:format(table.concat(tags, ",")),
      ["longer.json"] = frames:format((table.concat(tags, ",", 1, 99):gsub("}", ',"repeat":65535}'))),
      ["long.json"] = frames:format('{"name":"t","from":0,"to":0,"repeat":"99999999999999999999"}'),
    })
    shell.must(
      "cd " .. folder .. " && truncate -s 2G huge.png huge.json && for n in 1 2 3 4 5; do cp full.png $n.png; done"
    )
  end)

  for name, case in pairs({
    ["an image's side"] = { 'sheet { images = { "wide.png" } }', "limit is 16384" },
    ["an image's side, in 32 bits"] = { 'sheet { images = { "vast.png" } }', "limit is 16384" },
    ["an image's decoded size"] = { 'sheet { images = { "deep.png" } }', "limit of 1 GiB" },
    ["a PNG file"] = { 'sheet { images = { "huge.png" } }', "limit of 256 MiB" },
    ["a JSON file"] = { 'sheet { file = "huge.json" }', "limit of 64 MiB" },
    ["a JSON file from read"] = {
      'local big = (" "):rep(2 ^ 26 + 1); art { dir = "a", read = function() return big end }', "limit of 64 MiB" },
    ["the atlas"] = { 'sheet { images = { "1.png", "2.png", "3.png", "4.png", "5.png" } }', "limit of 4 GiB" },
    ["pageSize"] = { "raises(ssfx.init, { pageSize = 32768 })", "64 to the limit of 16384" },
    ["a region"] = { 'raises(ssfx.atlas.reserve, "a", 16385, 1)', "limit of 16384" },
    ["steps in a tag"] = { 'sheet { file = "long.json" }', "limit is 65535" },
    ["steps in a grid"] = { 'sheet { image = "dot.png", cols = 16384, rows = 16384 }', "limit of 65535" },
    ["a component's name"] = { 'sheet { id = ("a"):rep(256), images = { "dot.png" } }', "limit of 255" },
    ["a region's name"] = { 'raises(ssfx.atlas.reserve, ("a"):rep(256), 1, 1)', "limit of 255" },
    ["a batch's capacity"] = { "raises(ssfx.newBatch, { capacity = 2 ^ 20 + 1 })", "limit of 1048576" },
    ["a pool's capacity"] = { "raises(ssfx.newEffects, { capacity = 2 ^ 62 })", "limit of 1048576" },
    ["a burst"] = {
      'ssfx.init(); local fx = ssfx.newEffects(); raises(fx.burst, fx, "body_bolt", 2 ^ 20 + 1, 0, 0)',
      "limit of 1048576" },
    ["fps"] = { 'sheet { images = { "dot.png" }, fps = 10001 }', "limit of 10000" },
    ["trailSpacing"] = { 'raises(ssfx.newWeapon, { body = "a", trailSpacing = 0.009 })', "limit of 0.01" },
    ["presets"] = { [[
      local function define(i) ssfx.definePreset { id = "p" .. i, temperature = 0, brightness = 0, saturation = 0 } end
      for i = 16, 4096 do define(i) end
      raises(define, 0)]], "limit is 4096" },
    ["biomes"] = { [[
      for i = 9, 4096 do ssfx.defineBiome("b" .. i, { "noir" }) end
      ssfx.defineBiome("delphi", { "noir" })
      raises(ssfx.defineBiome, "more", { "noir" })]], "limit is 4096" },
  }) do
    it(name .. " is refused by a message that names it", function()
      expect.contains(refusal(folder, case[1]), case[2])
    end)
  end

  -- Not timed: all that is within the limit has to load first.
  for file, limit in pairs({ ["many.json"] = "components: the limit is 65535", ["longer.json"] = "is 2097152" }) do
    it("the art of " .. file .. " that is one too many is refused", function()
      expect.contains(refusal(folder, ("sheet { file = %q }; started = os.clock()"):format(file)), limit)
    end)
  end

  it("an image that is within the limits but not the memory is a problem", function()
    expect.contains(refusal(folder, 'sheet { images = { "full.png" } }'), "out of memory")
  end)

  it("the largest pool is not refused", function()
    assert.equal("1048576\n", refusal(folder, [[
      ssfx.init(); local fx = ssfx.newEffects { capacity = 2 ^ 20 }
      fx:burst("body_bolt", 2 ^ 20, 0, 0); print((fx:build())); started = os.clock()]]))
  end)
end)

describe("reserving past 4 GiB of atlas #sized", function()
  it("raises", function()
    local atlas = require("ssfx").atlas
    for i = 1, 4 do
      atlas.reserve("page" .. i, 16384, 16384)
    end
    expect.raises(function() atlas.reserve("more", 1, 1) end, "limit of 4 GiB")
  end)
end)
