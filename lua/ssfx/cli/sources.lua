-- Turns the paths given as ART into init's `dir`, `sheets` and `read`.
local Images = require("ssfx.cli.images")
local atlasFolder = require("ssfx.cli.atlas_folder")
local exports = require("ssfx.cli.exports")
local files = require("ssfx.files")
local manifest = require("ssfx.load.manifest")

---@class ssfx.cli.Sources
---@field dir string[]
---@field sheets {file: string, image: string?}[]
---@field problems ssfx.Problem[] that init cannot see
---@field notes ssfx.Problem[] what a game has to be told, where the command found its own way
---@field earlierAtlas? string the atlas in the output folder, if that folder was itself given as ART
---@field output? string the identity of the output folder
---@field taken table<string, boolean>
---@field redirects table<string, string[]> where an image is, by the path at which init will look
---@field pages {file: string, sought: string[][], images: ssfx.cli.Images, sheet: table?}[]
---@field folders string[] that were searched
local Sources = {}
Sources.__index = Sources

local MANIFEST_NAMES = {}
for _, category in ipairs(manifest.CATEGORIES) do
  MANIFEST_NAMES[files.baseName(manifest.path(".", category))] = true
end
local MISNAMED = "this manifest is not loaded: its name must be <category>.manifest.json, in lower case, for one of "
  .. table.concat(manifest.CATEGORIES, ", ")

---@param path string
---@return string
local function identify(path)
  local found = files.info(path)
  return found and found.identity or files.normalize(path)
end

---@param path string
---@return string
local function folderOf(path)
  return files.folder(path) == "" and "." or files.folder(path)
end

---A file that is linked under a second name is a second export, as it is in a game.
---@param path string
---@return boolean isNew
function Sources:take(path)
  local found = files.info(path)
  local key = found and found.kind == "folder" and found.identity
    or identify(folderOf(path)) .. "/" .. files.baseName(path)
  local isNew = not self.taken[key]
  self.taken[key] = true
  return isNew
end

---The other pages of a multipack come with the first, so they are not exports of their own.
---@param path string
---@param document any
---@param images ssfx.cli.Images
function Sources:addExport(path, document, images)
  local related = exports.related(path, document)
  -- Only atlas.json knows which pages are its own, and which an earlier, larger atlas left.
  if exports.isFromAtlasCommand(document) and not document.meta.ssfx and related[1] and files.info(related[1]) then
    path, document = related[1], exports.peek(related[1])
    related = exports.related(path, document)
  end
  if not self:take(path) then return end
  local sheet = { file = path }
  table.insert(self.sheets, sheet)
  if not document then return end
  local sought = Images.soughtBy(path, document)
  table.insert(self.pages, { file = path, sought = sought, images = images, sheet = not sought[2] and sheet or nil })
  for _, page in ipairs(related) do
    self:take(page)
    table.insert(self.pages, { file = page, sought = Images.soughtBy(page, (exports.peek(page))), images = images })
  end
end

---@param folder string
function Sources:addManifestFolder(folder)
  if self:take(folder) then table.insert(self.dir, folder) end
end

---@param path string
---@param message string
function Sources:report(path, message)
  if self:take(path) then table.insert(self.problems, { file = path, message = message }) end
end

---@param folder string
---@return string[] paths by stem, so that pack.json comes before pack-2.json
---@return boolean holdsManifest
function Sources:listVisible(folder)
  local names, failure = files.list(folder)
  if not names then self:report(folder, "cannot be searched: " .. tostring(failure)) end
  table.insert(self.folders, folder)
  local paths, holdsManifest, isOutput = {}, false, identify(folder) == self.output
  for _, name in ipairs(names or {}) do
    local path = folder:gsub("[/\\]$", "") .. "/" .. name
    if name:sub(1, 1) ~= "." and not (isOutput and atlasFolder.owns(path)) then paths[#paths + 1] = path end
    holdsManifest = holdsManifest or MANIFEST_NAMES[name] == true
  end
  table.sort(paths, function(a, b)
    local first, second = files.stem(a), files.stem(b)
    return first < second or (first == second and a < b)
  end)
  return paths, holdsManifest
end

---Reports a manifest that init would not look for.
---@param path string
---@param document any
---@param text? string
---@return boolean isManifest
function Sources:checkManifest(path, document, text)
  local isManifest = MANIFEST_NAMES[files.baseName(path):lower()] or exports.isManifest(document, text)
  if isManifest then self:report(path, MISNAMED) end
  return isManifest
end

---Adds a manifest folder, or else the exports and manifest folders in and below it.
---@param folder string
---@param images ssfx.cli.Images
---@param sprites string[] gains the Aseprite files
---@return boolean found
function Sources:search(folder, images, sprites)
  local paths, holdsManifest = self:listVisible(folder)
  if holdsManifest then self:addManifestFolder(folder) end
  local found = holdsManifest
  for _, path in ipairs(paths) do
    local info, extension = files.info(path), path:lower():match("%.(%a+)$")
    if info and info.kind == "folder" then
      -- A link to a folder is not followed, as it could lead round in a circle.
      found = not (info.isLink or holdsManifest) and self:search(path, images, sprites) or found
    elseif info and info.kind == "file" and extension == "png" then
      images:add(path)
    elseif extension == "json" and not (info and info.kind == "other" or MANIFEST_NAMES[files.baseName(path)]) then
      local document, text = exports.peek(path)
      if self:checkManifest(path, document, text) then
        found = true
      elseif not holdsManifest and exports.isExport(path, document, text) then
        self:addExport(path, document, images)
        found = true
      end
    elseif not holdsManifest and not (info and info.kind == "other") and exports.isAseprite(path) then
      found, sprites[#sprites + 1] = true, path
    end
  end
  return found
end

---An Aseprite file would give the same ids as its export, which is what the game loads.
---@param sprites string[]
function Sources:addUnexported(sprites)
  local exported = {}
  for _, sheet in ipairs(self.sheets) do
    if not exports.isAseprite(sheet.file) then exported[files.stem(sheet.file)] = sheet.file end
  end
  for _, path in ipairs(sprites) do
    local export = exported[files.stem(path)]
    if not export then
      self:addExport(path, nil, Images.new())
    elseif files.folder(export) ~= files.folder(path) then
      table.insert(self.notes, { file = path, message = "it is passed over, as " .. export .. " has its name" })
    end
  end
end

---A folder that holds no art is passed on too, so that init says what is wrong with it.
---@param folder string
function Sources:addFolder(folder)
  local images, atlas = Images.new(), folder:gsub("[/\\]$", "") .. "/" .. atlasFolder.INDEX
  local holdsOutput = identify(folder) == self.output and atlasFolder.owns(atlas)
  local sprites = {}
  if self:search(folder, images, sprites) then
    self:addUnexported(sprites)
    if holdsOutput and not self.taken[identify(folder)] then self.earlierAtlas = atlas end
  elseif holdsOutput then
    self:addExport(atlas, exports.peek(atlas), images)
  else
    self:addManifestFolder(folder)
  end
end

---@param path string
function Sources:addFile(path)
  if exports.isAseprite(path) then return self:addExport(path, nil, Images.new()) end
  local document, text = exports.peek(path)
  if not (text and self:checkManifest(path, document, text)) then self:addExport(path, document, Images.new()) end
end

---@param page table one of `pages`
---@param sought string[]
function Sources:locateImage(page, sought)
  local path, others = page.images:elsewhere(sought)
  if #others == 1 then
    self:take(others[1])
    table.insert(self.notes, { file = page.file, message = "its image is " .. others[1] .. "; pass that as `image`" })
  end
  if #others == 1 and page.sheet then
    page.sheet.image = others[1]
  elseif path then
    self.redirects[files.normalize(path)] = others
  elseif sought[1]:find("../", 1, true) and files.info(sought[1]) then
    -- For `read`, init resolves ".." in the text, which goes astray behind a link to a folder.
    self.redirects[files.normalize(sought[1])] = { sought[1] }
  end
end

---@param path string at which init looks
---@return string? path at which the file is
---@return string? message
function Sources:redirect(path)
  local candidates = self.redirects[files.normalize(path)] or { path }
  if #candidates == 1 then return candidates[1] end
  local message = "it is not there, and %d other images have its name, such as %s and %s"
  return nil, message:format(#candidates, candidates[1], candidates[2])
end

---@param earlier ssfx.cli.Sources
---@return boolean
function Sources:addsTo(earlier)
  for key in pairs(self.taken) do
    if not earlier.taken[key] then return true end
  end
  return false
end

---@param paths string[]
---@param output? string a folder whose atlas is about to be replaced, and so is not art
---@return ssfx.cli.Sources
function Sources.find(paths, output)
  local self = {
    dir = {}, sheets = {}, problems = {}, notes = {}, taken = {}, redirects = {}, pages = {}, folders = {},
  }
  setmetatable(self, Sources).output = output and identify(output)
  for _, path in ipairs(paths) do
    local found = files.info(path)
    if found and found.kind == "folder" then
      self:addFolder(path)
    elseif found and MANIFEST_NAMES[files.baseName(path)] then
      self:addFolder(folderOf(path))
    else
      self:addFile(path)
    end
  end
  for _, page in ipairs(self.pages) do
    for _, sought in ipairs(page.sought) do
      self:locateImage(page, sought)
    end
  end
  return self
end

return Sources
