-- Random sprites, exported under every mix of Aseprite's options: no tag may play other frames than its own.
local exporter = require("spec.support.exporter")
local pack = require("spec.support.pack")
local pixels = require("spec.support.pixels")
local Random = require("spec.support.random")
local ssfx = require("ssfx")

local FIRST_SEED, LAST_SEED = Random.seeds("1-8")

local function hasGap(sprites)
  for _, sprite in ipairs(sprites) do
    for frame = 1, sprite.last do
      local wasEmpty = exporter.render(sprite, frame - 1) == exporter.EMPTY
      if wasEmpty and exporter.render(sprite, frame) ~= exporter.EMPTY then return true end
    end
  end
  return false
end

-- Some exports are, byte for byte, those of another sprite under other options. No reader can get both right.
local function isAnotherSpritesExport(sprites, options)
  local format = options.format
  if not options.ignoreEmpty then return false end
  -- With no sign of Ignore Empty, a tag that lost its end may fit the next sprite.
  if not format then return options.several and not options.splitTags and not hasGap(sprites) end
  -- A dropped first frame looks like {frame1}, two sprites with no titles like one with gaps, and "#run 1" in a tag
  -- that starts at 1 like its second frame.
  local startsEmpty = exporter.render(sprites[1], 0) == exporter.EMPTY
  return (startsEmpty and not format:find("{tag}")) or (options.several and not format:find("{title}"))
    or format:find("#{tag}")
end

local function makeCase(seed, mix, format)
  local random, options, names = Random.new(seed * 64 + mix), { format = format }, {}
  random:integer(1, 2)
  for bit, name in ipairs(exporter.OPTIONS) do
    options[name] = math.floor(mix / 2 ^ (bit - 1)) % 2 == 1
    names[#names + 1] = options[name] and name or nil
  end
  local sprites = exporter.randomSprites(random, options.several and random:integer(2, 3) or 1)
  options.oneTag = options.oneTag and random:pick(sprites[1].tags)
  options.array, options.unlistedLayers = random:integer(1, 2) == 1, random:integer(1, 4) == 1
  options.sortedKeys = not (format or options.array) and random:integer(1, 3) == 1
  local json, png = exporter.export(sprites, options)
  if not json or isAnotherSpritesExport(sprites, options) then return nil end
  return { id = seed .. " " .. table.concat(names, " "), sprites = sprites, options = options, json = json, png = png }
end

-- The duration of a dropped frame is not in the export, so steps are found by looking.
local function expectFrames(id, sprite, tag, pages, isTimed)
  assert.equal(tag.to - tag.from + 1, ssfx.getComponent(id).frameCount, id)
  local milliseconds = 5
  for frame = tag.from, tag.to do
    local expected, started = exporter.render(sprite, frame), milliseconds
    assert.equal(0, (pixels.ofCanvas(id, milliseconds / 1000, pages):difference(pixels.wrap(expected, 4, 1))), id)
    while frame < tag.to and ssfx.frameIndex(id, milliseconds / 1000) == frame - tag.from + 1 do
      milliseconds = milliseconds + 10
    end
    if frame < tag.to and (isTimed or expected ~= exporter.EMPTY) then
      assert.equal(sprite.frames[frame].duration, milliseconds - started, id)
    end
  end
end

local function isAllEmpty(sprite, tag)
  for frame = tag.from, tag.to do
    if exporter.render(sprite, frame) ~= exporter.EMPTY then return false end
  end
  return true
end

-- Checks each tag that loads, and gives the message of each other to `onProblem`. Returns the share that loaded.
local function checkAll(format, mixes, onProblem)
  local files, sheets, cases, messages, pages, loaded, failed = {}, {}, {}, {}, {}, 0, 0
  for i = (FIRST_SEED - 1) * #mixes, LAST_SEED * #mixes - 1 do
    local case = makeCase(i, mixes[i % #mixes + 1], format)
    if case then
      files[case.id .. ".json"], files[case.id .. ".png"] = case.json, case.png
      cases[#cases + 1], sheets[#sheets + 1] = case, case.id .. ".json"
    end
  end
  for _, problem in ipairs((select(2, pack.init(files, { sheets = sheets })))) do
    messages[assert(problem.id, problem.message)] = problem.message
  end
  for _, case in ipairs(cases) do
    local counts, oneTag = {}, case.options.oneTag
    assert.is_table(ssfx.getComponent(case.id), case.id)
    for number, sprite in ipairs(case.sprites) do
      for _, tag in ipairs(sprite.tags) do
        counts[tag.name] = (counts[tag.name] or 0) + 1
        local id = case.id .. "/" .. tag.name .. (counts[tag.name] > 1 and "#" .. counts[tag.name] or "")
        if ssfx.getComponent(id) then
          loaded = loaded + 1
          expectFrames(id, sprite, tag, pages, not case.options.ignoreEmpty)
        elseif messages[id] then
          failed = failed + 1
          onProblem(id .. ": " .. messages[id])
        else
          assert.is_true(number == 1 and oneTag and oneTag ~= tag or isAllEmpty(sprite, tag), id .. " is gone")
        end
      end
    end
  end
  return loaded / (loaded + failed)
end

local function mixesFrom(first, last)
  local mixes = {}
  for mix = first, last do
    mixes[#mixes + 1] = mix
  end
  return mixes
end

local ONE_SPRITE, SEVERAL_SPRITES = mixesFrom(0, 15), mixesFrom(16, 31)

describe("with Aseprite's default names", function()
  it("each tag of one sprite gives its own frames, under every mix of options", function()
    assert.equal(1, checkAll(nil, ONE_SPRITE, error))
  end)

  it("each tag of several sprites does too, unless it could belong to more than one", function()
    local share = checkAll(nil, SEVERAL_SPRITES, function(message)
      assert.matches("does not say which has this tag: export with Split Tags", message)
    end)
    assert.is_true(share > 0.9, share)
  end)
end)

for _, format in ipairs({
  "{tag}-{layer}-{frame}", "{title}-{frame}", "{layer} {tag} {frame}", "{title}_{tag}:{tagframe}", "{frame}",
  "{tag}{tagframe}", "{tag} {frame}.{extension}", "{title} ({layer}) #{tag} {frame}.{extension}",
}) do
  describe("with the names " .. format, function()
    it("a tag gives its own frames, or a problem with its remedy", function()
      local share = checkAll(format, mixesFrom(0, 31), function(message) assert.matches(": export with", message) end)
      assert.is_true(share > 0)
    end)
  end)
end

for _, format in ipairs({
  "{tag}-{layer}-{frame}", "{title}-{frame}", "{layer} {tag} {frame}", "{title}_{tag}:{tagframe}", "{frame}", "{tag}",
  "{tag}{tagframe}", "{tag}_{tagframe1}", "{title} {frame001}", "{title}", "{tag} {frame}.{extension}",
  "{title}_{frame}.png", "{title} ({layer}) #{tag} {frame}.{extension}", "{title}/{tag}/{frame1}",
}) do
  it("a plain export with the names " .. format .. " loads whole", function()
    local plain = { 0, 0, 0, 0 }
    assert.equal(1, checkAll(format, plain, error))
  end)
end
