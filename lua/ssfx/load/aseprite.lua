-- Reads an Aseprite file or export: a component for all frames, one for each tag, and one for each of several sprites.
local check = require("ssfx.check")
local defaultnames = require("ssfx.load.aseprite.defaultnames")
local exportimage = require("ssfx.load.exportimage")
local files = require("ssfx.files")
local frames = require("ssfx.load.frames")
local layers = require("ssfx.load.aseprite.layers")
local ownnames = require("ssfx.load.aseprite.ownnames")
local pivots = require("ssfx.load.aseprite.pivots")
local playback = require("ssfx.load.playback")
local problem = require("ssfx.load.problem")
local tags = require("ssfx.load.aseprite.tags")
local timeline = require("ssfx.load.aseprite.timeline")

local aseprite = {}

local OPTIONAL_OBJECT = check.optional(check.object)

---What a file or an export has of one sprite.
---@class ssfx.load.Sprite
---@field title? string
---@field ranges {from: integer, to: integer}[] its frames, in order; a range that is a tag has that tag's own
---@field pictureAt fun(number: integer, tag: table?): ssfx.load.Picture

---@param request ssfx.load.Request
---@param entry ssfx.Sheet
---@param id string
---@param name? string under `animations`
---@param sprites ssfx.load.Sprite[] played one after another
local function addWhole(request, entry, id, name, sprites)
  local pictures = {}
  for _, sprite in ipairs(sprites) do
    for _, range in ipairs(sprite.ranges) do
      request:checkRoom(id, #pictures + range.to - range.from + 1)
      for number = range.from, range.to do
        pictures[#pictures + 1] = sprite.pictureAt(number, range)
      end
    end
  end
  request:addFlipbook(assert(entry.file), id, pictures, playback.of(entry, name))
end

---@param request ssfx.load.Request
---@param entry ssfx.Sheet
---@param prefix string
---@param sprites ssfx.load.Sprite[]
---@param tagList ssfx.load.Tag[]
local function addComponents(request, entry, prefix, sprites, tagList)
  local file, known, claim = assert(entry.file), {}, tags.namer(tagList)
  request:attempt(file, prefix, addWhole, request, entry, prefix, nil, sprites)
  for _, tag in ipairs(tagList) do
    local name = claim(tag.name, true)
    local id = prefix .. "/" .. name
    known[name] = tag.sprite or tag.failure
    if known[name] then request:attempt(file, id, tags.add, request, entry, id, name, tag) end
  end
  for _, sprite in ipairs(sprites[2] and sprites or {}) do
    local name = claim(assert(sprite.title))
    known[name] = true
    request:attempt(file, prefix .. "/" .. name, addWhole, request, entry, prefix .. "/" .. name, name, { sprite })
  end
  playback.expectNames(request, entry, prefix, known)
end

---These versions of Aseprite move their tags to count only the frames that Ignore Empty leaves.
---@param version any
---@return boolean
local function closesGaps(version)
  local patch, beta = tostring(version):match("^1%.2%.(%d+)"), tostring(version):match("^1%.3%-beta(%d+)")
  return (patch and tonumber(patch) >= 14 and tonumber(patch) <= 33) or (beta and tonumber(beta) <= 14) or false
end

---@param request ssfx.load.Request
---@param entry ssfx.Sheet
---@param document table
---@param text string
function aseprite.read(request, entry, document, text)
  local file = assert(entry.file)
  local prefix, meta = entry.id or files.stem(file), problem.field(document, "meta", OPTIONAL_OBJECT) or {}
  local list = frames.list(document, file, exportimage.find(request, file, meta, entry.image), text, true)
  local tagList, stacker = tags.read(request, file, prefix, meta), layers.newStacker(request, meta)
  local sheet = { frames = list, tags = tagList, listsTags = meta.frameTags ~= nil, layers = stacker.byName,
    stem = files.stem(file), lastTagged = -1,
    hasSortedFields = not document.frames[1] and text:find('{%s*"duration"') ~= nil }
  for _, tag in ipairs(tagList) do
    sheet.lastTagged = math.max(sheet.lastTagged, tag.to)
  end
  local sprites = defaultnames.place(sheet) or ownnames.place(sheet)
  if closesGaps(meta.version) then timeline.reopenGaps(tagList) end
  local slices = entry.pivot and {} or pivots.ofSlices(meta)
  if sprites[2] and slices[1] and #slices ~= #sprites then
    slices = {}
    request:attempt(file, nil, problem.throw, "slices: the export does not say which sprite a pivot belongs to: "
      .. "give each sprite one slice with a pivot, or give `pivot`")
  end
  for i, sprite in ipairs(sprites) do
    timeline.attach(sprite, stacker, slices[i] or {})
  end
  addComponents(request, entry, prefix, sprites, tagList)
end

---@param request ssfx.load.Request
---@param entry ssfx.Sheet
function aseprite.readFile(request, entry)
  local file = assert(entry.file)
  local prefix, image = entry.id or files.stem(file), request:image(file, true)
  local inside, pictures = assert(image.aseprite), {}
  local last, keys = #inside.durations - 1, pivots.sorted(inside.pivots)
  for number = 0, last do
    local pivot = pivots.at(keys, number)
    pictures[number] = { cell = request:cell(image, { frame = number + 1 }), left = 0, top = 0,
      width = image.w, height = image.h, milliseconds = inside.durations[number + 1],
      pivotX = pivot and pivot.x or image.w / 2, pivotY = pivot and pivot.y or image.h / 2 }
  end
  local sprite = { ranges = { { from = 0, to = last } }, pictureAt = function(number) return pictures[number] end }
  local tagList = tags.read(request, file, prefix, inside)
  for _, tag in ipairs(tagList) do
    tag.sprite, tag.failure = sprite, tag.to > last and tags.pastTheEnd(tag, last) or nil
  end
  addComponents(request, entry, prefix, { sprite }, tagList)
end

return aseprite
