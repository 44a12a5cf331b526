-- Reads a TexturePacker or free-tex-packer export, and what `ssfx atlas` writes.
local check = require("ssfx.check")
local exportimage = require("ssfx.load.exportimage")
local files = require("ssfx.files")
local frames = require("ssfx.load.frames")
local playback = require("ssfx.load.playback")
local problem = require("ssfx.load.problem")

local field, optional = problem.field, check.optional

local texturepacker = {}

local OPTIONAL_LIST, OPTIONAL_OBJECT = optional(check.list), optional(check.object)
local FRAME_NAMES = check.kind(
  "a list of frame names",
  function(value) return check.list.accepts(value) and value[1] end
)
local IMAGE_EXTENSIONS = { png = true, jpg = true, jpeg = true, gif = true, bmp = true, tga = true, psd = true,
  webp = true, tif = true, tiff = true, svg = true }
local PAGES_MISSING = "; if this is one page of a multipack, pages may be missing: name the others in "
  .. "meta.related_multi_packs, or export them as one JSON"

---All the pages of one export.
---@class ssfx.load.Pack
---@field request ssfx.load.Request
---@field entry ssfx.Sheet
---@field name string
---@field frames ssfx.load.Frame[]
---@field byName table<string, ssfx.load.Frame>
---@field animations table<string, any>
---@field timings table<string, any> from meta.ssfx
---@field names table<string, boolean> of its components
---@field isLinked? boolean it knows of other pages

---@param pack ssfx.load.Pack
---@param holder any
---@param imageHolder table
---@param file string
---@param text? string
---@param isOneOfMany? boolean
local function readPage(pack, holder, imageHolder, file, text, isOneOfMany)
  local given = file == pack.entry.file and pack.entry.image or nil
  if given and isOneOfMany then problem.throw("image: one path cannot stand for the several pages of this export") end
  problem.expect("texture", check.object, imageHolder)
  local image = exportimage.find(pack.request, file, imageHolder, given, isOneOfMany)
  for _, frame in ipairs(frames.list(holder, file, image, text)) do
    pack.frames[#pack.frames + 1] = frame
    pack.byName[frame.name] = pack.byName[frame.name] or frame
  end
end

---Reads one JSON file, and returns the names of the others of its multipack.
---@param pack ssfx.load.Pack
---@param file string
---@param document table
---@param text string
---@return any[]
local function readDocument(pack, file, document, text)
  local meta = field(document, "meta", OPTIONAL_OBJECT) or {}
  local textures = field(document, "textures", OPTIONAL_LIST)
  for _, texture in ipairs(textures or {}) do
    pack.request:attempt(file, nil, readPage, pack, texture, texture, file, nil, textures[2] ~= nil)
  end
  if not textures then pack.request:attempt(file, nil, readPage, pack, document, meta, file, text) end
  for name, list in pairs(field(document, "animations", OPTIONAL_OBJECT) or {}) do
    pack.animations[name] = pack.animations[name] or list
  end
  for name, timing in pairs(field(meta, "ssfx", OPTIONAL_OBJECT, "meta") or {}) do
    pack.timings[name] = timing
  end
  local related = field(meta, "related_multi_packs", OPTIONAL_LIST, "meta") or {}
  pack.isLinked = pack.isLinked or related[1] ~= nil or (textures and textures[2]) ~= nil
  return related
end

---@param pack ssfx.load.Pack
---@param frame ssfx.load.Frame
---@return ssfx.load.Picture
local function pictureOf(pack, frame)
  if frame.picture then return frame.picture end
  local picture = frames.picture(pack.request, frame)
  local key = field(frame.data, "pivot", OPTIONAL_OBJECT) and "pivot" or "anchor"
  local pivot = field(frame.data, key, OPTIONAL_OBJECT)
  if pivot then
    picture.pivotX = field(pivot, "x", check.coordinate, key) * picture.width
    picture.pivotY = field(pivot, "y", check.coordinate, key) * picture.height
  end
  frame.picture = picture
  return picture
end

---`ssfx atlas` keeps each component's timing, for which TexturePacker's format has no place.
---@param timing any
---@param pictures ssfx.load.Picture[]
---@param how ssfx.load.Playback what the entry asks for, which is filled in
local function applyTiming(timing, pictures, how)
  local path = "meta.ssfx"
  local durations = field(problem.expect(path, check.object, timing), "milliseconds", OPTIONAL_LIST, path)
  for i = 1, durations and #pictures or 0 do
    local milliseconds = problem.expect(path .. ".milliseconds", frames.DURATION, durations[i])
    pictures[i] = setmetatable({ milliseconds = milliseconds }, { __index = pictures[i] })
  end
  local loopMode = field(timing, "loopMode", check.loopMode, path)
  how.fps = how.fps or (not durations and field(timing, "fps", check.fps, path) or nil)
  how.loopMode, how.expanded = how.loopMode or loopMode, loopMode == "pingpong"
end

---@param pack ssfx.load.Pack
---@param name? string with none, it has the id of the whole export
---@param list fun(): ssfx.load.Frame[]
---@param timing? any
local function addComponent(pack, name, list, timing)
  local id, file = name and pack.name .. "/" .. name or pack.name, assert(pack.entry.file)
  if name then pack.names[name] = true end
  pack.request:attempt(file, id, function()
    local pictures, how = {}, playback.of(pack.entry, name)
    for i, frame in ipairs(list()) do
      pictures[i] = pictureOf(pack, frame)
    end
    if timing then applyTiming(timing, pictures, how) end
    pack.request:addFlipbook(file, id, pictures, how)
  end)
end

---@param pack ssfx.load.Pack
local function addAnimations(pack)
  for _, name in ipairs(check.sortedKeys(pack.animations)) do
    addComponent(pack, name, function()
      local list = {}
      for i, frameName in ipairs(problem.expect("animations", FRAME_NAMES, pack.animations[name])) do
        list[i] = pack.byName[frameName]
          or problem.throw("animations: no frame is named by " .. check.describe(frameName) .. PAGES_MISSING)
      end
      return list
    end, pack.timings[name])
  end
end

---"boom_12.png" gives "boom" and 12, and "12.png" gives "" and 12.
---@param name string
---@return string? stem
---@return number? number
local function splitNumber(name)
  local bare, extension = name:match("^(.*)%.(%a+)$")
  if not (extension and IMAGE_EXTENSIONS[extension:lower()]) then bare = name end
  local digits, stem = bare:reverse():match("^%)?(%d+)%(?[-_ ./]*(.*)$")
  if stem then return stem:reverse(), tonumber(digits:reverse()) end
end

---A file that is numbered like a page, and whose run skips a number, has most likely left that frame on another page.
---@param pack ssfx.load.Pack
---@param run {number: number}[] in order
local function expectWholeRun(pack, run)
  if pack.isLinked or not files.stem(assert(pack.entry.file)):find("[-_]%d%d?$") then return end
  for i = 2, #run do
    if run[i].number > run[i - 1].number + 1 then
      problem.throw(("frames: the run skips the number %.0f"):format(run[i - 1].number + 1) .. PAGES_MISSING)
    end
  end
end

---@param pack ssfx.load.Pack
local function addNumberedRuns(pack)
  local runs = {}
  for position, frame in ipairs(pack.frames) do
    local stem, number = splitNumber(frame.name)
    if stem and not pack.byName[stem] and not frame.isNameless then
      runs[stem] = runs[stem] or {}
      table.insert(runs[stem], { frame = frame, number = number, position = position })
    end
  end
  for _, stem in ipairs(check.sortedKeys(runs)) do
    local run, list = runs[stem], {}
    table.sort(run, function(a, b) return a.number < b.number or (a.number == b.number and a.position < b.position) end)
    for i, member in ipairs(run) do
      list[i] = member.frame
    end
    if #list > 1 then
      addComponent(pack, stem ~= "" and stem or nil, function()
        expectWholeRun(pack, run)
        return list
      end)
    end
  end
end

---@param request ssfx.load.Request
---@param entry ssfx.Sheet
---@param document table
---@param text string
function texturepacker.read(request, entry, document, text)
  -- It came with another page of its multipack, and this entry asks for no id of its own.
  local cameAs = request.pagesRead[files.normalize(entry.file)]
  if cameAs and (entry.id or cameAs) == cameAs then return end
  local name = entry.id or files.stem(entry.file)
  local pack = { request = request, entry = entry, name = name, frames = {}, byName = {}, animations = {}, timings = {},
    names = {} }
  local queue, queued = {}, { [files.normalize(entry.file)] = true }
  local function enqueue(related)
    for _, other in ipairs(related) do
      -- The pages of a multipack lie side by side, which also keeps a chain of names from leading on for ever.
      problem.expect("related_multi_packs", check.string, other)
      local file = files.folder(entry.file) .. files.baseName(other)
      if not queued[files.normalize(file)] then queue[#queue + 1] = file end
      queued[files.normalize(file)] = true
    end
  end
  enqueue(readDocument(pack, entry.file, document, text))
  for _, file in ipairs(queue) do
    request.pagesRead[files.normalize(file)] = name
    request:attempt(file, nil, function() enqueue(readDocument(pack, file, frames.readExport(request, file))) end)
  end
  -- What `ssfx atlas` wrote has a frame for each step, and a component for each would only be noise.
  for _, frame in ipairs(next(pack.timings) and {} or pack.frames) do
    addComponent(pack, frame.name, function() return { frame } end)
  end
  if next(pack.animations) then addAnimations(pack) else addNumberedRuns(pack) end
  if pack.frames[1] then playback.expectNames(request, entry, name, pack.names) end
end

return texturepacker
